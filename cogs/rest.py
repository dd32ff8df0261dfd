"""Rest, in every game."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.options import Own, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.common import rest
from rules.engine.state import Pace


class Rest(commands.Cog):
    rest = app_commands.Group(name="rest", description="Natural healing")

    @rest.command()
    @described(
        pace="normal is rest, and active is up and about. /rules rest has what each does",
        everyone="GM: the whole party",
    )
    async def pace(
        self,
        interaction: Interaction,
        pace: Transform[Pace, Pick(Pace)],
        character: Own | None = None,
        everyone: bool = False,
    ) -> None:
        """Say how hard a character is resting."""
        await play(interaction, rest.set_every_pace(pace) if everyone else rest.set_pace(character, pace))
