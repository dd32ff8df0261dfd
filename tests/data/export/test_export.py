import asyncio
import base64
import io
import json
import tracemalloc
import zipfile
import zlib
from functools import reduce
from operator import getitem

import pytest

from bot.simulation import simulated
from data.export import reading
from data.formats.reshaping import FORMAT
from rules.values.refusal import Refusal
from tests.support.desk import Desk


def packed(content):
    return base64.b64encode(zlib.compress(content)).decode()


async def hurt_thannik(desk):
    await desk.gm("wound", level="wounded", character="Thannik")
    await desk.gm("time advance", by="2 days")


@pytest.fixture(scope="module")
def export_file():
    async def play():
        async with simulated(seed=1) as server:
            desk = Desk(server)
            await desk.gm("campaign create", name="Outer Rim", rules="d6")
            await desk.ana("sheet d6", name="Thannik", strength="3D")
            await desk.ben("sheet d6", name="Doc", strength="2D", medpacs=3)
            await hurt_thannik(desk)
            return await (await desk.gm("campaign export")).file()

    return asyncio.run(play())


@pytest.fixture
def exported(export_file):
    return json.loads(export_file)


def test_the_fixed_keys(exported):
    assert exported["format"] == FORMAT
    assert exported["campaign"].items() >= {"name": "Outer Rim", "rules": "d6", "clock": 2 * 86400 + 28800}.items()
    thannik, doc = exported["characters"]
    assert thannik.items() >= {"name": "Thannik", "condition": "wounded", "conscious": True, "dying": False}.items()
    assert "medpacs" not in thannik and doc["medpacs"] == 3


async def test_an_import_on_another_server_keeps_its_timers_and_starts_stopped(rim):
    await hurt_thannik(rim)
    await rim.gm("time run", game="1 day", real="1 day")
    file = ("any.json", await (await rim.gm("campaign export")).file())
    await rim.refuses("gm", "campaign import", "already has a campaign", file=file)
    owner = rim.env.create_user("New host")
    guild = rim.env.create_guild("Another", owner=owner)
    rim.people = {"gm": guild.add_member(owner), "ana": guild.add_member(rim.people["ana"].user)}
    rim.move_to(guild.create_text_channel("new"))
    await rim.refuses("ana", "campaign import", "Manage Channels", file=file)
    await rim.gm("campaign import", file=file)
    assert "stopped" in (await rim.ana("time show")).public
    await rim.refuses("gm", "undo", "nothing left")
    await rim.gm("time advance", by="1 day")
    assert [rim.pinged(post) for post in rim.reminders()] == [{"ana"}]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], FORMAT + 1, "newer Medbay"),
        (["format"], "csv", "isn't a Medbay export"),
        (["campaign", "rules"], "chess", "its rules"),
        (["campaign", "clock"], -1, "clock must be at least 0"),
        (["campaign", "clock"], 10**9, "timer is behind"),
        (["campaign", "clock"], 0, "dated after"),
        (["campaign", "channels"], [1], "channels"),
        (["campaign", "gms"], list(range(1, 26)), "at most 25"),
        (["campaign", "settings", "difficulties"], [1], "six rising"),
        (["characters"], None, "characters"),
        (["characters", 0], "Thannik", "characters.0"),
        (["characters", 0, "name"], "x" * 65, "at most 64"),
        (["characters", 0, "name"], "DOC", "share a name"),
        (["characters", 0, "id"], 2, "share a name or an id"),
        (["characters", 0, "strength"], "101D", "limit is 100"),
        (["characters", 0, "owner"], 2**70, "owner"),
        (["characters", 0, "condition"], "healthy", "condition doesn't match"),
        (["characters", 0, "rest"], None, "doesn't fit the wound"),
        (["characters", 1, "medpacs"], -1, "at least 0"),
        (["catalogue", 0, "name"], "Antibiotic", "one name twice"),
        (["catalogue", 0], {"name": "Venom", "damage": "2D", "onset": "1"}, "catalogue.0.onset\\_unit"),
        (["history", 0, "events"], [], "history.0.events"),
        (["history", 0, "command"], ["x"] * 70_000, "history.0 is longer"),
        (["history", 0, "name"], "GM", "history.0.name isn't something"),
        (["people"], {"GM": "GM"}, "people.GM"),
        (["notes"], "Mine", "notes isn't something that Medbay keeps"),
        (["packed_history"], ["not base64"], "can't be unpacked"),
        (["packed_history"], [packed(b"[]")[:-4]], "can't be unpacked"),
        (["packed_history"], [packed(b"[] []")], "can't be unpacked"),
        (["packed_history"], [packed(b'[{"time": 1}]')], "events"),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_a_damaged_file_is_refused_with_its_cause_and_nothing_is_imported(desk, exported, path, value, cause):
    reduce(getitem, path[:-1], exported)[path[-1]] = value
    await desk.refuses("gm", "campaign import", cause, file=("bad.json", json.dumps(exported).encode()))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 1, "camp', "damaged"),
        (b"[]", "isn't a Medbay export"),
        (b"[" * 10**4, "recursion limit"),
        ('{"format": 1}'.encode("utf-16"), "isn't UTF-8"),
        (rb'{"campaign": {"name": "\ud800"}}', "line 1 column"),
    ],
    ids=["cut", "foreign", "deep", "UTF-16", "half a character"],
)
def test_what_is_not_an_export_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        reading.read(content, 1)


