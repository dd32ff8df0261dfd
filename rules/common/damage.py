"""Taking a hit, by the campaign's own rules."""

from itertools import cycle
from typing import Any

from rules.engine.actions import action
from rules.engine.scene import Scene, require_alive
from rules.engine.state import Several
from rules.values import dice, specs
from rules.values.checks import Throw
from rules.values.names import counted, listed
from rules.values.refusal import Refusal
from rules.values.specs import Typed

MAX_TARGETS = 25


@action("damage", in_fight=True)
def take(scene: Scene[Any], who: Several, amounts: str, weapon: Typed, throw: Throw) -> None:
    """One amount for all is rolled once. Several, as in `5D/4D/3D`, are one each."""
    targets = [c if c.foe else scene.own(c.id) for c in scene.find_several(who, MAX_TARGETS)]
    parts = amounts.split("/")
    if len(parts) not in (1, len(targets)):
        counts = f"{counted(len(parts), 'amount')} for {counted(len(targets), 'character')}"
        raise Refusal(f"That is {counts}. Give one amount for all, or one each with / between them.")
    if len(targets) > 1 and (dead := [target.name for target in targets if target.dead]):
        raise Refusal(f"Leave out {listed(dead)}, who can't be hurt any more. Nobody was hit.")
    require_alive(targets[0])
    kind = _weapon(scene, weapon)
    blows = [scene.game.roll_damage(scene, dice.amount(dice.parse(part)), kind, throw) for part in parts]
    for target, blow in zip(targets, cycle(blows)):
        scene.game.take_damage(scene, scene.characters[target.id], blow, kind, throw)


def _weapon(scene: Scene[Any], typed: Typed) -> Any:
    kind = scene.game.weapon
    if not typed:
        return kind()
    if foreign := [key for key, value in typed.items() if value and key not in specs.specs(kind)]:
        raise Refusal(f"{scene.game.title} has no {listed(foreign)} option for a hit. Leave it out.")
    return kind(**specs.read(kind, {key: value for key, value in typed.items() if value}))
