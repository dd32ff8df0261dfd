"""What a sheet file reads as, in a form that is short to compare."""

from data import sheets
from rules.d6.game import GAME
from rules.values import specs


def drafts_of(source, game, name=None):
    return sheets.read(source, game.key, name)


def figures(source):
    found = {draft.name: specs.read(GAME.sheet, draft.figures) for draft in drafts_of(source, GAME)}
    return {
        name: ", ".join(f"{key} {read[key]}" for key in GAME.figures if key in read) for name, read in found.items()
    }


def notes(source):
    return " ".join(note for draft in drafts_of(source, GAME) for note in (*draft.warnings, *draft.notes))
