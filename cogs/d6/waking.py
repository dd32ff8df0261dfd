"""D6: waking the unconscious."""

from cogs.ui.declared import command
from cogs.ui.options import Anyone, Medic
from cogs.ui.sending.reply import Reply
from rules.d6.treatments import waking
from rules.values.checks import Throw


@command("revive")
async def revive(reply: Reply, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: wake someone with first aid, and no medpac."""
    await reply.play(waking.revive(patient, medic, throw))
