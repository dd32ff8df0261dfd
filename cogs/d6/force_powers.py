"""The powers of the Force against pain, poison and illness."""

from enum import StrEnum

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.d6.force import POWER, Bond, Force
from cogs.ui.options import Anyone, DiceCode, Difficulty, Own, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.core.force_skills import Relationship
from rules.d6.treatments import control_disease, control_pain, detoxify
from rules.values.checks import Throw


class Power(StrEnum):
    CONTROL_PAIN = "control pain"
    DETOXIFY_POISON = "detoxify poison"
    CONTROL_DISEASE = "control disease"


RULES = {
    Power.CONTROL_PAIN: control_pain.control,
    Power.DETOXIFY_POISON: detoxify.detoxify,
    Power.CONTROL_DISEASE: control_disease.control,
}


class ForcePowers(commands.Cog):
    group = app_commands.Group(name="force", description=Force.group.description)

    @group.command()
    @described(power="Which power", patient="Who it's used on. The Jedi, if left out", **POWER)
    async def use(
        self,
        interaction: Interaction,
        power: Transform[Power, Pick(Power)],
        patient: Anyone | None = None,
        jedi: Own | None = None,
        relationship: Bond | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        alter_total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """D6: control pain, detoxify poison or control disease, on oneself or another."""
        throws = Throw(modifier, total, difficulty), Throw(total=alter_total)
        await play(interaction, RULES[power](patient or jedi, jedi, relationship or Relationship.FRIEND, *throws))
