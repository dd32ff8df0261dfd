"""Hits, and saves for the dying."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.ui.declared import of_every_game, with_options
from cogs.ui.host import Interaction
from cogs.ui.options import DiceCode, Own, described, given
from cogs.ui.reply import play
from rules.common import damage, dying
from rules.values.checks import Throw


class Damage(commands.Cog):
    @app_commands.command()
    @described(
        amount="A number or dice, such as 14, 4D+2 or 2d6",
        modifier="Added to the roll to resist or, in a game that has none, to the damage",
        total="Thrown at the table: the roll to resist or, in a game that has none, the damage",
    )
    @with_options(of_every_game(lambda game: game.weapon), after="character")
    async def damage(
        self,
        interaction: Interaction,
        amount: DiceCode,
        character: Own | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        **weapon: Any,
    ) -> None:
        """Take a hit."""
        await play(interaction, damage.take(character, amount, given(**weapon), Throw(modifier, total)))

    @app_commands.command()
    @described()
    async def save(
        self,
        interaction: Interaction,
        character: Own | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: int | None = None,
    ) -> None:
        """Make a dying character's roll for this round."""
        await play(interaction, dying.save(character, Throw(modifier, total, difficulty)))
