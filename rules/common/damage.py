"""Taking a hit, by the campaign's own rules."""

from typing import Any

from rules.engine.actions import action
from rules.engine.scene import Scene, require_alive
from rules.engine.state import Who
from rules.values import dice, specs
from rules.values.checks import Throw
from rules.values.dice import Dice
from rules.values.names import listed
from rules.values.refusal import Refusal
from rules.values.specs import Typed


@action("damage", in_fight=True)
def take(scene: Scene[Any], who: Who, amount: Dice, weapon: Typed, throw: Throw) -> None:
    character = scene.own(who)
    require_alive(character)
    scene.game.damage(scene, character, dice.amount(amount), _weapon(scene, weapon), throw)


def _weapon(scene: Scene[Any], typed: Typed) -> Any:
    kind = scene.game.weapon
    if foreign := [key for key, value in typed.items() if value and key not in specs.specs(kind)]:
        raise Refusal(f"{scene.game.title} has no {listed(foreign)} option for a hit. Leave it out.")
    return kind(**specs.read(kind, {key: value for key, value in typed.items() if value}))
