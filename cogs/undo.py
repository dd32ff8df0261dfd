"""Undo and redo."""

from cogs.ui.declared import command
from cogs.ui.sending.reply import Reply
from data.history import undo


@command("undo")
async def take_back(reply: Reply) -> None:
    """GM: take back the last action, whole."""
    await reply.play(undo.undo())


@command("redo")
async def put_back(reply: Reply) -> None:
    """GM: put back what the last undo took."""
    await reply.play(undo.redo())
