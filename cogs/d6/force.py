"""The Force."""

from enum import StrEnum

from cogs.ui.declared import command, group
from cogs.ui.options import Anyone, DiceCode, Difficulty, Own
from cogs.ui.sending.reply import Reply
from rules.d6.core import force_points
from rules.d6.core.force_skills import Relationship
from rules.d6.treatments import control_disease, control_pain, detoxify, force
from rules.values.checks import Throw

group("force", "D6: Force Points, and the powers that heal")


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


@command("force point")
async def point(reply: Reply, character: Own | None = None) -> None:
    """D6: spend a Force Point, to double a character's dice for the next roll."""
    await reply.play(force_points.spend(character))


@command("force accelerate", **POWER_OPTIONS)
async def accelerate(
    reply: Reply,
    patient: Anyone,
    jedi: Own | None = None,
    relationship: Relationship = Relationship.FRIEND,
    modifier: DiceCode | None = None,
    total: int | None = None,
    alter_total: int | None = None,
    difficulty: Difficulty | None = None,
) -> None:
    """D6: accelerate healing, one's own or another's."""
    throws = Throw(modifier, total, difficulty), Throw(total=alter_total)
    await reply.play(force.accelerate(patient, jedi, relationship, *throws))


@command("force transfer", **POWER_OPTIONS)
async def transfer(
    reply: Reply,
    patient: Anyone,
    jedi: Own | None = None,
    relationship: Relationship = Relationship.FRIEND,
    modifier: DiceCode | None = None,
    total: int | None = None,
    alter_total: int | None = None,
    difficulty: Difficulty | None = None,
) -> None:
    """D6: keep the mortally wounded alive, for a Force Point."""
    throws = Throw(modifier, total, difficulty), Throw(total=alter_total)
    await reply.play(force.transfer(patient, jedi, relationship, *throws))


@command("force reduce")
async def reduce(reply: Reply, character: Own | None = None, *, throw: Throw) -> None:
    """D6: make the injury just taken a mere wound, for a Force Point."""
    await reply.play(force.reduce(character, throw))


@command("force use", power="Which power", patient="Who it's used on. The Jedi, if left out", **POWER_OPTIONS)
async def use(
    reply: Reply,
    power: Power,
    patient: Anyone | None = None,
    jedi: Own | None = None,
    relationship: Relationship = Relationship.FRIEND,
    modifier: DiceCode | None = None,
    total: int | None = None,
    alter_total: int | None = None,
    difficulty: Difficulty | None = None,
) -> None:
    """D6: control pain, detoxify poison or control disease, on oneself or another."""
    throws = Throw(modifier, total, difficulty), Throw(total=alter_total)
    await reply.play(RULES[power](patient or jedi, jedi, relationship, *throws))
