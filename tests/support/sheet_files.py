"""What a sheet file reads as, in a form that is short to compare."""

from data import sheets
from rules.d6.game import GAME
from rules.values import specs


def figures(source):
    found = {draft.name: specs.read(GAME.sheet, draft.figures) for draft in sheets.read(source, GAME)}
    return {
        name: ", ".join(f"{key} {read[key]}" for key in GAME.figures if key in read) for name, read in found.items()
    }


def notes(source):
    return " ".join(note for draft in sheets.read(source, GAME) for note in draft.notes)
