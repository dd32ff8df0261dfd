"""Format 1 allowed names that are now twins, or blank."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from data.export import reading
from data.store import Store
from data.table import sit_at
from rules.engine.state import Actor
from rules.games import stage
from tests.support.undoing import undo_at

FORMAT_1 = Path(__file__).with_name("1")
RESPELLED = {
    "Kessa": "Doc\u200d",
    "Brakka": "\u3164",
    "2-1B": "\u3164\u3164",
    "Inquisitor": "Ｄｏｃ",
    "Outer Rim": "\u2800",
    "Antivenom": "Antibiotic\ufe0f",
    "Infection": "\uffa0",
    "Nightcap": "Slow\u200d",
}
PARTY = ["Thannik", "Doc", "Doc\u200d (2)", "Unnamed", "Unnamed (3)", "Ｄｏｃ (4)"]
COLUMNS = {"campaigns": "head", "catalogues": "entries", "characters": "sheet", "replaced": "old"}


def respelled(text):
    for old, new in RESPELLED.items():
        text = text and text.replace(f'"{old}"', f'"{new}"')
    return text


@pytest.fixture
async def store(tmp_path):
    path = shutil.copy(FORMAT_1 / "medbay.sqlite3", tmp_path / "medbay.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.create_function("respelled", 1, respelled)
        for table, column in COLUMNS.items():
            db.execute(f"UPDATE {table} SET {column} = respelled({column})")
    opened = Store(path)
    await opened.open()
    yield opened
    await opened.close()


def reachable(campaign):
    scene = stage(campaign, Random(), Actor(campaign.head.gms[0]))
    return all(scene.find(character.name) is character for character in campaign.characters.values())


async def test_twins_and_blanks_get_names_of_their_own_in_a_database_and_its_export(store):
    stored = (await store.peek(1)).campaign
    imported = reading.read(respelled((FORMAT_1 / "d6.json").read_text("utf-8")).encode(), 1).campaign
    for campaign in (stored, imported):
        assert [character.name for character in campaign.characters.values()] == PARTY and reachable(campaign)
        catalogue = {definition.name: definition for definition in campaign.catalogue}
        assert campaign.head.name == "Unnamed" and "Antibiotic\ufe0f (2)" in catalogue
        assert catalogue["Antibiotic"].cures == campaign.characters[4].ailments[0].name == "Unnamed"
        assert campaign.characters[2].vials[0].name == "Slow\u200d (3)"


async def test_no_undo_brings_a_twin_or_a_blank_back(store):
    async with sit_at(store, 1, Random(1), 1_767_225_840) as table:
        while table.record.depth:
            await undo_at(table)
            party = [character.name for character in table.campaign.characters.values()]
            assert party == PARTY[: len(party)] and table.campaign.head.name == "Unnamed"
