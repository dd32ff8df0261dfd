"""Starting and stopping."""

import os
import signal

import pytest

from bot.cli import main
from bot.config import Misconfigured, SetupError
from tests.wire.server import TOKEN, Refused


async def test_a_bad_token_at_login_says_so_and_is_not_worth_a_restart(wire):
    assert await wire.exit_status(wire.launch("another.token")) == Misconfigured.status
    assert "Reset Token" in wire.log and "network" not in wire.log and "another.token" not in wire.log


@pytest.mark.parametrize(("code", "advice"), [(4004, "Reset Token"), (4012, "Upgrade"), (4014, "Upgrade")])
async def test_a_close_code_that_forbids_reconnecting_ends_the_program_with_its_cause(wire, code, advice):
    wire.discord.close_at_identify = code
    assert await wire.exit_status(wire.launch()) == Misconfigured.status
    assert advice in wire.log and "network" not in wire.log and wire.discord.calls.count("gateway") == 1


async def test_rejected_commands_are_not_blamed_on_the_network(wire):
    wire.discord.faults["sync"] = [Refused(400, 50035)]
    assert await wire.exit_status(wire.launch()) == Misconfigured.status
    assert "rejects Medbay's commands" in wire.log and "50035" in wire.log and "network" not in wire.log


async def test_an_outage_at_sync_does_not_stop_the_bot_and_the_sync_is_made_later(wire):
    wire.discord.faults["sync"] = [Refused(503, message=f"Unavailable to {TOKEN}")]
    await wire.start()
    assert "Medbay" in str(await wire.slash("help"))
    await wire.until(lambda: wire.discord.offered())
    assert "Unavailable to [token]" in wire.log


async def test_an_outage_at_login_and_a_dead_network_are_told_apart_and_worth_a_restart(wire):
    wire.discord.faults["login"] = [Refused(503, message=f"Unavailable to {TOKEN}")]
    assert await wire.exit_status(wire.launch()) == SetupError.status
    assert "Discord is failing" in wire.log and "Unavailable to [token]" in wire.log
    wire.discord.hang_up = True
    assert await wire.exit_status(wire.launch()) == SetupError.status
    assert "Check the network" in wire.log


async def test_with_the_days_sessions_nearly_used_up_it_waits_and_does_not_connect(wire):
    wire.discord.sessions_left = 3
    program = wire.launch()
    await wire.until(lambda: "waits 120 minutes" in wire.log)
    program.terminate()
    await wire.exit_status(program)
    assert "gateway" not in wire.discord.calls


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_runs_light_keeps_a_second_bot_out_and_closes_cleanly(hurt, stop, tmp_path, monkeypatch):
    [first], database = hurt.programs, tmp_path / "parties" / "été.db"
    assert str(database) in hurt.log
    assert await hurt.exit_status(hurt.launch()) == SetupError.status and "already running" in hurt.log
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEDBAY_DATABASE", str(database))
    assert main(["backup", "copy.db"]) == 0 and b"Thannik" in (tmp_path / "copy.db").read_bytes()
    assert "wounded" in str(await hurt.slash("wound", level="wounded twice", character="Thannik"))
    os.kill(first.pid, stop)
    assert await hurt.exit_status(first) == 0 and not database.with_name("été.db-wal").exists()
    assert (tmp_path / "0.log").read_text(encoding="utf-8").endswith("Stopping\nLoaded:\n")
