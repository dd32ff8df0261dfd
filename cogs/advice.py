"""What to do for a patient, or for the whole party."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.cards import prognosis, treatments, triage
from cogs.ui.options import Anyone, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply


class Advice(commands.Cog):
    @app_commands.command()
    @described()
    async def treat(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """See what can be done for someone now, the best first, with the odds."""
        async with Reply(interaction) as reply:
            await treatments.show(reply, character)

    @app_commands.command()
    @described()
    async def prognosis(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Chart someone's whole recovery after each of their best options."""
        async with Reply(interaction) as reply:
            await prognosis.show(reply, character)

    @app_commands.command()
    @described(within="Also give each patient's chance of being well in this time, such as 9 days")
    async def triage(self, interaction: Interaction, within: str | None = None) -> None:
        """Get the next step for the whole party, and how each patient will fare."""
        async with Reply(interaction, public=True) as reply:
            await triage.show(reply, within)
