"""The history: who did what, and when."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from data import codec
from data.connection import Connection, Statement
from rules.engine.events import Event
from rules.engine.state import Campaign
from rules.values.checks import Words
from rules.values.limits import DiscordId, Value

BATCH = 100
NEWEST = 2**62


@dataclass(frozen=True, slots=True)
class Entry(Value):
    time: Annotated[int, Field(ge=0, lt=2**33)]
    """Unix time."""
    events: Annotated[tuple[Event, ...], Field(min_length=1)]
    user: DiscordId | None = None
    """None for what a running clock did."""
    name: Words = ""
    command: Words = ""
    undone: bool = False


Row = tuple[str, bool]
"""An entry's JSON, and whether it is undone."""


def encode(entry: Entry) -> Row:
    return codec.dump_brief(entry), entry.undone


def add(campaign_id: int, number: int, row: Row, depth: int | None) -> Statement:
    sql = "INSERT INTO journal (campaign_id, number, depth, entry, undone) VALUES (?, ?, ?, ?, ?)"
    return sql, (campaign_id, number, depth, *row)


def decode(text: str, undone: int) -> Entry:
    entry: Entry = codec.load(text, Entry)
    return replace(entry, undone=True) if undone else entry


async def scan(
    db: Connection, campaign_id: int, start: int = NEWEST, backwards: bool = True
) -> AsyncIterator[tuple[int, Entry]]:
    """Each entry beyond `start`. It reads in batches, so other tables are served in between."""
    beyond, order = ("<", "DESC") if backwards else (">", "ASC")
    sql = f"SELECT number, entry, undone FROM journal WHERE campaign_id = ? AND number {beyond} ?"
    while rows := await db.rows(f"{sql} ORDER BY number {order} LIMIT {BATCH}", campaign_id, start):
        for number, text, undone in rows:
            yield number, decode(text, undone)
        start = rows[-1][0]


async def seen_by(
    entries: AsyncIterator[tuple[int, Entry]], user: int, campaign: Campaign[Any], about: int | None
) -> AsyncIterator[tuple[int, Entry]]:
    """The entries cut down to what `user` may see, and to one character if `about` is given."""
    async for number, entry in entries:
        events = tuple(
            event
            for event in entry.events
            if event.shown_to(user, campaign) and (about is None or about in event.about)
        )
        if events:
            yield number, replace(entry, events=events)
