"""Taking an action back."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.reply import Reply


class Undo(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """GM: take back the last action, whole."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            reply.tell(await table.undo(reply.actor), table.campaign)
