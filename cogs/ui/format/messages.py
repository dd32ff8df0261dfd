"""A message before it is sent, and how a notice becomes one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import discord

from cogs.ui.format import lines
from cogs.ui.format.lines import MARKDOWN, Style
from cogs.ui.format.text import clip, plain
from data.delivery.notices import Notice
from data.storage.buttons import Button
from rules.engine.events import Event, Kind
from rules.engine.state import Head
from rules.values.gametime import moment

DESCRIPTION_LIMIT, MAX_BUTTONS, LABEL_LIMIT = 4000, 25, 80

RED, AMBER, GREEN, BLUE, GREY = 0xD83C3E, 0xF0B232, 0x2DA562, 0x3E8ED0, 0x80848E
COLOURS = {
    Kind.DEATH: RED,
    Kind.HARM: RED,
    Kind.WARNING: AMBER,
    Kind.QUESTION: AMBER,
    Kind.FAILURE: AMBER,
    Kind.DUE: BLUE,
    Kind.HEALING: GREEN,
}
"""The first of these kinds among a message's events gives it its colour."""


class Control(NamedTuple):
    """A button, before it is put on a message."""

    label: str | None
    custom_id: str | None
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


@dataclass
class Message:
    embed: discord.Embed | None = None
    content: str | None = None
    controls: list[Control] = field(default_factory=list)
    file: discord.File | None = None
    private: bool = False
    pings: Sequence[int] = ()

    def parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"content": self.content, "embed": self.embed, "file": self.file}
        if self.pings:
            parts["content"] = " ".join(f"<@{person}>" for person in self.pings)
            parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(person) for person in self.pings])
        given = {name: part for name, part in parts.items() if part is not None}
        return given | {"view": view_of(*self.controls)} if self.controls else given

    def as_edit(self) -> dict[str, Any]:
        """To put it in the place of another message."""
        return {"content": self.content, "embed": self.embed, "view": view_of(*self.controls)}


@lru_cache(maxsize=256)
def view_of(*controls: Control) -> discord.ui.View:
    """Messages can share one, since it's stopped. Every hit on a character has the same."""
    view = discord.ui.View(timeout=None)
    for control in controls[:MAX_BUTTONS]:
        view.add_item(discord.ui.Button(label=control.label, custom_id=control.custom_id, style=control.style))
    view.stop()  # Presses are found by their ids, so discord.py needn't keep a view for each message.
    return view


def buttons_of(message: discord.Message) -> list[discord.Button]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [item for row in rows for item in row.children if isinstance(item, discord.Button)]


def card(
    title: str,
    body: Iterable[str],
    head: Head | None = None,
    colour: int = GREY,
    footer: str = "",
    fields: Iterable[tuple[str, str]] = (),
) -> discord.Embed:
    """`title` and `footer` are plain text. The lines of `body`, and the fields, are already safe."""
    description = clip("\n".join(body), DESCRIPTION_LIMIT)
    embed = discord.Embed(title=clip(plain(title), 256) or None, description=description or None, colour=colour)
    for name, value in fields:
        embed.add_field(name=name, value=value, inline=False)
    words = [head.name, moment(head.clock)] if head else []
    return embed.set_footer(text=" · ".join(filter(None, [*words, footer])) or None)


def controls_for(buttons: Iterable[Button]) -> list[Control]:
    controls: list[Control] = []
    for button in buttons:
        style = discord.ButtonStyle.danger if button.asks else discord.ButtonStyle.primary
        controls.append(Control(label=clip(button.label, LABEL_LIMIT), style=style, custom_id=f"do:{button.token}:yes"))
        if button.asks:
            controls.append(
                Control(
                    label=clip(button.label.replace("Confirm", "Cancel", 1), LABEL_LIMIT),
                    custom_id=f"do:{button.token}:no",
                )
            )
    return controls


def notice_message(notice: Notice, head: Head, private: bool = False, before: Sequence[str] = ()) -> Message:
    kinds = {event.kind for event in notice.events}
    colour = next((colour for kind, colour in COLOURS.items() if kind in kinds), GREY)
    controls = controls_for(notice.buttons)
    after = ["/due has the buttons that don't fit here."] if len(controls) > MAX_BUTTONS else []
    body = _fitted(notice.events, head.clock, DESCRIPTION_LIMIT - sum(len(line) + 1 for line in [*before, *after]))
    # A reminder's pings are its own affair. A reply has only this one: a question for the GM.
    asks_gm = not private and any(event.calls_gm and event.kind is Kind.QUESTION for event in notice.events)
    pings = head.gms if asks_gm else ()
    return Message(card("", [*before, body, *after], head, colour), controls=controls, private=private, pings=pings)


def _fitted(events: Sequence[Event], clock: int, room: int) -> str:
    """Every event in full if that fits, or else in brief, or else those that matter most."""
    if len(events) <= 100:
        for describe in (lines.in_full, lines.in_brief):
            if len(body := _digest(events, clock, describe)) <= room:
                return body
    kept, used = [], 100
    for index in sorted(range(len(events)), key=lambda i: _weight(events[i])):
        used += sum(len(line) + 2 for line in lines.in_brief(events[index], MARKDOWN, clock))
        if used > room:
            break
        kept.append(index)
    body = _digest([events[index] for index in sorted(kept)], clock, lines.in_brief)
    return f"{body}\n…and {len(events) - len(kept)} more, which /history has."


def _weight(event: Event) -> int:
    return 0 if event.kind in (Kind.TIME, Kind.DEATH) else 1 if event.ping else 2


def _digest(events: Sequence[Event], clock: int, describe: Callable[[Event, Style, int], list[str]]) -> str:
    """A character's routine healing takes one line, with their milestones on the next."""
    milestones: dict[tuple[int, ...], list[str]] = {event.about: [] for event in events if event.gain}
    blocks: list[tuple[Event, list[str]]] = []
    for event in events:
        if event.gain:
            blocks.append((event, lines.in_brief(event, MARKDOWN, clock)))
        elif event.about[:1] in milestones and event.ping and not (event.rolls or event.notes):
            milestones[event.about[:1]].append(plain(f"{event.text} on {moment(event.at)}."))
        else:
            blocks.append((event, describe(event, MARKDOWN, clock)))
    for event, block in blocks:
        if event.gain and milestones[event.about]:
            block.append(" ".join(milestones[event.about]))
    return "\n".join(line for _, block in blocks for line in block)
