"""What a change of settings does to those who are below 0 HP."""

from rules.engine.events import Kind
from rules.rangers import hit_points
from rules.rangers.settings import RangersSettings
from rules.rangers.sheet import RangersScene
from rules.values.copies import replace

RULINGS = (
    "Changing death_below kills nobody and brings nobody back. Someone who is already below the new limit keeps the "
    "old limit until they have healed up to the new one.",
)


def settings_changed(scene: RangersScene, before: RangersSettings) -> list[str]:
    limit = scene.settings.death_below
    for old in [character for character in scene.characters.values() if character.death_below != limit]:
        new = scene.put(hit_points.reconciled(replace(old, death_below=limit, former_limit=old.lowest_hp), scene.clock))
        if new.former_limit is not None and not (new.dead or new.foe):
            text = f"{new.name} is below that already, and dies below {new.lowest_hp} HP until they are past it"
            scene.tell(Kind.NOTE, text, new)
        elif new.dying:
            scene.tell(Kind.NOTE, f"{new.name} is still dying", new, notes=[hit_points.how_near_death(new)])
    if before.death_below == limit:
        return []
    return ["It applies at once, to the dying too. Nobody dies or comes back by it."]
