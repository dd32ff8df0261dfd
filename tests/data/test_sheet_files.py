import json

import pytest

from data import sheets
from rules.d6.game import GAME as D6
from rules.rangers.game import GAME as RANGERS
from rules.values import text
from rules.values.refusal import Refusal
from rules.values.specs import read as read_values

BLOCK = """Zoé Marr
Type: Ship's surgeon
DEXTERITY 2D+1
Blaster 3D, dodge 3D+2
KNOWLEDGE 3D+2
Alien species 5D, scholar: medicine 7D
STRENGTH 2D+1
Stamina 4D
TECHNICAL 3D+1
First aid: Rodians 7D, first aid 6D+2, (A)
medicine 1D+2, (A) medicine: cyborging 4D
Character Points: 11
Equipment: Vibroblade (STR+1D), stamina 9D tonic, 3 medpacs
"""
IN_BLOCK = {
    "knowledge": "3D+2",
    "alien_species": "5D",
    "strength": "2D+1",
    "stamina": "4D",
    "technical": "3D+1",
    "first_aid": "6D+2",
    "medicine": "1D+2",
    "character_points": "11",
}
PARTY = "Name,Strength,First Aid,(A) Medicine,Medpacs,Player\nZoé,2D+1,5D,1D,2,Ana\nGrakk,5D,,,,Ben\n"
IN_PARTY = [
    ("Zoé", {"strength": "2D+1", "first_aid": "5D", "medicine": "1D", "medpacs": "2"}),
    ("Grakk", {"strength": "5D"}),
]


def read(source, name=None, game=D6, encoding="utf-8"):
    drafts = sheets.read(text.decode(source.encode(encoding)), game, name)
    return [
        (draft.name, {key: str(value) for key, value in read_values(game.sheet, draft.figures).items()})
        for draft in drafts
    ]


@pytest.mark.parametrize(
    "variant",
    [
        BLOCK,
        BLOCK.replace("\n", "\r\n"),
        BLOCK.replace("\n", "\n\n"),
        BLOCK.replace(" ", "\u00a0"),
        BLOCK.replace("+", " + "),
        BLOCK.replace("D+", "d6+"),
        "Crew of the Kestrel\n" + BLOCK,
        BLOCK.replace("Zoé Marr\nType: Ship's surgeon", "**Name:** Zoé Marr"),
        BLOCK.replace("STRENGTH ", "Str: ").replace("TECHNICAL ", "**Tech**\n").replace("KNOWLEDGE", "kno"),
        BLOCK.replace("first aid 6D", "first\naid:\n6D").replace("scholar: ", "scholar:\n"),
        BLOCK.replace("\nStamina 4D", " (stamina 4D)").replace("First aid: Rodians", "first aid (Rodians)"),
        BLOCK.replace("First aid: Rodians", "(s) first aid").replace(", ", "; "),
    ],
)
def test_a_stat_block_reads_the_same_as_people_paste_it(variant):
    assert read(variant) == [("Zoé Marr", IN_BLOCK)]


def test_a_block_on_one_line_with_skills_in_brackets():
    line = "KNO 2D (alien species 4D), MEC 2D ((A) tanks 5D), STR 1D, TEC 3D (first aid 5D, (A) medicine 8D)."
    figures = {
        "knowledge": "2D",
        "alien_species": "4D",
        "strength": "1D",
        "technical": "3D",
        "first_aid": "5D",
        "medicine": "8D",
    }
    assert read(line, "MD-4") == read(f"MD-4. {line}") == [("MD-4", figures)]


def test_all_stats_fills_the_attributes_that_are_not_given():
    figures = {"strength": "3D", "technical": "2D", "knowledge": "2D", "first_aid": "4D"}
    assert read("Guard. All stats are 2D except: Strength 3D, first aid 4D.") == [("Guard", figures)]


