"""What is owed and what is coming, for the whole table."""

from typing import Any

from cogs.ui import standing
from cogs.ui.buttons import one_page, pages
from cogs.ui.messages import BLUE, Message, card, controls_for
from cogs.ui.standing import PUBLIC, SECRET
from cogs.ui.text import plain, strong
from data import outbox
from data.table import Table
from rules import play
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Actor
from rules.values.names import counted


async def upcoming(table: Table, actor: Actor) -> dict[str, list[Upcoming]]:
    """Everything ahead, in order: what the channel may see, and what only this actor may."""
    scene = table.scene(actor)
    ahead: dict[str, list[Upcoming]] = {PUBLIC: [], SECRET: []}
    for item in await standing.ahead(scene, scene.visible()):
        if item.shown_to(actor.id, table.campaign):
            ahead[PUBLIC if item.shown_to(None, table.campaign) else SECRET].append(item)
    return ahead


def due_line(scene: Scene[Any], item: Upcoming) -> str:
    name = strong(scene.characters[item.about[0]].name)
    return f"{'⏰' if item.owed else '•'} {name}: {plain(item.text)}, {standing.timing(scene, item)}"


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
        body += standing.clock_lines(scene)
        if stuck := await outbox.unposted(table.store.reader, table.record.id):
            body.append(f"⚠️ {counted(stuck, 'reminder')} couldn't be posted yet. Medbay keeps trying.")
    embed = card("🔒 Due in secret" if secret else "Owed and coming", body, scene.head, BLUE, footer)
    return Message(embed, controls=controls_for(await table.offer(offers)) + controls, private=secret)
