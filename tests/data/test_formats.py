"""Files that a release wrote must open, whole, for ever. Never rewrite those in `formats/`: add a folder."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from data import journal, notices, outbox, transfer
from data.notices import Held
from data.store import Store
from data.table import sit_at
from rules.common import clock
from rules.engine.state import Actor
from rules.values.gametime import DAY

FORMAT_1 = Path(__file__).with_name("formats") / "1"
D6, RANGERS = 1, 2
WRITTEN_AT = 1_767_225_840


@pytest.fixture
async def store(tmp_path):
    opened = Store(shutil.copy(FORMAT_1 / "medbay.sqlite3", tmp_path / "medbay.db"))
    await opened.open()
    yield opened
    await opened.close()


def by_name(campaign):
    return {character.name: character for character in campaign.characters.values()}


@pytest.mark.parametrize(("campaign_id", "name"), [(D6, "d6.json"), (D6, "d6-packed.json"), (RANGERS, "rangers.json")])
async def test_the_database_and_its_export_hold_the_same_campaign(store, campaign_id, name):
    stored = (await store.peek(campaign_id)).campaign
    campaign, history = await transfer.read((FORMAT_1 / name).read_bytes(), stored.head.gms[0])
    assert campaign == replace(stored, head=replace(stored.head, running=None, channels=(), reminder_channel=0))
    entries = [journal.decode(*row) async for _, row in journal.rows(store.reader, campaign_id, 0, backwards=False)]
    assert [journal.decode(*row) for row in history] == entries and len(entries) > 10


async def test_all_that_was_under_way_is_there(store):
    d6, rangers = (await store.peek(D6)), (await store.peek(RANGERS))
    party, crew = by_name(d6.campaign), by_name(rangers.campaign)
    assert (party["Thannik"].wound, len(party["Thannik"].rest.pauses), len(party["Thannik"].doses)) == (
        "incapacitated",
        1,
        1,
    )
    assert party["Kessa"].recovery and party["Brakka"].dying and party["2-1B"].wakes_at and party["Inquisitor"].hidden
    assert party["Doc"].poisonings[0].poison.name == "Slow" and "Nightcap" in party["Doc"].vials and d6.board
    assert crew["Vex"].hospital and crew["Juno"].care.team and crew["Doc"].giving_aid.gear.name == "Trauma kit"
    assert rangers.campaign.head.running and await notices.waiting(store.reader, D6, Held.FAULT)
    assert (await outbox.next_reminder(store.reader, RANGERS, WRITTEN_AT + DAY)).notice.events


async def test_its_buttons_clock_and_undo_still_work(store):
    [(token,)] = await store.reader.rows("SELECT token FROM buttons WHERE offer LIKE '%Roll for Thannik%' LIMIT 1")
    async with sit_at(store, D6, Random(1), WRITTEN_AT) as table:
        gm = Actor(table.campaign.head.gms[0], "GM")
        assert "Thannik's healing roll" in (await table.press(token, gm)).events[0].text
        await table.play(clock.end_rounds(13), gm, "/round")
        assert by_name(table.campaign)["Brakka"].dead
        while table.record.depth:
            await table.undo(gm)
        assert table.campaign.characters == {}
