"""Files that a release wrote must open, whole, for ever. Never rewrite those in `formats/`: add a folder."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import pytest

from data.delivery import notices, outbox
from data.delivery.notices import Held
from data.export import reading
from data.store import Store
from data.table import sit_at
from rules.common import clock
from rules.engine.state import Actor
from rules.values.copies import replace
from rules.values.gametime import DAY
from rules.values.refusal import OutOfDate
from tests.support.stored import copy_opened, history_of, told
from tests.support.undoing import undo_at

FORMAT_1 = Path(__file__).with_name("1")
D6, RANGERS = 1, 2
WRITTEN_AT = 1_767_225_840
CONFIRM = "3af08858dc82ecd2953b93d1"
"""The token of the question that was waiting, about surgery."""


@pytest.fixture
async def store(tmp_path):
    async with copy_opened(FORMAT_1 / "medbay.sqlite3", tmp_path) as opened:
        yield opened


def by_name(campaign):
    return {character.name: character for character in campaign.characters.values()}


@pytest.mark.parametrize(("campaign_id", "name"), [(D6, "d6.json"), (D6, "d6-packed.json"), (RANGERS, "rangers.json")])
async def test_the_database_and_its_export_hold_the_same_campaign(store, campaign_id, name):
    record = await store.peek(campaign_id)
    stored = record.campaign
    found = reading.read((FORMAT_1 / name).read_bytes(), stored.head.gms[0])
    assert found.campaign == replace(stored, head=replace(stored.head, running=None, channels=(), reminder_channel=0))
    assert told(found.history, found.names) == told(history_of(store, record).parts(), record.names)
    assert len(found.history) > 10


async def test_all_that_was_under_way_is_there(store):
    d6, rangers = (await store.peek(D6)), (await store.peek(RANGERS))
    party, crew = by_name(d6.campaign), by_name(rangers.campaign)
    assert (party["Thannik"].wound, len(party["Thannik"].rest.pauses), len(party["Thannik"].doses)) == (
        "incapacitated",
        1,
        1,
    )
    assert party["Kessa"].recovery and party["Brakka"].dying and party["2-1B"].wakes_at and party["Inquisitor"].hidden
    assert party["Doc"].poisonings[0].poison.name == "Slow" and party["Doc"].vials[0].name == "Nightcap" and d6.board
    assert crew["Vex"].hospital and crew["Juno"].care.team and crew["Doc"].giving_aid.gear.name == "Trauma kit"
    assert rangers.campaign.head.running and await notices.waiting(store.reader, D6, Held.FAULT)
    assert (await outbox.next_reminder(store.reader, RANGERS, WRITTEN_AT + DAY)).notice.events


async def test_its_buttons_clock_and_undo_still_work(store):
    token = await token_of(store, "Roll for Thannik")
    async with sit_at(store, D6, Random(1), WRITTEN_AT) as table:
        gm = Actor(table.campaign.head.gms[0], "GM")
        assert "Thannik's healing roll" in (await table.press(token, gm)).events[0].text
        await table.play(clock.end_rounds(13), gm, "/round")
        assert by_name(table.campaign)["Brakka"].dead
        while table.record.depth:
            await undo_at(table)
        assert table.campaign.characters == {}


async def token_of(store, label):
    [(token,)] = await store.reader.rows("SELECT token FROM buttons WHERE offer LIKE ? LIMIT 1", f"%{label}%")
    return token


@pytest.mark.parametrize(
    ("campaign_id", "label", "name"),
    [(D6, "Roll for", "Thannik"), (D6, "Save for", "Brakka"), (RANGERS, "Save for", "Orderly")],
)
async def test_its_roll_and_save_buttons_work_once(store, campaign_id, label, name):
    token = await token_of(store, f"{label} {name}")
    async with sit_at(store, campaign_id, Random(1), WRITTEN_AT) as table:
        gm, before = Actor(table.campaign.head.gms[0], "GM"), by_name(table.campaign)[name]
        event = (await table.press(token, gm)).events[0]
        assert event.rolls and event.about == (before.id,) and by_name(table.campaign)[name] != before
        with pytest.raises(OutOfDate):
            await table.press(token, gm)


async def test_its_confirm_says_that_it_is_out_of_date(store):
    async with sit_at(store, D6, Random(1), WRITTEN_AT) as table:
        before = table.campaign
        with pytest.raises(OutOfDate, match="out of date"):
            await table.press(CONFIRM, Actor(before.head.gms[0], "GM"))
        assert table.campaign == before


@asynccontextmanager
async def altered(tmp_path, *statements):
    """The database of format 1, after a little more play in that format."""
    path = shutil.copy(FORMAT_1 / "medbay.sqlite3", tmp_path / "altered.db")
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(*statement)
    store = Store(path)
    await store.open()
    try:
        async with sit_at(store, D6, Random(1), WRITTEN_AT) as table:
            yield table
    finally:
        await store.close()


def one_more_action(entry, *parts):
    """Statements for an action that replaced the head as it stands, and `parts`."""
    return [
        ("UPDATE campaigns SET entries = entries + 1, depth = depth + 1 WHERE id = 1",),
        ("INSERT INTO journal SELECT id, entries, depth, 0, ? FROM campaigns WHERE id = 1", [json.dumps(entry)]),
        ("INSERT INTO replaced SELECT id, depth, 'head', entries, head FROM campaigns WHERE id = 1",),
        *(
            (
                """INSERT INTO replaced SELECT 1, depth, c.id, entries, sheet FROM campaigns, characters c
                   WHERE campaigns.id = 1 AND campaign_id = 1 AND c.id = ?""",
                [part],
            )
            for part in parts
        ),
    ]


def entry_of(text, **audience):
    event = {"at": 1_332_000, "kind": "note", "text": text, **audience}
    return {"time": WRITTEN_AT, "events": [event], "user": 1, "name": "GM", "command": "/sheet"}


async def test_its_undo_steps_restore_settings_and_sheets(tmp_path):
    changes = [
        ("UPDATE campaigns SET head = json_set(head, '$.settings.week_days', 5, '$.settings.wild_die', 'off')",),
        ("UPDATE characters SET sheet = json_set(sheet, '$.armor', '3D') WHERE campaign_id = 1 AND id = 4",),
    ]
    async with altered(tmp_path, *one_more_action(entry_of("Changed"), 4), *changes) as table:

        def state():
            settings, brakka = table.campaign.settings, by_name(table.campaign)["Brakka"]
            return settings.week_days, settings.wild_die, str(brakka.armor), str(brakka.armor_energy)

        assert state() == (5, "off", "3D", "3D")
        await undo_at(table)
        assert state() == (7, "complication", "1D", "1D")


DELETIONS = {
    3: entry_of("Kessa's sheet is deleted", about=[3], secret=True),
    5: entry_of("2-1B's sheet is deleted", about=[5]),
    6: entry_of("Inquisitor's sheet is deleted", about=[6], secret=True),
}
TAKEN_BACK = entry_of("Doc's sheet is deleted", about=[2], secret=True) | {"undone": True}


async def test_its_database_knows_who_was_deleted_while_hidden_at_every_undo_step(tmp_path):
    statements = [
        ("UPDATE campaigns SET entries = entries + 1 WHERE id = 1",),
        ("INSERT INTO journal SELECT id, entries, NULL, 1, ? FROM campaigns WHERE id = 1", [json.dumps(TAKEN_BACK)]),
    ]
    for who, entry in DELETIONS.items():
        statements += [*one_more_action(entry, who), ("DELETE FROM characters WHERE campaign_id = 1 AND id = ?", [who])]
    async with altered(tmp_path, *statements) as table:
        for hidden in ({3, 6}, {3}, {3}, set()):
            assert table.campaign.head.deleted_hidden == hidden
            await undo_at(table)


async def test_its_export_knows_who_was_deleted_while_hidden():
    export = json.loads((FORMAT_1 / "d6.json").read_bytes())
    export["characters"] = [sheet for sheet in export["characters"] if sheet["id"] not in DELETIONS]
    export["history"] += [TAKEN_BACK, *DELETIONS.values()]
    campaign = reading.read(json.dumps(export).encode(), 1).campaign
    assert campaign.head.deleted_hidden == {3, 6}
