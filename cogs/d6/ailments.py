"""D6 injuries and illnesses."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, Pick, Suggest, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.core import ailments
from rules.d6.harm import illness
from rules.d6.sheet import IllnessSeverity
from rules.values.checks import Throw

AilmentName = Transform[str, Suggest(ailments.known)]


class Ailments(commands.Cog):
    ailment = app_commands.Group(name="ailment", description="D6: named injuries and diseases")

    @ailment.command()
    @described(
        name="Such as Infection or Internal bleeding",
        character="Who has it",
        penalty="Dice lost on skill rolls, such as 1D",
        needs_surgery="Nothing but surgery heals them past wounded",
        severity="Makes it an illness, which does damage as time passes",
    )
    async def add(
        self,
        interaction: Interaction,
        name: AilmentName,
        character: Anyone,
        penalty: str | None = None,
        needs_surgery: bool = False,
        severity: Transform[IllnessSeverity, Pick(IllnessSeverity)] | None = None,
    ) -> None:
        """GM, D6: put an injury or disease on a sheet."""
        if severity:
            await play(interaction, illness.add(name, character, severity, penalty, needs_surgery))
        else:
            await play(interaction, ailments.add(name, character, penalty, needs_surgery))

    @ailment.command(name="remove")
    @described(name="Which ailment", character="Who has it")
    async def cure(self, interaction: Interaction, name: AilmentName, character: Anyone) -> None:
        """GM, D6: take an injury or disease off a sheet."""
        await play(interaction, ailments.remove(name, character))

    @ailment.command()
    @described(name="Which illness")
    @with_throw
    async def treat(
        self, interaction: Interaction, name: AilmentName, patient: Anyone, medic: Medic | None = None, *, throw: Throw
    ) -> None:
        """D6: try to end an illness, once a day."""
        await play(interaction, illness.treat(name, patient, medic, throw))
