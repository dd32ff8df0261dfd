import pytest

from tests.support.undoing import undo


@pytest.fixture
async def field(rim):
    await rim.gm("campaign settings", wild_die="off")
    await rim.gm("place", kind="field")
    await rim.gm("stock", medpacs=2)
    await rim.gm("sheet edit", character="Doc", medpacs=0)
    await rim.gm("wound", level="incapacitated", character="Thannik")
    return rim


async def test_the_reply_has_the_step_and_a_line_for_each_patient_in_few_words(field):
    for name in ("Kessa", "Brak"):
        await field.gm("sheet d6", name=name, strength="3D")
        await field.gm("wound", level="wounded twice", character=name)
    answer = await field.cy("triage")
    assert "Now: **Doc uses a medpac on Thannik** (" in answer.public and len(answer.public.split()) <= 90
    assert all(f"**{name}**, " in answer.public for name in ("Thannik", "Kessa", "Brak"))
    assert answer.buttons[0] == "Do it (Doc's player)"


async def test_a_line_gives_no_date_while_a_life_is_touch_and_go(field):
    await field.gm("sheet edit", character="Doc", first_aid="3D")
    await field.gm("wound", level="mortally wounded", character="Thannik", dying=True)
    [line] = [line for line in (await field.gm("triage")).public.splitlines() if "**Thannik**" in line]
    assert line.endswith("risk of death")


async def test_within_gives_each_chance_of_being_well_in_time(field):
    title, _, line, *_ = (await field.gm("triage", within="1 day")).public.splitlines()
    assert "day 2, 08:00" in title and line.endswith("too late as things stand")
    assert "should be well in time" in (await field.gm("triage", within="9 days")).public
    await field.refuses("ana", "triage", "3 days", within="soon")


async def test_do_it_keeps_the_commands_permissions_and_outlives_a_restart_and_an_undo(field):
    await field.ben("triage")
    assert "someone else's" in (await field.press("ana", "Do it")).private
    await field.restart()
    await field.gm("stock", credits=5)
    await undo(field)
    answer = await field.press("ben", "Do it")
    assert "medpac" in answer.public and "Next: " in answer.public
    assert (await field.export())["campaign"]["medpacs"] == 1


async def test_do_it_goes_on_until_it_says_how_everyone_stands(field):
    answer = await field.gm("triage")
    for _ in range(30):
        if "Do it" in answer.buttons:
            answer = await field.press("gm", "Do it")
    assert "Nobody needs treatment" in answer.public and "Well: Thannik" in answer.public


async def test_do_it_asks_where_its_command_would(rim):
    await rim.gm("campaign settings", wild_die="off", gm_approval=True)
    await rim.gm("stock", medpacs=0)
    await rim.gm("sheet edit", character="Doc", medpacs=0, medicine="5D")
    await rim.gm("wound", level="incapacitated", character="Thannik")
    await rim.ben("triage")
    assert "declares a bacta tank" in (await rim.press("ben", "Do it")).public
    answer = await rim.press("gm", "Confirm")
    assert "in a bacta tank" in answer.public and "Next: **Let " in answer.public and "Do it" in answer.buttons


async def test_a_step_that_is_no_longer_advised_is_not_taken_and_a_secret_changes_nothing(field):
    before = (await field.gm("triage")).public
    await field.gm("sheet d6", name="Spy", strength="3D", first_aid="12D", hidden=True)
    await field.gm("wound", level="wounded", character="Spy")
    assert (await field.gm("triage")).public == before
    await field.gm("wound", level="healthy", character="Thannik")
    assert "Nobody needs treatment" in (await field.press("ben", "Do it")).public
    assert (await field.export())["campaign"]["medpacs"] == 2


async def test_a_deleted_campaigns_do_it_is_out_of_date_in_one_just_like_it(desk):
    for asks in (True, False):
        await desk.gm("campaign create", name="Rim", rules="d6")
        await desk.ana("sheet d6", name="Thannik", strength="3D", first_aid="9D")
        await desk.gm("wound", level="wounded", character="Thannik")
        if asks:
            await desk.gm("triage")
            await desk.gm("campaign delete")
            await desk.press("gm", "Confirm")
    before = await desk.campaign()
    assert "out of date" in (await desk.press("gm", "Do it")).private and await desk.campaign() == before


async def test_a_healthy_party_needs_no_plan(frontier):
    answer = await frontier.ana("triage")
    assert "Nobody needs treatment" in answer.public and "Do it" not in answer.buttons


async def test_the_reminder_of_a_wait_is_posted_at_once(field):
    await field.gm("stock", medpacs=0)
    await field.gm("wound", level="wounded", character="Thannik")
    answer = await field.gm("triage")
    while "Let " not in answer.public.rpartition("Triage")[2]:
        answer = await field.press("gm", "Do it")
    await field.press("gm", "Do it")
    [post] = field.reminders()
    assert field.pinged(post) == {"ana"}


async def test_a_death_in_a_step_is_on_the_next_card(field):
    await field.gm("stock", medpacs=0)
    await field.gm("sheet d6", name="Kessa", strength="3D")
    await field.gm("sheet delete", character="Doc")
    await field.gm("wound", level="mortally wounded", character="Kessa", dying=True)
    answer = await field.gm("triage")
    while "**Kessa**, " in answer.public.rpartition("Triage")[2]:
        answer = await field.press("gm", "Do it")
    assert "Dead: Kessa" in answer.public and "Do it" in answer.buttons
