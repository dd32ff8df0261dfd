"""Routing every press, menu choice and submitted form to its handler, and playing the actions that buttons store."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any

from cogs.ui.cards import next_step, triage
from cogs.ui.format.messages import MAX_CHOICES, Menu, Message, buttons_of, copy_of_view
from cogs.ui.format.text import plain
from cogs.ui.sending.buttons import HANDLERS, on_press, one_page, pages, picked
from cogs.ui.sending.host import DISCORD_ERRORS, Interaction
from cogs.ui.sending.reply import Reply, explain
from data.storage import buttons
from data.storage.connection import StoreError
from data.table import Table
from rules.advice import medic_offers
from rules.engine.offers import NeedsChoice, Offer
from rules.engine.state import Actor
from rules.values.copies import replace
from rules.values.refusal import NobodyToChoose, NotAllowed, OutOfDate, Refusal

STORED = "do:([0-9a-f]+):(yes|no|other)"
WHO = "do:who"


async def on_interaction(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    if "custom_id" not in data:
        return
    async with Reply(interaction) as reply:
        try:
            await _route(reply, data["custom_id"])
        except (OutOfDate, NobodyToChoose) as refusal:
            async with reply.at_table() as table:
                reply.messages = [explain(refusal), await next_step.message(table, reply.actor)]


async def _route(reply: Reply, custom_id: str) -> None:
    for pattern, handler in HANDLERS.items():
        if match := pattern.fullmatch(custom_id):
            await handler(reply, *match.groups())
            return
    raise OutOfDate("Medbay has been upgraded since it was made.")


@on_press(STORED)
async def _play_stored(reply: Reply, token: str, answer: str) -> None:
    async with reply.at_table() as table:
        offer, question = await buttons.find(table.store.reader, table.record.id, token)
        asked_in = await buttons.where_asked(table.store.reader, token) if question else None
        try:
            notice = await table.press(token, reply.actor, cancel=answer == "no", alternative=answer == "other")
        except OutOfDate:
            raise
        except NeedsChoice as need:
            reply.messages = [await _menu_of(table, str(need), need.choices)]
            return
        except Refusal as refusal:
            if question:
                raise
            reply.messages = await _ask_who(table, reply.actor, token, offer, refusal)
            return
        reply.tell(notice, table.campaign)
        if not any(button.asks for button in notice.buttons):
            await _take_off_spent_buttons(reply, table, token)
    if question and answer == "no" and question.asker.id != reply.actor.id and not reply.messages[0].private:
        reply.messages[0].pings = [question.asker.id]
    if asked_in:
        await _close_the_question(reply, *asked_in)
    if question and answer != "no":
        await triage.go_on_after_confirm(reply)


async def _close_the_question(reply: Reply, channel_id: int, message_id: int) -> None:
    """Take the buttons off the message that asked a question, if it was answered from another, such as /help."""
    assert reply.interaction.message
    if message_id != reply.interaction.message.id:
        channel = reply.interaction.client.get_partial_messageable(channel_id)
        with suppress(*DISCORD_ERRORS):  # They would then stay on show, and say that they are out of date.
            await channel.get_partial_message(message_id).edit(view=None)


async def _ask_who(table: Table, presser: Actor, token: str, offer: Offer, refusal: Refusal) -> list[Message]:
    """Answer a refused button with a menu of the presser's characters who could do it. With none, raise the refusal."""
    if not any(medic_offers.stand_ins(table.scene(presser), offer)):
        is_about_the_presser = isinstance(refusal, NotAllowed) or medic_offers.lacks_someone(offer)
        raise refusal if is_about_the_presser else OutOfDate(str(refusal))
    asking = await stand_ins_for(table, presser, token, 0)
    return [explain(refusal), asking] if medic_offers.names_someone(offer) else [asking]


@pages
async def stand_ins_for(table: Table, presser: Actor, token: str, page: int) -> Message:
    offer, _ = await buttons.find(table.store.reader, table.record.id, token)
    # Each is found by a rehearsal, so only one more is looked for than this page needs.
    others = list(islice(medic_offers.stand_ins(table.scene(presser), offer), (max(page, 0) + 1) * MAX_CHOICES + 1))
    if not others:
        raise OutOfDate
    shown, paging, _ = one_page(stand_ins_for, token, page, others, MAX_CHOICES)
    return replace(await _menu_of(table, "Who does it?", list(shown)), controls=paging)


async def _menu_of(table: Table, question: str, offers: list[Offer]) -> Message:
    choices = [(offer.label, button.token) for offer, button in zip(offers, await table.offer(offers), strict=True)]
    return Message(content=plain(question), menu=Menu("Choose…", WHO, tuple(choices)), private=True)


@on_press(WHO)
async def _play_chosen(reply: Reply) -> None:
    await _play_stored(reply, picked(reply.interaction), "yes")


async def _take_off_spent_buttons(reply: Reply, table: Table, used: str) -> None:
    """Edit the pressed message, to lose the button or menu that was used and any buttons that are now out of date."""
    message = reply.interaction.message
    assert message
    stored = [match for button in buttons_of(message) if (match := re.fullmatch(STORED, button.custom_id))]
    spent = {used}
    with suppress(StoreError):  # The action is committed, so its result must be shown whatever happens here.
        for token in {match[1] for match in stored} - spent:
            if await table.is_spent(token, reply.actor):
                spent.add(token)
    reply.edit = {"view": copy_of_view(message, without={WHO, *(match[0] for match in stored if match[1] in spent)})}
