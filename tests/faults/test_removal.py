"""Medbay removed from a server, invited back, or never again."""

import asyncio

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.cli import main
from bot.simulation import words_of
from rules.values.gametime import DAY, HOUR


@pytest.fixture
async def running(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("party", pin=True)
    await rim.gm("time run", game="1 day", real="1 min")
    rim.reminders()
    return rim


async def remove(desk, **payload):
    desk.env.backend.emit("GUILD_DELETE", {"id": str(desk.server.guild.id), **payload})
    await desk.env.settle()


async def invite(desk):
    backend = desk.env.backend
    invited = dict(guild_create_payload(backend, backend.get_guild(desk.server.guild.id)))
    del invited["unavailable"]  # Its absence is how Discord tells a new server from one back after an outage.
    backend.emit("GUILD_CREATE", invited)
    await desk.env.advance_time(10)


async def test_removal_stops_the_clock_and_the_gm_is_told_on_return(running):
    await running.env.advance_time(60)
    assert "The clock is running" in words_of(running.channel.pinned_messages()[0])
    await remove(running)
    calls = len(running.env.http_requests)
    await running.env.advance_time(600)
    assert len(running.env.http_requests) == calls
    await invite(running)
    shown = await running.gm("time show")
    assert "Day 2, 08:00" in shown.public and "was removed" in shown.private and running.reminders() == []
    assert "The clock is running" not in words_of(running.channel.pinned_messages()[0])


async def test_the_deadline_rolls_for_nobody_while_medbay_is_away_and_starts_afresh_on_return(rim):
    await rim.gm("campaign settings", deadline="2 minutes")
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="3 days")
    owing = await rim.sheet("Thannik")
    await remove(rim)
    await rim.env.advance_time(600)
    await invite(rim)
    await rim.env.advance_time(90)
    assert await rim.sheet("Thannik") == owing
    await rim.env.advance_time(60)
    assert await rim.sheet("Thannik") != owing


async def test_an_outage_stops_nothing(running):
    await remove(running, unavailable=True)
    await running.env.advance_time(190)
    assert (await running.campaign()).head.running and len(running.reminders()) == 1


@pytest.mark.faulty
async def test_a_removal_while_medbay_was_off_is_found_after_the_start(running):
    backend, guild = running.env.backend, running.server.guild.id
    kept = backend.guilds.pop(guild)
    running.env.inject_error("GET", "/applications/*/guilds/*/commands", status=403, code=50001, times=2)
    await running.restart()
    await running.env.advance_time(100)
    head = (await running.campaign()).head
    assert not head.running and head.clock < DAY + 8 * HOUR
    backend.guilds[guild] = kept
    await running.restart()
    await running.env.advance_time(20)
    assert await running.store.reader.rows("SELECT * FROM removals") == []


@pytest.mark.faulty
async def test_what_was_owed_at_removal_is_not_tried_until_the_return(running):
    running.deny("view_channel")
    await running.gm("time advance", by="3 days")
    await remove(running)
    running.deny()
    await running.env.advance_time(700)
    assert running.reminders() == []
    await invite(running)
    assert len(running.reminders()) == 1


@pytest.fixture
def prune(desk, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEDBAY_DATABASE", str(desk.store.path))

    async def run(days_later, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr("time.time", lambda: desk.env.now().timestamp() + days_later * DAY)
            assert await asyncio.to_thread(main, ["prune", *arguments]) == 0
        return capsys.readouterr().out

    return run


async def test_prune_lists_then_deletes_only_what_is_old_enough(running, prune):
    assert "No campaign" in await prune(99, "--days", "0", "--yes")
    await remove(running)
    assert "No campaign" in await prune(29, "--days", "30", "--yes")
    listing = await prune(31, "--days", "30")
    assert "Outer Rim" in listing and "removed 31 days ago" in listing and "Nothing was deleted" in listing
    assert "Deleted 1 campaign" in await prune(31, "--days", "30", "--yes")
    assert not any(b"Thannik" in file.read_bytes() for file in running.store.path.parent.glob("medbay.db*"))
    await running.restart()
    await invite(running)
    await running.refuses("ana", "party", "no campaign")
    await running.gm("campaign create", name="Afresh", rules="d6")


async def test_prune_spares_a_server_that_invited_medbay_back(running, prune):
    await remove(running)
    await invite(running)
    assert "No campaign" in await prune(99, "--days", "30", "--yes")


@pytest.mark.parametrize("arguments", [[], ["--days", "-1"], ["--days", "a month"], ["--days", "9" * 400]])
def test_prune_needs_a_number_of_days(arguments, capsys):
    with pytest.raises(SystemExit):
        main(["prune", "--yes", *arguments])
    assert "--days" in capsys.readouterr().err.splitlines()[-1]
