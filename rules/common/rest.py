"""Rest, which each game reads in its own way: its pace, and the rolls that it earns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.engine.actions import Action, action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.reports import Chances, Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Character, Pace, Who
from rules.values.names import listed
from rules.values.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class OwedRolls(Upcoming):
    """The timer of a character who is owed healing rolls. `at` is when the first of them fell due."""

    count: int
    first: Action
    make: Action
    """The action that makes them all, stopping before any that has to wait for its player."""
    why_it_waits: Callable[[], str]
    """Why the first can't be made for its player, such as "can kill". It's empty if it can."""
    can_help: bool
    chances: Callable[[], Chances]
    """The odds of the first."""


def owed_rolls(scene: Scene[Any], character: Character) -> OwedRolls | None:
    return next((item for item in scene.game.rest_timers(scene, character) if isinstance(item, OwedRolls)), None)


def helpful_rolls(scene: Scene[Any], character: Character) -> OwedRolls | None:
    """The rolls that are owed, if they can leave the character any better."""
    owed = owed_rolls(scene, character)
    return owed if owed and owed.can_help else None


@action("rest.pace")
def set_pace(scene: Scene[Any], who: Who, pace: Pace) -> None:
    character = scene.own(who)
    character.require_patient()
    words, note = scene.game.set_pace(scene, character, pace, True)
    scene.tell(Kind.NOTE, f"{character.name} {words}", character, notes=[note])


@action("rest.pace.everyone")
def set_every_pace(scene: Scene[Any], pace: Pace) -> None:
    scene.require_gm("set everyone's pace", "Leave out everyone to set your own.")
    living = [character for character in scene.party() if not (character.is_machine or character.dead)]
    party = [character for character in living if not character.away]
    if living and not party:
        raise Refusal("Everyone is away from the party. Leave out everyone, and name a character.")
    if not party:
        raise Refusal(f"Nobody here can rest. Make a character with {scene.game.commands[Need.NEW_SHEET]}.")
    for character in party:
        words, _ = scene.game.set_pace(scene, character, pace, False)
    scene.tell(Kind.NOTE, f"Everyone {words}")
    if away := [character for character in living if character.away]:
        scene.tell(Kind.NOTE, f"Away, and keeping their own pace: {listed(c.name for c in away)}", *away)
    if pace is Pace.ACTIVE and (helpless := [character for character in party if character.helpless]):
        scene.tell(Kind.NOTE, f"Resting all the same, until they are up: {listed(c.name for c in helpless)}", *helpless)
