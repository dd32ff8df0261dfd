"""D6: waking the unconscious."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.options import Anyone, DiceCode, Difficulty, Medic, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.treatments import waking
from rules.values.checks import Throw


class Waking(commands.Cog):
    @app_commands.command()
    @described()
    async def revive(
        self,
        interaction: Interaction,
        patient: Anyone,
        medic: Medic | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """D6: wake someone with first aid, and no medpac."""
        await play(interaction, waking.revive(patient, medic, Throw(modifier, total, difficulty)))
