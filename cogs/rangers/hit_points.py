"""Star Rangers hit points: the GM's override, and what rest gives back."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.options import Anyone, DiceCode, Own, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.rangers import damage, hit_points, natural_healing
from rules.values.checks import Throw


class HitPoints(commands.Cog):
    rest = app_commands.Group(name="rest", description="Natural healing")

    @app_commands.command()
    @described(
        value="The hit points that they now have. To add some, use /heal",
        stable="Below 0 HP, they are dying unless this is true",
    )
    async def hp(
        self, interaction: Interaction, value: str, character: Own | None = None, stable: bool = False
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

    @app_commands.command()
    @described(amount="A number or dice, such as 8 or 2d6+1d8+3", modifier="Added to the amount, such as +2")
    async def heal(
        self,
        interaction: Interaction,
        amount: DiceCode,
        character: Anyone | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
    ) -> None:
        """Star Rangers: give back hit points, from a drug or a power."""
        await play(interaction, damage.heal(character, amount, Throw(modifier, total)))
