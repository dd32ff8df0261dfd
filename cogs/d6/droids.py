"""D6 droids."""

from cogs.ui.declared import command
from cogs.ui.options import Anyone, Medic
from cogs.ui.sending.reply import Reply
from rules.d6.treatments import droids
from rules.d6.treatments.droids import Model
from rules.values.checks import Throw


@command("sheet droid", model="Which droid", name="The model's name, if left out")
async def add(reply: Reply, model: Model, name: str | None = None, hidden: bool = False) -> None:
    """GM, D6: add a medical droid."""
    await reply.play(droids.add(model, name, hidden))


@command("repair", patient="The droid", medic="Who repairs it. Your active character, if left out")
async def repair(reply: Reply, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: mend a droid."""
    await reply.play(droids.repair(patient, medic, throw))
