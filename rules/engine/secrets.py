"""When something secret changes what the table can see, the change is told without its cause."""

from collections.abc import Iterable

from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import C


def tell_effects(scene: Scene[C]) -> None:
    """Add a public event for each visible change that has so far been told only in secret events."""
    stock, scene.stock_before = scene.stock_before, scene.head.stock
    if not any(event.secret for event in scene.fresh):
        return
    if stock != scene.head.stock and all(event.secret for event in scene.fresh):
        notes = [f"{key}: {stock.get(key)} → {n}" for key, n in scene.head.stock.items() if n != stock.get(key)]
        scene.tell(Kind.NOTE, "Some of the party's stock is used", notes=notes)
    accounted = {who for event in scene.fresh if not event.secret for who in event.about}
    for who, before in scene.replaced.items():
        after = scene.characters.get(who)
        if after is None or before.hidden or after.hidden or who in accounted:
            continue
        was, now = (scene.game.status(scene, sheet) for sheet in (before, after))
        doing = [status.progress[0] if status.progress else "" for status in (was, now)]
        notes = scene.game.differences(before, after)
        if (was.details, doing[0]) != (now.details, doing[1]):
            words = [one for one in (doing[1], *now.details) if one] or [now.state]
            notes.append(f"Now: {' · '.join(words)}.")
        if notes or was.state != now.state:
            text = f"Something happens to {after.name}"
            scene.tell(Kind.NOTE, text, after, change=(was.state, now.state), notes=notes, ping=True)


def public(characters: Iterable[C]) -> dict[int, C]:
    """The sheets with hidden characters and all secrets removed. Anything made from these is safe to show."""
    return {character.id: character.without_secrets() for character in characters if not character.hidden}
