"""What is owed and what is coming."""

from rules.advice.adviser import Adviser
from rules.common import dying
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import C


def of(scene: Scene[C], adviser: Adviser[C], characters: list[C]) -> list[Upcoming]:
    """Everything ahead for these characters, soonest first."""
    items = [item for one in characters for item in (*dying.timers(one), *scene.game.timers(scene, one))]
    return sorted([*items, *adviser.dates(scene, characters)], key=lambda item: (item.at, item.about))
