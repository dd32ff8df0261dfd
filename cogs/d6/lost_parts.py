"""D6's lost parts. /surgery replaces them."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.options import Own, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.harm import lost_parts
from rules.d6.harm.lost_parts import Maimed
from rules.d6.sheet import Part


class LostParts(commands.Cog):
    @app_commands.command()
    @described(part="What they lose", level="The wound level that goes with it", character="Who is maimed")
    async def maim(
        self,
        interaction: Interaction,
        part: Transform[Part, Pick(Part)],
        level: Transform[Maimed, Pick(Maimed)],
        character: Own,
    ) -> None:
        """GM, D6: a lasting injury, which can take the place of a killing hit."""
        await play(interaction, lost_parts.maim(character, part, level))
