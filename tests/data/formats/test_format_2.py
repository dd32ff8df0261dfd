"""Files that a release wrote must open, whole, for ever. Never rewrite those in `formats/`: add a folder."""

import json
from pathlib import Path
from random import Random

import pytest

from data.export import reading
from data.history import undo
from data.table import sit_at
from rules.engine.state import Actor
from rules.values.copies import replace
from rules.values.refusal import Refusal
from tests.support.stored import copy_opened, history_of, told
from tests.support.undoing import undo_at

FORMAT_2 = Path(__file__).with_name("2")
D6, RANGERS = 1, 2
WRITTEN_AT = 1_767_225_600


@pytest.fixture
async def store(tmp_path):
    async with copy_opened(FORMAT_2 / "medbay.sqlite3", tmp_path) as opened:
        yield opened


@pytest.mark.parametrize(("campaign_id", "name"), [(D6, "d6.json"), (RANGERS, "rangers.json")])
async def test_the_database_and_its_export_hold_the_same_campaign(store, campaign_id, name):
    record = await store.peek(campaign_id)
    stored = record.campaign
    found = reading.read((FORMAT_2 / name).read_bytes(), stored.head.gms[0])
    assert found.campaign == replace(stored, head=replace(stored.head, channels=(), reminder_channel=0))
    assert told(found.history, found.names) == told(history_of(store, record).parts(), record.names)
    assert len(found.history) > 10


async def test_all_that_was_under_way_is_there(store):
    d6, rangers = [(await store.peek(campaign_id)).campaign for campaign_id in (D6, RANGERS)]
    party = {character.name: character for character in d6.characters.values()}
    assert d6.head.stock == {"medpacs": 4, "credits": 9000} and d6.head.place.fees and party["Staff"].staff
    assert party["Doc"].poisons and party["Doc"].ailments[0].illness and party["Kira"].hour and party["Kira"].last_hit
    assert party["Brakka"].billed_from and party["R2"].droid and party["Trooper 2"].foe
    assert d6.settings.rest_days == (2, 2, 10, 30) and d6.settings.deadline and rangers.settings.death_below == -10


async def test_its_buttons_redo_and_undo_still_work(store):
    [(token,)] = await store.reader.rows("SELECT token FROM buttons WHERE offer LIKE '%Roll for Thannik%' LIMIT 1")
    async with sit_at(store, D6, Random(1), WRITTEN_AT) as table:
        gm = Actor(table.campaign.head.gms[0], "GM")
        await table.play(undo.redo(), gm, "/redo")
        assert table.campaign.head.stock["medpacs"] == 1
        assert "Thannik's healing roll" in (await table.press(token, gm)).events[0].text
        while table.record.depth:
            await undo_at(table)
        assert table.campaign.characters == {}


async def test_an_id_that_was_saved_as_a_fraction_is_refused_and_not_rounded():
    export = json.loads((FORMAT_2 / "d6.json").read_bytes())
    export["characters"][0]["owner"] *= 1.0
    with pytest.raises(Refusal, match="lost its last digits"):
        reading.read(json.dumps(export).encode(), 1)
