"""Buttons that last. What each does is in the store, or in its own id, so a restart changes nothing."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self, TypeVar

import discord

from cogs.ui.format.messages import Control, Message, buttons_of, view_of
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.storage.connection import StoreError
from data.table import Table
from rules.engine.events import Kind
from rules.engine.state import Actor, Character
from rules.values import names
from rules.values.copies import replace
from rules.values.refusal import OutOfDate

T = TypeVar("T")

Pages = Callable[[Table, Actor, str, int], Awaitable[Message]]
"""Draws one page of a list, given which list of its kind and which page."""

PAGES: dict[str, Pages] = {}
ACTION = re.compile(r"do:(?P<token>[0-9a-f]+):(?P<answer>yes|no)")


def pages(draw: Pages) -> Pages:
    PAGES[draw.__name__] = draw
    return draw


def turn(draw: Pages, which: str, page: int, label: str) -> Control:
    return Control(label=label, custom_id=f"page:{draw.__name__}:{which}:{page}")


def one_page(
    draw: Pages, which: str, page: int, items: Sequence[T], size: int = 10
) -> tuple[Sequence[T], list[Control], str]:
    """A page's items, its buttons and its footer."""
    count = max((len(items) + size - 1) // size, 1)
    page = min(max(page, 0), count - 1)
    controls = [turn(draw, which, page - 1, "Previous")] if page else []
    controls += [turn(draw, which, page + 1, "Next")] if page + 1 < count else []
    return (items[page * size : (page + 1) * size], controls, f"page {page + 1} of {count}" if count > 1 else "")


class Lasting(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=""):
    """Errors in a dynamic item reach no handler, so each callback is wholly inside a Reply."""

    def __init__(self, item: discord.ui.Button[discord.ui.View], match: re.Match[str]) -> None:
        super().__init__(item)
        self.match = match

    @classmethod
    async def from_custom_id(cls, interaction: Any, item: Any, match: re.Match[str]) -> Self:
        return cls(item, match)


class ActionButton(Lasting, template=ACTION):
    async def callback(self, interaction: Any) -> None:
        token = self.match["token"]
        async with Reply(interaction) as reply, reply.at_table() as table:
            notice = await table.press(token, reply.actor, cancel=self.match["answer"] == "no")
            reply.tell(notice, table.campaign)
            if not any(event.kind is Kind.QUESTION for event in notice.events):
                reply.edit = {"view": view_of(*await _still_good(interaction, table, reply.actor, token))}


async def _still_good(interaction: Interaction, table: Table, presser: Actor, used: str) -> list[Control]:
    """The pressed message's buttons, less the one that was used and any that it has ruled out."""
    assert interaction.message
    buttons = [(ACTION.fullmatch(button.custom_id or ""), button) for button in buttons_of(interaction.message)]
    spent = {used}
    with suppress(StoreError):  # The action that was committed is still reported.
        for token in {match["token"] for match, _ in buttons if match} - spent:
            if await table.is_spent(token, presser):
                spent.add(token)
    kept = [button for match, button in buttons if not (match and match["token"] in spent)]
    return [Control(button.label, button.custom_id, button.style) for button in kept]


class PageButton(Lasting, template=r"page:(?P<list>\w+):(?P<which>\w*):(?P<page>-?[0-9]{1,19})"):
    async def callback(self, interaction: Any) -> None:
        async with Reply(interaction) as reply, reply.at_table() as table:
            if not (draw := PAGES.get(self.match["list"])):
                raise OutOfDate
            page = await draw(table, reply.actor, self.match["which"], int(self.match["page"]))
            if _is_the_pressers(interaction):
                reply.edit = {"embed": page.embed, "view": view_of(*page.controls)}
            else:
                reply.add(replace(page, private=True))


def _is_the_pressers(interaction: Interaction) -> bool:
    """A page turns for whoever asked for it. Anyone else, and any reader of a pinned board, gets their own copy."""
    assert interaction.message
    asked = interaction.message.interaction_metadata
    return interaction.message.flags.ephemeral or (asked is not None and asked.user.id == interaction.user.id)


def handle(character: Character | None) -> str:
    """Names a character in a button. Their id would count the hidden characters made before them."""
    return _digest(f"{character.hidden} {names.key(character.name)}") if character else ""


@lru_cache(maxsize=4096)
def _digest(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:16]
