"""Undo and redo."""

import pytest

from tests.support.undoing import undo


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
    for _ in range(2):
        await undo(desk)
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
    assert "That delays" in (await frontier.ben("sheet set", figure="healing", value="2")).public
    assert "That delays" not in (await undo(frontier)).public


@pytest.mark.parametrize(
    ("command", "options", "is_a_step"),
    [
        ("damage", {"amount": "1", "character": "Thannik", "total": 20}, True),
        ("check", {"dice": "3D", "character": "Thannik"}, True),
        ("roll", {"dice": "3D"}, False),
        ("orders", {"character": "Thannik"}, False),
        ("treat", {"character": "Doc"}, False),
    ],
)
async def test_whatever_is_played_on_a_character_is_the_last_action_but_no_plain_roll_or_look(
    rim, command, options, is_a_step
):
    await rim.gm("wound", level="wounded", character="Doc")
    await rim.gm(command, **options)
    assert f"did that, with /{command if is_a_step else 'wound'}" in (await rim.gm("undo")).public
    assert (await rim.sheet("Doc")).wound == ("wounded" if is_a_step else "healthy")


async def test_an_undo_of_someone_elses_action_says_whose_it_is_and_asks(rim):
    await rim.ben("sheet edit", medpacs=7)
    asked = await rim.gm("undo")
    assert "Undo /sheet edit, by Player 2" in asked.private and (await rim.sheet("Doc")).medpacs == 7
    await rim.press("gm", "Confirm")
    assert (await rim.sheet("Doc")).medpacs == 3


async def test_a_confirm_does_not_undo_a_later_action_that_reads_the_same(rim):
    await rim.ben("sheet edit", medpacs=7)
    await rim.gm("undo")
    await rim.ben("sheet edit", medpacs=8)
    assert "out of date" in (await rim.press("gm", "Confirm")).private


@pytest.fixture
async def hit(rim):
    await rim.ana("sheet edit", character_points=9)
    await rim.gm("damage", amount="40", character="Thannik")
    return rim


async def test_a_hits_button_is_out_of_date_while_it_is_undone_and_works_after_a_redo(hit):
    await hit.gm("undo")
    assert (await hit.press("ana", "Spend")).refused
    await hit.restart()
    await hit.gm("redo")
    assert not (await hit.press("ana", "Spend")).refused and (await hit.sheet("Thannik")).character_points == 8


async def test_undoing_a_press_gives_its_button_back_and_redoing_it_uses_it_up_again(hit):
    same_button = hit.hand_on("ana", "Spend")
    await hit.press("ana", "Spend")
    assert (await undo(hit)).buttons[0].startswith("Spend")
    await hit.gm("redo")
    assert (await hit.finish(same_button())).refused
    await undo(hit)
    assert not (await hit.press("ana", "Spend")).refused and (await hit.sheet("Thannik")).character_points == 8


@pytest.mark.faulty
@pytest.mark.parametrize(("then", "posted"), [("redo", 1), ("round", 0)])
async def test_an_undone_reminder_is_posted_after_a_redo_and_deleted_after_anything_else(rim, then, posted):
    await rim.gm("wound", level="wounded", character="Thannik")
    rim.deny("send_messages")
    await rim.gm("time advance", by="3 days")
    await rim.gm("undo")
    rim.deny()
    await rim.env.advance_time(60)
    assert rim.reminders() == []
    await rim.gm(then)
    assert len(rim.reminders()) == posted and await rim.store.reader.rows("SELECT * FROM reminders") == []
