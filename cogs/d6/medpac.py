"""D6 medpacs."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.options import Anyone, DiceCode, Difficulty, Medic, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.treatments import medpac
from rules.values.checks import Throw


class Medpac(commands.Cog):
    @app_commands.command()
    @described()
    async def medpac(
        self,
        interaction: Interaction,
        patient: Anyone,
        medic: Medic | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """D6: treat someone with a medpac."""
        await play(interaction, medpac.use(patient, medic, Throw(modifier, total, difficulty)))
