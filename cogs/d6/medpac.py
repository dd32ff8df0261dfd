"""D6 medpacs."""

from cogs.ui.declared import command
from cogs.ui.options import Anyone, Medic
from cogs.ui.sending.reply import Reply
from rules.d6.treatments import medpac
from rules.values.checks import Throw


@command("medpac")
async def use(reply: Reply, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: treat someone with a medpac."""
    await reply.play(medpac.use(patient, medic, throw))
