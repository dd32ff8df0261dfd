"""Seeded random play in both games. The `desk` fixture fails a test on any error that the bot logs,
and simcord rejects any message past one of Discord's limits, which the bot logs."""

import os

import pytest

from bot.simulation import words_of
from cogs.ui.messages import buttons_of
from data import campaigns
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
async def test_an_action_and_then_undo_restores_the_state(desk, rules, seed):
    play = RandomPlay(desk, rules, seed, NAMES, avoid={"undo", "time run"})
    await play.seat_the_party()
    states = [await desk.campaign()]
    for _ in range(200):
        await play.step()
        if (now := await desk.campaign()) != states[-1]:
            states.append(now)
    assert 20 < len(states) <= 101
    await desk.restart()
    for earlier in reversed(states[:-1]):
        await desk.gm("undo")
        assert await desk.campaign() == earlier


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


@both_games
@each_seed
async def test_no_output_that_a_player_can_see_has_a_hidden_name(desk, rules, seed):
    # Nobody reveals or renames him, and the secret poison never reaches its onset.
    play = RandomPlay(
        desk,
        rules,
        seed,
        NAMES[:3],
        avoid={"hidden", "undo", "sheet delete", "sheet edit", "sheet d6", "sheet rangers", "sheet droid"},
    )
    await play.seat_the_party()
    figures = (
        {"strength": "3D", "medicine": "9D", "character_points": 9}
        if rules == "d6"
        else {"level": 9, "constitution": 18, "max_hp": 40, "healing": 30}
    )
    await desk.gm(f"sheet {rules}", name="Zzyzx", hidden=True, owner=desk.people["ana"], **figures)
    play.characters += ["Zzyzx", "Zzyzx", "Zzy"]
    if rules == "d6":
        await desk.gm("poison define", name="Zzyzxin", damage="20", onset="10 years")
        await desk.gm("poison give", name="Zzyzxin", character="Thannik")
        await desk.gm("medicine define", name="Antidote", cures="Zzyzxin")
    for step in range(220):
        await play.step()
        if step % 10 == 9:
            await desk.env.advance_time(20)
            before = await desk.campaign()
            await play.step("gm")
            if await desk.campaign() != before:
                await desk.gm("undo")

    seen = []
    for who in ("ana", "ben"):
        for command in (
            "party",
            "due",
            "history",
            "time show",
            "campaign show",
            "medicine list",
            "poison list",
            "sheet show",
        ):
            await desk.type(who, command)
        seen.append((await (await desk.type(who, "history", download=True)).file()).decode())
        for name, command in play.commands.items():
            for option in (option for option in command.parameters if option.autocomplete):
                seen.append(str(await desk.people[who].autocomplete(desk.channel, name, option.display_name, "z")))
        for message in desk.channel.history(viewer=desk.people[who]):
            seen += [words_of(message), *(button.label for button in buttons_of(message))]
    assert [words for words in seen if "zzyzx" in words.casefold()] == []
    assert sum("Zzyzx" in words_of(message) for message in desk.channel.history(viewer=desk.people["gm"])) > 5
