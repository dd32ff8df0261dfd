"""Undo, written once: each action keeps the parts of the campaign that it replaced."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from data import campaigns, codec, journal
from data.campaigns import Change, Record
from data.connection import Connection, Statement
from data.journal import Entry
from rules.engine.events import Event, Kind
from rules.engine.state import Campaign, Head
from rules.games import GAMES, stage
from rules.values.gametime import moment
from rules.values.refusal import Refusal

DEPTH = 100
HEAD, SETTINGS, CATALOGUE = "head", "settings", "catalogue"


def keep(record: Record, change: Change, by_person: bool) -> list[Statement]:
    """Keep what `change` replaces. Within one depth the oldest value stays."""
    before = change.before
    parts = {str(who): (old := before.characters.get(who)) and codec.dump(old) for who in change.characters}
    if change.settings:
        parts[SETTINGS] = codec.dump(before.settings)
    if change.catalogue:
        parts[CATALOGUE] = codec.dump(before.catalogue, campaigns.catalogue_type(before.head))
    statements: list[Statement] = []
    if by_person:
        parts[HEAD] = codec.dump(before.head)
        statements.append(
            ("DELETE FROM replaced WHERE campaign_id = ? AND depth = ?", (record.id, record.depth - DEPTH))
        )
    sql = "INSERT OR IGNORE INTO replaced VALUES (?, ?, ?, ?, ?)"
    return statements + [(sql, (record.id, record.depth, part, record.entries, old)) for part, old in parts.items()]


@dataclass(frozen=True, slots=True)
class Undoing:
    campaign: Campaign[Any]
    events: list[Event]
    statements: list[Statement]


async def last_action(db: Connection, record: Record, present: Campaign[Any]) -> Undoing:
    where = (record.id, record.depth)
    rows = await db.rows("SELECT part, entry, old FROM replaced WHERE campaign_id = ? AND depth = ?", *where)
    parts = {part: old for part, _, old in rows}
    if HEAD not in parts:
        raise Refusal(f"There is nothing left to undo. /undo reaches back {DEPTH} actions.")
    first = min(entry for _, entry, _ in rows)

    head = replace(codec.load(parts.pop(HEAD), Head), running=None, next_id=present.head.next_id)
    let_go = set(head.channels) - set(present.head.channels)
    if any([await campaigns.bound_to(db, channel) for channel in let_go]):
        # Another campaign has taken one since, so the channels and the reminders stay where they are.
        head = replace(head, channels=present.head.channels, reminder_channel=present.head.reminder_channel)
    settings, catalogue = present.settings, present.catalogue
    if SETTINGS in parts:
        settings = codec.load(parts.pop(SETTINGS), type(settings))
    if CATALOGUE in parts:
        catalogue = codec.load(parts.pop(CATALOGUE), campaigns.catalogue_type(head))
    restored = {int(who): old and codec.load(old, GAMES[head.rules].sheet) for who, old in parts.items()}
    characters = {who: sheet for who, sheet in sorted({**present.characters, **restored}.items()) if sheet}

    [(text,)] = await db.rows("SELECT entry FROM journal WHERE campaign_id = ? AND number = ?", record.id, first)
    statements: list[Statement] = [
        ("DELETE FROM replaced WHERE campaign_id = ? AND depth = ?", where),
        ("UPDATE journal SET undone = 1 WHERE campaign_id = ? AND depth = ? AND number >= ?", (*where, first)),
        *(
            (f"DELETE FROM {table} WHERE campaign_id = ? AND entry >= ?", (record.id, first))
            for table in ("buttons", "reminders", "held")
        ),
    ]
    campaign = Campaign(head, settings, characters, catalogue)
    return Undoing(campaign, _announce(journal.decode(text, undone=True), present, campaign), statements)


def _announce(entry: Entry, present: Campaign[Any], restored: Campaign[Any]) -> list[Event]:
    """Each notice keeps the audience of the event that it takes back."""
    clock, scenes = restored.head.clock, [stage(campaign, Random()) for campaign in (present, restored)]

    def change(who: int) -> tuple[str, str] | None:
        # From the sheets, since what an event reported may not be what the action replaced.
        states = [scene.game.status(scene, scene.characters[who]).state for scene in scenes if who in scene.characters]
        return (states[0], states[1]) if len(set(states)) == 2 else None

    undone = sorted(entry.events, key=lambda event: event.timed)
    last = {event.about[0]: event for event in undone if event.about}
    events = [
        Event(
            at=clock,
            kind=Kind.UNDO,
            text=f"Undone: {event.text}",
            change=change(event.about[0]) if event.about and last[event.about[0]] is event else None,
            **event.audience,
        )
        for event in undone
    ]
    events[0] = replace(events[0], notes=(f"That was {entry.command}, by {entry.name}.",))
    if present.head.running or present.head.clock != clock:
        text = f"The clock is {'paused' if present.head.running else 'back'} at {moment(clock)}"
        events.append(Event(at=clock, kind=Kind.TIME, text=text))
    return events
