"""Noticing that the database's files were swapped under the running bot. SQLite itself would go on in silence."""

import os
import sqlite3
from pathlib import Path

from data.storage.connection import EMPTY_THE_LOG, StoreError

MOVED = (
    "The database was moved, replaced or deleted while Medbay ran. Put it back, or restart Medbay to use the file "
    "that is there now."
)
OVERWRITTEN = "The database was written over while Medbay ran. Stop Medbay, and restore a backup as hosting.md says."


def _stat(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)  # noqa: PTH116 - Path.stat takes twice as long, and every action waits for this.
    except OSError:
        return None


def _written(file: os.stat_result | None) -> tuple[int, int] | None:
    # Windows stamps an open file's time when it pleases, so only the size counts there.
    return (file.st_size, file.st_mtime_ns if os.name == "posix" else 0) if file else None


class Watch:
    """Entered around each of the writer's jobs, on its thread."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._main, self._log = db, str(path), f"{path.resolve()}-wal"
        self._identities, self._written = self._look()
        self._version = self._others_writes()

    def _look(self) -> tuple[tuple[int | None, int | None], tuple[int, int] | None]:
        main, log = _stat(self._main), _stat(self._log)
        return (main.st_ino if main else None, log.st_ino if log else None), _written(main)

    def _others_writes(self) -> int:
        """A number that changes when another connection, such as that of `medbay prune`, has written."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def __enter__(self) -> None:
        identities, written = self._look()
        if identities != self._identities:
            # The old file gets all that is its own, and a new one finds no log to mistake for its own.
            self._db.execute(EMPTY_THE_LOG).fetchall()
            self._written = None
            raise StoreError(MOVED)
        if written != self._written:
            version = self._others_writes()
            if self._written and version == self._version:
                raise StoreError(OVERWRITTEN)
            self._version = version

    def __exit__(self, *_: object) -> None:
        self._written = _written(_stat(self._main))
