"""What is owed and what is coming."""

from rules.advice.adviser import Adviser
from rules.common import dying
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import C
from rules.values.steps import Steps


def of(scene: Scene[C], adviser: Adviser[C], characters: list[C]) -> Steps[list[Upcoming]]:
    """Everything ahead for these characters, soonest first."""
    items: list[Upcoming] = []
    for count, character in enumerate(characters, 1):
        items += [*dying.timers(character), *scene.game.timers(scene, character)]
        if count % 10 == 0:
            yield
    if adviser.dates:
        items += yield from adviser.dates(scene, characters)
    return sorted(items, key=lambda item: (item.at, item.about))
