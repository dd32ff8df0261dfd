"""Whole recoveries: the chance of being healthy, and of being dead, day by day.

Each roll's outcomes come from rehearsing it. A plain recurrence carries them forward, through the rules' own periods.
"""

import heapq
import itertools
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rules.advice import rehearsal
from rules.advice.plans import HORIZON_DAYS, Curve, Plan
from rules.advice.rehearsal import Branch, Scratch
from rules.d6 import dying, natural_healing, recovery, wounds
from rules.d6.periods import EASY_TIMES, Period, period, recovery_ends
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Dose, Pause, Wound
from rules.engine.state import Pace
from rules.values.gametime import DAY
from rules.values.steps import Steps

NEGLIGIBLE = 1e-15
ROLLS_PER_STEP = 500

Outcomes = list[tuple[Wound, float]]


def healing_roll(scene: D6Scene, patient: D6Character, due: int) -> Steps[list[Branch[D6Character, D6Settings]]]:
    """Every way that a healing roll can go, when it falls due."""
    then = Scratch(scene)
    then.actor, then.clock, then.characters = None, max(due, scene.clock), {patient.id: patient}
    play = natural_healing.roll(patient.id).play
    return (yield from rehearsal.branches(then, play, lambda after: after.characters[patient.id].wound))


class Forecast:
    """One patient's plans. `each_rescue` is the chance that a round's attempt stabilizes them."""

    def __init__(self, scene: D6Scene, patient: D6Character, each_rescue: float) -> None:
        self.scene, self.patient, self.each_rescue = scene, patient, each_rescue
        self._rolls: dict[tuple[Wound, Pace], Outcomes] = {}

    def outcomes(self, patient: D6Character, found: Period) -> Steps[Outcomes]:
        key = patient.wound, found.pace
        if key not in self._rolls:
            ways = yield from healing_roll(self.scene, patient, found.due)
            self._rolls[key] = [(way.scene.characters[patient.id].wound, float(way.chance)) for way in ways]
        return self._rolls[key]

    def plan(self, name: str, start: Iterable[Branch[D6Character, D6Settings]]) -> Steps[Plan]:
        """What follows from these branches, if rest does the rest."""
        course, sheet = _Course(self), self.patient
        for branch in start:
            sheet = branch.scene.characters[sheet.id]
            yield from course.go_on(sheet, float(branch.chance))
        # The branches differ in their wounds and treatments, which are taken off here, but not in their doses or pace.
        yield from course.rest(wounds.stable(replace(self.patient, recovery=None, paces=sheet.paces), self.scene.clock))
        return Plan(name, course.curve(Wound.HEALTHY), course.curve(Wound.DEAD))


class _Course:
    """Where the probability goes under one plan."""

    def __init__(self, forecast: Forecast) -> None:
        self.forecast, self.scene = forecast, forecast.scene
        self.horizon = self.scene.clock + HORIZON_DAYS * DAY
        self.ended: dict[Wound, dict[int, float]] = {w: defaultdict(float) for w in (Wound.HEALTHY, Wound.DEAD)}
        self.resting: dict[tuple[int, Wound], float] = defaultdict(float)
        self.queue: list[tuple[int, Wound]] = []

    def arrive(self, time: int, wound: Wound, chance: float, held: bool) -> None:
        """Be at this level at this time, at the start of a rest period.

        Someone `held` by an injury stops at wounded.
        """
        if held and wound.rank <= Wound.WOUNDED.rank:
            return
        if wound in self.ended:
            self.ended[wound][max(time, self.scene.clock)] += chance
        elif chance > NEGLIGIBLE:
            if (time, wound) not in self.resting:
                heapq.heappush(self.queue, (time, wound))
            self.resting[time, wound] += chance

    def go_on(self, patient: D6Character, chance: float) -> Steps:
        """Carry on from this very state, with whatever is under way."""
        time = self.scene.clock
        if patient.dying:
            saved = chance * _saved(patient, self.forecast.each_rescue)
            self.arrive(time, Wound.DEAD, chance - saved, held=False)
            patient, chance = wounds.stable(patient, time), saved
        if (ends := recovery_ends(patient)) is not None:
            then = Scratch(self.scene)
            then.clock = time = ends
            recovery.RECOVERY_ENDS.fire(then, patient)
            patient = then.characters[patient.id]
        elif (found := period(patient, self.scene.settings)) and natural_healing.can_help(patient):
            for wound, share in (yield from self.forecast.outcomes(patient, found)):
                self.arrive(found.due, wound, chance * share, patient.needs_surgery)
            return
        self.arrive(time, patient.wound, chance, patient.needs_surgery)

    def rest(self, free: D6Character) -> Steps:
        # Between two moments at which a dose, a pause or the pace changes, every period at one level is alike.
        spans: list[Dose | Pause] = [*free.doses, *(free.rest.pauses if free.rest else ())]
        edges = sorted([*(t for span in spans for t in (span.start, span.end)), *(c.at for c in free.paces), math.inf])
        alike: dict[tuple[Wound, float], tuple[int, Outcomes]] = {}
        for count in itertools.count(1):
            if not self.queue or self.queue[0][0] >= self.horizon:
                return
            time, wound = heapq.heappop(self.queue)
            edge = edges[bisect_right(edges, time)]
            known = alike.get((wound, edge))
            # The easy pace looks further ahead than a period's own length.
            if not known or time + EASY_TIMES * known[0] > edge:
                patient = wounds.fresh_period(replace(free, wound=wound), time, time)
                found = natural_healing.running_period(self.scene, patient)
                known = found.due - time, (yield from self.forecast.outcomes(patient, found))
                if time + EASY_TIMES * known[0] <= edge:
                    alike[wound, edge] = known
                yield
            chance = self.resting.pop((time, wound))
            for level, share in known[1]:
                self.arrive(time + known[0], level, chance * share, free.needs_surgery)
            if count % ROLLS_PER_STEP == 0:
                yield

    def curve(self, wound: Wound) -> Curve:
        points, reached = [], 0.0
        for time, chance in sorted(self.ended[wound].items()):
            if chance and time <= self.horizon:
                reached += chance
                points.append(((time - self.scene.clock) / DAY, reached))
        return tuple(points)


def _saved(patient: D6Character, each_rescue: float) -> float:
    """The chance of being stabilized in time, with one attempt in each round after this one."""
    saved, still_dying = 0.0, 1.0
    for survives in dying.survival_by_round(patient):
        still_dying *= float(survives)
        saved += still_dying * each_rescue
        still_dying *= 1 - each_rescue
    return saved
