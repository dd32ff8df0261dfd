"""The pace of rest, which each game reads in its own way."""

from typing import Any

from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.scene import Scene, require_alive
from rules.engine.state import Pace, Who
from rules.values.refusal import Refusal


@action("rest.pace")
def set_pace(scene: Scene[Any], who: Who, pace: Pace) -> None:
    character = scene.own(who)
    require_alive(character)
    scene.game.set_pace(scene, character, pace)


@action("rest.pace.everyone")
def set_every_pace(scene: Scene[Any], pace: Pace) -> None:
    scene.require_gm("set everyone's pace", "Leave out everyone to set your own.")
    living = [character for character in scene.characters.values() if not character.dead]
    if not living:
        raise Refusal(f"Nobody here can rest. Make a character with {scene.game.commands[Need.NEW_SHEET]}.")
    for character in living:
        scene.game.set_pace(scene, character, pace)
