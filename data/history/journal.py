"""The history: who did what, and when."""

import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import closing
from dataclasses import dataclass

from data.history.entries import SHORT, LongEntry, Told
from data.history.entries import Entry as Entry
from data.history.json_reader import Reader, chunks
from data.storage import codec
from data.storage.connection import Connection, Statement
from rules.engine.events import Event
from rules.values.copies import replace

BATCH, BATCH_BYTES = 100, 50_000
NEWEST = 2**62
EXCERPT = 80
"""More events and rolls than a page of /history has room for in one entry."""
UNDONE = b',"undone":true}'

Row = tuple[bytes, bool]
"""An entry's JSON, and whether it is undone."""
NewRow = tuple[bytes | bytearray, bool]
Wanted = Callable[[Event], bool]


def encode(entry: Entry) -> Row:
    return codec.dump_brief(entry).encode(), entry.undone


def add(campaign_id: int, number: int, row: NewRow, depth: int | None) -> Statement:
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


async def scan(
    db: Connection, campaign_id: int, start: int = NEWEST, backwards: bool = True
) -> AsyncIterator[tuple[int, Entry]]:
    """Each entry beyond `start`, whole. A long one is read in steps."""
    async for number, (content, undone) in rows(db, campaign_id, start, backwards):
        if len(content) <= SHORT:
            yield number, decode(content, undone)
            continue
        reading = LongEntry(Reader(chunks(content)))
        events = [await told.with_rolls() async for _, told in reading.events()]
        yield number, replace(reading.rest, events=tuple(events), undone=undone)


@dataclass(frozen=True, kw_only=True)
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


async def _excerpt(row: Row, wanted: Wanted, shown: Wanted) -> Excerpt | None:
    content, undone = row
    if len(content) <= SHORT:
        entry, long = codec.load(content, Entry), None
        events = list(filter(wanted, entry.events))
        clock = max((event.at for event in events), default=0)
        in_the_open = any(shown(event) and not event.timed for event in entry.events)
    else:
        reading, long, events, clock, room = LongEntry(Reader(chunks(content))), content, [], 0, EXCERPT
        in_the_open = False
        async for _, told in reading.events():
            in_the_open |= shown(told.event) and not told.event.timed
            if wanted(event := told.event):
                clock = max(clock, event.at)
                if room > 0:
                    events.append(await told.with_rolls(most=EXCERPT))
                    room -= 1 + len(events[-1].rolls)
        entry = reading.rest
    if not events:
        return None
    # What a secret act brought about is told without its cause.
    command = entry.command if in_the_open or not entry.user else "behind the screen"
    return Excerpt(
        entry.time, tuple(events), entry.user, entry.name, command, undone, clock=clock, wanted=wanted, long=long
    )


async def excerpts(
    db: Connection, campaign_id: int, shown: Wanted, about: int | None, backwards: bool
) -> AsyncIterator[Excerpt]:
    """Each entry that has an event that can be shown and, if a character is given, that names them."""

    def wanted(event: Event) -> bool:
        return shown(event) and (about is None or about in event.about)

    async for _, row in rows(db, campaign_id, NEWEST if backwards else 0, backwards):
        if found := await _excerpt(row, wanted, shown):
            yield found
