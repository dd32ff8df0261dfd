"""Whole recoveries: the chance of being healthy, and of being dead, day by day.

Each roll's chances are exact. A plain recurrence carries them forward, through the rules' own periods.
"""

import heapq
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rules.common.medics import those_open
from rules.d6 import bacta, dying, medpac, natural_healing, options, surgery, wounds
from rules.d6.options import Attempt
from rules.d6.periods import finish, period, recovery_ends
from rules.d6.recovery import HealingTime
from rules.d6.sheet import D6Character, Dose, Pause, Wound
from rules.d6.wounds import D6Scene
from rules.engine.reports import Curve, Plan, Prognosis
from rules.engine.state import Pace
from rules.values import odds
from rules.values.gametime import DAY
from rules.values.refusal import Refusal

HORIZON_DAYS = 730
NEGLIGIBLE = 1e-15

Outcomes = list[tuple[Wound, float]]


class Course:
    """Where the probability goes under one plan. Whatever isn't healthy or dead rests until it is."""

    def __init__(self, scene: D6Scene, patient: D6Character) -> None:
        self.scene, self.patient = scene, patient
        self.ended: dict[Wound, dict[int, float]] = {w: defaultdict(float) for w in (Wound.HEALTHY, Wound.DEAD)}
        self.resting: dict[tuple[int, Wound], float] = defaultdict(float)
        self.queue: list[tuple[int, Wound]] = []

    def arrive(self, time: int, wound: Wound, chance: float) -> None:
        """Be at this level at this time, at the start of a rest period."""
        if wound in self.ended:
            self.ended[wound][max(time, self.scene.clock)] += chance
        elif chance > NEGLIGIBLE:
            if (time, wound) not in self.resting:
                heapq.heappush(self.queue, (time, wound))
            self.resting[time, wound] += chance

    def go_on(self, patient: D6Character, chance: float) -> None:
        """Carry on from this very state, with whatever is under way."""
        if patient.dying:
            saved = chance * _saved(self.scene, patient)
            self.arrive(self.scene.clock, Wound.DEAD, chance - saved)
            patient, chance = wounds.stable(patient, self.scene.clock), saved
        if (ends := recovery_ends(patient)) is not None:
            self.arrive(ends, patient.healed_to(Wound.HEALTHY), chance)
        elif step := self._step(patient):
            self._take(*step, chance)
        else:
            self.arrive(self.scene.clock, patient.wound, chance)

    def _step(self, patient: D6Character) -> tuple[int, Outcomes] | None:
        """When the next healing roll falls due, and where it leads."""
        if not (found := period(patient, self.scene.settings)):
            return None
        roll = natural_healing.chances(patient, natural_healing.healing_check(patient, found.pace, self.scene.settings))
        wound, worse = patient.wound, roll.worse + roll.dies
        shares = {wound.better(): roll.better, wound.worse(): worse, wound: 1 - roll.better - worse}
        return found.due, [(level, float(share)) for level, share in shares.items()]

    def _take(self, due: int, outcomes: Outcomes, chance: float) -> None:
        for wound, share in outcomes:
            self.arrive(due, wound, chance * share)

    def attempt(self, attempt: Attempt) -> float:
        """Follow a treatment's failure, and return the chance of its success."""
        success = float(odds.success(attempt.check))
        if attempt.on_failure:
            self.arrive(self.scene.clock, attempt.on_failure, 1 - success)
        else:
            self.go_on(self.patient, 1 - success)
        return success

    def recover(self, lasts: dict[int, float], wound: Wound, chance: float) -> None:
        for seconds, share in lasts.items():
            self.arrive(finish(self.scene.clock, seconds, self.patient.doses), wound, chance * share)

    def plan(self, name: str) -> Plan:
        free = replace(wounds.stable(self.patient, self.scene.clock), recovery=None)
        free = wounds.paused_if_busy(free, self.scene.clock)
        horizon = self.scene.clock + HORIZON_DAYS * DAY
        # Between two moments at which a dose, a pause or the pace changes, every period at one level is alike.
        spans: list[Dose | Pause] = [*free.doses, *(free.rest.pauses if free.rest else ())]
        edges = sorted([*(t for span in spans for t in (span.start, span.end)), *(c.at for c in free.paces), math.inf])
        alike: dict[tuple[Wound, float], tuple[int, Outcomes]] = {}
        while self.queue and self.queue[0][0] < horizon:
            time, wound = heapq.heappop(self.queue)
            edge = edges[bisect_right(edges, time)]
            known = alike.get((wound, edge))
            # Twice its length, because the easy pace looks that far ahead.
            if not known or time + 2 * known[0] > edge:
                step = self._step(wounds.fresh_period(replace(free, wound=wound), time, time))
                assert step
                known = step[0] - time, step[1]
                if time + 2 * known[0] <= edge:
                    alike[wound, edge] = known
            self._take(time + known[0], known[1], self.resting.pop((time, wound)))
        return Plan(name, self._curve(Wound.HEALTHY, horizon), self._curve(Wound.DEAD, horizon))

    def _curve(self, wound: Wound, horizon: int) -> Curve:
        points, reached = [], 0.0
        for time, chance in sorted(self.ended[wound].items()):
            if chance and time <= horizon:
                reached += chance
                points.append(((time - self.scene.clock) / DAY, reached))
        return tuple(points)


