"""A sheet's figures as the text of the form that corrects it: a line for each, with its label and its value."""

import re
from typing import Any

from data.sheets import cells, columns
from data.sheets.columns import HIDDEN
from data.sheets.drafts import Reading, with_bonuses_added
from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.engine.state import Character
from rules.values import specs
from rules.values.copies import replace
from rules.values.refusal import Refusal, quoted

LINE = re.compile(r"(?P<label>[^:=]*)[:=](?P<value>.*)|(?P<bare_label>\D*?)(?P<bare_value>[+-]?\d.*|)")
"""Matches any line. With no colon or equals sign, the value begins at the first digit."""


def of_sheet(sheet: Character, game: Game[Any, Any]) -> str:
    return _text({key: getattr(sheet, key) for key in game.figures}, game)


def of_draft(draft: Draft, game: Game[Any, Any]) -> str:
    values = specs.read(game.sheet, draft.figures)
    values |= {key: f"{left}/{values[key]}" for key, left in draft.left if key in values}
    text = _text(values, game)
    return f"{text}\n{HIDDEN}: yes" if draft.hidden else text


def _text(values: dict[str, Any], game: Game[Any, Any]) -> str:
    lines, written = [], set[str]()
    for key, figure in game.figures.items():
        if key in written:
            continue
        keys = list(figure.spread(None)) if figure.spread else [key]  # Both kinds of armor share a line.
        written.update(keys)
        if all(values.get(one) is None for one in keys):
            value = ""
        elif figure.kind is bool:
            value = "yes" if values[key] else "no"
        else:
            value = "/".join(str(values.get(one) or 0) for one in keys)
        lines.append(f"{figure.label}: {value}".strip())
    return "\n".join(lines)


def read(name: str, text: str, game: Game[Any, Any]) -> Draft:
    """Read the form's text. A label with no value resets its figure to the default, unless the figure is required."""
    header, row = [], []
    for line in filter(str.strip, text.splitlines()):
        parts = LINE.fullmatch(line)
        assert parts
        label, value = (part.strip() for part in parts.groups() if part is not None)
        if not columns.meaning(label, game):
            raise Refusal(f"{quoted(line)} names no figure. Give each its own line, with a colon after the label.")
        header.append(label)
        row.append(value)
    keys = columns.keys_of(header, game)
    sheet = cells.read(header, keys, row, game, Reading())
    draft = with_bonuses_added(sheet.draft if sheet else Draft("", {}), game)
    blank = [key for meant in keys for key in meant if key in game.figures and not game.figures[key].required]
    return replace(draft, name=name, figures={**dict.fromkeys(blank), **draft.figures})
