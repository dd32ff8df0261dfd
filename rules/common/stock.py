"""What the party shares. Hidden medics draw on none of it."""

from typing import Any

from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values import names, specs
from rules.values.copies import replace
from rules.values.limits import MAX_CREDITS, MAX_NUMBER
from rules.values.refusal import Refusal
from rules.values.specs import Typed

CREDITS = "credits"


def describe(scene: Scene[Any]) -> str:
    return " · ".join(f"{key} {scene.head.stock[key]:,}" for key in scene.game.places.stock if key in scene.head.stock)


def _shared(scene: Scene[Any], holder: Character, key: str) -> int | None:
    return scene.head.stock.get(key) if holder.in_party else None


def available(scene: Scene[Any], holder: Character, key: str) -> int | None:
    """Their own and the party's together, or None if neither is counted. `key` is also a figure of their sheet."""
    counted = [count for count in (getattr(holder, key), _shared(scene, holder, key)) if count is not None]
    return sum(counted) if counted else None


def use_up(scene: Scene[Any], who: int, key: str, count: int = 1) -> None:
    """Ruling: their own go first, and then the party's."""
    holder = scene.characters[who]
    if own := min(getattr(holder, key) or 0, count):
        scene.put(replace(holder, **{key: getattr(holder, key) - own}))
    if count > own and _shared(scene, holder, key) is not None:
        take(scene, key, count - own)


def take(scene: Scene[Any], key: str, count: int) -> None:
    left = max(scene.head.stock[key] - count, -MAX_CREDITS)
    scene.head = replace(scene.head, stock=scene.head.stock | {key: left})


def left(scene: Scene[Any], holder: Character, key: str, noun: str) -> str:
    counts = {holder.name: getattr(holder, key), "the party": _shared(scene, holder, key)}
    parts = [f"{whose} has {names.counted(count, noun)}" for whose, count in counts.items() if count is not None]
    words = " and ".join(parts)
    return words and f"{words[0].upper() if words.startswith('the party') else words[0]}{words[1:]} left."


@action("stock")
def set_stock(scene: Scene[Any], counts: Typed) -> None:
    """A count of None stops counting."""
    table, before = scene.game.places.stock, scene.head.stock
    if foreign := [key for key in counts if key not in table]:
        raise Refusal(f"A {scene.game.title} party has no {names.listed(foreign)}. It shares {names.listed(table)}.")
    after = {key: count for key, count in before.items() if key not in counts}
    for key, typed in counts.items():
        least, most = (-MAX_CREDITS, MAX_CREDITS) if key == CREDITS else (0, MAX_NUMBER)
        if typed is not None:
            after[key] = specs.count(key, typed, before.get(key), least)
            if after[key] > most:
                raise Refusal(f"{key} can be at most {most:,}.")
    scene.head = replace(scene.head, stock=after)
    changes = [
        f"{key}: {before.get(key, 'not counted')} → {after.get(key, 'not counted')}"
        for key in table
        if before.get(key) != after.get(key)
    ]
    for change in changes:
        scene.declare(f"the party's {change}")
    uncounted = [key for key in table if key not in after]
    notes = changes or (
        [f"Not counted: {names.listed(uncounted)}. Give a figure to start counting."] if uncounted else []
    )
    if CREDITS in after and (promised := scene.game.places.promised(scene)):
        notes.append(f"{promised:,} credits are promised for treatment that is under way.")
    scene.tell(Kind.NOTE, f"The party's stock: {describe(scene) or 'nothing is counted'}", notes=notes)
