"""One SQLite connection, and what its failures mean to people."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]

BUSY_SECONDS = 1.0  # The default of 5 is longer than Discord waits.
CHECKPOINT_WAIT_MS = 50  # Enough for Medbay's own reads to end. No table can write during this wait.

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


@contextmanager
def explained_errors() -> Iterator[None]:
    """Raises a StoreError in place of an SQLite error that a host can do something about."""
    try:
        yield
    except sqlite3.Error as error:
        if cause := CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StoreError(cause) from error
        raise


class Connection(aiosqlite.Connection):
    """Runs a whole transaction as one job on aiosqlite's thread.

    No other coroutine can then commit half of it, cancelling the caller can't leave it open,
    and it costs one trip to the thread instead of one for each statement.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(sqlite3.connect, path, timeout=BUSY_SECONDS, isolation_level=None), 64)
        self.watch: AbstractContextManager[None] | None = None
        """Entered around each job. The writer has a `Watch` here, which checks that its files are still in place."""

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        def watched(db: sqlite3.Connection) -> T:
            with self.watch or nullcontext():
                return job(db)

        with explained_errors():
            result: T = await self._execute(watched, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return await self.run(lambda db: db.execute(sql, parameters).fetchall())

    async def column(self, sql: str, *parameters: Any) -> list[Any]:
        """The values of a query that selects one column."""
        return [value for (value,) in await self.rows(sql, *parameters)]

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


def pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def empty_the_log(db: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the main file. False if a reader is still using it."""
    usual = pragma(db, "busy_timeout")
    db.execute(f"PRAGMA busy_timeout = {CHECKPOINT_WAIT_MS}")
    try:
        is_blocked = pragma(db, "wal_checkpoint(TRUNCATE)")
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")
    return not is_blocked
