"""Rest, in both games."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.options import DiceCode, Own, Pick, described
from cogs.ui.reply import play
from rules.common import rest as common
from rules.d6 import natural_healing as d6
from rules.engine.state import Pace
from rules.rangers import natural_healing as rangers
from rules.values.checks import Throw


class NaturalHealing(commands.Cog):
    rest = app_commands.Group(name="rest", description="Natural healing")

    @rest.command()
    @described(pace="normal is bed rest in Star Rangers, and easy is for D6", everyone="GM: the whole party")
    async def pace(
        self,
        interaction: Interaction,
        pace: Transform[Pace, Pick(Pace)],
        character: Own | None = None,
        everyone: bool = False,
    ) -> None:
        """Say how hard a character is resting."""
        await play(interaction, common.set_every_pace(pace) if everyone else common.set_pace(character, pace))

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
        await play(interaction, d6.roll(character, Throw(modifier, total)))

    @rest.command()
    @described()
    async def restart(self, interaction: Interaction, character: Own | None = None) -> None:
        """D6: begin a clean rest period from now."""
        await play(interaction, d6.restart(character))

    @rest.command()
    @described(sleep="False means short of sleep", food="False means short of food and water")
    async def conditions(
        self,
        interaction: Interaction,
        character: Own | None = None,
        sleep: bool | None = None,
        food: bool | None = None,
    ) -> None:
        """Star Rangers: say whether a character has enough sleep and food."""
        await play(interaction, rangers.set_conditions(character, sleep, food))
