"""Noticing that the database's files were swapped under the running bot. SQLite itself would go on in silence."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from data.storage.connection import StoreError, empty_the_log, pragma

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


def _schema_version_on_disk(path: Path) -> int | None:
    """What the main file's header says, whatever is in the log. None if it isn't a database.

    SQLite has to be the one that opens it, since closing the file by any other means would drop this process's locks.
    """
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
            db.execute("PRAGMA writable_schema = ON")  # Or a file in mid-checkpoint would count as damaged.
            return int(pragma(db, "schema_version"))
    except sqlite3.DatabaseError:
        return None


class Watch:
    """Raises a StoreError before a job of the writer's if the database has been moved or written over.

    Another program may rightly change the main file by checkpointing the log, as backup tools do. A checkpoint leaves
    a size and a schema version that this connection has seen. A backup that is copied over the file doesn't.
    """

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path, self._main, self._log = db, path, str(path), f"{path.resolve()}-wal"
        self._inodes, self._file = self._look()
        self._accept_schema()

    def _look(self) -> tuple[list[int | None], os.stat_result | None]:
        """The inodes of the main file and the log, and the main file's status."""
        main, log = _stat(self._main), _stat(self._log)
        return [file.st_ino if file else None for file in (main, log)], main

    def _accept_schema(self) -> None:
        """Take the database as it is now for the right one, against which later changes are judged."""
        self._first_version = pragma(self._db, "schema_version")
        self._version_on_disk = _schema_version_on_disk(self._path)
        self._data_version = pragma(self._db, "data_version")  # It changes when another connection writes.

    def _may_be_a_checkpoint(self, size: int, size_before: int) -> bool:
        if size < min(size_before, pragma(self._db, "page_count") * pragma(self._db, "page_size")):
            return False
        # Each VACUUM of Medbay's own adds one to the version, and reaches the main file at a later checkpoint.
        versions = range(self._first_version, pragma(self._db, "schema_version") + 1)
        found = _schema_version_on_disk(self._path)
        return found == self._version_on_disk or found in versions

    def __enter__(self) -> None:
        (inodes, now), before = self._look(), self._file
        if inodes != self._inodes:
            # This writes the log into the old file. Otherwise SQLite would later apply it to the new one.
            empty_the_log(self._db)
            raise StoreError(MOVED)
        assert now
        if before and (now.st_size, now.st_mtime_ns) != (before.st_size, before.st_mtime_ns):
            if pragma(self._db, "data_version") != self._data_version:
                self._accept_schema()  # Another program wrote through SQLite, perhaps with a VACUUM.
            elif not self._may_be_a_checkpoint(now.st_size, before.st_size):
                raise StoreError(OVERWRITTEN)

    def __exit__(self, *_: object) -> None:
        self._file = _stat(self._main)
