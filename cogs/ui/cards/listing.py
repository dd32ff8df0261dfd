"""A private, paged list of the GM's definitions."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from cogs.ui.format.messages import Message, card
from cogs.ui.format.text import clip, plain, strong
from cogs.ui.sending.buttons import Pages, one_page, pages
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.table import Table
from rules.engine.scene import Scene
from rules.engine.state import Actor

Rows = Callable[[Scene[Any]], list[tuple[str, str]]]


def listing(title: str, if_empty: str) -> Callable[[Rows], Pages]:
    """Make a paged list from a function that gives each row's name and description."""

    def decorate(rows: Rows) -> Pages:
        @pages
        @wraps(rows)
        async def draw(table: Table, actor: Actor, which: str, page: int) -> Message:
            shown, controls, footer = one_page(draw, "", page, rows(table.scene(actor)))
            body = [f"{strong(name)}: {clip(plain(description), 250)}" for name, description in shown]
            embed = card(title, body or [if_empty], table.campaign.head, footer=footer)
            return Message(embed, controls=controls, private=True)

        return draw

    return decorate


async def show_list(interaction: Interaction, draw: Pages) -> None:
    async with Reply(interaction) as reply, reply.at_table() as table:
        reply.add(await draw(table, reply.actor, "", 0))
