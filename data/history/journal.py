"""The history: who did what, and when. A long entry is stored in parts, and most readers take one part at a time."""

import math
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json, to_json

from data.formats import parts
from data.history.entries import Entry
from data.storage import codec
from data.storage.connection import Connection, Statement, explained_errors
from rules.values.copies import replace

SELECT_PARTS = "SELECT number, part, undone, entry FROM journal WHERE campaign_id = ?"
PARTS_A_READ = 20


class Part(NamedTuple):
    """One row of the journal."""

    number: int
    position: int
    """Its place among the parts of its entry, from 0."""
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
    sql = f"{SELECT_PARTS} AND number = ? ORDER BY part"
    pieces = [Part(*row).entry() for row in await db.rows(sql, campaign_id, number)]
    return replace(pieces[0], events=tuple(event for piece in pieces for event in piece.events))


async def scan(db: Connection, campaign_id: int) -> AsyncIterator[Entry]:
    """Each part of each entry, newest first. Only a few are read at a time, since most callers stop early."""
    sql = f"{SELECT_PARTS} AND (number, part) < (?, ?) ORDER BY number DESC, part DESC LIMIT {PARTS_A_READ}"
    last = math.inf, 0
    while rows := await db.rows(sql, campaign_id, *last):
        for row in rows:
            yield Part(*row).entry()
        last = rows[-1][:2]


@dataclass(frozen=True)
class History:
    """A campaign's history as far as it goes now, for a worker process to read while the table plays on."""

    database: Path
    campaign_id: int
    entries: int

    def parts(self, backwards: bool = False) -> Iterator[Part]:
        order = "DESC" if backwards else "ASC"
        sql = f"{SELECT_PARTS} AND number <= ? ORDER BY number {order}, part {order}"
        read_only = f"{self.database.absolute().as_uri()}?mode=ro"
        with explained_errors(), closing(sqlite3.connect(read_only, uri=True)) as db:
            yield from map(Part._make, db.execute(sql, (self.campaign_id, self.entries)))
