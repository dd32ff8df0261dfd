"""What can happen to one patient. Each chance comes from rehearsing the real rule, once."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.advice import rehearsal
from rules.advice.rehearsal import Scratch
from rules.advice.search import remembered
from rules.common.stock import CREDITS
from rules.d6 import forecast
from rules.d6.core import fees, skills, wounds
from rules.d6.core.periods import REST, Period, finish, period
from rules.d6.rest import natural_healing, pace
from rules.d6.sheet import D6Character, D6Scene, Hour, Wound
from rules.d6.treatments import bacta, medpac, stabilizing, surgery
from rules.d6.triage.cases import OWN_PERIOD, Case, Do
from rules.engine.actions import Action
from rules.engine.state import Pace
from rules.values import odds
from rules.values.checks import Check
from rules.values.copies import replace
from rules.values.gametime import DAY
from rules.values.refusal import Refusal
from rules.values.steps import at_once

RULES: dict[Do, Callable[[int, int], Action]] = {
    Do.MEDPAC: medpac.use,
    Do.BACTA: bacta.start,
    Do.SURGERY: surgery.operate,
}
UNSEEN = 1e-7
"""A way that is less likely than this changes no figure that is shown."""
SETTLED = 1e-10


class Result(NamedTuple):
    """One way that a treatment can go. Its times are seconds from then."""

    wound: Wound
    recovers_in: int | None
    bars_medpacs: int
    bars_tank: int
    hour: bool
    bill: int


@dataclass(frozen=True, eq=False)
class Attempt:
    works: float
    ways: tuple[tuple[float, Result], ...]


class Roll(NamedTuple):
    ways: tuple[tuple[float, Wound], ...]
    makes_itself: bool


def _seen(ways: list[tuple[float, Result]]) -> tuple[tuple[float, Result], ...]:
    kept = [(chance, way) for chance, way in ways if chance > UNSEEN]
    total = sum(chance for chance, _ in kept)
    return tuple((chance / total, way) for chance, way in kept)


class Tables:
    def __init__(self, scene: D6Scene) -> None:
        self.scene, now = scene, scene.clock
        self.sheets = {who: wounds.stable(sheet, now) for who, sheet in scene.characters.items()}
        stuns_last = skills.STUN_ROUNDS * scene.game.round_seconds
        changes = [
            time
            for sheet in self.sheets.values()
            for time in (sheet.wakes_at or 0, *(d.end for d in sheet.doses), *(s + stuns_last for s in sheet.stuns))
        ]
        self._eras = sorted({now, *(time for time in changes if time > now)})
        self.steady_from = self._eras[-1]
        """When the last stun, dose or faint that bears on a treatment is over."""
        self._rehearsed: dict[object, tuple[tuple[float, Result], ...]] = {}
        self._rolls: dict[object, Roll] = {}

    def _sheet(self, who: int, wound: Wound, time: int, needs_surgery: bool = False) -> D6Character:
        """As they would be then, with nothing under way."""
        sheet = self.sheets[who]
        if wound is not sheet.wound or (sheet.wakes_at and sheet.wakes_at <= time) or sheet.recovery:
            sheet = wounds.awake(sheet)
        ailments = tuple(a for a in sheet.ailments if needs_surgery or not a.needs_surgery or wound is sheet.wound)
        sheet = replace(sheet, recovery=None, billed_from=None, medpacs=None, ailments=ailments, force_point=None)
        return wounds.fresh_period(wounds.at_level(sheet, wound, time), time, time)

    def attempt(self, do: Do, case: Case, medic: int, medics_wound: Wound, time: int) -> Attempt | None:
        """None if the rules would refuse it. The case's own bars, and the party's means, are the caller's affair."""
        era = self._eras[bisect_right(self._eras, time) - 1]
        uses = len(case.uses) if do is Do.MEDPAC else 0
        return self._attempt(do, case.who, case.wound, uses, case.needs_surgery, case.hour, medic, medics_wound, era)

    @remembered
    def _attempt(
        self, do: Do, who: int, wound: Wound, uses: int, held: bool, hour: bool, by: int, by_wound: Wound, time: int
    ) -> Attempt | None:
        patient = replace(
            self._sheet(who, wound, time, held),
            medpac_uses=(time,) * uses,
            medpacs_barred_until=0,
            tank_barred_until=0,
            stuns=self.sheets[who].stuns if by == who else (),
        )
        patient = replace(patient, hour=Hour(time + stabilizing.BUYS) if hour else None)
        medic = patient if by == who else self._sheet(by, by_wound, time)
        then = Scratch(self.scene)
        then.clock, then.characters = time, {medic.id: medic, who: patient}
        then.head = replace(then.head, stock={k: count for k, count in then.head.stock.items() if k == CREDITS})
        try:
            check = skills.with_dice(_check(do, then, patient, medic))
        except Refusal:
            return None
        key = do, wound, held, hour, check.pool, check.needs, medic.staff, patient.tank_time
        if key not in self._rehearsed:
            self._rehearsed[key] = _rehearse(do, then, patient, medic)
        return Attempt(float(odds.success(check)), self._rehearsed[key])

    def recovers(self, do: Do, who: int, time: int, result: Result) -> tuple[int, int]:
        """When a recovery that begins now ends, and the whole bill."""
        sheet = self.sheets[who]
        ends = finish(time, result.recovers_in or 0, sheet.doses)
        return ends, fees.for_bacta(ends - time) if do is Do.BACTA and fees.apply(self.scene, sheet) else result.bill

    def period(self, case: Case, easy: bool | None = None) -> Period | None:
        """None if rest has no more to give."""
        if case.wound is Wound.HEALTHY or (case.needs_surgery and case.wound is Wound.WOUNDED):
            return None
        return self._period(case.who, case.wound, case.since, case.easy if easy is None else easy)[1]

    @remembered
    def _period(self, who: int, wound: Wound, since: int, easy: bool) -> tuple[D6Character, Period | None]:
        sheet = pace.with_pace(self.sheets[who], Pace.EASY if easy else Pace.NORMAL, self.scene.clock)
        if since != OWN_PERIOD:
            sheet = wounds.fresh_period(replace(sheet, wound=wound, recovery=None), since, max(since, self.scene.clock))
        return sheet, period(sheet, self.scene.settings)

    def roll(self, case: Case) -> Roll:
        sheet, found = self._period(case.who, case.wound, case.since, case.easy)
        assert found
        key = case.who, case.wound, found.pace
        if key not in self._rolls:
            ways = at_once(forecast.healing_roll(self.scene, sheet, found.due))
            then = Scratch(self.scene)
            then.clock = max(found.due, then.clock)
            natural_healing.PERIOD_ENDS.fire(then, then.put(sheet))
            levels = tuple((float(way.chance), way.scene.characters[case.who].wound) for way in ways)
            self._rolls[key] = Roll(levels, bool(then.rolls))
        return self._rolls[key]

    def death_by_rest(self, case: Case, easy: bool) -> float:
        """The chance of dying, with this period as it is and every later one at one pace."""
        if not self.period(case):
            return 0
        if easy and (slower := self.period(case, easy=True)) and slower.pace is Pace.EASY:
            case = case._replace(easy=True)
        later = self._deaths(case.who, case.needs_surgery, easy)
        return sum(chance * later[wound] for chance, wound in self.roll(case).ways)

    @remembered
    def _deaths(self, who: int, needs_surgery: bool, easy: bool) -> dict[Wound, float]:
        cases = [Case(who, wound, self.scene.clock + DAY, easy, needs_surgery=needs_surgery) for wound in REST]
        rolls = {case.wound: self.roll(case).ways for case in cases if self.period(case)}
        deaths, moved = {wound: float(wound is Wound.DEAD) for wound in Wound}, 1.0
        while moved > SETTLED:
            moved = 0
            for wound, ways in rolls.items():
                changes = [(chance, after) for chance, after in ways if after is not wound]
                dies = sum(chance * deaths[after] for chance, after in changes) / (sum(c for c, _ in changes) or 1)
                moved, deaths[wound] = max(moved, dies - deaths[wound]), dies
        return deaths


def _check(do: Do, scene: D6Scene, patient: D6Character, medic: D6Character) -> Check:
    if do is Do.MEDPAC:
        medpac.require_open(scene, patient)
        return medpac.check_for(scene, patient, medic)
    if do is Do.BACTA:
        bacta.require_open(scene, patient)
        return bacta.check_for(scene, patient, medic)
    surgery.require_open(scene, patient)
    return surgery.check_for(scene, patient, medic, field=surgery.is_in_the_field(scene, patient))


def _rehearse(do: Do, scene: D6Scene, patient: D6Character, medic: D6Character) -> tuple[tuple[float, Result], ...]:
    def result(after: D6Scene) -> Result:
        sheet = after.characters[patient.id]
        return Result(
            sheet.wound,
            sheet.recovery.lasts if sheet.recovery else None,
            max(sheet.medpacs_barred_until - scene.clock, 0),
            max(sheet.tank_barred_until - scene.clock, 0),
            sheet.hour is not None,
            scene.head.stock.get(CREDITS, 0) - after.head.stock.get(CREDITS, 0),
        )

    ways = at_once(rehearsal.branches(scene, RULES[do](patient.id, medic.id).play, result))
    return _seen([(float(way.chance), result(way.scene)) for way in ways])
