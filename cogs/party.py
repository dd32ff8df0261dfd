"""The party board, and what is due."""

import discord

from cogs.ui.cards import boards, due
from cogs.ui.cards.parts import PUBLIC
from cogs.ui.declared import command
from cogs.ui.format import console
from cogs.ui.format.messages import Message
from cogs.ui.sending import access
from cogs.ui.sending.buttons import on_press
from cogs.ui.sending.host import DISCORD_ERRORS, Interaction
from cogs.ui.sending.reply import Reply
from data.delivery.pinned import BoardMessage
from data.upkeep import posting
from rules.values.refusal import Refusal


@command("party", pin="GM: True pins a board here that keeps itself current, and False stops it")
async def board(reply: Reply, pin: bool | None = None) -> None:
    """Show the board: how everyone stands, and buttons to play by."""
    if pin is None:
        await boards.show(reply)
    else:
        await _pin(reply, pin)


@command("due")
async def what_is_due(reply: Reply) -> None:
    """Show the rolls that are owed, and what comes next."""
    async with reply.at_table() as table:
        for which, items in (await due.upcoming(table, reply.actor)).items():
            if items or which == PUBLIC:
                reply.add(await due.due_page(table, reply.actor, which, 0, items))


@on_press(console.BOARD.custom_id)
async def _own_board(reply: Reply) -> None:
    await boards.show(reply, private=True)


@on_press(console.PIN.custom_id)
async def _pin(reply: Reply, pin: bool = True) -> None:
    async with reply.at_table() as table:
        table.scene(reply.actor).require_gm("pin the board", "/party shows it.")
        board = boards.pinned(table)
    place, words = await _post(reply.interaction, board) if pin else (None, "No board is being kept current.")
    async with reply.at_table() as table:
        await posting.set_board(table, place, boards.fingerprint(board))
    reply.interaction.client.dispatch("board_work", None)
    reply.add(Message(content=f"📌 {words}", private=True))


async def _post(interaction: Interaction, board: Message) -> tuple[BoardMessage, str]:
    """Post the board and try to pin it. Returns where it is, and the words that say whether it's pinned."""
    assert interaction.channel_id
    if obstacle := (await access.here(interaction)).obstacle:
        raise Refusal(f"The board can't be posted here: {obstacle}.")
    try:
        message = await interaction.client.get_partial_messageable(interaction.channel_id).send(**board.as_send())
    except DISCORD_ERRORS as error:
        raise Refusal(f"The board can't be posted here: {access.cause(error)}.") from None
    place = interaction.channel_id, message.id
    try:
        await message.pin()
    except DISCORD_ERRORS as error:
        why = "Discord failed to pin it"
        if access.code_of(error) == access.PINS_FULL:
            why = "This channel's pins are full until you remove one"
        elif isinstance(error, discord.Forbidden):
            why = "Medbay lacks Pin Messages here"
        return place, f"The board keeps itself current. {why}, so pin it yourself."
    return place, "The board is pinned, and keeps itself current."
