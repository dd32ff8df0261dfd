import pytest


@pytest.fixture
async def hospital(rim):
    await rim.gm("place", kind="hospital")
    await rim.gm("stock", credits=2000)
    await rim.gm("wound", level="wounded", character="Thannik")
    return rim


async def credits(desk):
    return (await desk.export())["campaign"]["credits"]


async def test_only_a_gm_moves_the_party_and_the_board_shows_where_it_is(rim):
    await rim.refuses("ana", "place", "Only a GM", kind="hospital")
    await rim.refuses("gm", "place", "what kind of place", tanks=2)
    await rim.gm("place", kind="sickbay")
    await rim.ana("stock", medpacs=4)
    assert "In a sickbay · medpacs 4" in (await rim.cy("party")).public
    table, _ = rim.channel, rim.move_to()
    await rim.gm("campaign create", name="Next door", rules="rangers")  # Or the server wouldn't list the option.
    rim.move_to(table)
    await rim.refuses("ana", "stock", "has no supplies", supplies=1)


async def test_a_medic_uses_their_own_medpacs_and_then_the_partys(rim):
    await rim.gm("stock", medpacs=1)
    await rim.ben("sheet edit", medpacs=1)
    await rim.gm("wound", level="wounded", character="Thannik")
    for own, shared in ((0, 1), (0, 0)):
        await rim.gm("medpac", patient="Thannik", medic="Doc", total=9)
        assert ((await rim.sheet("Doc")).medpacs, (await rim.export())["campaign"]["medpacs"]) == (own, shared)
    await rim.refuses("ben", "medpac", "no medpacs left", patient="Thannik")


async def test_a_sickbays_one_tank_takes_one_patient(rim):
    await rim.gm("place", kind="sickbay")
    await rim.cy("sheet d6", name="Kira", strength="2D")
    for name in ("Thannik", "Kira"):
        await rim.gm("wound", level="wounded", character=name)
    await rim.gm("bacta start", patient="Thannik", medic="Doc", total=20)
    await rim.refuses("gm", "bacta start", "No tank is free", patient="Kira", medic="Doc")


async def test_bacta_is_paid_for_by_the_time_in_the_tank_and_undo_gives_it_back(hospital):
    await hospital.ana("bacta start", patient="Thannik", medic="Staff")
    await hospital.gm("time advance", by="30 minutes")
    assert "would leave the tank early" in (await hospital.gm("place", kind="field")).public
    await hospital.press("gm", "Confirm")
    assert await credits(hospital) == 1850 and "Staff" not in [
        c["name"] for c in (await hospital.export())["characters"]
    ]
    await hospital.gm("undo")
    assert await credits(hospital) == 2000 and (await hospital.sheet("Thannik")).in_tank


async def test_a_bill_that_could_pass_the_purse_is_marked_asked_about_and_runs_into_debt(hospital):
    await hospital.gm("stock", credits=100)
    assert "300 credits, more than the party has" in (await hospital.ana("treat")).public
    assert "The rest would be debt" in (await hospital.ana("medpac", patient="Thannik", medic="Staff")).public
    assert "a debt of 200" in (await hospital.press("ana", "Confirm")).public


async def test_treat_leads_with_what_the_party_can_afford(hospital):
    await hospital.gm("stock", credits=1000)
    await hospital.gm("wound", level="incapacitated", character="Thannik")
    assert "⭐ Bacta" not in (await hospital.ana("treat")).public


async def test_a_facility_that_a_player_declares_in_the_field_is_shown(rim):
    await rim.gm("place", kind="field")
    await rim.gm("wound", level="wounded", character="Thannik")
    assert "in a facility away from the field" in (await rim.ben("surgery", patient="Thannik", field=False)).public


async def test_stock_that_is_used_in_secret_is_told_without_its_cause(rim):
    await rim.gm("sheet d6", name="Spy", strength="3D", hidden=True)
    await rim.gm("wound", level="wounded", character="Spy")
    await rim.gm("sheet edit", character="Doc", medpacs=0)
    await rim.gm("stock", medpacs=1)
    answer = await rim.gm("medpac", patient="Spy", medic="Doc", total=30)
    assert "medpacs: 1 → 0" in answer.public and "Spy" not in answer.public


async def test_rangers_admit_themselves_only_in_a_hospital_and_leave_with_the_party(frontier):
    await frontier.gm("hp", value=5, character="Vex")
    await frontier.gm("place", kind="sickbay")
    await frontier.refuses("ana", "hospital admit", "in a sickbay", patient="Vex")
    await frontier.gm("place", kind="hospital")
    await frontier.ana("hospital admit", patient="Vex")
    assert "no difference until they leave hospital" in (await frontier.ana("rest pace", pace="active")).public
    assert "Vex would leave hospital" in (await frontier.gm("place", kind="field")).public


async def test_an_export_is_the_same_whichever_stock_was_counted_first(frontier):
    await frontier.gm("stock", supplies=3)
    await frontier.gm("stock", credits=5)
    assert list((await frontier.export())["campaign"])[-2:] == ["credits", "supplies"]