def with_clones(exported, visible, hidden):
    sheets = [{"id": n, "name": f"Clone {n % 500}", "hidden": n >= visible} for n in range(visible + hidden)]
    return json.dumps(exported | {"characters": [exported["characters"][1] | sheet for sheet in sheets]}).encode()


def test_500_visible_characters_and_500_hidden_are_read_though_they_share_names(exported):
    campaign = reading.read(with_clones(exported, 500, 500), 1).campaign
    assert len(campaign.characters) == 1000


@pytest.mark.parametrize(
    ("visible", "hidden", "cause"), [(501, 0, "500 visible"), (0, 501, "500 hidden"), (500, 501, "at most 1000")]
)
def test_more_characters_are_refused(exported, visible, hidden, cause):
    with pytest.raises(Refusal, match=cause):
        reading.read(with_clones(exported, visible, hidden), 1)


@pytest.mark.parametrize("key", ["format", "campaign", "catalogue", "characters", "history", "packed_history", "odd"])
def test_half_a_million_empty_objects_are_refused_without_being_made(exported, key):
    empties = b"[" + b"{}," * 499_999 + b"{}]"
    stuffing = json.dumps([packed(empties)]).encode() if key == "packed_history" else empties
    content = json.dumps(exported | {key: "here"}).encode().replace(b'"here"', stuffing)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            reading.read(content, 1)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_file_of_tiny_objects_is_refused_before_it_is_parsed(exported):
    content = json.dumps(exported | {"history": [{"a": 1.5, "b": 2.5}] * 400_000}, separators=(",", ":"))
    with pytest.raises(Refusal, match="more lists and objects"):
        reading.read(content.encode(), 1)


def test_the_densest_rolls_have_no_more_objects_than_a_file_may(exported, monkeypatch):
    monkeypatch.setattr("data.export.parsing.SPARE", 0)
    check = {
        "label": "Save",
        "base": "1d20",
        "modifiers": [{"amount": "8", "reason": "Fort"}],
        "target": {"number": 15},
    }
    event = {"at": 0, "kind": "roll", "text": "Saves", "rolls": [{"check": check, "total": 9, "faces": [1]}] * 24}
    content = json.dumps(exported | {"history": [{"time": 1, "events": [event]}] * 100}, separators=(",", ":"))
    assert len(reading.read(content.encode(), 1).history) == 100


def test_brackets_and_quotation_marks_in_text_are_not_counted_as_lists(exported):
    entry = exported["history"][0] | {"command": '\\"[{\\' * 300}
    assert len(reading.read(json.dumps(exported | {"history": [entry] * 500}).encode(), 1).history) == 500


async def test_the_table_plays_on_while_its_export_and_its_download_are_made(rim, monkeypatch):
    workers, run, locked = rim.server.bot.workers, rim.server.bot.workers.run, []

    def watched(*arguments):
        locked.append(rim.store.lock(1).locked())
        return run(*arguments)

    monkeypatch.setattr(workers, "run", watched)
    await rim.export()
    await rim.cy("history", download=True)
    assert locked == [False, False]


