"""Whole recoveries: the chance of being healthy, and of being dead, day by day.

Each roll's outcomes come from rehearsing it. A plain recurrence carries them forward, through the rules' own periods.
"""

import heapq
import itertools
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rules.advice import rehearsal
from rules.advice.plans import HORIZON_DAYS, Curve, Plan
from rules.advice.rehearsal import Branch, Scratch
from rules.d6.core import wounds
from rules.d6.core.periods import EASY_TIMES, Period, next_roll, period, recovery_ends
from rules.d6.harm import damage, dying, illness, poison_course
from rules.d6.rest import natural_healing
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Dose, IllnessSeverity, Pause, Wound
from rules.d6.treatments import recovery
from rules.engine.game import Effect
from rules.engine.state import Pace
from rules.values.copies import replace
from rules.values.gametime import DAY
from rules.values.steps import Steps

NEGLIGIBLE = 1e-15
UNSEEN = 1e-5
"""A way that is less likely than this goes on without its accelerated rolls, which may stand behind years of others."""
EVENTS_PER_STEP = 300

CURED = None
"""An outcome: healthy, and rid of the injury that held them at wounded."""

Outcomes = list[tuple[Wound | None, float]]
Ways = list[Branch[D6Character, D6Settings]]


def _at(scene: D6Scene, patient: D6Character, time: int) -> D6Scene:
    then = rehearsal.as_gm(scene)
    then.clock, then.characters = max(time, scene.clock), {patient.id: patient}
    return then


def healing_roll(scene: D6Scene, patient: D6Character, due: int) -> Steps[Ways]:
    """Every way that a healing roll can go, when it falls due."""
    play = natural_healing.roll(patient.id).play
    return (
        yield from rehearsal.branches(_at(scene, patient, due), play, lambda after: after.characters[patient.id].wound)
    )


def _fired(scene: D6Scene, patient: D6Character, time: int, effect: Effect[D6Scene, D6Character]) -> Steps[Ways]:
    def outcome(after: D6Scene) -> object:
        sheet = after.characters[patient.id]
        return sheet.wound, sheet.dying, sheet.poisons

    return (yield from rehearsal.branches(_at(scene, patient, time), lambda then: effect.fire(then, patient), outcome))


class Forecast:
    """One patient's plans. `each_rescue` is the chance that a round's attempt stabilizes them."""

    def __init__(self, scene: D6Scene, patient: D6Character, each_rescue: float) -> None:
        self.scene, self.patient, self.each_rescue = scene, patient, each_rescue
        self._rolls: dict[tuple[Wound, Pace, bool], Outcomes] = {}
        self._bouts: dict[tuple[Wound, IllnessSeverity], Outcomes] = {}

    def after_rest(self, patient: D6Character, found: Period) -> Steps[Outcomes]:
        key = patient.wound, found.pace, patient.needs_surgery
        if key not in self._rolls:
            ways = yield from healing_roll(self.scene, patient, found.due)
            self._rolls[key] = [(way.scene.characters[patient.id].wound, float(way.chance)) for way in ways]
        return self._rolls[key]

    def after_bout(self, wound: Wound, severity: IllnessSeverity) -> Outcomes:
        """Where a bout can take someone at this level, leaving out the chance that it leaves them be."""
        if (wound, severity) not in self._bouts:
            now, found = self.scene.clock, Outcomes()
            patient = wounds.fresh_period(replace(_free(self.patient, now), wound=wound), now, now)
            for hit, chance in illness.bout_chances(self.scene, patient, severity).items():
                after, _ = damage.struck(Scratch(self.scene), patient, hit)
                if after.wound is not wound or after.dying:
                    saved = float(chance) * self.saved(after)
                    found += [(after.wound, saved), (Wound.DEAD, float(chance) - saved)]
            self._bouts[wound, severity] = found
        return self._bouts[wound, severity]

    def saved(self, patient: D6Character) -> float:
        """The chance of being stabilized in time, with one attempt in each round after this one."""
        if not patient.dying:
            return 1
        saved, still_dying = 0.0, 1.0
        for survives in dying.survival_by_round(patient):
            still_dying *= float(survives)
            saved += still_dying * self.each_rescue
            still_dying *= 1 - self.each_rescue
        return saved

    def dies_soon(self, start: Iterable[Branch[D6Character, D6Settings]], helped: bool) -> Steps[float]:
        """The chance of death once any poison has run its course and nobody is dying."""
        going, dies = dict[D6Character, float](), 0.0
        for branch in start:
            sheet = branch.scene.characters[self.patient.id]
            going[sheet] = going.get(sheet, 0) + float(branch.chance)
        while going:
            sheet, chance = going.popitem()
            if not sheet.poisons:
                dies += chance * (sheet.dead or (1 - self.saved(sheet) if helped else sheet.dying))
            for way in (yield from _fired(self.scene, sheet, 0, poison_course.WORKS)) if sheet.poisons else ():
                after = way.scene.characters[sheet.id]
                going[after] = going.get(after, 0) + chance * float(way.chance)
        return round(dies, 12)  # Or the sum's last digit would tell certain deaths apart.

    def plan(self, name: str, start: Iterable[Branch[D6Character, D6Settings]]) -> Steps[Plan]:
        """What follows from these branches, if rest does the rest."""
        ended: dict[Wound, dict[int, float]] = {wound: defaultdict(float) for wound in (Wound.HEALTHY, Wound.DEAD)}
        courses: dict[object, _Course] = {}
        for branch in start:
            sheet = branch.scene.characters[self.patient.id]
            if (key := tuple(ailment.name for ailment in sheet.ailments)) not in courses:
                free = _free(replace(self.patient, ailments=sheet.ailments, paces=sheet.paces), self.scene.clock)
                courses[key] = _Course(self, free, ended)
            yield from courses[key].go_on(sheet, float(branch.chance), branch.scene.clock)
        for course in courses.values():
            yield from course.run()
        return Plan(name, self._curve(ended[Wound.HEALTHY]), self._curve(ended[Wound.DEAD]))

    def _curve(self, ended: dict[int, float]) -> Curve:
        points, reached = [], 0.0
        for time, chance in sorted(ended.items()):
            if chance > 0 and (day := (time - self.scene.clock) / DAY) <= HORIZON_DAYS:
                reached += chance
                points.append((day, reached))
        return tuple(points)


