import pytest

from rules.rangers.game import GAME
from rules.values.refusal import Refusal
from tests.support.sheet_files import drafts_of

CAL = {"level": "3", "constitution": "14", "max_hp": "30", "fortitude": "4"}
SCORES = "12 (+1)|9 (−1)|14 (+2)|10 (+0)|11 (+0)|8 (-1)"
ABILITIES = "STR|DEX|CON|INT|WIS|CHA"
REST = "Cal\nLevel 3\nHP 30\nFort +4\n"


def read(block, name=None):
    [draft] = drafts_of(block, GAME, name)
    return draft


@pytest.mark.parametrize(
    "block",
    [
        "Cal\nLevel 3\nHP 30; Init +2\nFort +4, Ref +3\nStr 12, Con 14, Int 10",
        "## Cal\n- **Level:** Medic 3\n- **Hit Points:** 30 (4d10+4)\nStr 12 (+1) Con 14 (+2) Int 9\nSaves: Fort +4.",
        "Name: Cal | Lvl 3 | HP 22/30 | Con 14 | Fort +4",
        "Cal CR 2\n\n**XP** 600\n\n**Human cleric** 3\n\n**hp** 30 (3d8+9)\n\n**Fort** +4\n\n**Str** 8, **Con** 14",
        "# The Long Night\n\n### 4.2 Cal\n<b>Level</b> 3<br>Hit Dice: 3d8+9 (30 hp)<br>Saves Fort +4<br>Con 14",
        "Cal\nLevel\n3\nHit Points\n30\nCon\n14 (+2)\nFort\n+4",
        f"{REST}|{ABILITIES}|\n|--|--|--|--|--|--|\n|{SCORES}|",
        f"{REST}{ABILITIES}\n{SCORES}".replace("|", " "),
        f"{REST}{ABILITIES}\n{SCORES}".replace("|", "\n"),
        f"{REST}Saving Throws Str +3, Con +5\n{ABILITIES}\n12|9|14|10|11|8".replace("|", "\t"),
    ],
)
def test_every_layout_gives_the_same_character(block):
    draft = read(block)
    assert (draft.name, draft.figures) == ("Cal", CAL)


@pytest.mark.parametrize(
    "classes",
    [
        "Medium Human soldier 3 / scout 2",
        "Medium Human nonheroic 2/noble 1/officer 2 NPC\nForce Points 2",
        "Halfling rogue 3\nDuelist 2",
        "Class: Soldier 3, Scout 2",
        "Level: Soldier 3/Scout 2",
        "Female elf cleric of the Dawn 5\nDark Side 3",
        "Level 5\nSoldier 3",
    ],
)
def test_class_levels_add_up(classes):
    assert read(f"Scout 2\n{classes}\nHP 30\nCon 14").figures["level"] == "5"


@pytest.mark.parametrize(("written", "bonus"), [("17", None), ("17 (19 vs cold)", None), ("+17", "17"), ("4", "4")])
def test_a_defense_is_not_a_bonus(written, bonus):
    draft = read(f"Cal\nDefenses: Ref 16, Fort {written}\nHP 30")
    assert draft.figures.get("fortitude") == bonus
    assert draft.warnings == (() if bonus else (f"Not read: “Fort {written}”.",))


@pytest.mark.parametrize("skills", ["Skills: Jump +7, Treat Injury +9", "**Skills** Medicine +9, Jump +7", "Heal +9"])
def test_each_editions_medical_skill_is_healing(skills):
    assert read(f"Cal\nHP 30\n{skills}").figures["healing"] == "9"


def test_what_is_left_is_quoted():
    draft = read("HP 38, now 20; Fort +4; Con +2; fast healing 2\nWhen raging, HP 44", "Vex")
    assert draft.figures == {"max_hp": "38", "fortitude": "4"}
    assert draft.warnings == ("Not read: “now 20”, “fast healing 2”, “HP 44” and “Con +2”.",)


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("Cal\nHP 38\nCon 14\n\nDee\nHP 20", "“HP 38” and “HP 20”"),
        ("Cal\nHP 38\nCon 2", "looks like a bonus"),
        ("Dear diary", "level, Constitution, max HP.*CSV or a markdown table"),
        ("Vex\nSTRENGTH 3D\nCon 4D, medicine 5D", "no Star Rangers sheet"),
    ],
)
def test_what_is_unclear_is_refused(block, cause):
    with pytest.raises(Refusal, match=cause):
        read(block)
