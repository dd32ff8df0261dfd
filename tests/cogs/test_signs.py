"""The + or - that someone types before a number is never dropped or flipped."""

import pytest


async def test_a_signed_stock_is_a_change(rim):
    await rim.refuses("gm", "stock", "nothing is counted yet", credits="+500")
    for typed, left in (("6,000", 6000), ("-2000", 4000), ("+ 500", 4500), ("−5.000", -500)):
        await rim.gm("stock", credits=typed)
        assert (await rim.campaign()).head.stock["credits"] == left
    await rim.refuses("gm", "stock", "isn't a whole number", credits="2.5")


@pytest.mark.parametrize(
    ("figure", "typed", "result"),
    [
        ("strength", "+1D", "3D"),
        ("first_aid", "-1", "4D+2"),
        ("first_aid", "+1D+2", "6D+2"),
        ("stamina", "+1D", "3D"),
        ("medpacs", "+2", "5"),
        ("armor", "+2D", "2D"),
    ],
)
async def test_a_signed_figure_is_a_change_unless_the_sign_is_its_own(rim, figure, typed, result):
    await rim.ben("sheet edit", **{figure: typed})
    assert str(getattr(await rim.sheet("Doc"), figure)) == result


async def test_a_new_sheets_signed_skill_adds_to_its_attribute(rim):
    await rim.cy("sheet d6", name="Kessa", strength="2D", technical="3D+2", first_aid="+1D+1")
    assert str((await rim.sheet("Kessa")).first_aid) == "5D"
    await rim.refuses("cy", "sheet d6", "Leave out the sign", name="Other", strength="+3D")


async def test_every_other_count_takes_a_change(rim):
    await rim.gm("place", kind="sickbay", tanks="+1")
    await rim.gm("campaign settings", week_days="-2")
    for _ in range(2):
        await rim.gm("wound", level="wounded", character="Thannik", stuns="+1")
        await rim.ana("orders", points="+1")
    campaign, thannik = await rim.campaign(), await rim.sheet("Thannik")
    assert (campaign.head.place.tanks, campaign.settings.week_days) == (2, 5)
    assert (len(thannik.stuns), thannik.orders.points) == (2, 2)


async def test_a_sign_that_could_mean_two_things_is_refused(rim):
    await rim.refuses("gm", "ailment add", "would add", name="Fever", character="Doc", penalty="+2D")
    await rim.refuses("gm", "check", "use modifier", dice="4D", character="Doc", difficulty="+5")
    await rim.refuses("ben", "sheet edit", "less than one die", strength="-2D")


async def test_hit_points_are_set_and_never_changed(frontier):
    await frontier.refuses("gm", "hp", "/heal", value="+8", character="Vex")
    await frontier.gm("hp", value="-3", character="Vex")
    await frontier.gm("sheet edit", character="Vex", fortitude=-1, level="+1")
    vex = await frontier.sheet("Vex")
    assert (vex.hp, vex.fortitude, vex.level) == (-3, -1, 6)
