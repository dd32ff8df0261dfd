"""What holds for every treatment in both games."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules.engine.scene import Scene
from rules.engine.state import C, Character
from rules.values import odds
from rules.values.checks import Check
from rules.values.refusal import Refusal

T = TypeVar("T")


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
        raise Refusal(f"Only {patient.name}'s player, the medic's player or a GM can stop this treatment.")


def best_medic(scene: Scene[C], check_for: Callable[[C], Check]) -> tuple[C, Check]:
    """The one in the party with the best chance. `check_for` refuses those who can't try."""
    able, reasons = [], []
    for medic in scene.party():
        try:
            able.append((medic, check_for(medic)))
        except Refusal as refusal:
            reasons.append(str(refusal))
    if not able:
        raise Refusal(" ".join(["Nobody in the party can try.", *reasons[:2]]))
    return max(able, key=lambda pair: (odds.success(pair[1]), pair[1].pool.mean))


def those_open(attempts: Iterable[Callable[[], T]]) -> list[T]:
    """The results of the attempts that aren't refused."""
    results = []
    for attempt in attempts:
        try:
            results.append(attempt())
        except Refusal:
            continue
    return results
