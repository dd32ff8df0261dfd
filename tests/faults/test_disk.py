"""The database failing while the bot runs."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from data.storage import database
from data.store import Store

pytestmark = pytest.mark.faulty
renames_an_open_file = pytest.mark.skipif(os.name == "nt", reason="Windows forbids renaming an open file")


async def test_a_full_disk_refuses_the_action_whole_and_play_goes_on_afterwards(rim):
    party = ("squad.csv", ("name,str\n" + "".join(f"Trooper {n},2D\n" for n in range(200))).encode())
    await rim.store.writer.rows("PRAGMA max_page_count = 1")  # That is, no more than it has.
    await rim.refuses("gm", "sheet import", "disk that holds the database is full", file=party)
    await rim.store.writer.rows("PRAGMA max_page_count = 100000")
    await rim.gm("sheet import", file=party)
    assert len((await rim.campaign()).characters) == 202


async def test_a_failure_in_the_last_statement_of_an_action_takes_back_all_of_it(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    before = await rim.export()
    await rim.store.writer.rows(
        "CREATE TEMP TRIGGER fail BEFORE INSERT ON reminders BEGIN SELECT RAISE(FAIL, 'no'); END"
    )
    assert "Something went wrong" in (await rim.type("gm", "time advance", by="3 days")).private
    assert await rim.export() == before
    await rim.restart()
    assert await rim.export() == before


async def test_a_locked_database_refuses_changes_but_can_be_read(rim):
    with closing(sqlite3.connect(rim.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await rim.refuses("gm", "wound", "locked the database", level="dead", character="Thannik")
        assert "healthy" in (await rim.ana("party")).public
    await rim.gm("wound", level="wounded", character="Thannik")


async def test_a_reminder_is_not_repeated_while_it_cannot_be_marked(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    rim.env.inject_error("POST", "/channels/*/messages", status=503)
    await rim.gm("time advance", by="3 days")
    await rim.store.writer.rows("PRAGMA query_only = ON")
    await rim.refuses("gm", "undo", "read-only")
    await rim.env.advance_time(100)
    await rim.store.writer.rows("PRAGMA query_only = OFF")
    await rim.env.advance_time(10)
    await rim.restart()
    assert len(rim.reminders()) == 1


async def wound_in(path):
    store = Store(path)
    await store.open()
    try:
        return (await store.peek(1)).campaign.characters[1].wound
    finally:
        await store.close()


@renames_an_open_file
async def test_a_database_swapped_under_the_bot_is_not_written_to_and_both_files_stay_whole(rim, tmp_path):
    live, backup, aside = rim.store.path, tmp_path / "backup.db", tmp_path / "aside.db"
    database.backup(live, backup)
    await rim.gm("wound", level="wounded", character="Thannik")
    live.rename(aside)
    backup.rename(live)
    await rim.refuses("gm", "wound", "moved, replaced or deleted", level="dead", character="Thannik")
    await rim.store.close()
    assert (await wound_in(live), await wound_in(aside)) == ("healthy", "wounded")


@renames_an_open_file
async def test_a_database_that_is_moved_and_put_back_goes_on(rim, tmp_path):
    aside = rim.store.path.rename(tmp_path / "aside.db")
    await rim.refuses("gm", "wound", "Put it back", level="dead", character="Thannik")
    aside.rename(rim.store.path)
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.restart()
    assert (await rim.sheet("Thannik")).wound == "wounded"


@pytest.mark.parametrize("checkpointed", [False, True])
async def test_a_database_that_is_written_over_is_noticed(rim, tmp_path, checkpointed):
    await rim.store.finish_erasure()  # The backup is then as large as the file that it replaces.
    database.backup(rim.store.path, tmp_path / "backup.db")
    await rim.gm("wound", level="wounded", character="Thannik")
    if checkpointed:
        await rim.store.finish_erasure()
    shutil.copyfile(tmp_path / "backup.db", rim.store.path)
    for _ in range(2):
        assert "written over" in (await rim.type("gm", "wound", level="dead", character="Thannik")).private