def _free(patient: D6Character, clock: int) -> D6Character:
    """With nothing under way but rest, doses and ailments."""
    return wounds.stable(replace(patient, recovery=None, poisons=(), hastened=(), force_point=None), clock)


@dataclass(frozen=True)
class _Wait:
    """Some of the probability, at one level until a moment that has `outcomes`. A bout can take it away before then."""

    wound: Wound
    chance: float
    outcomes: Outcomes
    spared: float
    """The log of the share that bouts had spared at that level when it began."""


class _Course:
    """Where the probability goes, for a patient who is `free` but for their wound."""

    def __init__(self, forecast: Forecast, free: D6Character, ended: dict[Wound, dict[int, float]]) -> None:
        self.forecast, self.scene, self.free, self.ended = forecast, forecast.scene, free, ended
        self.held = free.needs_surgery
        self.well_from = max([self.scene.clock, *(ill.ends for _, ill in illness.illnesses(free))])
        self.arriving: dict[int, dict[Wound, float]] = {}
        self.waits: dict[int, list[_Wait]] = defaultdict(list)
        self.bouts: dict[int, list[IllnessSeverity]] = defaultdict(list)
        self.times: list[int] = []
        self.waiting: dict[Wound, float] = defaultdict(float)
        self.spared: dict[Wound, float] = defaultdict(float)
        for _, ill in illness.illnesses(free):
            for time in range(ill.next_bout, ill.ends + 1, illness.ILLNESS[ill.severity].every):
                self._expect(time)
                self.bouts[time].append(ill.severity)
        # Between two moments at which a dose, a pause, the pace or a house rule changes, a level's periods are alike.
        spans: list[Dose | Pause] = [*free.doses, *(free.rest.pauses if free.rest else ())]
        changes = [*(change.at for change in free.paces), *(free.rest.shot_at if free.rest else ())]
        changes += [former.until for former in free.rest.former] if free.rest else []
        self.edges = sorted([*(t for span in spans for t in (span.start, span.end)), *changes, math.inf])
        self.alike: dict[tuple[Wound, float], tuple[int, Outcomes]] = {}

    def _expect(self, time: int) -> dict[Wound, float]:
        if time not in self.arriving:
            heapq.heappush(self.times, time)
            self.arriving[time] = defaultdict(float)
        return self.arriving[time]

    def arrive(self, time: int, wound: Wound, chance: float) -> None:
        """Be at this level at this time, at the start of a rest period."""
        if wound is Wound.DEAD:
            self.ended[wound][max(time, self.scene.clock)] += chance
        elif chance > NEGLIGIBLE:
            self._expect(time)[wound] += chance

    def wait(self, until: int, wound: Wound, chance: float, outcomes: Outcomes) -> None:
        self._expect(until)
        self.waits[until].append(_Wait(wound, chance, outcomes, self.spared[wound]))
        self.waiting[wound] += chance

    def go_on(self, patient: D6Character, chance: float, time: int) -> Steps:
        """Carry on from this very state. A poison or an accelerated roll is played out first, by the real rules."""
        going = {(patient, time): chance}
        while going:
            following: dict[tuple[D6Character, int], float] = defaultdict(float)
            for (sheet, then), share in going.items():
                found = None if sheet.dying or sheet.recovery else next_roll(sheet, self.scene.settings)
                if sheet.poisons:
                    ways = yield from _fired(self.scene, sheet, then, poison_course.WORKS)
                elif found and sheet.hastened and natural_healing.can_help(sheet) and share > UNSEEN:
                    then, ways = max(then, found.due), (yield from healing_roll(self.scene, sheet, found.due))
                else:
                    ways = []
                    yield from self._settle_in(sheet, share, then)
                for way in ways:
                    following[way.scene.characters[sheet.id], then] += share * float(way.chance)
            going = following

    def _settle_in(self, patient: D6Character, chance: float, time: int) -> Steps:
        if patient.dying:
            saved = chance * self.forecast.saved(patient)
            self.arrive(time, Wound.DEAD, chance - saved)
            patient, chance = wounds.stable(patient, time), saved
        if (ends := recovery_ends(patient)) is not None:
            [way] = yield from _fired(self.scene, patient, ends, recovery.RECOVERY_ENDS)
            after = way.scene.characters[patient.id]
            self.wait(
                ends, patient.wound, chance, [(CURED if self.held and not after.needs_surgery else after.wound, 1)]
            )
        elif (found := period(patient, self.scene.settings)) and natural_healing.can_help(patient):
            outcomes = yield from self.forecast.after_rest(replace(patient, hastened=()), found)
            self.wait(found.due, patient.wound, chance, outcomes)
        else:
            self.arrive(time, patient.wound, chance)

    def run(self) -> Steps:
        """Within a moment, as on the timeline: waits end, bouts come, and new periods start."""
        for count in itertools.count(1):
            if not self.times or self.times[0] > self.scene.clock + HORIZON_DAYS * DAY:
                return
            time = heapq.heappop(self.times)
            for wait in self.waits.pop(time, ()):
                self._end(time, wait)
            for severity in self.bouts.pop(time, ()):
                yield from self._start_periods(time)
                self._bout(time, severity)
            yield from self._start_periods(time, last=True)
            del self.arriving[time]
            if count % EVENTS_PER_STEP == 0:
                yield

    def _end(self, time: int, wait: _Wait) -> None:
        chance = wait.chance * math.exp(self.spared[wait.wound] - wait.spared)
        self.waiting[wait.wound] -= chance
        for wound, share in wait.outcomes:
            if wound is None:
                self.ended[Wound.HEALTHY][max(time, self.well_from)] += chance * share
            else:
                self.arrive(time, wound, chance * share)

    def _bout(self, time: int, severity: IllnessSeverity) -> None:
        for wound, chance in list(self.waiting.items()):
            outcomes = self.forecast.after_bout(wound, severity)
            spared = max(1 - sum(share for _, share in outcomes), NEGLIGIBLE)
            self.waiting[wound] *= spared
            self.spared[wound] += math.log(spared)
            for level, share in outcomes:
                self.arrive(time, level or wound, chance * share)

    def _start_periods(self, time: int, last: bool = False) -> Steps:
        arrivals, self.arriving[time] = self.arriving[time], defaultdict(float)
        for wound, chance in arrivals.items():
            if wound is Wound.HEALTHY or (self.held and wound is Wound.WOUNDED):  # Rest has no more to give.
                if time < self.well_from or not last:
                    self.wait(self.well_from + (time >= self.well_from), wound, chance, [(wound, 1)])
                elif not self.held:
                    self.ended[wound][max(time, self.scene.clock)] += chance
            else:
                length, outcomes = yield from self._period(time, wound)
                self.wait(time + length, wound, chance, outcomes)

    def _period(self, time: int, wound: Wound) -> Steps[tuple[int, Outcomes]]:
        edge = self.edges[bisect_right(self.edges, time)]
        known = self.alike.get((wound, edge))
        # The easy pace looks further ahead than a period's own length.
        if not known or time + EASY_TIMES * known[0] > edge:
            patient = wounds.fresh_period(replace(self.free, wound=wound), time, time)
            found = natural_healing.running_period(self.scene, patient)
            known = found.due - time, (yield from self.forecast.after_rest(patient, found))
            if time + EASY_TIMES * known[0] <= edge:
                self.alike[wound, edge] = known
            yield
        return known