def _saved(scene: D6Scene, patient: D6Character) -> float:
    """The chance that the best medic, trying once a round, stabilizes the patient in time."""
    each_try = 0.0
    with suppress(Refusal):
        each_try = float(odds.success(options.stabilizing(scene, patient).check))
    saved, still_dying = 0.0, 1.0
    for survives in dying.survival_by_round(patient):
        saved += still_dying * each_try
        still_dying *= (1 - each_try) * float(survives)
    return saved


def _durations(time: HealingTime) -> dict[int, float]:
    return {total * time.unit: float(chance) for total, chance in odds.totals(time.check).items()}


def _resting(name: str, pace: Pace, scene: D6Scene, patient: D6Character) -> Plan:
    course = Course(scene, natural_healing.with_pace(patient, pace, scene.clock))
    course.go_on(course.patient, 1)
    return course.plan(name)


def _medpac(scene: D6Scene, patient: D6Character) -> Plan:
    course = Course(scene, patient)
    success = course.attempt(options.with_medpac(scene, patient))
    course.go_on(wounds.at_level(patient, medpac.result(patient), scene.clock), success)
    return course.plan("Medpac, then rest")


def _bacta(scene: D6Scene, patient: D6Character) -> Plan:
    course = Course(scene, patient)
    success = course.attempt(options.with_bacta(scene, patient))
    lasts = {patient.tank_time: 1.0} if patient.tank_time else _durations(bacta.TIME[patient.wound])
    course.recover(lasts, patient.healed_to(Wound.HEALTHY), success)
    return course.plan("Bacta")


def _surgery(scene: D6Scene, patient: D6Character) -> Plan:
    course = Course(scene, patient)
    success = course.attempt(options.with_surgery(scene, patient))
    course.recover(_durations(surgery.TIME[patient.wound]), Wound.HEALTHY, success)
    return course.plan("Routine surgery")


def prognosis(scene: D6Scene, patient: D6Character) -> Prognosis:
    if patient.wound is Wound.HEALTHY:
        return Prognosis((), HORIZON_DAYS)
    plans: list[Callable[[D6Scene, D6Character], Plan]]
    if patient.recovery:
        plans = [partial(_resting, "Stay in bacta" if patient.in_tank else "Recover", patient.pace)]
    else:
        paces = dict.fromkeys([Pace.NORMAL, Pace.EASY, patient.pace])
        plans = [*(partial(_resting, options.PACES[pace], pace) for pace in paces), _medpac, _bacta, _surgery]
    note = "A treatment is tried once, by the best medic, and rest follows."
    if patient.dying:
        note += " While the patient is dying, the best medic tries to stabilize them each round."
    return Prognosis(tuple(those_open(partial(plan, scene, patient) for plan in plans)), HORIZON_DAYS, note)
