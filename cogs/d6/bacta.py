"""D6 bacta tanks."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.options import Anyone, DiceCode, Difficulty, Medic, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.treatments import bacta
from rules.values.checks import Throw


class Bacta(commands.Cog):
    group = app_commands.Group(name="bacta", description="D6: bacta tanks")

    @group.command()
    @described()
    async def start(
        self,
        interaction: Interaction,
        patient: Anyone,
        medic: Medic | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """D6: put someone in a bacta tank."""
        await play(interaction, bacta.start(patient, medic, Throw(modifier, total, difficulty)))

    @group.command()
    @described()
    async def stop(self, interaction: Interaction, patient: Anyone) -> None:
        """D6: take someone out of the tank early, with no benefit."""
        await play(interaction, bacta.stop(patient))
