"""Star Rangers hit points: the GM's override, and what rest gives back."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.options import Own, described
from cogs.ui.reply import play
from rules.rangers import hit_points, natural_healing


class HitPoints(commands.Cog):
    rest = app_commands.Group(name="rest", description="Natural healing")

    @app_commands.command()
    @described(value="The hit points that they now have", stable="Below 0 HP, they are dying unless this is true")
    async def hp(
        self, interaction: Interaction, value: int, character: Own | None = None, stable: bool = False
    ) -> None:
        """GM, Star Rangers: set a character's hit points."""
        await play(interaction, hit_points.set_hp(character, value, stable))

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
        await play(interaction, natural_healing.set_conditions(character, sleep, food))
