"""Hit points in the days ahead, if a patient's pace and care stay as they are."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rules.rangers import care_check, hospital, long_term_care, routine
from rules.rangers.hit_points import RangersScene
from rules.rangers.sheet import Care, Ranger
from rules.values import odds
from rules.values.gametime import DAY, day_of

Spread = dict[int, float]
"""The chance of each value."""


@dataclass(slots=True)
class Nursing:
    """What each day's care check gives one patient, as the medic's supplies run down."""

    scene: RangersScene
    patient: Ranger
    stock: int | None
    known: dict[tuple[bool, bool, Care | None], Spread]

    def healings(self, hp: int) -> Spread:
        care = self.patient.care and long_term_care.workable(self.patient.care, self.stock)
        key = (hp < 0, bool(care and long_term_care.supplied(care, self.stock)), care)
        if key not in self.known:
            self.known[key] = self._healings(hp, care)
        return self.known[key]

    def _healings(self, hp: int, care: Care | None) -> Spread:
        if self.patient.hospital:
            checks = [(hospital.check_for(self.patient.hospital, hp), 1.0)]
        elif care and (medic := self.scene.characters.get(care.medic)) and medic.conscious:
            aided = [1.0]
            for chance in map(float, map(odds.success, long_term_care.aid_checks(self.scene, care))):
                aided = [a * (1 - chance) + b * chance for a, b in zip([*aided, 0], [0, *aided], strict=True)]
            checks = [(long_term_care.check_for(self.scene, care, hp, self.stock, n), p) for n, p in enumerate(aided)]
        else:
            return {0: 1.0}
        spread: Spread = defaultdict(float)
        for check, share in checks:
            for total, exact in odds.totals(check).items():
                spread[care_check.healings(total - check.needs)] += share * float(exact)
        return spread

    def use_supplies(self) -> None:
        if self.patient.care and self.stock is not None:
            care = long_term_care.workable(self.patient.care, self.stock)
            self.stock -= long_term_care.sets_for(care.method) * long_term_care.supplied(care, self.stock)


def course(
    scene: RangersScene, patient: Ranger, care_now: bool = False, average: bool = False
) -> Iterator[tuple[int, Spread]]:
    """The spread of hit points after each moment that can change them, until recovery is certain.

    With `average`, each care check gives its mean, which is quick and leaves a single value.
    """
    medic = scene.characters.get(patient.care.medic) if patient.care else None
    nursing = Nursing(scene, patient, medic.supplies if medic else None, {})
    nursed = bool(patient.care or patient.hospital)
    healing, cared_on = routine.one_healing(patient), patient.cared_on_day
    # Someone who rests only by being unconscious gets up on waking, before bed rest could count.
    resting_since = patient.resting_since if patient.bed_rest or patient.hospital else None
    spread: Spread = {patient.hp: 1.0}
    time, owed = scene.clock, 0.0
    hour = routine.NOON if care_now else None
    while min(spread) < patient.max_hp:
        is_care = hour == routine.NOON and nursed and cared_on != day_of(time)
        is_bedtime = hour == routine.BEDTIME and routine.rested_all_day(resting_since, time)
        if is_care or is_bedtime or hour == routine.WAKING:
            following: Spread = defaultdict(float)
            by_sign = [nursing.healings(hp) for hp in (0, -1)] if is_care else []
            for hp, chance in spread.items():
                gains = by_sign[hp < 0] if is_care else {int(not is_bedtime or hp > 0): 1.0}
                if average and len(gains) > 1:
                    whole, owed = divmod(owed + sum(count * share for count, share in gains.items()), 1)
                    gains = {int(whole): 1.0}
                for count, share in gains.items():
                    following[min(hp + count * healing, patient.max_hp)] += chance * share
            spread = {hp: chance for hp, chance in following.items() if chance}
            if is_care:
                nursing.use_supplies()
                cared_on = day_of(time)
            yield time, spread
        time = routine.after(time)
        hour = time % DAY


def milestones(scene: RangersScene, patient: Ranger) -> tuple[int | None, int]:
    """When they wake, if they are unconscious, and when they are well, with average care."""
    wakes, time = None, scene.clock
    for time, spread in course(scene, patient, average=True):
        if wakes is None and not patient.conscious and min(spread) > 0:
            wakes = time
    return wakes, time
