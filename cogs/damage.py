"""Hits, and the GM's overrides."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.options import DiceCode, Own, Pick, described
from cogs.ui.reply import play
from rules.common import rest as common
from rules.d6 import wounds
from rules.d6.sheet import Wound
from rules.rangers import hit_points
from rules.values.checks import Throw


class Damage(commands.Cog):
    @app_commands.command()
    @described(
        amount="A number or dice, such as 14, 4D+2 or 2d6",
        stun="D6: the weapon is set on stun",
        modifier="Added to the Strength roll in D6, and to the damage in Star Rangers",
        total="Thrown at the table: the Strength roll in D6, and the damage in Star Rangers",
    )
    async def damage(
        self,
        interaction: Interaction,
        amount: DiceCode,
        character: Own | None = None,
        stun: bool = False,
        modifier: DiceCode | None = None,
        total: int | None = None,
    ) -> None:
        """Take a hit."""
        await play(interaction, common.damage(character, amount, stun, Throw(modifier, total)))

    @app_commands.command()
    @described(
        level="The wound level",
        dying="For the mortally wounded, who are stable if this is left out",
        conscious="False knocks them out until they are woken",
        stuns="How many stuns count from now",
    )
    async def wound(
        self,
        interaction: Interaction,
        level: Transform[Wound, Pick(Wound)],
        character: Own | None = None,
        dying: bool = False,
        conscious: bool | None = None,
        stuns: int | None = None,
    ) -> None:
        """GM, D6: set a character's wound level."""
        await play(interaction, wounds.set_wound(character, level, dying, conscious, stuns))

    @app_commands.command()
    @described(value="The hit points that they now have", stable="Below 0 HP, they are dying unless this is true")
    async def hp(
        self, interaction: Interaction, value: int, character: Own | None = None, stable: bool = False
    ) -> None:
        """GM, Star Rangers: set a character's hit points."""
        await play(interaction, hit_points.set_hp(character, value, stable))
