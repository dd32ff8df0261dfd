"""Where every press, choice from a menu and submitted form arrives, and the buttons that hold a stored action."""

import re
from contextlib import suppress
from typing import Any

from cogs.ui.format.messages import Control, buttons_of, view_of
from cogs.ui.sending.buttons import HANDLERS, lasting
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.storage.connection import StoreError
from data.table import Table
from rules.engine.events import Kind
from rules.engine.state import Actor

STORED = "do:([0-9a-f]+):(yes|no)"


async def on_interaction(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    for pattern, handler in HANDLERS.items():
        if match := pattern.fullmatch(data.get("custom_id", "")):
            async with Reply(interaction) as reply:
                await handler(reply, *match.groups())


@lasting(STORED)
async def _play_stored(reply: Reply, token: str, answer: str) -> None:
    async with reply.at_table() as table:
        notice = await table.press(token, reply.actor, cancel=answer == "no")
        reply.tell(notice, table.campaign)
        if not any(event.kind is Kind.QUESTION for event in notice.events):
            reply.edit = {"view": view_of(*await _still_good(reply.interaction, table, reply.actor, token))}


async def _still_good(interaction: Interaction, table: Table, presser: Actor, used: str) -> list[Control]:
    """The pressed message's buttons, less the one that was used and any that it has ruled out."""
    assert interaction.message
    buttons = [(re.fullmatch(STORED, button.custom_id or ""), button) for button in buttons_of(interaction.message)]
    spent = {used}
    with suppress(StoreError):  # The action that was committed is still reported.
        for token in {match[1] for match, _ in buttons if match} - spent:
            if await table.is_spent(token, presser):
                spent.add(token)
    kept = [button for match, button in buttons if not (match and match[1] in spent)]
    return [Control(button.label, button.custom_id, button.style) for button in kept]
