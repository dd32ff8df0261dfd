"""A party as a spreadsheet saves it."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.games import GAMES
from rules.values import names
from rules.values.limits import MAX_CHARACTERS
from rules.values.refusal import Refusal, quoted
from rules.values.specs import key_for, letters
from rules.values.specs import read as read_values

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50
NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "none", "null"}
YES, NO = {"true", "yes", "y", "x", "1"}, {"false", "no", "n", "0"} | NOTHING

OTHER_COLUMNS = {"name": ("name", "character", "charactername", "pc", "pcname"), "hidden": ("hidden", "secret")}
CURRENT_HP = ("hp", "hitpoints")

Rows = Iterator[tuple[int, list[str]]]


def _rows(source: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(source, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} can't be read as CSV: {error}.") from None


def _key(cell: str, game: Game[Any, Any]) -> str | None:
    other = next((key for key, spellings in OTHER_COLUMNS.items() if letters(cell) in spellings), None)
    return other or key_for(game.sheet, cell)


def read(source: str, game: Game[Any, Any]) -> list[Draft] | None:
    """None if no row looks like a header: one with two columns that Medbay knows."""
    for separator in SEPARATORS:
        rows = _rows(source, separator)
        for _, row in islice(rows, HEADER_WITHIN):
            keys = [_key(cell, one) for cell in row for one in GAMES.values()]
            if len(set(keys) - {None}) > 1:
                return _party(rows, row, game)
    return None


def _columns(header: list[str], game: Game[Any, Any]) -> dict[str, int]:
    keys = [_key(cell, game) for cell in header]
    if (maximum := _key("max hp", game)) not in keys:
        keys = [maximum if letters(cell) in CURRENT_HP else key for cell, key in zip(header, keys, strict=True)]
    wanted = [key for key in keys if key in ("name", "hidden", *game.figures)]
    if twice := [key for key in wanted if wanted.count(key) > 1]:
        raise Refusal(f"The header has two columns for {twice[0]}. Keep one.")
    if "name" not in wanted:
        raise Refusal("The header has no Name column. Add one.")
    if not game.figures.keys() & set(wanted):
        raise Refusal(
            f"No column is a {game.title} figure. They are "
            f"{names.listed((figure.label for figure in game.figures.values()), 20)}."
        )
    return {key: index for index, key in enumerate(keys) if key and key in wanted}


def _party(rows: Rows, header: list[str], game: Game[Any, Any]) -> list[Draft]:
    columns, drafts, skipped = _columns(header, game), [], []
    for line, row in rows:
        if not any(row) or row == header:
            continue
        cells = {key: row[index] if index < len(row) else "" for key, index in columns.items()}
        name, hidden = cells.pop("name"), cells.pop("hidden", "").casefold()
        given = {key: cell for key, cell in cells.items() if cell.casefold() not in NOTHING}
        if not given:
            skipped.append(str(line))
            continue
        if any(row[len(header) :]):
            raise Refusal(f"Line {line} has more cells than the header. Put quotes around a cell with a separator.")
        if not name:
            raise Refusal(f"Line {line} has figures but no name.")
        if hidden not in YES | NO:
            raise Refusal(f"Line {line}: hidden must be yes or no, not {quoted(hidden)}.")
        figures = {key: cell.removeprefix("'") for key, cell in given.items()}  # A spreadsheet's mark for text.
        try:
            read_values(game.sheet, figures)
        except Refusal as refusal:
            raise Refusal(f"Line {line}, {refusal}") from None
        drafts.append(Draft(name, figures, hidden=hidden in YES if hidden else None))
        if len(drafts) > MAX_CHARACTERS:
            raise Refusal(f"That file has too many characters. A campaign holds at most {MAX_CHARACTERS}.")
    if not drafts:
        raise Refusal("That file has a header but no characters under it.")
    if skipped:
        drafts[-1] = replace(drafts[-1], notes=(f"Lines skipped for having no figures: {names.listed(skipped)}.",))
    return drafts
