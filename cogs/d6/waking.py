"""D6: waking the unconscious."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.treatments import waking
from rules.values.checks import Throw


class Waking(commands.Cog):
    @app_commands.command()
    @described()
    @with_throw
    async def revive(
        self, interaction: Interaction, patient: Anyone, medic: Medic | None = None, *, throw: Throw
    ) -> None:
        """D6: wake someone with first aid, and no medpac."""
        await play(interaction, waking.revive(patient, medic, throw))
