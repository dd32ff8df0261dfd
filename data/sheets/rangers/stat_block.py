"""One character's figures after their labels, as in `HP 38; Fort +4; Con 14`, for a game with no reader."""

import re
from typing import Any

from data.sheets import cells, columns
from data.sheets.columns import NAME
from data.sheets.drafts import not_read
from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.values.copies import replace
from rules.values.refusal import Refusal, quoted

MAX_LENGTH, MAX_LINE = 20_000, 2000
MARKUP = re.compile(r"[*_#`]|^[\s>•]*(?:- )?")
ITEM = re.compile(r"(?:\([^()]{0,60}\)|,(?=[0-9])|[^,;|•·])+")
NEXT_LABEL = re.compile(r"(?<=[0-9)]) (?=[^\W\d]{2,20}:? [+−–-]?[0-9])(?![^()]{0,60}\))")
"""Between `Str 12` and `Dex 14`."""
PAIR = re.compile(r"(?:[^:0-9]{1,30}: )?(?P<label>[^:=0-9]{1,30}?)[ :=]{1,3}(?P<value>[+−–-]?[0-9].*)")
FIELD = re.compile(r"(?P<label>[^:=0-9]{1,30}?) ?[:=] ?(?P<value>.+)")
A_NAME = re.compile(r"(?!.* [+−–-]?[0-9])[^:;|]{1,60}")
AN_ASIDE = re.compile(r"\W?(?:(?:now|was|currently) )?[+−–-]?[0-9]")
"""A number with no label, which may be about the figure before it."""
DIGIT = re.compile("[0-9]")


def read(source: str, game: Game[Any, Any], name: str | None) -> list[Draft] | None:
    """None if no figure has a label."""
    if len(source) > MAX_LENGTH or max(map(len, source.splitlines())) > MAX_LINE:
        return None
    lines = [text for line in source.splitlines() if (text := " ".join(MARKUP.sub("", line).split()))]
    found: dict[tuple[str, ...], re.Match[str]] = {}
    unread = []
    for item in (item for line in lines for item in _items(line)):
        pair = _pair(item, game)
        if not pair:
            unread += [item] if AN_ASIDE.match(item) or _mentions_a_figure(item, game) else []
        elif (first := found.setdefault(columns.meaning(pair["label"], game), pair))["value"] != pair["value"]:
            raise Refusal(
                f"{quoted(first[0])} and {quoted(item)} give one thing twice. "
                "Keep one. Several characters need a table, or an import each."
            )
    if not any(map(columns.is_figure, found)):
        return None
    header, row = [pair["label"] for pair in found.values()], [pair["value"] for pair in found.values()]
    notes, warnings = [], not_read(unread)
    if (NAME,) not in found:
        if name is None and not A_NAME.fullmatch(lines[0]):
            raise Refusal("That stat block has no name. Give it a line such as “Name: Vex”, or fill in name.")
        header, row = [*header, NAME], [*row, name or lines[0]]
        notes += [] if name else ["Took the name from the first line."]
    keys = columns.settled(header, [columns.meaning(label, game) for label in header], game)
    if not (sheet := cells.read(header, keys, row, game)):
        return None
    cells.require_sure([sheet])
    needed = [
        figure.label for key, figure in game.figures.items() if figure.required and key not in sheet.draft.figures
    ]
    warnings += [f"Not read: any {label}. Its number needs “{label}” before it." for label in needed]
    return [replace(sheet.draft, notes=(*sheet.draft.notes, *notes), warnings=tuple(warnings))]


def _items(line: str) -> list[str]:
    return [part.strip(" .") for item in ITEM.findall(line) for part in NEXT_LABEL.split(item)]


def _pair(item: str, game: Game[Any, Any]) -> re.Match[str] | None:
    pairs = (way.fullmatch(item) for way in (FIELD, PAIR))
    return next((pair for pair in pairs if pair and columns.meaning(pair["label"], game)), None)


def _mentions_a_figure(item: str, game: Game[Any, Any]) -> bool:
    return any(columns.is_figure(columns.meaning(word, game)) for word in (item.split() if DIGIT.search(item) else ()))
