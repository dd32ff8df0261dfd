"""What holds for every treatment in every game."""

from dataclasses import replace
from typing import Any

from rules.engine.scene import Scene
from rules.engine.state import C, Character
from rules.values.refusal import NotAllowed, Refusal


def take_turn(scene: Scene[C], medic: C) -> C:
    """While anyone is dying, a player's medic gets one attempt a round. A GM can allow more."""
    if not scene.the_dying():
        return medic
    if medic.busy_until > scene.clock and not scene.is_gm:
        raise Refusal(f"{medic.name} has had this round's attempt. The GM ends the round with /round.")
    return scene.put(replace(medic, busy_until=scene.clock + scene.game.round_seconds))


def require_may_stop(scene: Scene[Any], patient: Character, medic: int | None) -> None:
    owners = [c.owner for c in (patient, scene.characters.get(-1 if medic is None else medic)) if c]
    if not scene.is_gm and scene.user not in owners:
        raise NotAllowed(f"Only {patient.name}'s player, the medic's player or a GM can stop this treatment.")
