"""A long entry is stored in parts, and is one entry to whoever reads or undoes it."""

import base64
import json
import zlib

import pytest

from data.export import reading

ROLLS = 300


async def test_a_long_action_is_stored_in_parts_and_is_shown_undone_and_exported_as_one(rim, monkeypatch):
    monkeypatch.setattr("data.formats.parts.PART_BYTES", 500)
    party = "name,strength\n" + "".join(f"Clone {number},2D\n" for number in range(30))
    await rim.gm("sheet import", file=("party.csv", party.encode()))
    [(parts, longest)] = await rim.store.reader.rows(
        "SELECT count(*), max(length(entry)) FROM journal WHERE number = 4"
    )
    assert parts > 3 and longest < 1000
    page = (await rim.cy("history")).private
    assert page.count("/sheet import") == 1 and "Clone 0 joins" in page and "Outer Rim begins" in page
    assert "Undone: Clone 29 joins" in (await rim.gm("undo")).public
    text = await (await rim.cy("history", download=True)).file()
    assert text.count(b"GM, /sheet import \xc2\xb7 undone") == 1 and text.count(b"joins the campaign") == 62
    export = await rim.export()
    rim.move_to()
    await rim.gm("campaign import", file=("long.json", json.dumps(export).encode()))
    assert await rim.export() == export and await (await rim.cy("history", download=True)).file() == text


@pytest.fixture
async def old_export(rim):
    """Format 1 kept every roll of a series, so that one entry could be megabytes."""
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.ben("medpac", patient="Thannik")
    export = await rim.export()
    entry = export["history"][-1] | {"name": export.pop("people")[str(rim.people["ben"].id)], "undone": True}
    event = entry["events"][0]
    rolls = [event["rolls"][0] | {"total": 1000 + number} for number in range(ROLLS)]
    entry["events"] = [event | {"rolls": rolls, "text": f"Series {n}", "notes": [f"End {n}"]} for n in range(3)]
    entry["events"][1]["secret"] = True
    return export | {"format": 2, "history": [entry]}


async def test_an_old_long_entry_is_split_and_loses_nothing(rim, old_export):
    rim.move_to()
    await rim.gm("campaign import", file=("long.json", json.dumps(old_export).encode()))
    assert len((await rim.export())["history"]) > 1
    page = (await rim.cy("history")).private
    assert page.count("Player 2, /medpac · undone") == 1 and "= 1000 " in page and "…and more" in page
    text = (await (await rim.cy("history", download=True)).file()).decode()
    marks = ("Series 0", "= 1000 ", f"= {1000 + ROLLS - 1} ", "End 0", "Series 2", "End 2")
    places = [text.index(mark) for mark in marks]
    assert places == sorted(places) and text.count("first aid") == 2 * ROLLS and "Series 1" not in text


@pytest.mark.parametrize("events_first", [False, True], ids=["as played", "as format 2 imported it"])
async def test_a_pack_too_long_to_parse_at_once_reads_the_same_an_event_at_a_time(
    old_export, events_first, monkeypatch
):
    [entry] = old_export["history"]
    entry["command"] = entry["events"][0]["text"] = '"events":[{},{"at":1}],"user":"}]}'
    entries = [{"events": None} | entry if events_first else entry, {"time": 1, "events": entry["events"][:1]}]
    lines = ",\n".join(json.dumps(one, separators=(",", ":")) for one in entries)
    pack = base64.b64encode(zlib.compress(f"[{lines}]".encode())).decode()
    content = json.dumps(old_export | {"history": [], "packed_history": [pack]}).encode()
    whole = reading.read(content, 1)
    monkeypatch.setattr("data.export.parsing.MAX_BYTES", len(lines) // 3)
    monkeypatch.setattr("data.export.parsing.UNPACKED_AT_ONCE", len(lines) // 3)
    assert reading.read(content, 1) == whole and whole.history[-1].number == 2
