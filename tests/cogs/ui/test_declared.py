"""The options that decorators add to a command reach its rule."""


async def test_a_rolls_modifier_total_and_difficulty_each_reach_the_rule(rim):
    await rim.gm("wound", level="wounded twice", character="Thannik")
    rolled = await rim.gm("medpac", patient="Thannik", medic="Doc", modifier="+2", total=31, difficulty=29)
    assert all(words in rolled.public for words in ("+2 modifier", "Entered: 31", "against 29"))
