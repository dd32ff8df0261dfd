"""A private, paged list of the GM's definitions."""

from typing import Any

from cogs.ui.format.messages import Message, card
from cogs.ui.format.text import clip, plain, strong
from cogs.ui.sending.buttons import Pages, one_page
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from rules.engine.scene import Scene


def listing(draw: Pages, page: int, scene: Scene[Any], title: str, rows: list[tuple[str, str]], empty: str) -> Message:
    shown, controls, footer = one_page(draw, "", page, rows)
    body = [f"{strong(name)}: {clip(plain(description), 250)}" for name, description in shown]
    return Message(card(title, body or [empty], scene.head, footer=footer), controls=controls, private=True)


async def show_list(interaction: Interaction, draw: Pages) -> None:
    async with Reply(interaction) as reply, reply.at_table() as table:
        reply.add(await draw(table, reply.actor, "", 0))
