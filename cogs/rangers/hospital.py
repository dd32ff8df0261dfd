"""Star Rangers hospitals."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.options import Anyone, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.rangers import hospital


class Hospital(commands.Cog):
    group = app_commands.Group(name="hospital", description="Star Rangers: hospitals and clinics")

    @group.command()
    @described(skill=f"{hospital.STANDARD.skill} if left out. A clinic has less", intensive="Take 20 instead of 10")
    async def admit(
        self, interaction: Interaction, patient: Anyone, skill: int = hospital.STANDARD.skill, intensive: bool = False
    ) -> None:
        """Star Rangers: admit someone to hospital. It's the GM's to do, unless the party is in one."""
        await play(interaction, hospital.admit(patient, skill, intensive))

    @group.command()
    @described()
    async def discharge(self, interaction: Interaction, patient: Anyone) -> None:
        """Star Rangers: leave hospital early."""
        await play(interaction, hospital.discharge(patient))
