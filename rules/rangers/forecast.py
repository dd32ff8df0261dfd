"""Hit points in the days ahead, from the real timeline run on a scratch scene with everyone whom they depend on.

The others' dice make their average. Each of the patient's own is followed every way that it can fall.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import partial

from rules.advice import rehearsal
from rules.advice.plans import HORIZON_DAYS, Plan, last
from rules.advice.rehearsal import Scratch
from rules.engine import timeline
from rules.engine.timeline import Due
from rules.rangers import hit_points
from rules.rangers.settings import RangersSettings
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.copies import replace
from rules.values.gametime import DAY
from rules.values.steps import Steps

EFFECTS_A_REQUEST = 30_000
"""Shared among the patients. One who isn't well by the end of their share gets no date."""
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


def ties_of(scene: RangersScene, characters: Iterable[Ranger]) -> Ties:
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


def circle_of(scene: RangersScene, start: set[int], ties: Ties) -> list[Ranger]:
    found, fresh = set(start), start
    while fresh := {other for who in fresh for other in ties[who]} - found:
        found |= fresh
    return [scene.characters[who] for who in sorted(found) if who in scene.characters]


def with_circle(
    scene: RangersScene, patient: Ranger, ties: Ties | None = None, secrets: bool = False
) -> Scratch[Ranger, RangersSettings]:
    """With nobody else, and with the hidden among them only for the GM's eyes."""
    ties = ties_of(scene, scene.characters.values()) if ties is None else ties
    scratch, circle = Scratch(scene), circle_of(scene, {patient.id}, ties)
    scratch.characters = {c.id: c for c in circle if secrets or patient.hidden or not c.hidden}
    return scratch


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
    scratch = with_circle(scene, patient, ties, secrets)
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
