import pytest

from tests.support.undoing import undo


@pytest.fixture
async def field(rim):
    await rim.gm("campaign settings", wild_die="off")
    await rim.gm("place", kind="field")
    await rim.gm("stock", medpacs=2)
    await rim.gm("sheet edit", character="Doc", medpacs=0)
    await rim.gm("wound", level="wounded twice", character="Thannik")
    return rim


async def test_the_reply_has_the_steps_each_patients_chances_and_the_cost(field):
    card = (await field.cy("triage", within="1 hour")).public
    assert "1. **Doc uses a medpac on Thannik (" in card and "rest alone: well 0% · dies" in card
    assert "for Doc's player to press" in card
    assert "Expected cost: 2.0 medpacs" in card and len(card.splitlines()) <= 14
    assert "Triage: well within 7 days" in (await field.cy("triage")).public


async def test_do_it_keeps_the_commands_permissions_and_leads_to_the_next_step(field):
    await field.ben("triage", within="1 day")
    assert "someone else's" in (await field.press("ana", "Do it")).private
    answer = await field.press("ben", "Do it")
    assert "wounded twice → **wounded**" in answer.public and "Next: Let 1 day pass" in answer.public
    assert answer.buttons == ["Do it (a GM): Let 1 day pass", "Board"] and "for a GM to press" in answer.public
    assert "Only a GM" in (await field.press("ben", "Do it")).private
    assert "Next: Doc uses a medpac on Thannik" in (await field.press("gm", "Do it")).public
    await field.restart()
    answer = await field.press("ben", "Do it")
    assert "The plan is done" in answer.public and set(answer.buttons) == {"Board"}
    assert (await field.export())["campaign"]["medpacs"] == 0
    await undo(field)
    assert (await field.export())["campaign"]["medpacs"] == 1


async def test_do_it_asks_where_its_command_would_and_goes_on_after_confirm(rim):
    await rim.gm("campaign settings", wild_die="off", gm_approval=True)
    await rim.gm("stock", medpacs=0)
    await rim.gm("sheet edit", character="Doc", medpacs=0, medicine="5D")
    await rim.gm("wound", level="incapacitated", character="Thannik")
    await rim.ben("triage", within="1 day")
    assert "declares a bacta tank" in (await rim.press("ben", "Do it")).public
    answer = await rim.press("gm", "Confirm")
    assert "in a bacta tank" in answer.public and answer.buttons[0].endswith("until the treatment is over")
    assert "The plan is done" in (await rim.press("gm", "Do it")).public
    assert (await rim.sheet("Thannik")).wound == "healthy"


async def test_a_plan_is_out_of_date_once_the_party_has_changed_but_not_for_a_secret(field):
    before = (await field.ben("triage", within="1 hour")).public
    await field.gm("sheet d6", name="Spy", strength="3D", first_aid="12D", hidden=True)
    await field.gm("wound", level="wounded", character="Spy")
    assert "uses a medpac" in (await field.press("ben", "Do it")).public
    await undo(field)
    assert (await field.gm("triage", within="1 hour")).public == before
    await field.gm("stock", medpacs=1)
    assert "out of date" in (await field.press("ben", "Do it")).private


async def test_a_horizon_that_is_too_long_or_no_duration_is_refused(field):
    await field.refuses("ana", "triage", "at most 140 days", within="1 year")
    await field.refuses("ana", "triage", "3 days", within="soon")


async def test_a_healthy_party_needs_no_plan(frontier):
    answer = await frontier.ana("triage")
    assert "Nobody needs a plan" in answer.public and not answer.buttons
