"""Reminders that wait to be posted, and clocks and deadlines that wait to be caught up.

A reminder with none ahead of it is a message by itself, and those that pile up behind it become one message. Which
reminders a message holds is stored before it is sent, so a repeat after a crash has the same nonce and content.
Discord drops a message whose nonce it has just seen.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from data.delivery.notices import Notice, joined
from data.storage import codec, people
from data.storage.connection import Connection, Statement

FIRST_RETRY, LONGEST_RETRY = 20, 3600


@dataclass(frozen=True)
class Digest:
    """One message's worth of reminders."""

    campaign_id: int
    nonce: str
    is_grouped: bool
    """Whether `group` has already stored that these reminders make one message."""
    reminders: tuple[str, ...]
    """The nonce of each reminder in it."""
    notice: Notice
    fell_due: float
    failures: int
    callers: tuple[int, ...]
    """Those who asked for a test reminder, and are pinged too."""


def queue(
    campaign_id: int, entry_number: int, notice: Notice, fell_due: float, by_person: bool, caller: int | None = None
) -> list[Statement]:
    """Queue a reminder.

    If posting has been failing, one that the clock brought waits for the next retry, and one that a person's action
    brought is tried at once.
    """
    row = (secrets.token_hex(10), campaign_id, entry_number, codec.dump_brief(notice), fell_due, caller)
    sql = """INSERT INTO reminders (nonce, campaign_id, entry, notice, fell_due, caller, send_at, digest)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6, coalesce(max(send_at), 0), iif(count(*), NULL, ?1)
             FROM live_reminders WHERE campaign_id = ?2"""
    return [(sql, row), retry_now(campaign_id)] if by_person else [(sql, row)]


def wait_until(campaign_id: int, time: float) -> Statement:
    """Put off all of a campaign's reminders. They wait together, to stay in order and to try a closed channel once."""
    return "UPDATE reminders SET send_at = ? WHERE campaign_id = ?", (time, campaign_id)


def retry_now(campaign_id: int) -> Statement:
    return wait_until(campaign_id, 0)


def delay_after(failures: int) -> int:
    """The seconds until the next try, which double with each failure."""
    return min(FIRST_RETRY << min(failures, 20), LONGEST_RETRY)


async def with_work(db: Connection, now: float) -> list[int]:
    """The campaigns that need attention. Each part reads an index, so an idle campaign costs nothing."""
    ids = await db.column(
        """SELECT id FROM campaigns WHERE due_at <= ?1
           UNION ALL SELECT campaign_id FROM live_reminders WHERE send_at <= ?1
           UNION ALL SELECT campaign_id FROM buttons WHERE chase_at <= ?1""",
        now,
    )
    return list(dict.fromkeys(ids))


async def next_reminder(db: Connection, campaign_id: int, now: float) -> Digest | None:
    """The campaign's next message, if it's time to post it."""
    sql = "SELECT nonce, digest, failures, send_at FROM live_reminders WHERE campaign_id = ? ORDER BY position LIMIT 1"
    if not (oldest := await db.rows(sql, campaign_id)) or oldest[0][-1] > now:
        return None
    [(first, nonce, failures, _)] = oldest
    sql = """SELECT nonce, notice, fell_due, caller FROM live_reminders WHERE campaign_id = ? AND digest IS ?
             ORDER BY position"""
    if not (rows := await db.rows(sql, campaign_id, nonce)):
        return None  # An undo has just taken them back.
    reminders, notices, fell_due, callers = zip(*rows, strict=True)
    notice = _merged(notices).with_names(await people.names(db, campaign_id))
    callers = tuple(filter(None, callers))
    return Digest(campaign_id, nonce or first, nonce is not None, reminders, notice, min(fell_due), failures, callers)


def _merged(stored: Sequence[str]) -> Notice:
    """Several reminders as one. Of buttons that say the same, only the newest can still work, so it alone is kept."""
    notice = joined([codec.load(text, Notice) for text in stored])
    buttons = {(button.about, button.label): button for button in notice.buttons}
    # A message has room for only so many buttons, so those for the whole party go first.
    return Notice(notice.events, tuple(sorted(buttons.values(), key=lambda button: bool(button.about))))


def done_with(digest: Digest) -> Statement:
    return "DELETE FROM reminders WHERE nonce IN (SELECT value FROM json_each(?))", (json.dumps(digest.reminders),)


def group(reminders: Sequence[str]) -> list[Statement]:
    """Store that these reminders make one message, which takes the first one's nonce."""
    return [("UPDATE reminders SET digest = ? WHERE nonce = ?", (reminders[0], nonce)) for nonce in reminders]


def halve(digest: Digest) -> list[Statement]:
    """Split a message that Discord refused for its content. Repeating this finds the reminder that is at fault."""
    return group(digest.reminders[len(digest.reminders) // 2 :])


def back_off(digest: Digest, now: float, may_have_arrived: bool) -> list[Statement]:
    """Put off a message that failed. If it surely wasn't posted, it can be merged with later reminders."""
    sql = "UPDATE reminders SET failures = failures + 1, digest = ? WHERE campaign_id = ? AND digest = ?"
    return [
        (sql, (digest.nonce if may_have_arrived else None, digest.campaign_id, digest.nonce)),
        wait_until(digest.campaign_id, now + delay_after(digest.failures)),
    ]


async def unposted(db: Connection, campaign_id: int) -> int:
    """How many reminders are stuck behind a failure."""
    sql = "SELECT count(*), max(failures) FROM live_reminders WHERE campaign_id = ?"
    [(count, failures)] = await db.rows(sql, campaign_id)
    return int(count) if failures else 0