@pytest.mark.parametrize(
    "variant",
    [
        PARTY,
        *(PARTY.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        PARTY.replace("\n", "\r"),
        PARTY.replace(",2,", ",2E+00,"),
        f"```csv\n{PARTY}```",
        "sep=;\n" + PARTY.replace(",", ";"),
        "The party,,,\n\n" + PARTY.replace("\nGrakk", "\n,,,,,\nGrakk") + "Saved on Tuesday\n",
        PARTY.replace("Name,Strength,First Aid,(A) Medicine", "CHARACTER,str,first_aid,medicine"),
        PARTY.replace(",2,", ',"2,0",').replace("5D,,,,Ben", "5 d,-,N/A"),
    ],
)
def test_a_party_reads_the_same_as_spreadsheets_save_it(variant):
    assert read(variant) == IN_PARTY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["Zoé", "eRő", "Корнев", "天行者", "⚔🚀"])
def test_utf_8_reads_as_it_was_written(name, encoding):
    assert read(f"Name,Strength\n{name},3D\n", encoding=encoding) == [(name, {"strength": "3D"})]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "mac-roman"])
def test_another_encoding_is_refused_with_the_way_to_save_it(encoding):
    with pytest.raises(Refusal, match="CSV UTF-8"):
        read(PARTY, encoding=encoding)


@pytest.mark.parametrize("holder", ["system", "data"])
def test_a_foundry_actor_is_base_plus_mod_in_pips(holder):
    def item(name, kind="skill", **fields):
        return {"name": name, "type": kind, holder: {"attribute": "tec", "mod": 0, "score": 0, **fields}}

    attributes = {"str": {"base": 9, "mod": 1, "score": 0}, "tec": {"base": "7"}, "kno": {"base": 6}, "agi": None}
    items = [
        item("First Aid", base=4),
        item("First Aid", "specialization", base=9),
        item("Medicine (A)", base=5),
        item("Stamina", base=0, attribute="str"),
        item("Blaster", base="lots"),
        None,
    ]
    actor = {"name": "Vet", holder: {"attributes": attributes, "characterpoints": {"value": 6}}, "items": items}
    figures = {
        "strength": "3D+1",
        "technical": "2D+1",
        "knowledge": "2D",
        "first_aid": "3D+2",
        "medicine": "1D+2",
        "character_points": "6",
    }
    assert read(json.dumps(actor)) == [("Vet", figures)]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("  \n", "empty"),
        ("Dear diary", "no stats"),
        ("STRENGTH 3D", "has no name"),
        ("Our crew\nZoé\nSTRENGTH 3D", "several lines"),
        (BLOCK + BLOCK.replace("STRENGTH 2D+1", "STRENGTH 4D"), "twice"),
        (PARTY.replace("5D,,,", "mighty,,,"), "Line 3, Strength"),
        (PARTY.replace(",2,", ",2.5,"), "Line 2, medpacs"),
        (PARTY.replace("Zoé", "Marr, Zoé"), "more cells"),
        (PARTY.replace("Grakk", ""), "no name"),
        (PARTY.replace("Name", "Who"), "no Name column"),
        (PARTY.replace(",2,", ",1.000,"), "isn't a whole number"),
        (PARTY.replace("Player", "STR"), "two columns"),
        ("Name,Strength\n", "no characters"),
        ("Name,Level,Con\nVex,1,10", "No column is a Star Wars D6 figure"),
        ("Name,Strength\n" + "A,2D\n" * 501, "at most 500"),
        ('{"format": 1}', "/campaign import"),
        ('{"name": "Cut', "damaged"),
        ('{"name": "X", "system": {"attributes": {"str": {"base": "big"}}}}', "whole number"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_cause(source, cause):
    with pytest.raises(Refusal, match=cause):
        read(source)


def test_a_stat_block_is_not_for_star_rangers():
    with pytest.raises(Refusal, match="level, Constitution, max HP"):
        read(BLOCK, game=RANGERS)
