"""A campaign's rows: reading them whole, and writing only what changed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from data.storage import buttons, codec
from data.storage.connection import Connection, Statement
from rules.engine import secrets
from rules.engine.state import Campaign, Head
from rules.games import GAMES

PUT_SHEET = "INSERT INTO characters VALUES (?, ?, ?) ON CONFLICT (campaign_id, id) DO UPDATE SET sheet = excluded.sheet"


@dataclass(frozen=True)
class Record:
    """A campaign as it is stored."""

    id: int
    campaign: Campaign[Any]
    entries: int = 0
    """The number of the newest entry in its history."""
    depth: int = 0
    """How many undo steps have been done and not undone."""
    board: tuple[int, int] | None = None
    """The channel and message of the pinned board."""
    held: frozenset[str] = frozenset()
    """The kinds of notice that may be waiting."""
    names: Mapping[int, str] = field(default_factory=dict)
    """Each person's display name, by their id."""


@dataclass(frozen=True)
class Change:
    """The difference between two states of a campaign. It's false if there is none."""

    before: Campaign[Any]
    after: Campaign[Any]
    characters: tuple[int, ...]
    """The ids of those who were added, changed or deleted."""
    catalogue: bool
    """Whether the catalogue changed."""

    @staticmethod
    def between(before: Campaign[Any], after: Campaign[Any]) -> "Change":
        old, new = before.characters, after.characters
        ids = [who for who, sheet in new.items() if old.get(who) is not sheet and old.get(who) != sheet]
        ids += old.keys() - new.keys()
        return Change(before, after, tuple(ids), before.catalogue != after.catalogue)

    @property
    def settings(self) -> bool:
        return self.before.settings is not self.after.settings and self.before.settings != self.after.settings

    @property
    def shows(self) -> bool:
        """Whether players could see a difference, other than the time on a running clock."""

        def public(campaign: Campaign[Any]) -> object:
            sheets = secrets.public(filter(None, map(campaign.characters.get, self.characters)))
            head = campaign.head
            return sheets, head.running, head.elapsed.jumped, head.place, head.stock

        return self.settings or public(self.before) != public(self.after)

    def __bool__(self) -> bool:
        return bool(self.characters) or self.catalogue or self.settings or self.before.head != self.after.head


def catalogue_type(head: Head) -> Any:
    return codec.many(GAMES[head.rules].definitions)


async def load(db: Connection, campaign_id: int) -> Record | None:
    # One statement, so that it sees one moment even on the reading connection.
    rows = await db.rows(
        """SELECT head, settings, entries, depth, board_channel, board_message,
                  (SELECT entries FROM catalogues WHERE campaign_id = c.id),
                  (SELECT group_concat(sheet) FROM characters WHERE campaign_id = c.id),
                  (SELECT json_group_array(DISTINCT kind) FROM held WHERE campaign_id = c.id),
                  (SELECT json_group_array(json_array(user, name)) FROM people WHERE campaign_id = c.id)
           FROM campaigns c WHERE id = ?""",
        campaign_id,
    )
    if not rows:
        return None
    head_json, settings, entries, depth, channel, message, catalogue, sheets, held, names = rows[0]
    head = codec.load(head_json, Head)
    game = GAMES[head.rules]
    characters = codec.load(f"[{sheets or ''}]", codec.many(game.sheet))
    by_id = {character.id: character for character in sorted(characters, key=lambda c: c.id)}
    definitions = codec.load(catalogue or "[]", catalogue_type(head))
    campaign = Campaign(head, codec.load(settings, game.settings), by_id, definitions)
    board = (channel, message) if message else None
    return Record(campaign_id, campaign, entries, depth, board, frozenset(json.loads(held)), dict(json.loads(names)))


def save(record: Record, change: Change, due_at: float | None, new_head: bool = True) -> list[Statement]:
    """Write `record`, which holds the campaign after `change`."""
    before, after = change.before, change.after
    head = codec.dump(after.head) if new_head else None
    sql = "UPDATE campaigns SET head = coalesce(?, head), entries = ?, depth = ?, due_at = ? WHERE id = ?"
    statements: list[Statement] = [(sql, (head, record.entries, record.depth, due_at, record.id))]
    if record.board and change.shows:
        statements.append(("UPDATE campaigns SET board_changes = board_changes + 1 WHERE id = ?", (record.id,)))
    for who in change.characters:
        if character := after.characters.get(who):
            statements.append((PUT_SHEET, (record.id, who, codec.dump(character))))
        else:
            statements.append(("DELETE FROM characters WHERE campaign_id = ? AND id = ?", (record.id, who)))
    if change.settings:
        statements.append(("UPDATE campaigns SET settings = ? WHERE id = ?", (codec.dump(after.settings), record.id)))
    if before.settings.deadline != after.settings.deadline:
        statements.append(buttons.chase_after(record.id, after.settings.deadline))
    if change.catalogue:
        catalogue = codec.dump(after.catalogue, catalogue_type(after.head))
        statements.append(("REPLACE INTO catalogues VALUES (?, ?)", (record.id, catalogue)))
    if before.head.channels != after.head.channels:
        statements.append(("DELETE FROM channels WHERE campaign_id = ?", (record.id,)))
        statements += [("INSERT INTO channels VALUES (?, ?)", (channel, record.id)) for channel in after.head.channels]
    return statements


async def due_at(db: Connection, campaign_id: int) -> float | None:
    """The Unix time at which a running clock or the deadline next has work."""
    [time] = await db.column("SELECT due_at FROM campaigns WHERE id = ?", campaign_id)
    return None if time is None else float(time)


def delete(campaign_id: int) -> Statement:
    return "DELETE FROM campaigns WHERE id = ?", (campaign_id,)


async def bound_to(db: Connection, channel: int) -> int | None:
    rows = await db.rows("SELECT campaign_id FROM channels WHERE id = ?", channel)
    return rows[0][0] if rows else None


async def in_guild(db: Connection, guild: int) -> dict[int, Head]:
    rows = await db.rows("SELECT id, head FROM campaigns WHERE guild_id = ?", guild)
    return {campaign_id: codec.load(head, Head) for campaign_id, head in rows}
