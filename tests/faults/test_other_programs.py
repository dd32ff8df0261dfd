"""Other programs that use the database through SQLite while the bot runs, as backup tools do."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest


def from_another_process(path, sql):
    program = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2]); db.close()"
    subprocess.run([sys.executable, "-c", program, path, sql], check=True, timeout=60)


@pytest.mark.parametrize(
    "sql", ["PRAGMA wal_checkpoint", "PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM; PRAGMA wal_checkpoint"]
)
async def test_play_goes_on_after_a_checkpoint(rim, sql):
    for level in ("wounded", "wounded twice", "incapacitated"):
        from_another_process(rim.store.path, sql)
        await rim.gm("wound", level=level, character="Thannik")
    await rim.restart()
    assert (await rim.sheet("Thannik")).wound == "incapacitated"


async def test_play_goes_on_after_the_file_is_only_touched(rim):
    os.utime(rim.store.path, (0, 0))
    await rim.gm("wound", level="wounded", character="Thannik")


@contextmanager
def being_read(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM campaigns").fetchall()
        yield


@pytest.mark.parametrize("restarted", [False, True])
async def test_an_erasure_finishes_once_a_reader_has_gone(rim, restarted):
    def on_disk():
        return any(b"Player 1" in file.read_bytes() for file in rim.store.path.parent.glob("medbay.db*"))

    with being_read(rim.store.path):
        await rim.ana("forget")
        await rim.press("ana", "Confirm")
        if restarted:
            await rim.restart()
        await rim.env.advance_time(20)
        await rim.gm("wound", level="wounded", character="Thannik")
        assert on_disk()
    await rim.env.advance_time(10)
    assert not on_disk()


async def test_play_goes_on_when_the_reader_that_held_up_an_erasure_checkpoints_it(rim):
    with being_read(rim.store.path):
        await rim.ana("forget")
        await rim.press("ana", "Confirm")
    from_another_process(rim.store.path, "PRAGMA wal_checkpoint")
    await rim.gm("wound", level="wounded", character="Thannik")
