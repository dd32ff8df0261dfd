"""The database file: locking it, checking it, migrating it and copying it."""

import sqlite3
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import ClassVar
from weakref import WeakValueDictionary

from data import reshaping
from data.connection import CAUSES, StoreError, explained

APPLICATION_ID = int.from_bytes(b"MDBY")
MIGRATIONS = Path(__file__).with_name("migrations")


class FileLock:
    """Keeps other processes off a database for as long as it is referred to.

    It's an exclusive lock on a small file beside the database, so the system frees it if the process dies.
    One process shares its lock, so that a new bot can start before the one that it replaces has closed.
    """

    _held: ClassVar["WeakValueDictionary[Path, FileLock]"] = WeakValueDictionary()

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def __del__(self) -> None:
        self._connection.close()

    @classmethod
    def on(cls, database: Path) -> "FileLock":
        path = Path(f"{database.resolve()}.lock")
        if lock := cls._held.get(path):
            return lock
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = cls(sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False))
            lock._connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except OSError as error:
            raise StoreError(f"The database's folder can't be made: {error.strerror}.") from error
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError("Another Medbay is already running on this database. Stop it first.") from error
            raise explained(error) from error
        cls._held[path] = lock
        return lock


def _version(db: sqlite3.Connection) -> int:
    """The format of a sound Medbay database, or 0 for an empty file. This only reads."""
    (application,), (version,) = (db.execute(f"PRAGMA {n}").fetchone() for n in ("application_id", "user_version"))
    if application != APPLICATION_ID and (version or db.execute("SELECT 1 FROM sqlite_schema").fetchone()):
        raise StoreError("That file is another program's database. Set MEDBAY_DATABASE to a file of Medbay's own.")
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StoreError(CAUSES[sqlite3.SQLITE_CORRUPT])
    return int(version)


def _scripts() -> list[str]:
    """What makes each format from the one before: the files that start with its number, in order."""
    formats = groupby(sorted(MIGRATIONS.glob("*.sql")), key=lambda file: file.name.partition("_")[0])
    return ["\n;".join(file.read_text(encoding="utf-8") for file in files) for _, files in formats]


def prepare(db: sqlite3.Connection, path: Path) -> None:
    """Make the file ready for writing, or refuse it untouched."""
    version, scripts = _version(db), _scripts()
    if version > len(scripts):
        raise StoreError(
            f"The database is from a newer Medbay (format {version}; this one reads up to {len(scripts)}). "
            "Upgrade Medbay, or restore a backup."
        )
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
    )
    # A write that is taken back finds a read-only or locked file now, and not at the first command.
    db.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK")
    if 0 < version < len(scripts):
        _copy(db, _unused(path, f"format-{version}"))
    db.create_function("reshape", 4, reshaping.reshape_json, deterministic=True)
    for number, script in enumerate(scripts[version:], version + 1):
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}"
        with db:
            db.executescript(f"BEGIN IMMEDIATE; {script}\n; {marks}")


def _unused(path: Path, label: str) -> Path:
    copy, number = path.with_name(f"{path.stem}.{label}{path.suffix}"), 1
    while copy.exists():
        number += 1
        copy = path.with_name(f"{path.stem}.{label}.{number}{path.suffix}")
    return copy


def _copy(db: sqlite3.Connection, target: Path) -> None:
    """Write under another name first, so that a copy cut short is never taken for a whole one."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(partial)) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"The copy can't be written to {target}: {error.strerror}.") from error


def backup(database: Path, target: Path) -> None:
    """Make a consistent copy, while the bot runs or not."""
    if not database.is_file():
        raise StoreError("There is no database here yet. Check MEDBAY_DATABASE, and the working directory.")
    if target.exists():
        raise StoreError(f"{target} exists already, and a backup never overwrites. Give a new file name.")
    try:
        with closing(sqlite3.connect(database)) as db:
            _version(db)
            _copy(db, target)
    except sqlite3.Error as error:
        raise explained(error) from error
