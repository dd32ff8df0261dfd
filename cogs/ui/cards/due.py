"""What is owed and what is coming, for the whole table."""

from typing import Any

from cogs.ui.cards import parts
from cogs.ui.cards.parts import PUBLIC, SECRET
from cogs.ui.format.messages import BLUE, Message, card, controls_for
from cogs.ui.format.text import clip, plain, real_time, strong
from cogs.ui.sending.buttons import one_page, pages
from data.delivery import outbox
from data.storage.buttons import Button
from data.table import Table
from rules import play
from rules.common.agenda import ahead
from rules.common.rest import OwedRolls
from rules.engine.consent import Question
from rules.engine.events import Addressed
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Actor, Stage
from rules.values.copies import replace
from rules.values.names import counted

WAITING_SHOWN = 5


def _is_for(which: str, item: Addressed, table: Table, actor: Actor) -> bool:
    """Whether an item belongs on this list: the public one, or the secret one of what only this actor may see."""
    return item.shown_to(actor.id, table.campaign) and item.shown_to(None, table.campaign) == (which == PUBLIC)


def _waiting_line(button: Button, question: Question) -> str:
    decides = "a GM" if question.approver is None else "the patient's player or a GM"
    words = f"{question.asker.name}'s {question.command.removeprefix('the ')} waits for {decides}. {question.summary}"
    return f"❓ {strong(button.label)}: {clip(plain(words), 300)}"


def questions(waiting: list[tuple[Button, Question]]) -> tuple[list[str], list[Button]]:
    """A line and a Confirm button for each of the first few questions."""
    lines, buttons = [], []
    for number, (button, question) in enumerate(waiting[:WAITING_SHOWN], 1):
        buttons.append(replace(button, label=f"Confirm {number}" if len(waiting) > 1 else "Confirm"))
        lines.append(_waiting_line(buttons[-1], question))
    return lines, buttons


async def upcoming(table: Table, actor: Actor) -> dict[str, list[Upcoming]]:
    """Everything that is owed or coming, in order, as two lists: the public one and this actor's secret one."""
    scene = table.scene(actor)
    items = ahead(scene, scene.visible())
    return {which: [item for item in items if _is_for(which, item, table, actor)] for which in (PUBLIC, SECRET)}


def due_line(scene: Scene[Any], item: Upcoming) -> str:
    name = strong(scene.characters[item.about[0]].name)
    odds = f" · {item.chances()}" if isinstance(item, OwedRolls) else ""
    timing = parts.timing(scene, item) + odds + _deadline(scene, item)
    return f"{'⏰' if item.owed else '•'} {name}: {plain(item.text)}, {timing}"


def _deadline(scene: Scene[Any], item: Upcoming) -> str:
    wait = next((wait for wait in scene.head.waits if item.owed and wait.who == item.about[0]), None)
    if wait is None:
        return ""
    if wait.stage is Stage.WITH_THE_GM:
        return " · past the deadline, and with the GM"
    return f" · deadline {real_time(wait.since + scene.settings.deadline)}"


@pages
async def due(table: Table, actor: Actor, which: str, page: int) -> Message:
    return await due_page(table, actor, which, page, (await upcoming(table, actor))[which])


async def due_page(table: Table, actor: Actor, which: str, page: int, items: list[Upcoming]) -> Message:
    scene, secret = table.scene(actor), which == SECRET
    shown, controls, footer = one_page(due, which, page, items)
    owing = dict.fromkeys(item.about[0] for item in shown if not item.secret)
    offers = play.each_once([offer for who in owing for offer in play.offers_for(scene, scene.characters[who])])
    waiting = [] if page else [pair for pair in await table.waiting() if _is_for(which, pair[0], table, actor)]
    body, asks = questions(waiting)
    body += [due_line(scene, item) for item in shown]
    body = body or ["Nothing is owed, and nothing is coming."]
    if not secret:
        body += parts.clock_lines(scene)
        if stuck := await outbox.unposted(table.store.reader, table.record.id):
            body.append(f"⚠️ {counted(stuck, 'reminder')} couldn't be posted yet. Medbay keeps trying.")
    embed = card("🔒 Due in secret" if secret else "Owed and coming", body, scene.head, BLUE, footer)
    return Message(embed, controls=controls_for([*asks, *await table.offer(offers)]) + controls, private=secret)
