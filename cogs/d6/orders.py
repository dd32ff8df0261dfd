"""Standing orders."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.options import Own, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.rest import orders
from rules.d6.sheet import OrderedRolls


class StandingOrders(commands.Cog):
    @app_commands.command(name="orders")
    @described(
        rolls="auto makes healing rolls as time passes, ask waits for you, and table follows the campaign",
        points="How many Character Points a roll that is made for you may spend, to avoid getting worse",
    )
    async def give(
        self,
        interaction: Interaction,
        character: Own | None = None,
        rolls: Transform[OrderedRolls, Pick(OrderedRolls)] | None = None,
        points: str | None = None,
    ) -> None:
        """D6: show or change a character's standing orders for healing rolls."""
        await play(interaction, orders.give(character, rolls, points))
