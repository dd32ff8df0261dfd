"""Plain dice, and a character's skill roll."""

from typing import Any

from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import Character, Who
from rules.values.checks import Roll, Throw
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.limits import MAX_DICE, checked
from rules.values.refusal import Refusal


def _against(throw: Throw, number: int | None) -> Throw:
    """The throw with this difficulty. The book sets none for these rolls, so a player may give one too."""
    return throw if number is None else checked(replace(throw, difficulty=number))


@action("roll", in_fight=True)
def roll(scene: Scene[Any], pool: Dice, throw: Throw, against: int | None = None) -> None:
    throw = _against(throw, against)
    if pool.count < 1:
        raise Refusal(f"{pool} has no dice to roll. Write it like 3D+2 or 1d20+4.")
    check = scene.game.free_check(scene.settings, pool)
    if throw.modifier and throw.modifier.count and throw.modifier.faces != pool.faces:
        raise Refusal(f"A modifier of {throw.modifier} can't be added to {pool}. Give a number.")
    if throw.modifier and pool.count + throw.modifier.count > MAX_DICE:
        raise Refusal(f"That is too many dice with the modifier. The limit is {MAX_DICE}.")
    made = scene.roll(check.given(throw), throw.total)
    scene.tell(Kind.ROLL, f"Rolled {_result(made)}", rolls=[made])


@action("check", in_fight=True)
def check(scene: Scene[Any], who: Who, pool: Dice, throw: Throw, against: int | None = None) -> None:
    character = scene.own(who)
    character.require_alive()
    if pool.count < 1:
        raise Refusal(f"{pool} has no dice to roll. Give the skill's whole code.")
    scene.game.skill_check(scene, character, pool, _against(throw, against))


def tell_check(scene: Scene[Any], character: Character, made: Roll) -> None:
    scene.tell(Kind.ROLL, f"{character.name} rolls {_result(made)}", character, rolls=[made])


def _result(made: Roll) -> str:
    if not made.check.target:
        return str(made.total)
    return f"{made.total}: {'success' if made.succeeded else 'failure'}"
