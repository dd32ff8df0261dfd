"""SQLite can leave a copy of a row in a page that it has moved the row out of, even with secure_delete."""

from random import Random

import pytest

from data.store import Store
from data.table import sit_at
from data.upkeep.forgetting import forget
from rules.common import campaigns, sheets
from rules.engine.state import Actor
from rules.games import GAMES
from tests.support.stored import traces

PEOPLE = [Actor(10**18 + 1111 * number, f"Zeb {number}.") for number in range(8)]
CAMPAIGNS = range(1, 6)


@pytest.fixture
async def store(tmp_path):
    """Several tables have played in turn, so that rows have moved."""
    opened, random = Store(tmp_path / "medbay.db"), Random(1)
    await opened.open()
    await opened.writer.rows("PRAGMA synchronous = OFF")
    for number in CAMPAIGNS:
        await opened.add(1, number, number, campaigns.new(GAMES["d6"], "Rim", 2**62), {}, [])
        async with sit_at(opened, number, random, 0) as table:
            for person in PEOPLE:
                await table.play(sheets.create("d6", f"Clone {person.id % 9999}", {"strength": "2D"}), person, "/new")
    for number in range(1000):
        async with sit_at(opened, random.choice(CAMPAIGNS), random, 0) as table:
            edit = sheets.edit(None, {"medpacs": str(number)})
            await table.play(edit, random.choice(PEOPLE), "/edit" * random.randint(1, 60))
    yield opened
    await opened.close()


async def erase(store, person):
    for number in CAMPAIGNS:
        async with sit_at(store, number, Random(), 0) as table:
            await forget(table, person.id)
    await store.finish_erasure()


async def test_no_stray_copy_of_a_row_outlasts_an_erasure(store):
    for person in PEOPLE:
        await erase(store, person)
        assert traces(store, person.id, person.name) == [] and not store.log_needs_emptying


async def test_a_slow_file_rests_between_rebuilds_and_a_restart_does_not_lose_the_one_that_is_owed(store, monkeypatch):
    monkeypatch.setattr("data.store.QUICK_REBUILD", -1)
    for person in PEOPLE:
        await erase(store, person)
    assert store.log_needs_emptying
    await store.close()
    restarted = Store(store.path)
    await restarted.open()
    await restarted.finish_erasure()
    await restarted.close()
    assert not restarted.log_needs_emptying and not any(traces(store, one.id, one.name) for one in PEOPLE)
