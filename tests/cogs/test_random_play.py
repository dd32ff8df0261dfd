"""Seeded random play in both games. The `desk` fixture fails a test on any error that the bot logs,
and simcord rejects any message past one of Discord's limits, which the bot logs."""

import os

import pytest

from data.storage import campaigns
from tests.support.random_play import RandomPlay

SEEDS = range(int(os.environ.get("SEEDS", "2")))
NAMES = ["Thannik", "Doc", "Kessa", "Brakka", "Juno"]
LONGEST = [f"{letter}{'*_' * 31}@" for letter in "abcde"]

both_games = pytest.mark.parametrize("rules", ["d6", "rangers"])
each_seed = pytest.mark.parametrize("seed", SEEDS)


async def stored(desk):
    """The campaign as a restart would find it."""
    return await campaigns.load(desk.store.reader, await desk.store.campaign_in(desk.channel.id))


@both_games
@each_seed
async def test_every_command_is_answered_and_a_refusal_changes_nothing(desk, rules, seed):
    play = RandomPlay(desk, rules, seed, LONGEST, things=["t" + "~" * 63, "u" + "|" * 63], poisons=["p" + "`" * 63])
    await play.seat_the_party()
    refusals = 0
    for step in range(250):
        before = await desk.campaign()
        answer = await play.step()
        assert answer.messages
        if answer.refused:
            refusals += 1
            assert not answer.public and await desk.campaign() == before
        if step % 25 == 0:
            await desk.env.advance_time(30)
            assert (await stored(desk)).campaign == await desk.campaign()
    assert 25 < refusals < 200


@both_games
@each_seed
async def test_an_action_and_then_undo_restores_the_state_and_redo_brings_it_back(desk, rules, seed):
    play = RandomPlay(desk, rules, seed, NAMES, avoid={"undo", "redo", "time run"})
    await play.seat_the_party()
    states = [await stored(desk)]
    for _ in range(260):
        await play.step()
        if (now := await stored(desk)).depth > states[-1].depth:
            states.append(now)
        assert now.campaign == states[-1].campaign
    assert 20 < len(states) <= 101
    await desk.restart()
    for command, way in (("undo", reversed(states[:-1])), ("redo", states[1:])):
        for state in way:
            await desk.gm(command)
            assert await desk.campaign() == state.campaign


@both_games
@each_seed
async def test_export_and_then_import_is_equal(desk, rules, seed):
    play = RandomPlay(desk, rules, seed, NAMES, avoid={"time run"})
    await play.seat_the_party()
    for _ in range(8):
        for _ in range(25):
            await play.step()
        before, file = await desk.campaign(), await (await desk.gm("campaign export")).file()
        desk.move_to()
        await desk.gm("campaign import", file=("campaign.json", file))
        after = await desk.campaign()
        assert (after.characters, after.catalogue, after.settings) == (
            before.characters,
            before.catalogue,
            before.settings,
        )
        assert await (await desk.gm("campaign export")).file() == file
