"""Servers that have removed Medbay. Their campaigns stand still, until it's invited back or the host prunes them."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

from data.delivery import outbox, pinned
from data.delivery.notices import Held
from data.history.entries import Entry
from data.storage import buttons, campaigns, database
from data.storage.campaigns import Change
from data.storage.connection import EMPTY_THE_LOG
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
        try:
            async with sit_at(store, campaign_id, dice, now) as table:
                await _stand_still(table)
        except CampaignGone:
            continue
    if found:
        await store.writer.write([("INSERT OR IGNORE INTO removals VALUES (?, ?)", (guild, now))])


async def _stand_still(table: Table) -> None:
    transaction, campaign = Transaction(table.record), table.campaign
    if campaign.head.running:
        text = f"The clock is stopped at {moment(campaign.head.clock)}, because Medbay was removed from the server"
        event = Event(at=campaign.head.clock, kind=Kind.TIME, text=text)
        transaction.journal(Entry(int(table.now), (event,)), undoable=False)
        transaction.hold(Held.SECRET, posting.warning(table, f"{text}. /time run starts it again"))
    if campaign.head.running or campaign.settings.deadline:
        # Nobody can answer while Medbay is away, so the deadline starts afresh when it's back.
        stopped = replace(campaign, head=replace(campaign.head, running=None, waits=()))
        transaction.save(Change.between(campaign, stopped), due_at=None)
        transaction.statements.append(buttons.chase_after(table.record.id, None))
    transaction.statements += [wait(table.record.id, math.inf) for wait in (outbox.wait_until, pinned.wait_until)]
    await table.commit(transaction)


async def invited_to(store: Store, guild: int) -> None:
    store.drop_cache()  # `prune` is another process, and may have deleted what is in it.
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


def prune(path: Path, before: float, delete: bool) -> list[Abandoned]:
    """The campaigns of servers that removed Medbay before a Unix time. The bot may be running."""
    sql = """SELECT id, json_extract(head, '$.name'), guild_id, at FROM removals JOIN campaigns USING (guild_id)
             WHERE at < ? ORDER BY at, id"""
    with database.beside_the_bot(path) as db:
        database.require_current(db)
        found = [Abandoned(*row) for row in db.execute(sql, (before,))]
        if not delete:
            return found
        deleted = []
        for one in found:
            # A transaction each, so that the bot's writes get their turn. It may be invited back meanwhile.
            with db:
                db.execute("BEGIN IMMEDIATE")
                if db.execute("SELECT 1 FROM removals WHERE guild_id = ? AND at < ?", (one.guild, before)).fetchone():
                    db.execute(*pinned.move(one.id, None, ""))  # Medbay can't reach the board, to delete it.
                    db.execute(*campaigns.delete(one.id))
                    deleted.append(one)
        db.execute("DELETE FROM removals WHERE guild_id NOT IN (SELECT guild_id FROM campaigns)")
        db.execute(EMPTY_THE_LOG)
        return deleted
