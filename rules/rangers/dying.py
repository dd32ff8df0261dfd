"""Fortitude saves below zero hit points."""

from fractions import Fraction

from rules.engine.events import Kind
from rules.rangers import hit_points
from rules.rangers.hit_points import BASE_SAVE_DC, SAVES_TO_STABILIZE
from rules.rangers.settings import RangersSettings
from rules.rangers.sheet import Ranger, RangersScene
from rules.values import odds
from rules.values.checks import Check, Target, Throw, bonus
from rules.values.copies import replace
from rules.values.dice import Dice

D20 = Dice(1, 0, 20)


def _save_check(character: Ranger, hp: int, settings: RangersSettings) -> Check:
    target = Target(hit_points.save_dc(hp), f"DC {BASE_SAVE_DC} + {-hp} below zero")
    modifiers = (bonus(character.save_bonus, "Fortitude"),)
    return Check(f"{character.name}'s save", D20, modifiers, target=target, naturals=settings.natural_saves)


def with_success(character: Ranger, clock: int) -> Ranger:
    state = character.dying_state
    assert state
    if state.successes + 1 == SAVES_TO_STABILIZE:
        return hit_points.stable(character, clock)
    return replace(character, dying_state=replace(state, successes=state.successes + 1))


def death_check(scene: RangersScene, before: Ranger, throw: Throw) -> None:
    made = scene.roll(_save_check(before, before.hp, scene.settings).given(throw), throw.total)
    if made.succeeded:
        after = with_success(before, scene.clock)
        kind, verdict = (Kind.ROLL, "makes a save") if after.dying else (Kind.HEALING, "stabilizes")
    else:
        after = hit_points.hurt(scene, before, 1)
        kind, verdict = (Kind.DEATH, "dies") if after.dead else (Kind.HARM, "fails a save")
    hit_points.report(scene, kind, f"{after.name} {verdict}", after, rolls=[made], series="saves")


def survival(character: Ranger, settings: RangersSettings) -> Fraction:
    """The chance of stabilizing with no help.

    To die, they must fail a save at each HP before making enough in a row.
    """
    assert character.dying_state
    falls_through, needed = odds.CERTAIN, SAVES_TO_STABILIZE - character.dying_state.successes
    for hp in range(character.hp, character.lowest_hp - 1, -1):
        falls_through *= 1 - odds.success(_save_check(character, hp, settings)) ** needed
        needed = SAVES_TO_STABILIZE
    return 1 - falls_through


def peril(scene: RangersScene, character: Ranger) -> str:
    chance = odds.percent(survival(character, scene.settings))
    return f"{character.name} is dying. The chance of surviving unaided is {chance}."
