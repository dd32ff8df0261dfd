"""How the table stands: the party board, what is due, and one character's card."""

import asyncio
from typing import Any

from cogs.ui.buttons import one_page, pages
from cogs.ui.messages import AMBER, BLUE, GREEN, GREY, RED, Message, card, controls_for
from cogs.ui.text import bar, clip, plain, real_time, strong
from data import outbox
from data.table import Table
from rules import play
from rules.common import clock, sheets
from rules.engine.reports import Severity, Status, Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.values.gametime import moment, when
from rules.values.names import counted

MARKS = {
    Severity.WELL: ("🟢", GREEN),
    Severity.HURT: ("🟡", AMBER),
    Severity.GRAVE: ("🟠", AMBER),
    Severity.DYING: ("🔴", RED),
    Severity.DEAD: ("⚫", GREY),
}
PUBLIC, SECRET = "", "secret"
ROOM_FOR_DETAILS = 180  # With the rest of each of ten characters, this keeps a page under 6,000.


def timing(scene: Scene[Any], item: Upcoming) -> str:
    if item.owed:
        return f"owed since {moment(item.at)}"
    running = scene.head.running
    real = f", {real_time(running.real_time(item.at))}" if running and not scene.the_dying() else ""
    return when(item.at, scene.clock) + real


def _agenda_line(scene: Scene[Any], item: Upcoming) -> str:
    return f"{'⏰' if item.owed else 'Next:'} {plain(item.text)}, {timing(scene, item)}"


def _progress_lines(status: Status) -> list[str]:
    return [f"{bar(status.progress[1])} {plain(status.progress[0])}"] if status.progress else []


def _field(scene: Scene[Any], character: Character) -> tuple[str, str]:
    status = scene.game.status(scene, character)
    upcoming = [item for item in play.agenda(scene, character) if not item.secret]
    details = clip(plain(" · ".join(status.details)), ROOM_FOR_DETAILS)
    lines = [
        " · ".join(filter(None, [strong(status.state), details])),
        *_progress_lines(status),
        *(_agenda_line(scene, item) for item in upcoming[:1]),
    ]
    return f"{MARKS[status.severity][0]} {plain(character.name)}", "\n".join(lines)


def clock_lines(scene: Scene[Any]) -> list[str]:
    running = [f"The clock is {clock.pace(scene)}."] if scene.head.running else []
    return running + ([clip(plain(held), 150)] if (held := clock.held(scene)) else [])


@pages
async def party(table: Table, actor: Actor, which: str, page: int) -> Message:
    scene = table.scene(actor)
    secret = which == SECRET
    everyone = [character for character in scene.visible() if character.hidden == secret]
    shown, controls, footer = one_page(party, which, page, sorted(everyone, key=lambda c: c.dead))
    body = clock_lines(scene) if shown else [f"Nobody yet. Start with /sheet {scene.game.key}."]
    fields = [_field(scene, character) for character in shown]
    embed = card("🔒 Hidden characters" if secret else "The party", body, scene.head, BLUE, footer, fields)
    return Message(embed, controls=controls, private=secret)


async def upcoming(table: Table, actor: Actor) -> dict[str, list[Upcoming]]:
    """Everything ahead, in order: what the channel may see, and what only this actor may."""
    scene, items = table.scene(actor), list[Upcoming]()
    for character in scene.visible():
        items += play.agenda(scene, character)
        await asyncio.sleep(0)  # Forecasts for a large party mustn't hold up other tables.
    ahead: dict[str, list[Upcoming]] = {PUBLIC: [], SECRET: []}
    for item in sorted(items, key=lambda item: item.at):
        if item.shown_to(actor.id, table.campaign):
            ahead[PUBLIC if item.shown_to(None, table.campaign) else SECRET].append(item)
    return ahead


def due_line(scene: Scene[Any], item: Upcoming) -> str:
    name = strong(scene.characters[item.about[0]].name)
    return f"{'⏰' if item.owed else '•'} {name}: {plain(item.text)}, {timing(scene, item)}"


@pages
async def due(table: Table, actor: Actor, which: str, page: int) -> Message:
    return await due_page(table, actor, which, page, (await upcoming(table, actor))[which])


async def due_page(table: Table, actor: Actor, which: str, page: int, items: list[Upcoming]) -> Message:
    scene, secret = table.scene(actor), which == SECRET
    shown, controls, footer = one_page(due, which, page, items)
    owing = dict.fromkeys(item.about[0] for item in shown if not item.secret)
    offers = [offer for who in owing if (offer := play.owed(scene, scene.characters[who]))]
    body = [due_line(scene, item) for item in shown] or ["Nothing is owed, and nothing is coming."]
    if not secret:
        body += clock_lines(scene)
        if stuck := await outbox.unposted(table.store.reader, table.record.id):
            body.append(f"⚠️ {counted(stuck, 'reminder')} couldn't be posted yet. Medbay keeps trying.")
    embed = card("🔒 Due in secret" if secret else "Owed and coming", body, scene.head, BLUE, footer)
    return Message(embed, controls=controls_for(await table.offer(offers)) + controls, private=secret)


async def sheet(table: Table, actor: Actor, character: Character) -> list[Message]:
    scene = table.scene(actor)
    status, agenda = scene.game.status(scene, character), play.agenda(scene, character)
    mark, colour = MARKS[status.severity]
    active = scene.active(character.owner)
    body = [
        f"{mark} {strong(status.state)}",
        *([clip(plain(" · ".join(status.details)), 2500)] if status.details else []),
        *_progress_lines(status),
        *(_agenda_line(scene, item) for item in agenda if not item.secret),
        "",
        plain(sheets.summary(scene, character)),
        f"Played by <@{character.owner}>" + (", as their active character" if active is character else ""),
    ]
    buttons = await table.offer([offer] if (offer := play.owed(scene, character)) else [])
    embed = card(character.name, body, scene.head, colour, "hidden" if character.hidden else "")
    messages = [Message(embed, controls=controls_for(buttons), private=character.hidden)]
    secrets = list(map(plain, status.private)) if scene.acts_for(character) else []
    secrets += [_agenda_line(scene, item) for item in agenda if item.secret and scene.is_gm]
    return messages + ([Message(card(f"🔒 {character.name}", secrets), private=True)] if secrets else [])
