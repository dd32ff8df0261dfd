"""D6 surgery."""

from cogs.ui.declared import command
from cogs.ui.options import Anyone, Medic
from cogs.ui.sending.reply import Reply
from rules.d6.sheet import Part
from rules.d6.treatments import cybernetics, surgery
from rules.d6.treatments.surgery import Complexity
from rules.values.checks import Throw


@command(
    "surgery",
    complexity="Levels harder: " + ", ".join(f"{work} {levels}" for work, levels in surgery.HARDER.items()),
    field=f"Away from a medical facility: {surgery.HARDER_IN_THE_FIELD} levels harder. As /place says, if left out",
    replace="A lost part, to fit a cybernetic one",
    kit="Whether there is a surgery kit. True if left out",
)
async def operate(
    reply: Reply,
    patient: Anyone,
    medic: Medic | None = None,
    replace: Part | None = None,
    complexity: Complexity | None = None,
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
    await reply.play(operation)
