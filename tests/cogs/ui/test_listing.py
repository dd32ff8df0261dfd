"""The lists of medicines, poisons and gear."""


async def test_a_long_list_turns_its_pages_after_a_restart(frontier):
    assert "None yet" in (await frontier.ana("gear list")).private
    for letter in "ABCDEFGHIJK":
        await frontier.gm("gear define", name=f"Kit {letter}", hp_bonus=2)
    first = await frontier.ana("gear list")
    assert "Kit J" in first.private and "Kit K" not in first.private
    await frontier.restart()
    second = await frontier.press("ana", "Next")
    assert "Kit K" in second.private and "Kit J" not in second.private and second.buttons == ["Previous"]


async def test_only_a_gm_is_listed_the_poisons_that_they_defined(rim):
    await rim.gm("poison define", name="Venom", damage="20", onset="1 hour")
    assert "Venom" in (await rim.gm("poison list")).private
    assert "None that you know of" in (await rim.ana("poison list")).private
