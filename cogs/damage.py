"""Hits, and saves for the dying."""

from typing import Any

from discord.app_commands import Transform

from cogs.ui.cards import hits
from cogs.ui.declared import command, with_each_games_options
from cogs.ui.options import DiceCode, Own, SuggestList, given
from cogs.ui.sending.reply import Reply
from rules.common import damage, dying
from rules.values.checks import Throw
from rules.values.specs import specs

Targets = Transform[str, SuggestList(hits.targets)]


@command(
    "damage",
    amount="A number or dice, such as 14 or 4D+2. For several characters, one for all or one each: 5D/4D/3D",
    character="One or several, with commas between them. Your active character, if left out",
    modifier="Added to the roll to resist or, in a game that has none, to the damage",
    total="Thrown at the table: the roll to resist or, in a game that has none, the damage",
)
@with_each_games_options(lambda game: specs(game.weapon).values(), after="character")
async def hit(
    reply: Reply,
    amount: str,
    character: Targets | None = None,
    modifier: DiceCode | None = None,
    total: int | None = None,
    **weapon: Any,
) -> None:
    """Take a hit, or deal one to a foe."""
    await hits.strike(reply, damage.take(character, amount, given(**weapon), Throw(modifier, total)))


@command("save")
async def save(reply: Reply, character: Own | None = None, *, throw: Throw) -> None:
    """Make a dying character's roll for this round."""
    await reply.play(dying.save(character, throw))
