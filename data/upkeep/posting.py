"""What is recorded about a table outside play: faults in posting, its board, and a test reminder."""

from collections.abc import Sequence

from data.delivery import outbox, pinned
from data.delivery.notices import Held, Notice
from data.storage.connection import Statement
from data.table import Table
from data.transaction import Transaction
from rules.engine.events import Event, Kind
from rules.values.copies import replace


def warning(table: Table, text: str) -> Notice:
    return Notice((Event(at=table.campaign.head.clock, kind=Kind.WARNING, text=text, secret=True),))


async def note_fault(table: Table, fault: str | None, statements: Sequence[Statement]) -> None:
    """Write `statements`, and keep only the newest fault for the GM. None means that posting works again."""
    transaction = Transaction(table.record, list(statements))
    await transaction.take(table.store.reader, Held.FAULT)
    if fault:
        transaction.hold(Held.FAULT, warning(table, fault))
    await table.commit(transaction)


async def tell_the_gm(table: Table, text: str, statements: Sequence[Statement] = ()) -> None:
    """Write `statements`, and keep a warning for the GM's next command, unless the same one is waiting."""
    transaction = Transaction(table.record, list(statements))
    sql = "SELECT 1 FROM live_held WHERE campaign_id = ? AND json_extract(notice, '$.events[0].text') = ?"
    if not await table.store.reader.rows(sql, table.record.id, text):
        transaction.hold(Held.SECRET, warning(table, text))
    await table.commit(transaction)


async def set_board(table: Table, place: pinned.BoardMessage | None, shows: str = "") -> None:
    """Record where the campaign's board is, or that it has none. Any board that it had is queued for deletion."""
    old = [pinned.retire(table.record.board)] if table.record.board else []
    statements = [*old, pinned.move(table.record.id, place, shows)]
    await table.commit(Transaction(replace(table.record, board=place), statements))


async def post_warning(table: Table, text: str) -> None:
    """Post a warning where the campaign's reminders go."""
    record = table.record
    event = Event(at=table.campaign.head.clock, kind=Kind.WARNING, text=text)
    statements = outbox.queue(record.id, record.entries, Notice((event,)), table.now, by_person=False)
    await table.commit(Transaction(record, statements, leaves_work=True))


async def test_reminder(table: Table, caller: int) -> None:
    record = table.record
    event = Event(at=table.campaign.head.clock, kind=Kind.NOTE, text="This is a test. Reminders reach this channel")
    statements = outbox.queue(record.id, 0, Notice((event,)), table.now, by_person=True, caller=caller)
    await table.commit(Transaction(record, [*statements, pinned.wait_until(record.id, 0)], leaves_work=True))
