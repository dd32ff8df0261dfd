"""What is stored about pinned boards: which are behind, when each may be edited, and which are to be deleted."""

from dataclasses import dataclass

from data.delivery.outbox import delay_after
from data.storage.connection import Connection, Statement

BoardMessage = tuple[int, int]
"""The ids of its channel and of the message."""

REST_SECONDS = 5
"""After an edit, changes gather for this long and go out as one."""


@dataclass(frozen=True)
class Behind:
    """A board that may not show its campaign as it is."""

    campaign_id: int
    place: BoardMessage
    changes: int
    """How many changes to the campaign it doesn't show yet."""
    failures: int
    shows: str
    """A hash of what was last drawn."""


async def with_work(db: Connection, now: float) -> list[int | None]:
    """The campaigns whose boards are behind, and None if there are old boards to delete."""
    ids = await db.column(
        """SELECT id FROM campaigns WHERE board_changes > 0 AND board_at <= ?1
           UNION ALL SELECT id FROM campaigns WHERE board_lapses <= ?1 AND board_at <= ?1
           UNION ALL SELECT NULL FROM old_boards WHERE delete_at <= ?1""",
        now,
    )
    return list(dict.fromkeys(ids))


async def behind(db: Connection, campaign_id: int, now: float) -> Behind | None:
    sql = """SELECT board_channel, board_message, board_changes, board_failures, board_shows FROM campaigns
             WHERE id = ?1 AND board_message IS NOT NULL AND board_at <= ?2
             AND (board_changes > 0 OR board_lapses <= ?2)"""
    if not (rows := await db.rows(sql, campaign_id, now)):
        return None
    [(channel, message, changes, failures, shows)] = rows
    return Behind(campaign_id, (channel, message), changes, failures, shows)


def caught_up(board: Behind, shows: str, lapses: float | None, now: float) -> Statement:
    """Record that a board is up to date. `lapses` is the Unix time at which a running clock will make it untrue."""
    sql = """UPDATE campaigns SET board_changes = max(board_changes - ?, 0), board_failures = 0, board_shows = ?,
             board_lapses = ?, board_at = ? WHERE id = ? AND board_message = ?"""
    rests_until = 0 if shows == board.shows else now + REST_SECONDS
    return sql, (board.changes, shows, lapses, rests_until, board.campaign_id, board.place[1])


def back_off(board: Behind, failures: int, now: float) -> Statement:
    sql = "UPDATE campaigns SET board_failures = ?, board_at = ? WHERE id = ? AND board_message = ?"
    return sql, (failures, now + delay_after(failures - 1), board.campaign_id, board.place[1])


def wait_until(campaign_id: int, time: float) -> Statement:
    return "UPDATE campaigns SET board_at = ? WHERE id = ?", (time, campaign_id)


async def stuck_in(db: Connection, guild: int, channel: int) -> list[int]:
    """The campaigns whose boards in this channel have been failing to update."""
    sql = "SELECT id FROM campaigns WHERE guild_id = ? AND board_channel = ? AND board_failures > 0"
    return await db.column(sql, guild, channel)


def move(campaign_id: int, place: BoardMessage | None, shows: str) -> Statement:
    sql = """UPDATE campaigns SET board_channel = ?, board_message = ?, board_changes = ?, board_shows = ?,
             board_failures = 0, board_at = 0, board_lapses = NULL WHERE id = ?"""
    # A new board is marked as out of date, since the campaign may have changed while it was being posted.
    return sql, (*(place or (None, None)), place is not None, shows, campaign_id)


def retire(place: BoardMessage) -> Statement:
    """Queue a board's message to be deleted."""
    return "INSERT OR IGNORE INTO old_boards (channel, message) VALUES (?, ?)", place


async def to_delete(db: Connection, now: float) -> list[tuple[BoardMessage, int]]:
    """Each old board, and how often deleting it has failed."""
    rows = await db.rows("SELECT channel, message, failures FROM old_boards WHERE delete_at <= ?", now)
    return [((channel, message), failures) for channel, message, failures in rows]


def deleted(place: BoardMessage) -> Statement:
    return "DELETE FROM old_boards WHERE message = ?", (place[1],)


def delete_later(place: BoardMessage, failures: int, now: float) -> Statement:
    sql = "UPDATE old_boards SET failures = failures + 1, delete_at = ? WHERE message = ?"
    return sql, (now + delay_after(failures), place[1])
