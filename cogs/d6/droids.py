"""D6 droids."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.treatments import droids
from rules.d6.treatments.droids import Model
from rules.values.checks import Throw


class Droids(commands.Cog):
    sheet = app_commands.Group(name="sheet", description="Character sheets")

    @sheet.command()
    @described(model="Which droid", name="The model's name, if left out")
    async def droid(
        self,
        interaction: Interaction,
        model: Transform[Model, Pick(Model)],
        name: str | None = None,
        hidden: bool = False,
    ) -> None:
        """GM, D6: add a medical droid."""
        await play(interaction, droids.add(model, name, hidden))

    @app_commands.command()
    @described(patient="The droid", medic="Who repairs it. Your active character, if left out")
    @with_throw
    async def repair(
        self, interaction: Interaction, patient: Anyone, medic: Medic | None = None, *, throw: Throw
    ) -> None:
        """D6: mend a droid."""
        await play(interaction, droids.repair(patient, medic, throw))
