"""The forms that start a campaign and make its characters."""

import pytest

from bot.simulation import fill_in
from tests.support.desk import Answer

BLOCK = "Kessa\nSTRENGTH 2D+2\nTECHNICAL 4D\nFirst aid 5D"


async def test_a_form_starts_a_campaign_by_post_with_the_galactic_week(desk):
    await desk.gm("help")
    begun = await desk.press("gm", "Start", name="Kessel Run", rules="Star Wars", pace="By post", week="5")
    campaign = await desk.campaign()
    assert (campaign.head.name, campaign.head.rules, campaign.head.gms) == ("Kessel Run", "d6", (desk.server.gm.id,))
    assert (campaign.settings.week_days, campaign.settings.deadline) == (5, 2 * 24 * 3600)
    assert "Kessel Run begins" in begun.public and begun.buttons[0] == "Make a character"


async def test_a_live_campaign_has_the_settings_that_the_command_gives(desk):
    await desk.gm("help")
    await desk.press("gm", "Start", name="Frontier", rules="Star Rangers")
    by_form = (await desk.campaign()).settings
    desk.move_to()
    await desk.gm("campaign create", name="Frontier", rules="rangers")
    assert by_form == (await desk.campaign()).settings


async def test_a_form_makes_a_character_and_another_changes_any_figure(rim):
    await rim.cy("help")
    assert "Kessa joins" in (await rim.press("cy", "Make a character", name="Kessa", strength="3D+1")).public
    await rim.press("cy", "Change a sheet", figure="stamina", value="4D")
    kessa = await rim.sheet("Kessa")
    assert (kessa.owner, str(kessa.strength), str(kessa.stamina)) == (rim.people["cy"].id, "3D+1", "4D")


async def test_a_form_that_is_refused_reopens_with_what_was_typed_even_after_a_restart(rim):
    await rim.cy("help")
    refused = await rim.press("cy", "Make a character", name="Kéßa: “Ace”", strength="three")
    assert "isn't a dice code" in refused.private and not refused.public
    await rim.restart()
    await rim.press("cy", "Correct it", strength="3D")
    assert str((await rim.sheet("Kéßa: “Ace”")).strength) == "3D"


async def test_a_form_that_was_open_during_a_restart_still_works(rim):
    await rim.cy("help")
    opened = await rim.press("cy", "Make a character")
    await rim.restart()
    made = Answer(await fill_in(rim.people["cy"], opened.result, {"name": "Kessa", "strength": "3D"}))
    assert "Kessa joins" in made.public


@pytest.mark.parametrize("answers", [{"block": BLOCK}, {"file": ("kessa.txt", BLOCK.encode())}], ids=["paste", "file"])
async def test_a_sheet_can_be_pasted_or_uploaded(rim, answers):
    await rim.cy("help")
    await rim.press("cy", "Paste or upload", **answers)
    assert str((await rim.sheet("Kessa")).first_aid) == "5D"


async def test_an_import_with_nothing_in_it_says_so(rim):
    await rim.cy("help")
    assert (await rim.press("cy", "Paste or upload", block=" ")).private.startswith("⛔ Paste")
