"""Hit points in the days ahead, from the real timeline run on a scratch scene with everyone whom they depend on.

The others' dice make their average. Each of the patient's own is followed every way that it can fall.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from rules.advice import rehearsal
from rules.advice.plans import HORIZON_DAYS, Plan, last
from rules.advice.rehearsal import Scratch
from rules.engine import timeline
from rules.engine.reports import Upcoming
from rules.engine.timeline import Due
from rules.rangers import hit_points, routine
from rules.rangers.settings import RangersSettings
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.checks import Check
from rules.values.copies import replace
from rules.values.gametime import DAY, day_of
from rules.values.steps import Steps

EFFECTS_A_REQUEST = 30_000
"""Shared among the patients. One who isn't well by the end of their share gets no date."""
DELAYS_TOLD = 8
THE_PARTYS_SUPPLIES = 0
NEVER_FULL = 10**6
NEGLIGIBLE = 1e-13

Spread = dict[int, float]
"""The chance of each value."""
Ties = dict[int, set[int]]


@dataclass(frozen=True)
class Course:
    plan: Plan
    wakes: int | None
    """The median moment, for someone unconscious."""
    rolled: bool
    """Dice have a part in it."""


def _ties(scene: RangersScene, characters: Iterable[Ranger]) -> Ties:
    """Who treats or is treated by whom, or draws on the same supplies."""
    ties: Ties = defaultdict(set)
    for character in characters:
        others = [character.care.medic, *character.care.team] if character.care else []
        others += [THE_PARTYS_SUPPLIES] * bool(
            character.care and character.care.supplies and "supplies" in scene.head.stock
        )
        for other in others + ([character.giving_aid.patient] if character.giving_aid else []):
            ties[character.id].add(other)
            ties[other].add(character.id)
    return ties


def _circle(scene: RangersScene, patient: Ranger, ties: Ties) -> list[Ranger]:
    found, fresh = {patient.id}, {patient.id}
    while fresh := {other for who in fresh for other in ties[who]} - found:
        found |= fresh
    return [scene.characters[who] for who in sorted(found) if who in scene.characters]


def _with_circle(
    scene: RangersScene, patient: Ranger, ties: Ties | None = None, secrets: bool = False
) -> Scratch[Ranger, RangersSettings]:
    """With nobody else, and with the hidden among them only for the GM's eyes."""
    ties = _ties(scene, scene.characters.values()) if ties is None else ties
    scratch, circle = Scratch(scene), _circle(scene, patient, ties)
    scratch.characters = {c.id: c for c in circle if secrets or patient.hidden or not c.hidden}
    return scratch


@dataclass(frozen=True)
class NextCare:
    check: Check | None = None
    """None if no care will be given."""
    setback: str = ""
    takes_20: bool = False


def next_care(scene: RangersScene, patient: Ranger, secrets: bool = False) -> NextCare:
    """What standing care will come to at its next check, as things stand."""
    scratch = _with_circle(scene, patient, secrets=secrets)
    scratch.put(hit_points.stable(replace(patient, max_hp=NEVER_FULL), scene.clock))
    for due in timeline.coming(scratch, list(scratch.characters.values()), scene.clock + 2 * DAY):
        had, scratch.rolls = scratch.characters[patient.id].cared_on_day == day_of(due.time), []
        timeline.fire(scratch, due)
        if due.who == patient.id and due.time % DAY == routine.NOON and not had:
            care, duty = scratch.characters[patient.id].care, None
            if care and scratch.rolls:
                duty = scratch.characters[care.medic].duty
            check = scratch.rolls[-1].check if scratch.rolls else None
            return NextCare(check, care.setback if care else "", bool(duty and duty.whole_day))
    return NextCare()


def _fire_at(hp: int, due: Due, scene: RangersScene) -> None:
    scene.put(hit_points.reconciled(replace(scene.characters[due.who], hp=hp), scene.clock))
    timeline.fire(scene, due)


def _gains(scene: RangersScene, due: Due, hp: int, known: dict[Hashable, Spread]) -> Steps[Spread]:
    """What one of the patient's effects adds to these hit points."""
    play = partial(_fire_at, hp, due)

    def gain(scratch: RangersScene) -> int:
        return scratch.characters[due.who].hp - hp

    average = rehearsal.played(scene, play)
    key = hp, gain(average), tuple(made.check for made in average.rolls), scene.characters[due.who].bed_rest
    if key not in known:
        found = yield from rehearsal.branches(scene, play, gain)
        known[key] = {gain(branch.scene): float(branch.chance) for branch in found}
    return known[key]


