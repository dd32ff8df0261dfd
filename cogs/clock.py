"""The game clock."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.cards import due
from cogs.ui.cards.parts import PUBLIC
from cogs.ui.format.messages import Message, card
from cogs.ui.format.text import plain
from cogs.ui.options import described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply, play
from rules.common import clock
from rules.values.gametime import moment


class Clock(commands.Cog):
    time = app_commands.Group(name="time", description="The game clock")

    @time.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the game time, and what comes next."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            scene = table.scene(reply.actor)
            body = [f"The clock is {clock.rate(scene)}.", *filter(None, [plain(clock.held(scene))])]
            body += [due.due_line(scene, item) for item in (await due.upcoming(table, reply.actor))[PUBLIC][:3]]
            reply.add(Message(card(f"🕗 {moment(scene.clock).capitalize()}", body, footer=scene.head.name)))

    @time.command()
    @described(by="Such as 3 days, 1h30, 1D days, until 06:00, until day 20, until healed, or next")
    async def advance(self, interaction: Interaction, by: str) -> None:
        """GM: let time pass, and settle all that falls due."""
        await play(interaction, clock.advance(by), public=True)

    @time.command()
    @described(game="This much game time passes…", real="…in this much real time")
    async def run(self, interaction: Interaction, game: str, real: str) -> None:
        """GM: tie game time to real time."""
        await play(interaction, clock.run(game, real))

    @time.command()
    async def pause(self, interaction: Interaction) -> None:
        """GM: stop a running clock."""
        await play(interaction, clock.pause())

    @app_commands.command()
    @described(count="1 if left out")
    async def round(self, interaction: Interaction, count: int = 1) -> None:
        """GM: end rounds, rolling for each dying character who hasn't."""
        await play(interaction, clock.end_rounds(count), public=True)
