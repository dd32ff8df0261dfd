"""The pace of rest, which each game reads in its own way."""

from typing import Any

from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.scene import Scene, require_patient
from rules.engine.state import Pace, Who
from rules.values.refusal import Refusal


@action("rest.pace")
def set_pace(scene: Scene[Any], who: Who, pace: Pace) -> None:
    character = scene.own(who)
    require_patient(character)
    words, note = scene.game.set_pace(scene, character, pace)
    scene.tell(Kind.NOTE, f"{character.name} {words}", character, notes=[note])


@action("rest.pace.everyone")
def set_every_pace(scene: Scene[Any], pace: Pace) -> None:
    scene.require_gm("set everyone's pace", "Leave out everyone to set your own.")
    results = [
        scene.game.set_pace(scene, character, pace)
        for character in scene.party()
        if character.heals and not character.dead
    ]
    if not results:
        raise Refusal(f"Nobody here can rest. Make a character with {scene.game.commands[Need.NEW_SHEET]}.")
    scene.tell(Kind.NOTE, f"Everyone {results[0][0]}")