def follow(
    scene: RangersScene,
    name: str,
    who: int,
    start: Spread | None = None,
    enough: float = 1,
    effects: int = EFFECTS_A_REQUEST,
    ties: Ties | None = None,
    days: float = HORIZON_DAYS,
    secrets: bool = False,
) -> Steps[Course]:
    """A patient's course as things stand, until the chance that they are well is `enough`."""
    patient = scene.characters[who]
    scratch = _with_circle(scene, patient, ties, secrets)
    # Their treatment goes on for as long as any of the spread needs it.
    scratch.put(replace(scratch.characters[who], max_hp=NEVER_FULL))
    spread, known = start or {patient.hp: 1.0}, dict[Hashable, Spread]()
    recovery, averages = list[tuple[float, float]](), list[tuple[float, float]]()
    wakes, rolled = None, len(spread) > 1

    def record() -> float:
        day, well = (scratch.clock - scene.clock) / DAY, spread.get(patient.max_hp, 0)
        averages.append((day, sum(hp * chance for hp, chance in spread.items())))
        if well:
            recovery.append((day, 1 if len(spread) == 1 else well))
        return last(tuple(recovery[-1:]))

    well = record()
    for count, due in enumerate(timeline.coming(scratch, list(scratch.characters.values()))):
        if well >= enough or count >= effects or due.time > scene.clock + round(days * DAY):
            break
        before, scratch.rolls = Scratch(scratch), []
        timeline.fire(scratch, due)
        thrown, hp_before = any(made.faces for made in scratch.rolls), before.characters[who].hp
        rolled |= thrown and (due.who == who or patient.care is not None)
        # Above 0 HP, no rule asks how far above.
        gains = {min(hp, 1): {scratch.characters[who].hp - hp_before: 1.0} for hp in spread}
        for hp in gains:
            if due.who == who and (thrown or hp != min(hp_before, 1)):
                gains[hp] = yield from _gains(before, due, hp, known)
        if any(gain for spreads in gains.values() for gain in spreads):
            spread = _added(spread, gains, patient.max_hp)
            well = record()
            if wakes is None and not patient.conscious and sum(p for hp, p in spread.items() if hp > 0) >= 0.5:
                wakes = scratch.clock
        if count % timeline.EFFECTS_PER_STEP == 0:
            yield
    return Course(Plan(name, tuple(recovery), hit_points=tuple(averages)), wakes, rolled)


def _added(spread: Spread, gains: dict[int, Spread], most: int) -> Spread:
    following: Spread = defaultdict(float)
    for hp, chance in spread.items():
        for gain, share in gains[min(hp, 1)].items():
            following[min(hp + gain, most)] += chance * share
    return {hp: chance for hp, chance in following.items() if chance > NEGLIGIBLE}


def is_cared_for_unseen(scene: RangersScene, patient: Ranger) -> bool:
    """The table knows that there is care, but no forecast that it sees can count a hidden medic's."""
    medic = patient.care and scene.characters.get(patient.care.medic)
    return bool(patient.care and (not medic or medic.hidden > patient.hidden))


def _moments(scene: RangersScene, patient: Ranger, course: Course, how: str = "") -> Iterator[Upcoming]:
    rate, about = ("with average rolls" if course.rolled else "at this rate") + how, (patient.id,)
    if course.wakes is not None:
        yield Upcoming(at=course.wakes, text=f"wakes up {rate}", about=about)
    if (days := course.plan.days_until(0.5)) is not None:
        yield Upcoming(at=scene.clock + round(days * DAY), text=f"full HP {rate}", about=about)


def dates(scene: RangersScene, characters: list[Ranger]) -> Steps[list[Upcoming]]:
    """Where the hidden change a date, the GM gets the true one beside the table's."""
    healing, items = [character for character in characters if character.routine_at is not None], list[Upcoming]()
    if not healing:
        return []
    public, whole, share = (
        _ties(scene, scene.party()),
        _ties(scene, scene.characters.values()),
        EFFECTS_A_REQUEST // len(healing),
    )
    hidden_ties = any(character.hidden and whole.get(character.id) for character in scene.characters.values())
    for patient in healing:
        course = yield from follow(
            scene, "", patient.id, enough=0.5, effects=share, ties=whole if patient.hidden else public
        )
        items += _moments(scene, patient, course, ", without their outside care" * is_cared_for_unseen(scene, patient))
        if hidden_ties and not patient.hidden and any(other.hidden for other in _circle(scene, patient, whole)):
            true = yield from follow(scene, "", patient.id, enough=0.5, effects=share, ties=whole, secrets=True)
            if true != course:
                items += (
                    replace(item, secret=True) for item in _moments(scene, patient, true, ", counting the hidden")
                )
    return items


def delays(before: RangersScene, after: RangersScene, patient: Ranger) -> Steps[list[tuple[Ranger, str]]]:
    """Those whose recovery is put back by a change to this patient's care, each with what it comes to."""
    circle = _with_circle(after, patient).characters.values()
    others = [c for c in circle if c.id != patient.id and c.care and c.routine_at is not None][:DELAYS_TOLD]
    found = []
    for other in others:
        days = []
        for scene in (before, after):
            course = yield from follow(scene, "", other.id, enough=0.5, effects=EFFECTS_A_REQUEST // (2 * len(others)))
            days.append(course.plan.days_until(0.5))
        was, now = (None if ahead is None else day_of(after.clock + round(ahead * DAY)) for ahead in days)
        if was and now != was and (now is None or now > was):
            found.append((other, f"from day {was} to {f'day {now}' if now else 'no date in sight'}"))
    return found
