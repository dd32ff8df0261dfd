from datetime import UTC, datetime, timedelta

import pytest

from bot.narrator import Narrator
from bot.simulation import simulated, words_of
from bot.stories import STORIES
from rules.values.copies import replace
from rules.values.gametime import DAY
from tests.support.desk import Desk


@pytest.fixture
async def narrator(desk):
    narrator = Narrator(desk.server)
    await narrator.welcome("d6")
    return narrator


async def take(narrator, step):
    server = narrator.server
    await (server.type if step.is_command else server.press)(server.people[step.who], step.does)
    await narrator.follow()


def last_words(desk):
    return words_of(desk.channel.history()[-1])


@pytest.mark.parametrize("game", STORIES)
async def test_a_story_opens_with_the_board_and_one_step_and_no_secret(desk, game):
    await Narrator(desk.server).welcome(game)
    board, welcome = map(words_of, desk.channel.history(viewer=desk.people["gm"]))
    assert board.count("Next:") >= 2 and "In the field" in board and welcome.count("👉") == 1


async def test_the_story_waits_through_other_commands_and_through_a_refusal(desk, narrator):
    step = narrator.step
    await desk.ana("party")
    assert (await desk.type("ben", "damage", amount="5D", character="Thannik")).refused
    await narrator.follow()
    assert narrator.step is step
    await desk.ana("damage", amount="4D")
    await narrator.follow()
    assert narrator.step.does.startswith("/triage")


async def test_a_button_that_has_lapsed_does_not_end_the_story(desk, narrator):
    while narrator.step.does != "Do it":
        await take(narrator, narrator.step)
    await desk.gm("undo")
    await take(narrator, narrator.step)
    assert "/time advance" in last_words(desk)


async def test_a_step_that_asks_for_confirm_has_it_as_the_next_step(desk, narrator):
    while not narrator.step.does.startswith("/time"):
        await take(narrator, narrator.step)
    await desk.gm("wound", level="mortally wounded", dying=True, character="Kessa")
    await take(narrator, narrator.step)
    assert "press **Confirm**" in last_words(desk)
    await take(narrator, narrator.step)
    assert narrator.step.does == "/undo"


@pytest.mark.parametrize("game", STORIES)
@pytest.mark.parametrize("seed", range(3))
async def test_a_story_comes_to_its_end_whatever_the_dice(desk, monkeypatch, game, seed):
    monkeypatch.setitem(STORIES, game, replace(STORIES[game], seed=seed + 10))
    narrator = Narrator(desk.server)
    await narrator.welcome(game)
    for _ in range(80):
        if narrator.step:
            await take(narrator, narrator.step)
    assert "That is the story" in last_words(desk)


async def test_a_player_has_a_real_choice_and_none_of_it_is_reckless(desk, narrator):
    options = await desk.ben("treat", character="Kessa")
    assert "100%" not in options.public and "Medpac" in options.buttons and "surgery" not in " ".join(options.buttons)


async def test_a_kept_campaign_comes_before_a_story_and_its_clock_has_run_meanwhile(tmp_path):
    file, then = tmp_path / "mine.db", datetime(2030, 1, 1, tzinfo=UTC)
    async with simulated(database=file, now=then) as server:
        await Narrator(server).welcome("rangers")
        await Desk(server).gm("party", pin=True)
        await Desk(server).gm("time run", game="1 day", real="1 hour")
    async with simulated(database=file, now=then + timedelta(hours=2)) as server:
        narrator, desk = Narrator(server), Desk(server)
        await narrator.welcome("d6")
        assert narrator.step is None and "Welcome back to Frontier" in last_words(desk)
        await server.env.advance_time(60)
        head = (await desk.campaign()).head
        assert head.running and head.clock // DAY == 2
