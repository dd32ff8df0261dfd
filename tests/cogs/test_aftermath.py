"""Melee, the powers of the Force and lost parts, through the real bot."""


async def test_the_hit_form_takes_melee_and_leaves_its_type_open(rim):
    await rim.gm("sheet edit", character="Doc", armor="2D/1D")
    await rim.gm("party")
    done = await rim.press("gm", "Hit", who="Doc · healthy", amount="STR+1D", by="Thannik")
    assert "Thannik's damage 3D, +1D weapon = 4D" in done.public and "+2D physical armor" in done.public


async def test_the_attacker_autocompletes(rim):
    choices = await rim.people["ana"].autocomplete(rim.channel, "damage", "by", "Th")
    assert [choice["name"] for choice in choices] == ["Thannik"]


async def test_the_gm_maims_by_button_and_two_menus_and_one_undo_takes_it_back(rim):
    await rim.gm("damage", amount="30", character="Thannik", total=10)
    assert "Only a GM" in (await rim.press("ana", "Maim")).private
    assert "What does Thannik lose?" in (await rim.press("gm", "Maim")).private
    await rim.restart()
    await rim.press("gm", "Hand")
    assert "lives, but loses a hand" in (await rim.press("gm", "Wounded twice")).public
    assert "lost hand" in (await rim.cy("party")).text
    await rim.gm("undo")
    sheet = await rim.sheet("Thannik")
    assert sheet.dead and not sheet.lost_parts


async def test_a_power_is_the_jedis_own_by_default_and_their_sheet_drops_it(rim):
    await rim.gm("sheet set", character="Thannik", figure="control", value="5D")
    await rim.gm("wound", level="wounded twice", character="Thannik")
    await rim.gm("force use", power="control pain", jedi="Thannik", total=5)
    await rim.press("gm", "End the round")
    assert "feels no pain" in (await rim.ana("sheet show")).public
    assert "feels the pain again" in (await rim.press("ana", "Drop")).public


async def test_a_hidden_jedis_work_is_told_without_them(rim):
    await rim.gm("sheet d6", name="Inquisitor", strength="4D", control="7D", alter="7D", hidden=True)
    await rim.gm("wound", level="wounded twice", character="Thannik")
    done = await rim.gm(
        "force use", power="control pain", patient="Thannik", jedi="Inquisitor", total=30, alter_total=30
    )
    await rim.gm("round")
    assert "Check 6D:" in (await rim.ana("check", dice="6D")).public
    hit = await rim.gm("damage", amount="15", character="Inquisitor", total=10)
    seen = done.public + hit.public + (await rim.cy("history")).text + (await rim.cy("party")).text
    assert "feels the pain again" in hit.public and "Inquisitor" not in seen
