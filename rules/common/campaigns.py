"""A campaign's settings, GMs and channels."""

import re
from dataclasses import replace
from typing import Any

from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Game
from rules.engine.scene import Scene
from rules.engine.state import Campaign, Head, Settings
from rules.values import names
from rules.values.limits import checked
from rules.values.refusal import Refusal


def found(game: Game[Any], name: str, gm: int) -> Campaign[Any]:
    return Campaign(Head(name=names.clean(name), rules=game.key, gms=(gm,)), {}, game.examples)


def setting(settings: Settings, key: str) -> str:
    value = getattr(settings, key)
    if isinstance(value, bool):
        return "on" if value else "off"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


@action()
def configure(scene: Scene[Any], changes: dict[str, Any]) -> None:
    scene.require_gm("change the settings", "/campaign show lists them.")
    if foreign := [key for key in changes if key not in scene.game.settings]:
        raise Refusal(
            f"{scene.game.title} has no setting {names.listed(foreign)}. It has {names.listed(scene.game.settings)}."
        )
    if (typed := changes.get("difficulties")) is not None:
        numbers = re.split(r"[\s,;/]+", typed.strip(" ,;"))
        readable = all(re.fullmatch(r"[0-9]{1,9}", number) for number in numbers)
        changes = changes | {"difficulties": tuple(map(int, numbers)) if readable else ()}
    before, after = scene.settings, checked(replace(scene.settings, **changes))
    if fault := after.fault():
        raise Refusal(fault)
    scene.settings = after
    notes = [
        f"{key}: {setting(before, key)}"
        + ("" if setting(before, key) == setting(after, key) else f" → {setting(after, key)}")
        for key in changes or scene.game.settings
    ]
    scene.tell(Kind.NOTE, "The settings" + (" stand" if before == after else " are changed"), notes=notes)


def _require_steward(scene: Scene[Any], deed: str) -> None:
    """Manage Server counts here, so that a campaign can outlive its GM and its channels."""
    if not (scene.actor and scene.actor.manages_server):
        scene.require_gm(deed, "Ask your GM, or someone with Manage Server.")


@action()
def set_gm(scene: Scene[Any], user: int, name: str, remove: bool) -> None:
    _require_steward(scene, "name or remove a GM")
    gms = _with(scene.head.gms, user, remove)
    if not gms:
        raise Refusal("A campaign needs a GM. Name another one first.")
    scene.head = checked(replace(scene.head, gms=gms))
    scene.tell(Kind.NOTE, f"{name} is {'not ' if remove else ''}a GM of {scene.head.name}")


@action()
def bind(scene: Scene[Any], channel: int, reminders_in: int | None, remove: bool) -> None:
    _require_steward(scene, "bind a channel")
    channels = _with(scene.head.channels, channel, remove)
    if not channels:
        raise Refusal("This is the campaign's only channel. Bind another first, or use /campaign delete.")
    if remove and reminders_in:
        raise Refusal("Reminders go to this channel. First run /campaign bind reminders:True in another.")
    reminder_channel = reminders_in or scene.head.reminder_channel
    scene.head = checked(replace(scene.head, channels=channels, reminder_channel=reminder_channel))
    text = f"This channel {'no longer ' if remove else ''}belongs to {scene.head.name}"
    scene.tell(Kind.NOTE, text, notes=["Reminders are posted here."] if reminders_in else [])


@action()
def delete(scene: Scene[Any]) -> None:
    _require_steward(scene, "delete the campaign")
    risk = "Every sheet and the whole history go for good, past /undo. /campaign export saves a copy first."
    scene.consent.require(f"Delete {scene.head.name}?", [risk], [], approver=scene.user)
    scene.ended = True
    scene.tell(Kind.NOTE, f"{scene.head.name} is deleted")


def _with(items: tuple[int, ...], item: int, remove: bool) -> tuple[int, ...]:
    if remove:
        return tuple(other for other in items if other != item)
    return items if item in items else (*items, item)
