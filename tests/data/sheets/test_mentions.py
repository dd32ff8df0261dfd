"""A number beside a word for armor, resistance or medicine is read or quoted, whatever the file."""

import json
import re
from random import Random

import pytest

from data.sheets import mentions
from rules.games import GAMES
from rules.values.refusal import Refusal
from tests.support.sheet_files import drafts_of

WORDS = [
    *("armor", "Body Armour", "shell", "blast vest", "helmet", "resistance", "to resist cold", "soak", "protection"),
    *("first aid", "Medicine", "(A) medicine", "Treat Injury", "Heal", "healing", "surgery", "bacta tank operation"),
    *("medpac", "medpacs", "medkit", "medical supplies", "stimpack", "bacta patches", "antidote"),
]
VALUES = ["7D", "+7D", "7D+2", "+7", "7", "x7", "7d6", "-7"]
SHAPES = ["{w} {v}", "{v} {w}", "{w}: {v}", "{w} ({v})", "{w} - {v}", "**{w}** {v}", "old {w} that gives {v} at night"]
LINES = ["{}", "- {}", "Equipment: rope, {}, knife", "Skills: {}; jump +1", "Notes: She has {}.", "Move 10 · {} · Tail"]
ACTOR = {"name": "Vex", "system": {"attributes": {"str": {"base": 9}}}}
FILES = {
    "block": ("d6", "Name: Vex\nSTR 3D\n{}".format),
    "document": ("d6", "## Vex\nSTR 3D\n\n## The vault\n{}".format),
    "list in a table": ("d6", 'Name,STR,Skills\nVex,3D,"{}"'.format),
    "other column": ("d6", 'Name,STR,Remarks\nVex,3D,"{}"'.format),
    "actor": ("d6", lambda line: json.dumps(ACTOR | {"items": [{"type": "gear", "name": line}]})),
    "d20 block": ("rangers", "Vex\nLevel 3\nHP 30\nCon 14\n{}".format),
    "d20 table": ("rangers", 'Name,Level,HP,Con,Gear\nVex,3,30,14,"{}"'.format),
}


@pytest.mark.parametrize(("game", "file"), FILES.values(), ids=FILES)
def test_no_such_number_is_dropped_in_silence(game, file):
    dice, dropped = Random(1), []
    for _ in range(400):
        item = dice.choice(SHAPES).format(w=dice.choice(WORDS), v=dice.choice(VALUES))
        source = file(dice.choice(LINES).format(item))
        try:
            drafts = drafts_of(source, GAMES[game])
            shown = str([(draft.figures, draft.warnings, draft.notes) for draft in drafts])
        except Refusal as refusal:
            shown = str(refusal)
        if not re.search("7", shown):  # No file has another.
            dropped.append(source)
    assert dropped == []


@pytest.mark.parametrize("text", ["2-1B medical droid", "armor repair 3D", "a medic, aged 40", "hide 4D, health 12"])
def test_other_numbers_are_let_be(text):
    assert mentions.unread(text) == []
