"""What the board, /due and a sheet's card share: how someone stands, and what is ahead."""

from typing import Any

from cogs.ui.format.messages import AMBER, GREEN, GREY, RED
from cogs.ui.format.text import clip, plain, progress_bar, real_time
from data.table import Table
from rules.common import clock
from rules.engine import secrets
from rules.engine.reports import Severity, Status, Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Actor
from rules.games import stage
from rules.values.copies import replace
from rules.values.gametime import moment, when

MARKS = {
    Severity.WELL: ("🟢", GREEN),
    Severity.HURT: ("🟡", AMBER),
    Severity.GRAVE: ("🟠", AMBER),
    Severity.DYING: ("🔴", RED),
    Severity.DEAD: ("⚫", GREY),
}
PUBLIC, SECRET = "", "secret"
"""The two versions of the board and of /due: the channel's, and the one with what only the reader may see."""
ONLOOKER = Actor(0)


def in_public(table: Table) -> Scene[Any]:
    """The campaign without its secrets, for anything that the whole channel will see."""
    known = secrets.public(table.campaign.characters.values())
    return stage(replace(table.campaign, characters=known), table.dice, ONLOOKER, table.now)


def person(table: Table, user: int) -> str:
    """A user's name, or a mention if Medbay has never seen it. In an embed, a mention can show as a raw id."""
    name = table.names.get(user)
    return plain(name) if name else f"<@{user}>"


def is_ticking(scene: Scene[Any]) -> bool:
    """Whether game time is passing now. A running clock holds while a member of the party is in peril."""
    return bool(scene.head.running) and not scene.in_peril()


def timing(scene: Scene[Any], item: Upcoming) -> str:
    """When something is due, in real time too if the clock is running."""
    if item.owed:
        return f"owed since {moment(item.at)}"
    running = scene.head.running
    if not (running and is_ticking(scene)):
        return when(item.at, scene.clock)
    return f"{when(item.at, scene.clock)}, {real_time(running.real_time(item.at))}"


def agenda_line(scene: Scene[Any], item: Upcoming) -> str:
    return f"{'⏰' if item.owed else 'Next:'} {plain(item.text)}, {timing(scene, item)}"


def progress_lines(status: Status) -> list[str]:
    return [f"{progress_bar(status.progress[1])} {plain(status.progress[0])}"] if status.progress else []


def clock_lines(scene: Scene[Any]) -> list[str]:
    lines = [f"The clock is {clock.rate(scene)}."] if scene.head.running else []
    if held := clock.held(scene):
        lines.append(clip(plain(held), 150))
    return lines
