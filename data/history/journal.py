"""The history: who did what, and when. A long entry is stored in parts, and most readers take one part at a time."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json, to_json

from data.formats import parts
from data.history.entries import Entry
from data.storage import codec, database
from data.storage.connection import Connection, Statement
from rules.values.copies import replace

OLDEST, NEWEST = 0, 2**62


class Part(NamedTuple):
    """One row of the journal."""

    number: int
    position: int
    """Among the parts of its entry, from 0."""
    undone: bool
    content: str

    def entry(self) -> Entry:
        entry: Entry = codec.load(self.content, Entry)
        return replace(entry, undone=True) if self.undone else entry


def parts_of(entry: Entry, number: int) -> list[Part]:
    content = codec.dump_brief(entry)
    if len(content) <= parts.PART_BYTES:
        return [Part(number, 0, False, content)]
    pieces = enumerate(parts.split(from_json(content)))
    return [Part(number, position, False, to_json(piece).decode()) for position, piece in pieces]


def add(campaign_id: int, part: Part, depth: int | None) -> Statement:
    sql = "INSERT INTO journal (campaign_id, depth, number, part, undone, entry) VALUES (?, ?, ?, ?, ?, ?)"
    return sql, (campaign_id, depth, *part)


async def whole_entry(db: Connection, campaign_id: int, number: int) -> Entry:
    sql = "SELECT number, part, undone, entry FROM journal WHERE campaign_id = ? AND number = ? ORDER BY part"
    pieces = [Part(*row).entry() for row in await db.rows(sql, campaign_id, number)]
    return replace(pieces[0], events=tuple(event for piece in pieces for event in piece.events))


def _batch(db: sqlite3.Connection, campaign_id: int, beyond: tuple[int, int], backwards: bool) -> list[Part]:
    """The next few parts. A short read keeps no other table waiting, and doesn't hold the write-ahead log open."""
    side, order = ("<", "DESC") if backwards else (">", "ASC")
    sql = f"""SELECT number, part, undone, entry FROM journal WHERE campaign_id = ? AND (number, part) {side} (?, ?)
              ORDER BY number {order}, part {order}"""
    found, size = [], 0
    with closing(db.execute(sql, (campaign_id, *beyond))) as cursor:
        for row in cursor:
            found.append(Part(*row))
            if (size := size + len(found[-1].content)) > parts.PART_BYTES:
                break
    return found


async def scan(db: Connection, campaign_id: int) -> AsyncIterator[tuple[int, Entry]]:
    """Each part with its entry's number, newest first."""
    beyond = NEWEST, 0
    while batch := await db.run(partial(_batch, campaign_id=campaign_id, beyond=beyond, backwards=True)):
        for part in batch:
            yield part.number, part.entry()
        beyond = batch[-1].number, batch[-1].position


@dataclass(frozen=True)
class Snapshot:
    """A campaign's history as far as it goes now, for a worker process to read while the table plays on."""

    database: Path
    campaign_id: int
    entries: int

    def parts(self, backwards: bool = False) -> Iterator[Part]:
        beyond = self.entries + 1 if backwards else OLDEST, 0
        with database.read_only(self.database) as db:
            while batch := [p for p in _batch(db, self.campaign_id, beyond, backwards) if p.number <= self.entries]:
                yield from batch
                beyond = batch[-1].number, batch[-1].position
