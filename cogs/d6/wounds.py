"""D6 wounds: the GM's override, and stopping someone dying."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, Own, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.core import wounds
from rules.d6.sheet import Wound
from rules.d6.treatments import stabilizing
from rules.values.checks import Throw


class Wounds(commands.Cog):
    @app_commands.command()
    @described(
        level="The wound level",
        dying="For the mortally wounded, who are stable if this is left out",
        conscious="False knocks them out until they are woken",
        stuns="How many stuns count from now",
    )
    async def wound(
        self,
        interaction: Interaction,
        level: Transform[Wound, Pick(Wound)],
        character: Own | None = None,
        dying: bool = False,
        conscious: bool | None = None,
        stuns: str | None = None,
    ) -> None:
        """GM, D6: set a character's wound level."""
        await play(interaction, wounds.set_wound(character, level, dying, conscious, stuns))

    @app_commands.command()
    @described()
    @with_throw
    async def stabilize(
        self, interaction: Interaction, patient: Anyone, medic: Medic | None = None, *, throw: Throw
    ) -> None:
        """D6: stop someone dying with first aid."""
        await play(interaction, stabilizing.stabilize(patient, medic, throw))
