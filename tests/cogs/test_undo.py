"""Undo and redo."""

import pytest


@pytest.fixture
async def ten_days_on(rim):
    await rim.gm("campaign settings", rest_rolls="auto")
    await rim.ben("sheet edit", strength="12D")
    await rim.gm("wound", level="wounded", character="Doc")
    await rim.gm("time run", game="1 day", real="10 s")
    await rim.ana("sheet edit", medpacs=2)
    await rim.env.advance_time(100)
    return rim


async def test_an_undo_that_reaches_further_lists_that_and_asks(ten_days_on):
    desk = ten_days_on
    asked = await desk.gm("undo")
    assert "10 days of game time" in asked.private and "Doc: healthy → wounded" in asked.private and not asked.public
    await desk.env.advance_time(20)
    assert (await desk.sheet("Thannik")).medpacs == 2
    done = (await desk.press("gm", "Confirm")).public
    assert "healthy → **wounded**" in done and "paused at day 1, 08:00" in done
    await desk.env.advance_time(100)
    assert (await desk.sheet("Doc")).wound == "wounded" and (await desk.sheet("Thannik")).medpacs is None


async def test_a_confirmed_undo_takes_only_the_action_that_it_named(ten_days_on):
    await ten_days_on.gm("undo")
    await ten_days_on.ben("sheet edit", medpacs=9)
    assert "out of date" in (await ten_days_on.press("gm", "Confirm")).private
    assert (await ten_days_on.sheet("Doc")).medpacs == 9


async def test_redo_puts_back_the_clocks_work_too_and_it_runs_on(ten_days_on):
    desk = ten_days_on
    before = await desk.export()
    await desk.gm("undo")
    await desk.press("gm", "Confirm")
    await desk.gm("undo")
    await desk.restart()
    await desk.refuses("ana", "redo", "Only a GM")
    for _ in range(2):
        await desk.gm("redo")
    after = await desk.export()
    assert after | {"history": after["history"][: len(before["history"])]} == before
    await desk.refuses("gm", "redo", "nothing to redo")
    await desk.env.advance_time(10)
    assert "Day 12, 08:00" in (await desk.cy("time show")).public


async def test_redo_lasts_until_something_else_changes_the_campaign(rim):
    await rim.gm("wound", level="wounded", character="Doc")
    await rim.gm("undo")
    await rim.ana("roll", dice="2D")
    assert "healthy → **wounded**" in (await rim.gm("redo")).public
    await rim.gm("undo")
    await rim.ana("rest pace", pace="easy")
    await rim.refuses("gm", "redo", "nothing to redo")


async def test_undoing_a_pause_says_that_the_clock_stays_stopped(rim):
    await rim.gm("time run", game="1 day", real="10 s")
    await rim.gm("time pause")
    said = (await rim.gm("undo")).public
    assert "stays stopped" in said and "/time run" in said and "Undone" not in said


async def test_an_undo_does_not_repeat_the_warning_that_came_with_the_action(frontier):
    await frontier.gm("hp", value=2, character="Vex")
    await frontier.ben("care give", patient="Vex", method="take 10", place="proper", daily=True)
    assert "full HP back" in (await frontier.ben("sheet set", figure="healing", value="2")).public
    assert "full HP back" not in (await frontier.gm("undo")).public
