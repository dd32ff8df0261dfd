"""The timeline jumps from one moment that matters to the next. A healthy party has none."""

import heapq

from rules.engine.actions import Steps
from rules.engine.scene import Scene
from rules.engine.state import C

EFFECTS_PER_STEP = 50


def _next(scene: Scene[C], character: C) -> tuple[int, int, int] | None:
    """A character's next (time, effect, id). That order makes one jump equal the same time in slices."""
    soonest = None
    for index, effect in enumerate(scene.game.effects):
        time = effect.due(scene, character)
        if time is not None and (soonest is None or time < soonest[0]):
            soonest = (time, index, character.id)
    return soonest


def next_moment(scene: Scene[C], character: C) -> int | None:
    entry = _next(scene, character)
    return entry[0] if entry else None


def run(scene: Scene[C], until: int, among: list[C] | None = None) -> Steps:
    """Settle all that falls due, in order. The clock stops short if someone starts dying on the way."""
    waiting = [_next(scene, c) for c in (scene.characters.values() if among is None else among)]
    queue = sorted(entry for entry in waiting if entry and entry[0] <= until)
    actor, scene.actor, scene.timed = scene.actor, None, True
    # What the clock brings is nobody's claim, and was agreed to when it was set going.
    settled, scene.consent.settled = scene.consent.settled, True
    fired = 0
    while queue and queue[0][0] <= until:
        entry = heapq.heappop(queue)
        time, index, who = entry
        character = scene.characters[who]
        if _next(scene, character) != entry:
            continue
        scene.clock = max(scene.clock, time)
        scene.replaced.clear()
        scene.game.effects[index].fire(scene, character)
        for before in scene.replaced:
            after = scene.characters[before.id]
            if after.dying and not before.dying:
                until = scene.clock
            if following := _next(scene, after):
                heapq.heappush(queue, following)
        fired += 1
        if fired % EFFECTS_PER_STEP == 0:
            yield
    scene.clock, scene.actor, scene.timed, scene.consent.settled = until, actor, False, settled
