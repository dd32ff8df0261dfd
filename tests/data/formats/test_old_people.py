"""Formats 1 and 2 had names in their sentences. Each release wrote its people.sqlite3, .json and .txt together.

Zebedee and Doc each share a name with a character. Quill is named, but never acts.
"""

import re
from pathlib import Path
from random import Random

import pytest

from cogs.ui.format import history_file
from data.delivery import outbox
from data.export import reading, writing
from data.history.excerpts import Viewer
from data.store import Store
from data.table import sit_at
from data.upkeep.forgetting import forget
from tests.support.stored import copy_opened, history_of, traces


def id_of(table, name):
    return next(user for user, known in table.names.items() if known == name)


@pytest.fixture(params=["1", "2"])
def folder(request):
    return Path(__file__).with_name(request.param)


@pytest.fixture(params=["database", "export"])
async def table(request, folder, tmp_path):
    if request.param == "database":
        async with copy_opened(folder / "people.sqlite3", tmp_path) as store, sit_at(store, 1, Random(), 0) as table:
            yield table
        return
    found, store = reading.read((folder / "people.json").read_bytes(), 2**62), Store(tmp_path / "medbay.db")
    await store.open()
    await store.add(1, 1, 1, found.campaign, found.names, found.history)
    async with sit_at(store, 1, Random(), 0) as table:
        yield table
    await store.close()


def download(table):
    viewer = Viewer(table.campaign.head.gms[0], table.campaign, table.names)
    return history_file.download(table.history, viewer, 10**6)[1].decode()


def naming(text):
    """The lines that have one of the names, less those of the surgery, whose layout has changed since."""
    lines = [line.partition(" · 2026")[0] for line in text.splitlines() if re.search("Zebedee|Quill|, by |, /", line)]
    return [line for line in lines if not re.search("operates|against|state is set", line)]


async def test_the_history_reads_as_that_release_gave_it(table, folder):
    assert naming(download(table)) == naming((folder / "people.txt").read_text(encoding="utf-8"))


async def test_someone_who_never_acted_can_be_forgotten(table):
    quill = id_of(table, "Doc") + 1
    await forget(table, quill, "Quill, by (Ø)")
    await table.store.finish_erasure()
    assert traces(table.store, quill, "Quill") == [] and "Spare now belongs to Someone" in download(table)


async def test_a_forgotten_name_stays_only_where_it_is_the_characters(table):
    zebedee = id_of(table, "Zebedee")
    await forget(table, zebedee)
    await table.store.finish_erasure()
    text = download(table)
    assert "Run by Someone" in text and "Zebedee joins" in text and "/surgery (confirmed by Someone)" in text
    assert not re.search("Zebedee(, /| owns)|by Zebedee", text) and traces(table.store, zebedee, "by Zebedee") == []
    export = writing.export(table.campaign, table.names, history_of(table.store, table.record), 10**6).content
    assert not re.search(b'%d|"Zebedee owns|: "Zebedee"}' % zebedee, export)


def test_ids_that_were_saved_again_as_text_are_the_same_people(folder):
    content = (folder / "people.json").read_bytes()
    assert reading.read(re.sub(rb'"user":([0-9]+)', rb'"user":"\1"', content), 1) == reading.read(content, 1)


async def test_an_unposted_reminder_names_its_asker_until_they_are_forgotten(tmp_path):
    async with copy_opened(Path(__file__).with_name("2") / "people.sqlite3", tmp_path) as store:
        for asker in ("Doc", "Someone"):
            [event] = (await outbox.next_reminder(store.reader, 1, 2e9)).notice.events
            assert event.text == "Surgery for Zebedee, by Doc?" and event.notes[-1].endswith(f"Asked by {asker}.")
            async with sit_at(store, 1, Random(), 0) as table:
                await forget(table, table.campaign.characters[3].owner)
