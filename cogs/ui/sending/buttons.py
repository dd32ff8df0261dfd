"""Handlers for buttons, menus and forms, and the buttons that turn a list's pages.

Whatever a handler needs is in the custom id or in the database, so old messages still work after a restart.
"""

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
"""A function that draws one page of a list. It takes which list, such as the public or the secret one, and the page."""
PAGES: dict[str, Pages] = {}
OWN_COPIES: dict[Pages, Pages] = {}
"""For a public list whose private copies differ from it, the function that draws those."""


def on_press(custom_id: str) -> Callable[[Handler], Handler]:
    """Register the handler of every custom id that matches a regex. It's called with a Reply and the match's groups."""

    def register(handler: Handler) -> Handler:
        HANDLERS[re.compile(custom_id)] = handler
        return handler

    return register


def picked(interaction: Interaction) -> str:
    """The value that was chosen from a menu."""
    data: Any = interaction.data
    return str(data["values"][0])


def pages(draw: Pages) -> Pages:
    """Register a function for page buttons to call. Their ids hold its name, so renaming it breaks old buttons."""
    PAGES[draw.__name__] = draw
    return draw


def page_button(draw: Pages, which: str, page: int, label: str) -> Control:
    return Control(label=label, custom_id=f"page:{draw.__name__}:{which}:{page}")


def one_page(
    draw: Pages, which: str, page: int, items: Sequence[T], size: int = 10
) -> tuple[Sequence[T], list[Control], str]:
    """The items on a page, its Previous and Next buttons, and a footer such as "page 2 of 3"."""
    count = max((len(items) + size - 1) // size, 1)
    page = min(max(page, 0), count - 1)
    controls = [page_button(draw, which, page - 1, "Previous")] if page else []
    if page + 1 < count:
        controls.append(page_button(draw, which, page + 1, "Next"))
    footer = f"page {page + 1} of {count}" if count > 1 else ""
    return items[page * size : (page + 1) * size], controls, footer


@on_press(r"page:(\w+):(\w*):(-?[0-9]{1,19})")
async def _turn_the_page(reply: Reply, kind: str, which: str, number: str) -> None:
    """Turn the page in place for the person who asked for the list. Anyone else gets a private copy of that page."""
    async with reply.at_table() as table:
        if not (draw := PAGES.get(kind)):
            raise OutOfDate
        if _presser_asked_for_it(reply.interaction):
            reply.edit = (await draw(table, reply.actor, which, int(number))).as_edit()
        else:
            page = await OWN_COPIES.get(draw, draw)(table, reply.actor, which, int(number))
            reply.add(replace(page, private=True))


def _presser_asked_for_it(interaction: Interaction) -> bool:
    """Whether the pressed message was a reply to the person who pressed it. A pinned board is a reply to nobody."""
    assert interaction.message
    asked = interaction.message.interaction_metadata
    return interaction.message.flags.ephemeral or (asked is not None and asked.user.id == interaction.user.id)


def handle(character: Character | None) -> str:
    """A hash that names a character in a custom id. Their own id would reveal how many hidden ones came before."""
    if not character:
        return ""
    return hashlib.sha256(f"{character.hidden} {names.key(character.name)}".encode()).hexdigest()[:16]


def with_handle(handle_given: str, among: Iterable[Character]) -> Character:
    """The character who has this handle. If nobody has, the button that held it is out of date."""
    for character in among:
        if handle(character) == handle_given:
            return character
    raise OutOfDate
