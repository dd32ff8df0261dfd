"""What is owed or coming for characters, in either game."""

from typing import Any

from rules.common import dying
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Character


def ahead(scene: Scene[Any], characters: list[Character]) -> list[Upcoming]:
    """Soonest first."""
    items = [item for one in characters for item in (*dying.timers(one), *scene.game.timers(scene, one))]
    return sorted([*items, *scene.game.dates(scene, characters)], key=lambda item: (item.at, item.about))
