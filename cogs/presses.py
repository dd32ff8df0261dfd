"""Routing every press, menu choice and submitted form to its handler, and playing the actions that buttons store."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any

from cogs.ui.cards import next_step
from cogs.ui.format.messages import MAX_CHOICES, Control, Menu, Message, buttons_of, view_of
from cogs.ui.format.text import plain
from cogs.ui.sending.buttons import HANDLERS, on_press, picked
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply, explain
from data.storage import buttons
from data.storage.connection import StoreError
from data.table import Table
from rules.advice import stand_ins
from rules.engine.events import Kind
from rules.engine.offers import NeedsChoice, Offer
from rules.engine.state import Actor
from rules.values.refusal import OutOfDate, Refusal

STORED = "do:([0-9a-f]+):(yes|no|other)"
WHO = "do:who"


async def on_interaction(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    for pattern, handler in HANDLERS.items():
        if match := pattern.fullmatch(data.get("custom_id", "")):
            async with Reply(interaction) as reply:
                try:
                    await handler(reply, *match.groups())
                except OutOfDate as refusal:
                    async with reply.at_table() as table:
                        reply.messages = [explain(refusal), await next_step.message(table, reply.actor)]


@on_press(STORED)
async def _play_stored(reply: Reply, token: str, answer: str) -> None:
    async with reply.at_table() as table:
        try:
            notice = await table.press(token, reply.actor, cancel=answer == "no", alternative=answer == "other")
        except OutOfDate:
            raise
        except NeedsChoice as need:
            reply.messages = [await _menu_of(table, str(need), need.choices)]
            return
        except Refusal as refusal:
            reply.messages = await _ask_who(table, reply.actor, token, refusal)
            return
        reply.tell(notice, table.campaign)
        if not any(event.kind is Kind.QUESTION for event in notice.events):
            reply.edit = {"view": view_of(*await _remaining_buttons(reply.interaction, table, reply.actor, token))}


async def _ask_who(table: Table, presser: Actor, token: str, refusal: Refusal) -> list[Message]:
    """Answer a refused button with a menu of the presser's characters who could do it. With none, raise the refusal."""
    offer, question = await buttons.find(table.store.reader, table.record.id, token)
    others = [] if question else list(islice(stand_ins.offers(table.scene(presser), offer), MAX_CHOICES))
    if not others:
        raise refusal
    asking = await _menu_of(table, "Who does it?", others)
    return [explain(refusal), asking] if stand_ins.names_someone(offer) else [asking]


async def _menu_of(table: Table, question: str, offers: list[Offer]) -> Message:
    choices = [(offer.label, button.token) for offer, button in zip(offers, await table.offer(offers), strict=True)]
    return Message(content=plain(question), menu=Menu("Choose…", WHO, tuple(choices)), private=True)


@on_press(WHO)
async def _play_chosen(reply: Reply) -> None:
    await _play_stored(reply, picked(reply.interaction), "yes")


async def _remaining_buttons(interaction: Interaction, table: Table, presser: Actor, used: str) -> list[Control]:
    """The pressed message's buttons, without the one that was used and any that are now out of date."""
    assert interaction.message
    shown = [(re.fullmatch(STORED, button.custom_id), button) for button in buttons_of(interaction.message)]
    spent = {used}
    with suppress(StoreError):  # The action is committed, so its result must be shown whatever happens here.
        for token in {match[1] for match, _ in shown if match} - spent:
            if await table.is_spent(token, presser):
                spent.add(token)
    return [button for match, button in shown if not (match and match[1] in spent)]
