"""Buttons, menus and forms that last. What each does is in the store or its own id, so a restart changes nothing."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypeVar

from cogs.ui.format.messages import Control, Message
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.table import Table
from rules.engine.state import Actor, Character
from rules.values import names
from rules.values.copies import replace
from rules.values.refusal import OutOfDate

T = TypeVar("T")

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
HANDLERS: dict[re.Pattern[str], Callable[..., Awaitable[None]]] = {}

Pages = Callable[[Table, Actor, str, int], Awaitable[Message]]
"""Draws one page of a list. It's told which list, such as the public board or the GM's, and which page."""
PAGES: dict[str, Pages] = {}
OWN_COPIES: dict[Pages, Pages] = {}
"""For a public list whose private copies differ from it, the function that draws those."""


def lasting(custom_id: str) -> Callable[[Handler], Handler]:
    """Answer each button, menu or form whose id fits a pattern. The handler gets a Reply, and the pattern's groups."""

    def register(handler: Handler) -> Handler:
        HANDLERS[re.compile(custom_id)] = handler
        return handler

    return register


def picked(interaction: Interaction) -> str:
    """The value that was chosen from a menu."""
    data: Any = interaction.data
    return str(data["values"][0])


def pages(draw: Pages) -> Pages:
    """Let buttons turn a list's pages. Their ids hold the function's name, so renaming it puts them out of date."""
    PAGES[draw.__name__] = draw
    return draw


def page_button(draw: Pages, which: str, page: int, label: str) -> Control:
    return Control(label=label, custom_id=f"page:{draw.__name__}:{which}:{page}")


def one_page(
    draw: Pages, which: str, page: int, items: Sequence[T], size: int = 10
) -> tuple[Sequence[T], list[Control], str]:
    """A page's items, its buttons and its footer."""
    count = max((len(items) + size - 1) // size, 1)
    page = min(max(page, 0), count - 1)
    controls = [page_button(draw, which, page - 1, "Previous")] if page else []
    controls += [page_button(draw, which, page + 1, "Next")] if page + 1 < count else []
    return (items[page * size : (page + 1) * size], controls, f"page {page + 1} of {count}" if count > 1 else "")


@lasting(r"page:(\w+):(\w*):(-?[0-9]{1,19})")
async def _turn_the_page(reply: Reply, kind: str, which: str, number: str) -> None:
    async with reply.at_table() as table:
        if not (draw := PAGES.get(kind)):
            raise OutOfDate
        if _is_the_pressers(reply.interaction):
            reply.edit = (await draw(table, reply.actor, which, int(number))).as_edit()
        else:
            page = await OWN_COPIES.get(draw, draw)(table, reply.actor, which, int(number))
            reply.add(replace(page, private=True))


def _is_the_pressers(interaction: Interaction) -> bool:
    """A page turns for whoever asked for it. Anyone else, and any reader of a pinned board, gets their own copy."""
    assert interaction.message
    asked = interaction.message.interaction_metadata
    return interaction.message.flags.ephemeral or (asked is not None and asked.user.id == interaction.user.id)


def handle(character: Character | None) -> str:
    """A hash that stands for a character in a button. Their id would show how many hidden ones were made earlier."""
    if not character:
        return ""
    return hashlib.sha256(f"{character.hidden} {names.key(character.name)}".encode()).hexdigest()[:16]


def holder(handle_given: str, among: Iterable[Character]) -> Character:
    """The character whom a button names."""
    for character in among:
        if handle(character) == handle_given:
            return character
    raise OutOfDate
