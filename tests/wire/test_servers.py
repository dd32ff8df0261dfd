"""Whether a server has removed Medbay. A wrong yes would let the host delete a campaign that is in use."""

import asyncio

import pytest

from bot.cli import main
from tests.wire.server import BOT, GM, GUILD, Refused


@pytest.fixture
async def running(hurt):
    await hurt.slash("time run", game="1 hour", real="1 hour")
    return hurt


async def was_removed(wire):
    await wire.until(lambda: "removed from server" in wire.log)
    await wire.discord.invite_bot()
    return "The clock is stopped" in str(await wire.slash("time show"))


async def test_an_outage_leaves_the_clock_running_and_a_removal_stops_it(running):
    discord = running.discord
    await discord.emit("GUILD_DELETE", {"id": GUILD, "unavailable": True})
    await discord.offer_guild(unavailable=False)
    assert "The clock is running" in str(await running.slash("time show"))
    await discord.emit("GUILD_DELETE", {"id": GUILD})
    await discord.offer_guild()
    assert await was_removed(running)


async def test_a_removal_while_medbay_was_off_stops_the_clock(running):
    running.discord.remove_bot()
    await running.restart()
    assert await was_removed(running)


async def test_a_removal_while_the_session_was_lost_is_noticed_at_the_next_ready(running):
    running.discord.remove_bot()
    await running.discord.lose_session()
    assert await was_removed(running)


@pytest.fixture
def prune(wire, monkeypatch, capsys):
    monkeypatch.chdir(wire.folder)
    monkeypatch.setenv("MEDBAY_DATABASE", str(wire.database))

    async def stop_and_prune():
        wire.programs[-1].terminate()
        await wire.exit_status(wire.programs[-1])
        assert await asyncio.to_thread(main, ["prune", "--days", "0", "--yes"]) == 0
        return capsys.readouterr().out

    return stop_and_prune


async def test_a_server_with_the_commands_but_no_bot_gets_the_invite_link_and_is_never_pruned(wire, prune):
    discord = wire.discord
    discord.member = False
    await wire.start()
    asked = await wire.type("campaign create", name="Outer Rim", rules="d6")
    await wire.until(lambda: len(asked.messages) == 2 and discord.commands[GUILD])
    warning = asked.messages[1]["content"]
    assert f"https://discord.com/oauth2/authorize?client_id={BOT}" in warning and "Edit Channel" not in warning

    # Not even when Discord fails to answer at first. The sync and the check for a removal each ask twice.
    discord.faults["fetch_server"] = [Refused(503), Refused(503)]
    await wire.restart()
    await wire.until(lambda: discord.calls.count("fetch_server") >= 4)
    assert "No campaign" in await prune()


async def test_a_server_that_was_taken_for_removed_is_spared_once_it_sends_a_command(hurt, prune):
    await hurt.discord.emit("GUILD_DELETE", {"id": GUILD})
    await hurt.until(lambda: "removed from server" in hurt.log)
    looks = hurt.discord.calls.count("fetch_server")
    await hurt.slash("party")
    await hurt.until(lambda: hurt.discord.calls.count("fetch_server") > looks)
    assert "No campaign" in await prune()


async def test_the_host_can_list_beside_the_running_bot_but_delete_only_once_it_has_stopped(hurt, prune, capsys):
    hurt.discord.remove_bot()
    await hurt.discord.emit("GUILD_DELETE", {"id": GUILD})
    await hurt.until(lambda: "removed from server" in hurt.log)
    assert await asyncio.to_thread(main, ["prune", "--days", "0"]) == 0 and "Outer Rim" in capsys.readouterr().out
    for deleting in (["prune", "--days", "0", "--yes"], ["forget", GM]):
        assert await asyncio.to_thread(main, deleting) == 1 and "Stop it first" in capsys.readouterr().err
    assert "Deleted 1 campaign" in await prune()
