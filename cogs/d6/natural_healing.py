"""D6 healing rolls."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.options import DiceCode, Own, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.rest import catching_up, natural_healing, pace
from rules.values.checks import Throw


class NaturalHealing(commands.Cog):
    rest = app_commands.Group(name="rest", description="Natural healing")

    @rest.command()
    @described(every="Make every owed roll: yours, or as a GM the party's. It stops short of one that can kill")
    @app_commands.rename(every="all")
    async def roll(
        self,
        interaction: Interaction,
        character: Own | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        every: bool = False,
    ) -> None:
        """D6: make the healing roll that is owed."""
        throw = Throw(modifier, total)
        if not every:
            action = natural_healing.roll(character, throw)
        else:
            action = catching_up.roll_all(character, throw) if character else catching_up.roll_for_everyone(throw)
        await play(interaction, action)

    @rest.command()
    @described()
    async def restart(self, interaction: Interaction, character: Own | None = None) -> None:
        """D6: begin a clean rest period from now."""
        await play(interaction, pace.restart(character))
