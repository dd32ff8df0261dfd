"""A GM undoes the last action, whoever's it was."""

from data.history.undo import undo as undo_action
from rules.engine.state import Actor


async def undo(desk):
    answer = await desk.gm("undo")
    return await desk.press("gm", "Confirm") if "Confirm" in answer.buttons else answer


async def undo_at(table):
    gm, depth = Actor(table.campaign.head.gms[0], "GM"), table.record.depth
    notice = await table.play(undo_action(), gm, "/undo")
    if notice.buttons and notice.buttons[0].asks:
        await table.press(notice.buttons[0].token, gm)
    assert table.record.depth == depth - 1
