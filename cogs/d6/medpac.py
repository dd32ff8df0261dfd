"""D6 medpacs."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.treatments import medpac
from rules.values.checks import Throw


class Medpac(commands.Cog):
    @app_commands.command()
    @described()
    @with_throw
    async def medpac(
        self, interaction: Interaction, patient: Anyone, medic: Medic | None = None, *, throw: Throw
    ) -> None:
        """D6: treat someone with a medpac."""
        await play(interaction, medpac.use(patient, medic, throw))
