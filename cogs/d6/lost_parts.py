"""D6's lost parts. /surgery replaces them."""

from cogs.ui.declared import command
from cogs.ui.options import Own
from cogs.ui.sending.reply import Reply
from rules.d6.harm import lost_parts
from rules.d6.harm.lost_parts import Maimed
from rules.d6.sheet import Part


@command("maim", part="What they lose", level="The wound level that goes with it", character="Who is maimed")
async def maim(reply: Reply, part: Part, level: Maimed, character: Own) -> None:
    """GM, D6: a lasting injury, which can take the place of a killing hit."""
    await reply.play(lost_parts.maim(character, part, level))
