"""Dying, as both games run it: one roll a round, made by the player or else as the round ends."""

from collections.abc import Iterator
from typing import Any

from rules.engine.actions import action
from rules.engine.game import Effect
from rules.engine.offers import Offer
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import C, Character, Dying, Who
from rules.values.checks import PLAIN, Throw
from rules.values.copies import replace
from rules.values.refusal import Refusal


def begin(scene: Scene[Any]) -> Dying:
    return Dying(round_ends=scene.clock + scene.game.round_seconds)


def _round_owed(scene: Scene[Any], character: Character) -> int | None:
    """When the round ends, if the dying character has yet to roll for it."""
    state = character.dying_state
    return state.round_ends if state and not state.rolled else None


@action("save", stamp=_round_owed, in_fight=True)
def save(scene: Scene[Any], who: Who, throw: Throw = PLAIN) -> None:
    character = scene.own(who)
    state = character.dying_state
    character.require_alive()
    if not state:
        raise Refusal(f"{character.name} isn't dying, so there is no save to make. /due shows what is owed.")
    if state.rolled:
        raise Refusal(f"{character.name} has rolled for this round. The GM ends it with /round.")
    scene.game.death_check(scene, scene.put(replace(character, dying_state=replace(state, rolled=True))), throw)


def _end_round(scene: Scene[C], character: C) -> None:
    assert character.dying_state
    if not character.dying_state.rolled and scene.game.save_matters(scene, character):
        scene.game.death_check(scene, character, PLAIN)
        character = scene.characters[character.id]
    if state := character.dying_state:
        following = replace(begin(scene), round=state.round + 1, successes=state.successes)
        scene.put(replace(character, dying_state=following))


END_OF_ROUND: Effect[Any, Any] = Effect(lambda _, c: c.dying_state and c.dying_state.round_ends, _end_round)


def offers(scene: Scene[Any], character: Character) -> Iterator[Offer]:
    if _round_owed(scene, character) is not None and scene.game.save_matters(scene, character):
        yield save(character.id).offer(scene, f"Save for {character.name}", character)


def timers(character: Character) -> list[Upcoming]:
    if not (state := character.dying_state):
        return []
    text = f"round {state.round} of dying ends"
    return [Upcoming(at=state.round_ends, text=text, about=(character.id,))]
