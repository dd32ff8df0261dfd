"""The store: one writing connection, one reading connection, and the campaigns in recent use."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import Any
from weakref import WeakValueDictionary

from data.history import journal
from data.storage import campaigns, codec, database, people
from data.storage.campaigns import Change, Record
from data.storage.connection import Connection, Statement, StoreError, empty_the_log, explained_errors, run_all
from data.storage.watch import Watch
from rules.engine.state import Campaign
from rules.values.copies import replace
from rules.values.refusal import Refusal

CACHED_CAMPAIGNS = 1000
QUICK_REBUILD, WAIT_PER_SECOND = 0.5, 1000
"""For each second that a rebuild takes beyond QUICK_REBUILD, the next one waits WAIT_PER_SECOND seconds."""
WANT_REBUILD: Statement = "INSERT OR IGNORE INTO rebuild_wanted VALUES (1)", ()
CHANNEL_TAKEN = "This channel already has a campaign. Use another channel, or see /campaign show."


class Store:
    writer: Connection
    reader: Connection
    """A second connection, whose reads never wait for a write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.deletions = 0
        """How many campaigns have been deleted since the start."""
        self.log_needs_emptying = True
        """True at the start too, since the last run may have ended with an erasure unfinished."""
        self._no_rebuild_until = 0.0
        self._file_lock: database.FileLock | None = None
        self._open: list[Connection] = []
        self._cache: OrderedDict[int, Record] = OrderedDict()
        self._channels: dict[int, int] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        """Lock, upgrade and connect to the database. Does nothing if the store is already open."""
        if self._file_lock:
            return
        self._file_lock = database.FileLock.on(self.path)
        try:
            database.create(self.path)
            self.writer = await self._connect()
            await self.writer.run(lambda db: database.prepare(db, self.path))
            self.writer.watch = await self.writer.run(lambda db: Watch(db, self.path))
            self.reader = await self._connect()
        except BaseException:
            await self.close()
            raise

    async def _connect(self) -> Connection:
        connection = Connection(self.path)
        with explained_errors():
            await connection
        self._open.append(connection)
        return connection

    async def close(self) -> None:
        if self._open and self.writer.watch:
            # An empty job runs the watch, which empties the log if the file has been swapped.
            with suppress(StoreError):
                await self.writer.run(lambda db: None)
        while self._open:
            await self._open.pop().close()
        self._file_lock = None

    def lock(self, campaign_id: int) -> asyncio.Lock:
        """A campaign's lock. Hold it from loading the campaign to committing it, and never across a call to Discord."""
        return self._locks.setdefault(campaign_id, asyncio.Lock())

    async def campaign_in(self, channel: int) -> int | None:
        return self._channels.get(channel) or await campaigns.bound_to(self.reader, channel)

    async def peek(self, campaign_id: int) -> Record | None:
        """The last committed state, without waiting for anyone."""
        return self._cache.get(campaign_id) or await campaigns.load(self.reader, campaign_id)

    async def load(self, campaign_id: int) -> Record | None:
        """Load a campaign in order to change it, and cache it. The caller must hold its lock."""
        if campaign_id in self._cache:
            self._cache.move_to_end(campaign_id)
            return self._cache[campaign_id]
        # This reads through the writer, which may still be finishing a write whose caller was cancelled.
        record = await campaigns.load(self.writer, campaign_id)
        self._set_cached(campaign_id, record)
        return record

    async def commit(self, campaign_id: int, statements: Sequence[Statement], record: Record | None) -> None:
        """Write one transaction, after which the campaign is `record`. None says that it's deleted."""
        try:
            with _refusing_a_taken_channel():
                await self.writer.write(statements)
        except BaseException:
            self._set_cached(campaign_id, None)
            raise
        self._set_cached(campaign_id, record)
        if record is None:
            self.deletions += 1

    async def finish_erasure(self) -> None:
        """Remove erased data from the files, by rebuilding the database and emptying its write-ahead log.

        This can't finish while anyone is reading. `log_needs_emptying` then stays true, so that it's tried again.
        """
        self.log_needs_emptying = True
        rebuilt = await self.writer.run(self._rebuild)
        if await self.writer.run(empty_the_log) and rebuilt:
            self.log_needs_emptying = False

    def _rebuild(self, db: sqlite3.Connection) -> bool:
        """Rebuild the file after an erasure, since SQLite can leave a copy of a row in a page that the row has left.

        No table can write meanwhile, so slow rebuilds are spaced out. Returns False if it is too soon for another.
        """
        if not db.execute("SELECT 1 FROM rebuild_wanted").fetchone():
            return True
        if (start := perf_counter()) < self._no_rebuild_until:
            return False
        try:
            db.executescript("VACUUM; DELETE FROM rebuild_wanted")
        finally:
            self._no_rebuild_until = perf_counter() + WAIT_PER_SECOND * (perf_counter() - start - QUICK_REBUILD)
        return True

    def _set_cached(self, campaign_id: int, record: Record | None) -> None:
        if old := self._cache.pop(campaign_id, None):
            for channel in old.campaign.head.channels:
                self._channels.pop(channel, None)
        if record:
            self._cache[campaign_id] = record
            self._channels.update(dict.fromkeys(record.campaign.head.channels, campaign_id))
        if len(self._cache) > CACHED_CAMPAIGNS:
            self._set_cached(next(iter(self._cache)), None)

    async def add(
        self,
        guild: int,
        channel: int,
        reminders_in: int,
        campaign: Campaign[Any],
        names: Mapping[int, str],
        history: Sequence[journal.Part],
    ) -> None:
        """Store a new campaign whole, bound to one channel."""
        head = replace(campaign.head, channels=(channel,), reminder_channel=reminders_in)
        bound = replace(campaign, head=head)
        change = Change.between(Campaign(replace(head, channels=()), campaign.settings, {}), bound)

        def insert(db: sqlite3.Connection) -> None:
            sql = "INSERT INTO campaigns (guild_id, head, settings) VALUES (?, ?, ?)"
            campaign_id = db.execute(sql, (guild, codec.dump(head), codec.dump(campaign.settings))).lastrowid
            assert campaign_id
            record = Record(campaign_id, bound, history[-1].number if history else 0)
            # Making it due at once has the background task start the deadline for whatever an imported campaign owes.
            run_all(db, campaigns.save(record, change, due_at=0 if campaign.settings.deadline else None))
            run_all(db, people.save(campaign_id, names))
            for part in history:
                db.execute(*journal.add(campaign_id, part, None))

        with _refusing_a_taken_channel():
            await self.writer.transact(insert)


@contextmanager
def _refusing_a_taken_channel() -> Iterator[None]:
    """The primary key of `channels` keeps two campaigns out of one channel, even when both ask at once."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        if "channels.id" in str(error):
            raise Refusal(CHANNEL_TAKEN) from None
        raise
