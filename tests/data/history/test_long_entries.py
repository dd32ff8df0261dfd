"""Format 1 kept every roll of a series, so that one entry could be megabytes."""

import json

import pytest

from data.history import journal

ROLLS = 300


@pytest.fixture
async def export(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.ben("medpac", patient="Thannik")
    export = await rim.export()
    entry = export["history"][-1]
    event = entry["events"][0]
    rolls = [event["rolls"][0] | {"total": 1000 + number} for number in range(ROLLS)]
    entry["events"] = [event | {"rolls": rolls, "text": f"Series {n}", "notes": [f"End {n}"]} for n in range(3)]
    entry["events"][1]["secret"] = entry["undone"] = True
    return export


@pytest.mark.parametrize("layout", [{}, {"indent": 2, "sort_keys": True}], ids=["as written", "saved again"])
async def test_a_long_entry_is_imported_shown_and_exported_whole(rim, export, layout):
    rim.move_to()
    await rim.gm("campaign import", file=("long.json", json.dumps(export, **layout).encode()))
    assert await rim.export() == export
    _, newest = await anext(journal.scan(rim.store.reader, await rim.store.campaign_in(rim.channel.id)))
    assert newest == journal.decode(json.dumps(export["history"][-1]), undone=True)

    page = (await rim.cy("history")).private
    assert "Player 2, /medpac · undone" in page and "= 1000 " in page and "…and more" in page
    text = (await (await rim.cy("history", download=True)).file()).decode()
    marks = ("Series 0", "= 1000 ", f"= {1000 + ROLLS - 1} ", "End 0", "Series 2", "End 2")
    places = [text.index(mark) for mark in marks]
    assert places == sorted(places) and text.count("Doc's first aid") == 2 * ROLLS and "Series 1" not in text


async def test_a_fault_deep_in_a_long_entry_is_named(rim, export):
    export["history"][-1]["events"][2]["rolls"] = [*export["history"][-1]["events"][2]["rolls"], {"total": 1}]
    rim.move_to()
    file = ("long.json", json.dumps(export).encode())
    await rim.refuses("gm", "campaign import", f"history.4.events.2.rolls.{ROLLS}.check", file=file)
