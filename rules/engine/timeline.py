"""Letting time pass. The clock jumps from one effect to the next, so time in which nothing happens costs nothing."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.engine import secrets
from rules.engine.scene import Scene
from rules.engine.state import C


class Due(NamedTuple):
    """An effect that is coming. The fields fix the order, so one long jump gives the same result as several short."""

    time: int
    effect: int
    who: int


def next_due(scene: Scene[C], character: C) -> Due | None:
    soonest = None
    for index, effect in enumerate(scene.game.effects):
        time = effect.due(scene, character)
        if time is not None and (soonest is None or time < soonest.time):
            soonest = Due(time, index, character.id)
    return soonest


def coming(scene: Scene[C], among: Iterable[C]) -> Iterator[Due]:
    """Yield the effects in order of time. The caller has to fire each one before it asks for the next."""
    latest = {character.id: next_due(scene, character) for character in among}
    queue = sorted(filter(None, latest.values()))
    while queue:
        due = heapq.heappop(queue)
        if latest[due.who] is due:  # Otherwise their sheet has changed since it was queued.
            yield due
            for who in scene.replaced:
                latest[who] = following = next_due(scene, scene.characters[who])
                if following:
                    heapq.heappush(queue, following)


def fire(scene: Scene[C], due: Due) -> None:
    """Play one effect. It has no actor, and never waits for a Confirm."""
    present = scene.actor, scene.timed, scene.consent.settled
    scene.actor, scene.timed, scene.consent.settled = None, True, True
    scene.clock, scene.replaced, scene.fresh = max(scene.clock, due.time), {}, []
    scene.game.effects[due.effect].fire(scene, scene.characters[due.who])
    secrets.tell_effects(scene)
    scene.actor, scene.timed, scene.consent.settled = present


def _is_in_new_peril(before: C, after: C) -> bool:
    return after.in_party and ((after.in_peril and not before.in_peril) or (after.dying and not before.dying))


def run(scene: Scene[C], until: int, among: Iterable[C] | None = None, ends: Callable[[], bool] | None = None) -> None:
    """Move the clock to `until`, firing each effect that falls due on the way.

    It stops early if one of the party comes into peril, or if `ends` returns true after an effect.
    """
    for due in coming(scene, scene.characters.values() if among is None else among):
        if due.time > until:
            break
        fire(scene, due)
        peril = any(_is_in_new_peril(before, scene.characters[who]) for who, before in scene.replaced.items())
        if peril or (ends and ends()):
            until = scene.clock
    scene.clock = until
