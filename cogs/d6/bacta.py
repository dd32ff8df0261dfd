"""D6 bacta tanks."""

from cogs.ui.declared import command, group
from cogs.ui.options import Anyone, Medic
from cogs.ui.sending.reply import Reply
from rules.d6.treatments import bacta
from rules.values.checks import Throw

group("bacta", "D6: bacta tanks")


@command("bacta start")
async def start(reply: Reply, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: put someone in a bacta tank."""
    await reply.play(bacta.start(patient, medic, throw))


@command("bacta stop")
async def stop(reply: Reply, patient: Anyone) -> None:
    """D6: take someone out of the tank early, with no benefit."""
    await reply.play(bacta.stop(patient))
