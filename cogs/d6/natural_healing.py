"""D6 healing rolls."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.options import DiceCode, Own, described
from cogs.ui.reply import play
from rules.d6 import natural_healing, pace
from rules.values.checks import Throw


class NaturalHealing(commands.Cog):
    rest = app_commands.Group(name="rest", description="Natural healing")

    @rest.command()
    @described()
    async def roll(
        self,
        interaction: Interaction,
        character: Own | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
    ) -> None:
        """D6: make the healing roll that is owed."""
        await play(interaction, natural_healing.roll(character, Throw(modifier, total)))

    @rest.command()
    @described()
    async def restart(self, interaction: Interaction, character: Own | None = None) -> None:
        """D6: begin a clean rest period from now."""
        await play(interaction, pace.restart(character))
