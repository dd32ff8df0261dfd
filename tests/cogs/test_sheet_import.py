from rules.values.dice import Dice

BLOCK = "Tarn Okoro\nSTR 3D+1\nTEC 3D: first aid 4D\nCharacter Points: 4\n"


async def test_the_reply_shows_what_was_read_and_what_was_left(rim):
    shown = (await rim.cy("sheet import", file=("tarn.txt", BLOCK.encode()))).public
    assert "Read: Strength 3D+1 · Technical 3D · first aid 4D · Character Points 4" in shown
    assert "Left at the default: Knowledge 2D · (A) medicine none" in shown


async def test_without_a_file_a_form_takes_the_block(rim):
    opened = await rim.type("cy", "sheet import", name="Named Here")
    await rim.people["cy"].submit_modal(opened.result, {"block": BLOCK})
    assert (await rim.sheet("Named Here")).strength == Dice(3, 1)


async def test_a_second_import_keeps_wounds_and_what_it_does_not_give(rim):
    await rim.gm("wound", level="wounded", character="Doc")
    await rim.ben("sheet import", file=("doc.txt", BLOCK.encode()), name="doc")
    doc = await rim.sheet("Doc")
    assert (doc.strength, doc.wound, doc.medpacs) == (Dice(3, 1), "wounded", 3)


async def test_one_bad_row_imports_nothing(rim):
    for rows, cause in (
        ("A,2D\nB,3", "Sheet 2 of 2"),
        ("A,2D\na,3D", "appears twice"),
        ("A,2D\nDoc,3D", "someone else's"),
    ):
        await rim.refuses("cy", "sheet import", cause, file=("party.csv", f"Name,Strength\n{rows}".encode()))


async def test_a_file_that_is_too_large_or_not_text_is_refused(rim):
    await rim.refuses("cy", "sheet import", "limit here is 2 MB", file=("big.csv", b"x" * 2_000_001))
    await rim.refuses("cy", "sheet import", "isn't UTF-8 text", file=("party.xlsx", b"PK\x03\x04\x00\x00\x81\x8d"))


async def test_a_star_rangers_party_imports_from_a_spreadsheet(frontier):
    party = "Character;Lvl;Con;HP;Fort;Heal;Hidden\nJuno;4;12;30;+5;2,0;\nSpy;1;10;8;;;yes\n"
    shown = await frontier.gm("sheet import", file=("party.csv", party.encode()))
    juno = await frontier.sheet("Juno")
    assert (juno.hp, juno.save_bonus, juno.healing) == (30, 5, 2) and "Spy" not in shown.public


async def test_a_gm_adds_the_medical_droids(rim):
    await rim.refuses("ana", "sheet droid", "Only a GM", model="FX-7")
    for model, dice in (("2-1B", (1, 3, 6, 9, 5)), ("FX-7", (1, 2, 4, 5, 4))):
        await rim.gm("sheet droid", model=model)
        droid = await rim.sheet(model)
        assert (droid.strength, droid.technical, droid.first_aid, droid.medicine, droid.alien_species) == tuple(
            map(Dice, dice)
        )
