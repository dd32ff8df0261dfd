"""What waits for a GM's word, and who may still give it."""

import discord
import pytest


@pytest.fixture
async def strict(rim):
    await rim.gm("campaign settings", gm_approval=True)
    return rim


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet edit", {"strength": "100D"}),
        ("sheet set", {"figure": "str", "value": "100D"}),
        ("sheet import", {"file": ("me.csv", b"name,strength\nThannik,100D")}),
    ],
)
async def test_a_change_to_a_figure_waits_pings_the_gm_and_is_in_due(strict, command, options):
    asked = await strict.ana(command, **options)
    assert "Strength: 3D → 100D" in asked.public and strict.pinged(asked.messages[0]) == {"gm"}
    assert str((await strict.sheet("Thannik")).strength) == "3D"
    due = await strict.gm("due")
    assert "Player 1's /sheet" in due.public and due.buttons == ["Confirm", "Cancel"]
    assert (await strict.press("ana", "Confirm")).refused and not (await strict.press("gm", "Confirm")).refused
    assert str((await strict.sheet("Thannik")).strength) == "100D" and (await strict.gm("due")).buttons == []


async def test_due_leaves_out_a_question_that_has_been_overtaken(strict):
    await strict.ana("sheet edit", strength="9D")
    await strict.gm("sheet edit", character="Thannik", strength="4D")
    assert (await strict.gm("due")).buttons == []


async def test_deleting_a_hurt_sheet_waits_and_a_new_name_or_a_well_ones_deletion_does_not(strict):
    assert (await strict.ben("sheet edit", name="Doctor")).buttons == (await strict.ben("sheet delete")).buttons == []
    await strict.gm("damage", amount="23", character="Thannik", total=10)
    assert "while mortally wounded, dying" in (await strict.ana("sheet delete")).public
    assert (await strict.sheet("Thannik")).dying
    await strict.press("gm", "Confirm")
    assert (await strict.campaign()).characters == {}


async def test_a_confirm_needs_the_permission_that_its_command_did_when_it_is_pressed(rim):
    guild = rim.server.guild
    role = guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    rim.people["admin"] = guild.add_member(rim.env.create_user("Admin"), roles=[role])
    await rim.admin("campaign delete")
    rim.env.backend.get_guild(guild.id).roles[role.id].permissions = 0
    assert "Only a GM" in (await rim.press("admin", "Confirm")).private and await rim.campaign()


async def test_a_confirm_is_not_for_a_player_who_has_given_the_patient_away(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.ben("surgery", patient="Thannik")
    await rim.ana("sheet give", owner=rim.people["cy"])
    assert (await rim.press("ana", "Confirm")).refused


@pytest.mark.parametrize(("seconds", "works"), [(599, True), (600, False)])
async def test_a_character_point_lasts_for_ten_real_minutes_of_a_running_clock(rim, seconds, works):
    await rim.ana("sheet edit", character_points=1)
    await rim.ana("damage", amount="99")
    await rim.env.advance_time(700)
    await rim.gm("time run", game="1 min", real="1 s")
    await rim.env.advance_time(seconds)
    assert (await rim.press("ana", "Spend")).refused != works
