from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.narrator import Narrator
from bot.simulation import pressables, simulated, words_of
from bot.stories import STORIES
from rules.engine.reports import Severity
from rules.games import stage
from rules.values.copies import replace
from rules.values.gametime import DAY
from tests.support.desk import Desk


@pytest.fixture
async def narrator(desk):
    narrator = Narrator(desk.server)
    await narrator.welcome("d6")
    return narrator


async def take(narrator):
    await narrator.act()
    await narrator.follow()


def last_words(desk):
    return words_of(desk.channel.history()[-1])


@pytest.mark.parametrize("game", STORIES)
async def test_a_story_opens_with_the_board_and_one_step_and_no_secret(desk, game):
    await Narrator(desk.server).welcome(game)
    board, welcome = map(words_of, desk.channel.history(viewer=desk.people["gm"]))
    assert board.count("Next:") >= 2 and "In the field" in board and welcome.count("👉") == 1


async def test_the_story_waits_through_commands_an_open_form_and_a_refusal(desk, narrator):
    cue = narrator.cue
    await desk.ana("due")
    await desk.press("gm", "Hit")
    assert (await desk.press("gm", "Hit", who="Thannik", amount="five")).refused
    await narrator.follow()
    assert narrator.cue is cue
    await desk.press("ana", "Hit", amount="1")
    await narrator.follow()
    assert narrator.cue.label == "Triage" and "press **Triage**" in last_words(desk)


async def test_a_button_that_has_lapsed_does_not_hold_the_story_up(desk, narrator):
    while narrator.cue.label != "Do it":
        await take(narrator)
    await desk.gm("wound", level="healthy", character="Doc")
    await desk.gm("sheet delete", character="Doc")
    await narrator.follow()
    assert narrator.cue.label == "3 days"


async def test_a_question_has_confirm_as_the_next_cue(desk, narrator):
    await desk.gm("wound", level="mortally wounded", dying=True, character="Kessa")
    await desk.press("gm", "1 hour")
    await narrator.follow()
    assert "press **Confirm**" in last_words(desk)


@pytest.mark.parametrize("game", STORIES)
@pytest.mark.parametrize("seed", range(2))
async def test_a_story_comes_to_a_true_end_whatever_the_dice_and_whatever_else_is_pressed(
    desk, monkeypatch, game, seed
):
    story = replace(STORIES[game], seed=seed + 10)
    monkeypatch.setitem(STORIES, game, story)
    narrator, random = Narrator(desk.server), Random(seed)
    await narrator.welcome(game)
    for turn in range(100):
        if narrator.cue and turn < 16 and turn % 2:
            person = random.choice([desk.server.gm, desk.server.players[0]])
            on_screen = [one for message in desk.channel.history(viewer=person)[-4:] for one in pressables(message)]
            if on_screen:
                await random.choice(on_screen).press(person)
                await narrator.follow()
        elif narrator.cue:
            await take(narrator)
    scene = stage(await desk.campaign(), Random())
    status = scene.game.status(scene, await desk.sheet(story.hero))
    assert status.severity in (Severity.WELL, Severity.DEAD)
    assert last_words(desk).startswith(f"**That is the story.** {story.hero}: {status.state}.")


async def test_a_player_has_a_real_choice_and_none_of_it_is_reckless(desk, narrator):
    options = await desk.ben("treat", character="Kessa")
    assert options.buttons[0].startswith("Medpac") and "surgery" not in " ".join(options.buttons)


async def test_a_kept_campaign_comes_before_a_story_and_its_clock_has_run_meanwhile(tmp_path):
    file, then = tmp_path / "mine.db", datetime(2030, 1, 1, tzinfo=UTC)
    async with simulated(database=file, now=then) as server:
        await Narrator(server).welcome("rangers")
        await Desk(server).gm("party", pin=True)
        await Desk(server).gm("time run", game="1 day", real="1 hour")
    async with simulated(database=file, now=then + timedelta(hours=2)) as server:
        narrator, desk = Narrator(server), Desk(server)
        await narrator.welcome("d6")
        assert narrator.cue is None and "Welcome back to Frontier" in last_words(desk)
        await server.env.advance_time(60)
        head = (await desk.campaign()).head
        assert head.running and head.clock // DAY == 2
