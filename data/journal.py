"""The history: who did what, and when."""

import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import closing
from dataclasses import dataclass, replace

from data import codec
from data.connection import Connection, Statement
from data.entries import SHORT, LongEntry, Told
from data.entries import Entry as Entry
from data.json_reader import Reader, chunks
from rules.engine.events import Event

BATCH, BATCH_BYTES = 100, 50_000
NEWEST = 2**62
EXCERPT = 80
"""More events and rolls than a page of /history has room for in one entry."""
UNDONE = b',"undone":true}'

Row = tuple[bytes, bool]
"""An entry's JSON, and whether it is undone."""
Wanted = Callable[[Event], bool]


def encode(entry: Entry) -> Row:
    return codec.dump_brief(entry).encode(), entry.undone


def add(campaign_id: int, number: int, row: Row, depth: int | None) -> Statement:
    sql = "INSERT INTO journal (campaign_id, number, depth, entry, undone) VALUES (?, ?, ?, CAST(? AS TEXT), ?)"
    return sql, (campaign_id, number, depth, *row)


def decode(content: str | bytes, undone: int) -> Entry:
    """The whole entry in one go, however long it is. `scan` never holds other tables up."""
    entry: Entry = codec.load(content, Entry)
    return replace(entry, undone=True) if undone else entry


def as_json(row: Row) -> bytes:
    content, undone = row
    return b"".join((memoryview(content)[:-1], UNDONE)) if undone and not content.endswith(UNDONE) else content


async def rows(db: Connection, campaign_id: int, start: int, backwards: bool) -> AsyncIterator[tuple[int, Row]]:
    """Each entry beyond `start`. It reads in batches, so other tables are served in between."""
    beyond, order = ("<", "DESC") if backwards else (">", "ASC")
    sql = f"""SELECT number, CAST(entry AS BLOB), undone FROM journal
              WHERE campaign_id = ? AND number {beyond} ? ORDER BY number {order} LIMIT {BATCH}"""

    def batch(connection: sqlite3.Connection) -> list[tuple[int, Row]]:
        found, size = [], 0
        with closing(connection.execute(sql, (campaign_id, start))) as cursor:
            for number, content, undone in cursor:
                found.append((number, (content, bool(undone))))
                if (size := size + len(content)) > BATCH_BYTES:
                    break
        return found

    while found := await db.run(batch):
        for item in found:
            yield item
        start = found[-1][0]


@dataclass(frozen=True, slots=True, kw_only=True)
class Excerpt(Entry):
    """An entry with only the events that are wanted, and of a long one, only the first of those."""

    clock: int
    """The time of the latest event that is wanted."""
    wanted: Wanted
    long: bytes | None = None

    async def in_full(self) -> AsyncIterator[Told]:
        if self.long is None:
            for event in self.events:
                yield Told(event)
        else:
            async for _, told in LongEntry(Reader(chunks(self.long))).events():
                if self.wanted(told.event):
                    yield told


async def excerpt(row: Row, wanted: Wanted = lambda event: True) -> Excerpt | None:
    """None if no event is wanted."""
    content, undone = row
    if len(content) <= SHORT:
        entry, long = codec.load(content, Entry), None
        events = list(filter(wanted, entry.events))
        clock = max((event.at for event in events), default=0)
    else:
        reading, long, events, clock, room = LongEntry(Reader(chunks(content))), content, [], 0, EXCERPT
        async for _, told in reading.events():
            if wanted(event := told.event):
                clock = max(clock, event.at)
                if room > 0:
                    rolls = event.rolls or tuple([roll async for roll in told.rolls(most=EXCERPT)])
                    events.append(replace(event, rolls=rolls))
                    room -= 1 + len(rolls)
        entry = reading.rest
    if not events:
        return None
    return Excerpt(
        entry.time, tuple(events), entry.user, entry.name, entry.command, undone, clock=clock, wanted=wanted, long=long
    )


async def scan(
    db: Connection, campaign_id: int, start: int = NEWEST, backwards: bool = True, wanted: Wanted = lambda event: True
) -> AsyncIterator[tuple[int, Excerpt]]:
    """Each entry beyond `start` that has an event that is wanted."""
    async for number, row in rows(db, campaign_id, start, backwards):
        if found := await excerpt(row, wanted):
            yield number, found
