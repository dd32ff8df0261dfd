"""The Force."""

from enum import StrEnum

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, DiceCode, Difficulty, Own, Pick, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.d6.core import force_points
from rules.d6.core.force_skills import Relationship
from rules.d6.treatments import control_disease, control_pain, detoxify, force
from rules.values.checks import Throw

Bond = Transform[Relationship, Pick(Relationship)]

POWER_OPTIONS = {
    "jedi": "Who uses the power. Your active character, if left out",
    "relationship": "What the patient is to them. friend, if left out",
    "modifier": "Added to the control roll",
    "total": "The control roll, thrown at the table",
    "alter_total": "The alter roll, thrown at the table",
}


class Power(StrEnum):
    CONTROL_PAIN = "control pain"
    DETOXIFY_POISON = "detoxify poison"
    CONTROL_DISEASE = "control disease"


RULES = {
    Power.CONTROL_PAIN: control_pain.control,
    Power.DETOXIFY_POISON: detoxify.detoxify,
    Power.CONTROL_DISEASE: control_disease.control,
}


class Force(commands.Cog):
    group = app_commands.Group(name="force", description="D6: Force Points, and the powers that heal")

    @group.command()
    @described()
    async def point(self, interaction: Interaction, character: Own | None = None) -> None:
        """D6: spend a Force Point, to double a character's dice for the next roll."""
        await play(interaction, force_points.spend(character))

    @group.command()
    @described(**POWER_OPTIONS)
    async def accelerate(
        self,
        interaction: Interaction,
        patient: Anyone,
        jedi: Own | None = None,
        relationship: Bond = Relationship.FRIEND,
        modifier: DiceCode | None = None,
        total: int | None = None,
        alter_total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """D6: accelerate healing, one's own or another's."""
        throws = Throw(modifier, total, difficulty), Throw(total=alter_total)
        await play(interaction, force.accelerate(patient, jedi, relationship, *throws))

    @group.command()
    @described(**POWER_OPTIONS)
    async def transfer(
        self,
        interaction: Interaction,
        patient: Anyone,
        jedi: Own | None = None,
        relationship: Bond = Relationship.FRIEND,
        modifier: DiceCode | None = None,
        total: int | None = None,
        alter_total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """D6: keep the mortally wounded alive, for a Force Point."""
        throws = Throw(modifier, total, difficulty), Throw(total=alter_total)
        await play(interaction, force.transfer(patient, jedi, relationship, *throws))

    @group.command()
    @described()
    @with_throw
    async def reduce(self, interaction: Interaction, character: Own | None = None, *, throw: Throw) -> None:
        """D6: make the injury just taken a mere wound, for a Force Point."""
        await play(interaction, force.reduce(character, throw))

    @group.command()
    @described(power="Which power", patient="Who it's used on. The Jedi, if left out", **POWER_OPTIONS)
    async def use(
        self,
        interaction: Interaction,
        power: Transform[Power, Pick(Power)],
        patient: Anyone | None = None,
        jedi: Own | None = None,
        relationship: Bond = Relationship.FRIEND,
        modifier: DiceCode | None = None,
        total: int | None = None,
        alter_total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """D6: control pain, detoxify poison or control disease, on oneself or another."""
        throws = Throw(modifier, total, difficulty), Throw(total=alter_total)
        await play(interaction, RULES[power](patient or jedi, jedi, relationship, *throws))
