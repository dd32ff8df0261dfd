"""Standing orders."""

from cogs.ui.declared import command
from cogs.ui.options import Own
from cogs.ui.sending.reply import Reply
from rules.d6.rest import orders
from rules.d6.sheet import OrderedRolls


@command(
    "orders",
    rolls="auto makes healing rolls as time passes, ask waits for you, and table follows the campaign",
    points="How many Character Points a roll that is made for you may spend, to avoid getting worse",
)
async def give(
    reply: Reply, character: Own | None = None, rolls: OrderedRolls | None = None, points: str | None = None
) -> None:
    """D6: show or change a character's standing orders for healing rolls."""
    await reply.play(orders.give(character, rolls, points))
