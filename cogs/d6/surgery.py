"""D6 surgery."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.sheet import Part
from rules.d6.treatments import cybernetics, surgery
from rules.d6.treatments.surgery import Complexity
from rules.values.checks import Throw


class Surgery(commands.Cog):
    @app_commands.command()
    @described(
        complexity="Levels harder: " + ", ".join(f"{work} {levels}" for work, levels in surgery.HARDER.items()),
        field=f"Away from a medical facility: {surgery.HARDER_IN_THE_FIELD} levels harder. As /place says, if left out",
        replace="A lost part, to fit a cybernetic one",
        kit="Whether there is a surgery kit. True if left out",
    )
    @with_throw
    async def surgery(
        self,
        interaction: Interaction,
        patient: Anyone,
        medic: Medic | None = None,
        replace: Transform[Part, Pick(Part)] | None = None,
        complexity: Transform[Complexity, Pick(Complexity)] | None = None,
        field: bool | None = None,
        kit: bool = True,
        *,
        throw: Throw,
    ) -> None:
        """D6: operate on someone."""
        if replace:
            operation = cybernetics.fit(replace, patient, medic, throw, complexity or Complexity.COMPLEX, field, kit)
        else:
            operation = surgery.operate(patient, medic, throw, complexity or Complexity.ROUTINE, field, kit)
        await play(interaction, operation)
