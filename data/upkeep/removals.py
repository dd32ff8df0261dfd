"""Servers that have removed Medbay. Their campaigns stand still, until it's invited back or the host prunes them."""

import math
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from data.delivery import outbox, pinned
from data.delivery.notices import Held
from data.history.entries import Entry
from data.storage import buttons, campaigns, database
from data.storage.campaigns import Change
from data.store import Store
from data.table import CampaignGone, Table, sit_at
from data.transaction import Transaction
from data.upkeep import posting
from rules.engine.events import Event, Kind
from rules.values.copies import replace
from rules.values.gametime import moment


async def removed_from(store: Store, guild: int, dice: Random, now: float) -> None:
    found = await campaigns.in_guild(store.reader, guild)
    for campaign_id in found:
        with suppress(CampaignGone):
            async with sit_at(store, campaign_id, dice, now) as table:
                await _stand_still(table)
    if found:
        await store.writer.write([("INSERT OR IGNORE INTO removals VALUES (?, ?)", (guild, now))])


async def _stand_still(table: Table) -> None:
    """Stop the campaign's clock, deadline, reminders and board."""
    transaction, campaign = Transaction(table.record), table.campaign
    if campaign.head.running:
        text = f"The clock is stopped at {moment(campaign.head.clock)}, because Medbay was removed from the server"
        event = Event(at=campaign.head.clock, kind=Kind.TIME, text=text)
        transaction.add_entry(Entry(int(table.now), (event,)), undoable=False)
        transaction.hold(Held.SECRET, posting.warning(table, f"{text}. /time run starts it again"))
    if campaign.head.running or campaign.settings.deadline:
        # Nobody can answer while Medbay is away, so the deadline starts afresh when it's back.
        stopped = replace(campaign, head=replace(campaign.head, running=None, waits=()))
        transaction.save(Change.between(campaign, stopped), due_at=None)
        transaction.statements.append(buttons.chase_after(table.record.id, None))
    transaction.statements += [wait(table.record.id, math.inf) for wait in (outbox.wait_until, pinned.wait_until)]
    await table.commit(transaction)


async def invited_to(store: Store, guild: int) -> None:
    """Resume the reminders, boards and deadlines of a server's campaigns. Their clocks stay stopped."""
    found = await campaigns.in_guild(store.reader, guild)
    resumed = [wait(campaign_id, 0) for campaign_id in found for wait in (outbox.wait_until, pinned.wait_until)]
    sql = "SELECT id, json_extract(settings, '$.deadline') AS deadline FROM campaigns WHERE guild_id = ? AND deadline"
    for campaign_id, deadline in await store.reader.rows(sql, guild):
        wake = "UPDATE campaigns SET due_at = 0 WHERE id = ?", (campaign_id,)
        resumed += [wake, buttons.chase_after(campaign_id, deadline)]
    await store.writer.write([("DELETE FROM removals WHERE guild_id = ?", (guild,)), *resumed])


@dataclass(frozen=True)
class Abandoned:
    id: int
    name: str
    guild: int
    since: float


def _abandoned(db: sqlite3.Connection, before: float) -> list[Abandoned]:
    sql = """SELECT id, json_extract(head, '$.name'), guild_id, at FROM removals JOIN campaigns USING (guild_id)
             WHERE at < ? ORDER BY at, id"""
    return [Abandoned(*row) for row in db.execute(sql, (before,))]


def abandoned(path: Path, before: float) -> list[Abandoned]:
    """The campaigns of servers that removed Medbay before a Unix time. This only reads, so the bot may be running."""
    with database.for_the_command_line(path) as db:
        database.require_current(db)
        return _abandoned(db, before)


async def prune(store: Store, before: float) -> list[Abandoned]:
    """Delete and return the campaigns of servers that removed Medbay before a Unix time."""
    found = await store.writer.run(lambda db: _abandoned(db, before))
    for one in found:
        # The board is forgotten first. Otherwise its message would be queued for deletion, and Medbay can't reach it.
        await store.commit(one.id, [pinned.move(one.id, None, ""), campaigns.delete(one.id)], None)
    await store.writer.write([("DELETE FROM removals WHERE guild_id NOT IN (SELECT guild_id FROM campaigns)", ())])
    return found
