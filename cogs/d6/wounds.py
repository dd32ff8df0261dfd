"""D6 wounds: the GM's override, and stopping someone dying."""

from cogs.ui.declared import command
from cogs.ui.options import Anyone, Medic, Own
from cogs.ui.sending.reply import Reply
from rules.d6.core import wounds
from rules.d6.sheet import Wound
from rules.d6.treatments import stabilizing
from rules.values.checks import Throw


@command(
    "wound",
    level="The wound level",
    dying="For the mortally wounded, who are stable if this is left out",
    conscious="False knocks them out until they are woken",
    stuns="How many stuns count from now",
)
async def set_wound(
    reply: Reply,
    level: Wound,
    character: Own | None = None,
    dying: bool = False,
    conscious: bool | None = None,
    stuns: str | None = None,
) -> None:
    """GM, D6: set a character's wound level."""
    await reply.play(wounds.set_wound(character, level, dying, conscious, stuns))


@command("stabilize")
async def stabilize(reply: Reply, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: stop someone dying with first aid."""
    await reply.play(stabilizing.stabilize(patient, medic, throw))
