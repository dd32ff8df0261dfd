"""What the background task records about a table: faults in posting, and where its board is."""

from collections.abc import Sequence
from dataclasses import replace

from data import outbox
from data.connection import Statement
from data.notices import Held, Notice
from data.table import Table
from data.transaction import Transaction
from rules.engine.events import Event, Kind


async def note_fault(table: Table, fault: str | None, statements: Sequence[Statement]) -> None:
    """Write `statements`, and keep only the newest fault for the GM. None says that posting works again."""
    transaction = Transaction(table.record, list(statements))
    await transaction.take(table.store.reader, Held.FAULT)
    if fault:
        transaction.hold(Held.FAULT, _warning(table, fault))
    await table.commit(transaction)


async def set_board(table: Table, board: tuple[int, int] | None, warning: str = "") -> None:
    transaction = Transaction(replace(table.record, board=board), [outbox.set_board(table.record.id, board)])
    if warning:
        transaction.hold(Held.SECRET, _warning(table, warning))
    await table.commit(transaction)


def _warning(table: Table, text: str) -> Notice:
    return Notice((Event(at=table.campaign.head.clock, kind=Kind.WARNING, text=text, secret=True),))
