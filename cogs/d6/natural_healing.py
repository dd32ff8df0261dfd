"""D6 healing rolls."""

from discord import app_commands

from cogs.ui.declared import command
from cogs.ui.options import DiceCode, Own
from cogs.ui.sending.reply import Reply
from rules.d6.rest import catching_up, natural_healing, pace
from rules.values.checks import Throw


@command("rest roll", every="Make every owed roll: yours, or as a GM the party's. It stops short of one that can kill")
@app_commands.rename(every="all")
async def roll(
    reply: Reply,
    character: Own | None = None,
    modifier: DiceCode | None = None,
    total: int | None = None,
    every: bool = False,
) -> None:
    """D6: make the healing roll that is owed."""
    throw = Throw(modifier, total)
    if not every:
        await reply.play(natural_healing.roll(character, throw))
    elif character:
        await reply.play(catching_up.roll_all(character, throw))
    else:
        await reply.play(catching_up.roll_for_everyone(throw))


@command("rest restart")
async def restart(reply: Reply, character: Own | None = None) -> None:
    """D6: begin a clean rest period from now."""
    await reply.play(pace.restart(character))
