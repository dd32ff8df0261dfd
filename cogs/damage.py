"""Hits, and saves for the dying."""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.cards import hits
from cogs.ui.declared import with_each_games_options, with_throw
from cogs.ui.options import DiceCode, Own, SuggestList, described, given
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply, play
from rules.common import damage, dying
from rules.values.checks import Throw
from rules.values.specs import specs

Targets = Transform[str, SuggestList(hits.targets)]


class Damage(commands.Cog):
    @app_commands.command()
    @described(
        amount="A number or dice, such as 14 or 4D+2. For several characters, one for all or one each: 5D/4D/3D",
        character="One or several, with commas between them. Your active character, if left out",
        modifier="Added to the roll to resist or, in a game that has none, to the damage",
        total="Thrown at the table: the roll to resist or, in a game that has none, the damage",
    )
    @with_each_games_options(lambda game: specs(game.weapon).values(), after="character")
    async def damage(
        self,
        interaction: Interaction,
        amount: str,
        character: Targets | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        **weapon: Any,
    ) -> None:
        """Take a hit, or deal one to a foe."""
        async with Reply(interaction) as reply:
            await hits.strike(reply, damage.take(character, amount, given(**weapon), Throw(modifier, total)))

    @app_commands.command()
    @described()
    @with_throw
    async def save(self, interaction: Interaction, character: Own | None = None, *, throw: Throw) -> None:
        """Make a dying character's roll for this round."""
        await play(interaction, dying.save(character, throw))
