"""What a campaign's deadline does with nobody at the table: it chases owed rolls and unanswered Confirms."""

import asyncio

from data import routing
from data.delivery.notices import Notice
from data.storage import buttons, campaigns
from data.storage.buttons import Button
from data.storage.campaigns import Change
from data.table import Table
from data.transaction import Transaction
from rules import play
from rules.engine.consent import Question
from rules.engine.events import Event, Kind, Person, wording
from rules.values.copies import replace
from rules.values.gametime import span


async def attend(table: Table) -> None:
    if table.campaign.settings.deadline:
        await _chase_rolls(table)
        await _chase_confirms(table)


async def _chase_rolls(table: Table) -> None:
    """Remind players of the rolls that they owe. If they still don't roll, the rules roll or call the GM."""
    scene = table.scene(None)
    await asyncio.to_thread(play.meet_deadlines, scene)
    change, due_at = Change.between(table.campaign, scene.campaign), play.next_real_moment(scene)
    if change:
        await table.commit_scene(scene, change, command="the deadline")
        return
    # A reminder alone isn't an action, so it takes no undo step and leaves /redo as it is.
    transaction = Transaction(table.record)
    stored_due_at = await campaigns.due_at(table.store.reader, table.record.id)
    if scene.head.waits != table.campaign.head.waits or due_at != stored_due_at:
        transaction.save(change, due_at)
    if notice := Notice(tuple(scene.events.told), transaction.add_buttons(scene.offers)):
        transaction.remind(notice, table.now, by_person=False)
    await table.commit(transaction)


async def _chase_confirms(table: Table) -> None:
    """Remind the GM once of each overdue Confirm that would still work."""
    if not (overdue := await buttons.overdue(table.store.reader, table.record.id, table.now)):
        return
    transaction = Transaction(table.record, [buttons.stop_chasing(token) for token, _, _ in overdue])
    waiting = await table.still_waiting(overdue)
    if public := [pair for pair in waiting if pair[0].shown_to(None, table.campaign)]:
        transaction.remind(_reminder_of(table, public), table.now, by_person=False)
    if secret := [pair for pair in waiting if pair not in public]:
        routing.hold_secrets(transaction, _reminder_of(table, secret), None)
    await table.commit(transaction)


def _reminder_of(table: Table, asks: list[tuple[Button, Question]]) -> Notice:
    events, controls = [], []
    for number, (button, question) in enumerate(asks, 1):
        label = f"Confirm {number}" if len(asks) > 1 else "Confirm"
        title, *terms = question.terms.split("\n")
        waited = span(table.campaign.settings.deadline, 2)
        asked = (f"{label} has waited {waited}, and a GM can answer. Asked by ", Person(question.asker.id), ".")
        at, words = table.campaign.head.clock, wording(title, [*terms, asked])
        events.append(Event(at=at, kind=Kind.QUESTION, calls_gm=True, **words, **button.audience))
        controls.append(replace(button, label=label))
    return Notice(tuple(events), tuple(controls))
