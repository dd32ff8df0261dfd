"""Taking an action back, and putting it back."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from data.history import undo


class Undo(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """GM: take back the last action, whole."""
        await play(interaction, undo.undo())

    @app_commands.command()
    async def redo(self, interaction: Interaction) -> None:
        """GM: put back what the last undo took."""
        await play(interaction, undo.redo())
