"""Commands that both games have, each handed on to the campaign's own rules."""

from typing import Any

from rules.engine.actions import Who, action
from rules.engine.events import Kind
from rules.engine.scene import Scene, require_alive
from rules.engine.state import Pace
from rules.values import dice
from rules.values.checks import Throw
from rules.values.dice import Dice
from rules.values.limits import MAX_DICE
from rules.values.refusal import Refusal


@action()
def damage(scene: Scene[Any], who: Who, amount: Dice, stun: bool, throw: Throw) -> None:
    character = scene.own(who)
    require_alive(character)
    scene.game.damage(scene, character, dice.amount(amount), stun, throw)


@action()
def set_pace(scene: Scene[Any], who: Who, pace: Pace) -> None:
    character = scene.own(who)
    require_alive(character)
    scene.game.set_pace(scene, character, pace)


@action()
def set_every_pace(scene: Scene[Any], pace: Pace) -> None:
    scene.require_gm("set everyone's pace", "Leave out everyone to set your own.")
    living = [character for character in scene.characters.values() if not character.dead]
    if not living:
        raise Refusal(f"Nobody here can rest. Make a character with /sheet {scene.game.key}.")
    for character in living:
        scene.game.set_pace(scene, character, pace)


@action()
def roll(scene: Scene[Any], pool: Dice, throw: Throw) -> None:
    if pool.count < 1:
        raise Refusal(f"{pool} has no dice to roll. Write it like 3D+2 or 1d20+4.")
    check = scene.game.free_check(scene.settings, pool)
    if throw.modifier and throw.modifier.count and throw.modifier.faces != pool.faces:
        raise Refusal(f"A modifier of {throw.modifier} can't be added to {pool}. Give a number.")
    if throw.modifier and pool.count + throw.modifier.count > MAX_DICE:
        raise Refusal(f"That is too many dice with the modifier. The limit is {MAX_DICE}.")
    made = scene.roll(check.given(throw), throw.total)
    verdict = "" if not made.check.target else ": success" if made.succeeded else ": failure"
    scene.tell(Kind.ROLL, f"Rolled {made.total}{verdict}", rolls=[made])
