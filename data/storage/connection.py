"""One SQLite connection, and what its failures mean to people."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]

BUSY_SECONDS = 1.0  # The default of 5 is longer than Discord waits.
READER_PATIENCE_MS = 50  # Enough for Medbay's own reads. Every table waits this long for another program's.

CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space.",
    sqlite3.SQLITE_BUSY: "Another program has locked the database. Close it and try again.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Let Medbay write to the file and its folder.",
    sqlite3.SQLITE_CANTOPEN: "The database can't be opened. Check that Medbay can write to its folder.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database failed to read or write. It may be full.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged. Restore a backup.",
    sqlite3.SQLITE_NOTADB: "The file is damaged, or isn't a database. Restore a backup, or choose another file.",
}


class StoreError(Exception):
    """The database can't do its job. The message says why, and nothing was changed."""


def explained(error: sqlite3.Error) -> Exception:
    cause = CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return StoreError(cause) if cause else error


class Connection(aiosqlite.Connection):
    """Runs a whole transaction as one job on aiosqlite's thread.

    No other coroutine can then commit half of it, cancelling the caller can't leave it open,
    and it costs one trip to the thread instead of one for each statement.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(sqlite3.connect, path, timeout=BUSY_SECONDS, isolation_level=None), 64)
        self.watch: AbstractContextManager[None] | None = None
        """Entered around each job."""

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        def watched(db: sqlite3.Connection) -> T:
            with self.watch or nullcontext():
                return job(db)

        try:
            result: T = await self._execute(watched, self._conn)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            raise explained(error) from error
        return result

    async def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return await self.run(lambda db: db.execute(sql, parameters).fetchall())

    async def transact(self, job: Callable[[sqlite3.Connection], T]) -> T:
        def whole(db: sqlite3.Connection) -> T:
            db.execute("BEGIN IMMEDIATE")
            with db:
                return job(db)

        return await self.run(whole)

    async def write(self, statements: Sequence[Statement]) -> None:
        await self.transact(lambda db: run_all(db, statements))


def run_all(db: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    for sql, parameters in statements:
        db.execute(sql, parameters)


def empty_the_log(db: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the main file. False if a reader is still using it."""
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {READER_PATIENCE_MS}")
    try:
        blocked, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")
    return not blocked
