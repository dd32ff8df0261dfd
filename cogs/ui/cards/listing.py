"""A private, paged list of the GM's definitions."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from cogs.ui.format.messages import Message, card
from cogs.ui.format.text import clip, plain, strong
from cogs.ui.sending.buttons import one_page, pages
from cogs.ui.sending.reply import Reply
from data.table import Table
from rules.engine.scene import Scene
from rules.engine.state import Actor

Rows = Callable[[Scene[Any]], list[tuple[str, str]]]
Show = Callable[[Reply], Awaitable[None]]


def listing(title: str, if_empty: str) -> Callable[[Rows], Show]:
    """Turn a function that gives each row's name and description into one that replies with the list's first page."""

    def decorate(rows: Rows) -> Show:
        @pages
        @wraps(rows)
        async def draw(table: Table, actor: Actor, which: str, page: int) -> Message:
            shown, controls, footer = one_page(draw, "", page, rows(table.scene(actor)))
            body = [f"{strong(name)}: {clip(plain(description), 250)}" for name, description in shown]
            embed = card(title, body or [if_empty], table.campaign.head, footer=footer)
            return Message(embed, controls=controls, private=True)

        @wraps(rows)
        async def show(reply: Reply) -> None:
            async with reply.at_table() as table:
                reply.add(await draw(table, reply.actor, "", 0))

        return show

    return decorate
