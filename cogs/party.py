"""The party board, and what is due."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui import boards, due
from cogs.ui.host import DISCORD_ERRORS, Interaction
from cogs.ui.messages import Message
from cogs.ui.options import described
from cogs.ui.reply import Reply
from cogs.ui.standing import PUBLIC, SECRET
from data import upkeep
from rules.values.refusal import Refusal


class Party(commands.Cog):
    @app_commands.command()
    @described(pin="GM: True pins a board here that keeps itself current, and False stops it")
    async def party(self, interaction: Interaction, pin: bool | None = None) -> None:
        """Show how everyone stands, on one board."""
        async with Reply(interaction) as reply:
            async with reply.at_table() as table:
                if pin is not None:
                    table.scene(reply.actor).require_gm("pin the board", "Leave out pin to see it.")
                board = await boards.party(table, reply.actor, PUBLIC, 0)
                if pin is None:
                    reply.add(board)
                    if any(character.hidden for character in table.scene(reply.actor).visible()):
                        reply.add(await boards.party(table, reply.actor, SECRET, 0))
                    return
            await _pin(reply, board if pin else None)

    @app_commands.command()
    async def due(self, interaction: Interaction) -> None:
        """Show the rolls that are owed, and what comes next."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            for which, items in (await due.upcoming(table, reply.actor)).items():
                if items or which == PUBLIC:
                    reply.add(await due.due_page(table, reply.actor, which, 0, items))


async def _pin(reply: Reply, board: Message | None) -> None:
    """Put this board in place of the campaign's last one."""
    client, channel_id = reply.interaction.client, reply.interaction.channel_id
    assert channel_id
    place, words = None, "No board is being kept current."
    if board:
        try:
            message = await client.get_partial_messageable(channel_id).send(**board.parts())
        except DISCORD_ERRORS:
            raise Refusal("Medbay can't post here. Give it View Channel, Send Messages and Embed Links.") from None
        place, words = (channel_id, message.id), "The board is pinned, and keeps itself current."
        try:
            await message.pin()
        except discord.HTTPException:
            words = "The board keeps itself current. Medbay lacks Pin Messages here, so pin it yourself."
    async with reply.at_table() as table:
        old = table.record.board
        await upkeep.set_board(table, place)
    if old:
        with suppress(*DISCORD_ERRORS):  # It may be gone already.
            await client.get_partial_messageable(old[0]).get_partial_message(old[1]).delete()
    reply.add(Message(content=f"📌 {words}", private=True))
