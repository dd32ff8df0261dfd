"""Rest, in every game."""

from cogs.ui.declared import command, group
from cogs.ui.options import Own
from cogs.ui.sending.reply import Reply
from rules.common import rest
from rules.engine.state import Pace

group("rest", "Natural healing")


@command(
    "rest pace",
    pace="normal is rest, and active is up and about. /rules rest has what each does",
    everyone="GM: the whole party",
)
async def set_pace(reply: Reply, pace: Pace, character: Own | None = None, everyone: bool = False) -> None:
    """Say how hard a character is resting."""
    await reply.play(rest.set_every_pace(pace) if everyone else rest.set_pace(character, pace))
