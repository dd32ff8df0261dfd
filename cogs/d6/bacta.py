"""D6 bacta tanks."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.treatments import bacta
from rules.values.checks import Throw


class Bacta(commands.Cog):
    group = app_commands.Group(name="bacta", description="D6: bacta tanks")

    @group.command()
    @described()
    @with_throw
    async def start(
        self, interaction: Interaction, patient: Anyone, medic: Medic | None = None, *, throw: Throw
    ) -> None:
        """D6: put someone in a bacta tank."""
        await play(interaction, bacta.start(patient, medic, throw))

    @group.command()
    @described()
    async def stop(self, interaction: Interaction, patient: Anyone) -> None:
        """D6: take someone out of the tank early, with no benefit."""
        await play(interaction, bacta.stop(patient))
