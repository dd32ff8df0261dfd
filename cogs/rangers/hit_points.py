"""Star Rangers hit points: the GM's override, and what rest gives back."""

from cogs.ui.declared import command
from cogs.ui.options import Anyone, DiceCode, Own
from cogs.ui.sending.reply import Reply
from rules.rangers import damage, hit_points, natural_healing
from rules.values.checks import Throw


@command(
    "hp",
    value="The hit points that they now have. To add some, use /heal",
    stable="Below 0 HP, they are dying unless this is true",
)
async def set_hp(reply: Reply, value: str, character: Own | None = None, stable: bool = False) -> None:
    """GM, Star Rangers: set a character's hit points."""
    await reply.play(hit_points.set_hp(character, value, stable))


@command("rest conditions", sleep="False means short of sleep", food="False means short of food and water")
async def conditions(
    reply: Reply, character: Own | None = None, sleep: bool | None = None, food: bool | None = None
) -> None:
    """Star Rangers: say whether a character has enough sleep and food."""
    await reply.play(natural_healing.set_conditions(character, sleep, food))


@command("heal", amount="A number or dice, such as 8 or 2d6+1d8+3", modifier="Added to the amount, such as +2")
async def heal(
    reply: Reply,
    amount: DiceCode,
    character: Anyone | None = None,
    modifier: DiceCode | None = None,
    total: int | None = None,
) -> None:
    """Star Rangers: give back hit points, from a drug or a power."""
    await reply.play(damage.heal(character, amount, Throw(modifier, total)))