def test_a_file_saved_again_by_an_editor_reads_the_same(exported):
    again = json.dumps(exported, indent=2, sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig")
    assert reading.read(again, 1) == reading.read(json.dumps(exported).encode(), 1)


@pytest.mark.parametrize("number", [3.0, "3"])
def test_the_format_is_read_like_any_other_whole_number(exported, number):
    respelled = json.dumps(exported | {"format": number}).encode()
    assert reading.read(respelled, 1) == reading.read(json.dumps(exported).encode(), 1)


async def test_a_file_with_its_history_emptied_imports(rim, exported):
    rim.move_to()
    await rim.gm("campaign import", file=("bare.json", json.dumps(exported | {"history": []}).encode()))
    assert "Nothing has happened yet" in (await rim.cy("history")).private
    assert (await rim.sheet("Thannik")).wound == "wounded"


async def test_text_in_an_imported_history_stays_text(rim, exported):
    exported["history"][-1]["events"][0]["text"] = "# [free](https://a.b)\n@everyone"
    rim.move_to()
    await rim.gm("campaign import", file=("forged.json", json.dumps(exported).encode()))
    assert r"\# \[free\](https\://a.b) \@everyone" in (await rim.cy("history")).private


EVENT = b'{"at":0,"kind":"note","text":"Hello"}'


def old_entry(events):
    return b'{"time":1,"events":[%s]}' % b",".join(events)


def with_old_pack(exported, *entries):
    pack = packed(b"[%s]" % b",\n".join(entries))
    return json.dumps(exported | {"format": 2, "history": [], "packed_history": [pack]}).encode()


@pytest.mark.parametrize(
    "entries",
    [
        [old_entry([EVENT] * 100), b"{" * 100, old_entry([EVENT])],
        [old_entry([EVENT] * 100)] * 3,
        [b",".join([old_entry([EVENT] * 100)] * 3)],
        [json.dumps(json.loads(old_entry([EVENT] * 100))).encode()],
    ],
    ids=["a line never closes", "several long entries", "all on one line", "spaces added"],
)
def test_a_long_old_pack_that_no_release_wrote_is_refused_and_not_read_in_part(exported, entries, monkeypatch):
    monkeypatch.setattr("data.export.parsing.MAX_BYTES", 1000)
    monkeypatch.setattr("data.export.parsing.UNPACKED_AT_ONCE", 500)
    with pytest.raises(Refusal, match="its packed history"):
        reading.read(with_old_pack(exported, *entries), 1)


@pytest.mark.parametrize(("count", "length", "cause"), [(400, 100_000, "kind"), (1, 40_000_000, "longer than any")])
def test_a_long_old_pack_of_junk_is_refused_without_being_held_whole(exported, count, length, cause):
    junk = b'{"at":1,"text":"%s"}' % (b"x" * length)
    content = with_old_pack(exported, old_entry([junk] * count))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause):
            reading.read(content, 1)
        assert tracemalloc.get_traced_memory()[1] < count * length
    finally:
        tracemalloc.stop()


def test_a_history_that_unpacks_past_the_limit_is_refused(exported, monkeypatch):
    monkeypatch.setattr("data.export.parsing.MAX_UNPACKED", 1_000_000)
    exported["packed_history"] = [packed(b"[" + b" " * 600_000 + b"]")] * 2
    with pytest.raises(Refusal, match="more than 1 MB"):
        reading.read(json.dumps(exported).encode(), 1)


@pytest.fixture
async def limit_files_to(rim, monkeypatch):
    """Gives the campaign a history of 200 entries, and Discord a small limit on attachments."""
    for number in range(197):
        await rim.ben("sheet edit", medpacs=100 + number)
    emit = rim.env.backend.emit

    def limit(size):
        monkeypatch.setattr(
            rim.env.backend, "emit", lambda event, data: emit(event, {**data, "attachment_size_limit": size})
        )

    return limit


async def test_a_history_too_long_to_send_is_packed_and_restores_whole(rim, limit_files_to):
    whole = await rim.export()
    limit_files_to(10_000)
    content = await (await rim.gm("campaign export")).file()
    download = await (await rim.cy("history", download=True)).file()
    assert len(content) <= 10_000 and len(download) <= 10_000
    assert "Outer Rim begins" in zipfile.ZipFile(io.BytesIO(download)).read("history.txt").decode()
    limit_files_to(10**7)
    rim.move_to()
    await rim.gm("campaign import", file=("packed.json", content))
    assert await rim.export() == whole and len(whole["history"]) == 200


async def test_past_even_that_the_oldest_history_is_left_out_and_the_reply_says_so(rim, limit_files_to):
    limit_files_to(3000)
    answer = await rim.gm("campaign export")
    content = await answer.file()
    found = reading.read(content, 1)
    assert len(content) <= 3000 and len(found.campaign.characters) == 2
    assert f"{200 - len(found.history)} oldest" in answer.private and "295 → 296" in found.history[-1].content
