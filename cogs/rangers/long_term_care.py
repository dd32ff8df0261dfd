"""Star Rangers long-term care."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, Pick, Several, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.rangers import daily_care
from rules.rangers.care_check import EACH_HANDICAP
from rules.rangers.sheet import Method, Ward
from rules.values.checks import Throw


class LongTermCare(commands.Cog):
    group = app_commands.Group(name="care", description="Star Rangers: long-term care")

    @group.command()
    @described(
        method="Taking 10 or 20 needs a proper place. roll, if left out",
        team="For taking 20: the other staff, with commas between them",
        place="As /place says, if left out",
        supplies=f"False to do without, at +{EACH_HANDICAP} DC",
        modifier="Added to the roll, such as +2",
        daily="Repeat each day until the patient is well",
    )
    @with_throw
    async def give(
        self,
        interaction: Interaction,
        patient: Anyone,
        medic: Medic | None = None,
        method: Transform[Method, Pick(Method)] = Method.ROLL,
        team: Several = "",
        place: Transform[Ward, Pick(Ward)] | None = None,
        supplies: bool = True,
        daily: bool = False,
        *,
        throw: Throw,
    ) -> None:
        """Star Rangers: give someone a day's care."""
        await play(interaction, daily_care.give(patient, medic, method, team, place, supplies, daily, throw))

    @group.command()
    @described()
    async def stop(self, interaction: Interaction, patient: Anyone) -> None:
        """Star Rangers: end someone's daily care."""
        await play(interaction, daily_care.stop(patient))
