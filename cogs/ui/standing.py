"""What the board, /due and a sheet's card share: how someone stands, and what is ahead."""

from typing import Any

from cogs.ui.messages import AMBER, GREEN, GREY, RED
from cogs.ui.text import bar, clip, plain, real_time
from data.table import finish
from rules.advice import agenda
from rules.common import clock
from rules.engine.reports import Severity, Status, Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.games import ADVISERS
from rules.values.gametime import moment, when

MARKS = {
    Severity.WELL: ("🟢", GREEN),
    Severity.HURT: ("🟡", AMBER),
    Severity.GRAVE: ("🟠", AMBER),
    Severity.DYING: ("🔴", RED),
    Severity.DEAD: ("⚫", GREY),
}
PUBLIC, SECRET = "", "secret"


async def ahead(scene: Scene[Any], characters: list[Character]) -> list[Upcoming]:
    return await finish(agenda.of(scene, ADVISERS[scene.game.key], characters))


def timing(scene: Scene[Any], item: Upcoming) -> str:
    if item.owed:
        return f"owed since {moment(item.at)}"
    running = scene.head.running
    real = f", {real_time(running.real_time(item.at))}" if running and not scene.the_dying() else ""
    return when(item.at, scene.clock) + real


def agenda_line(scene: Scene[Any], item: Upcoming) -> str:
    return f"{'⏰' if item.owed else 'Next:'} {plain(item.text)}, {timing(scene, item)}"


def progress_lines(status: Status) -> list[str]:
    return [f"{bar(status.progress[1])} {plain(status.progress[0])}"] if status.progress else []


def clock_lines(scene: Scene[Any]) -> list[str]:
    running = [f"The clock is {clock.rate(scene)}."] if scene.head.running else []
    return running + ([clip(plain(held), 150)] if (held := clock.held(scene)) else [])
