"""One character's d20 stat block, with each figure after its label: `HP 38; Fort +4; Con 14`."""

import re
from itertools import takewhile

from data.sheets import cells, cleaning, columns, mentions
from data.sheets.cleaning import Line, pattern
from data.sheets.columns import NAME
from data.sheets.drafts import Reading
from rules.engine.drafts import Draft
from rules.rangers.game import GAME
from rules.values.copies import replace
from rules.values.refusal import Refusal, quoted

SCORE = r"\W{1,9}([0-9]{1,2}(?: ?\([+–-]?[0-9]{1,2}\))?)"
LAYOUTS = [
    # The usual table of six scores, of which Constitution is the third.
    (pattern(rf"\bstr[a-z]*(?:\W{{1,9}}(?:dex|con|int|wis|cha)[a-z]*){{5}}{SCORE * 6}"), r"Con \3;"),
    # A value in the next cell, or on the next line.
    (pattern(r"(?m)(?<=[a-z]):?(?: ?\| ?|\n)(?=[+–-]?[0-9]{1,3}(?: ?[(|]|$))"), " "),
    (pattern(r"(?m)^(?:skills|defenses|saves|abilities)\b:? "), ""),
    (pattern(r"(?m)^hit dice\b(?=.{1,60}hp\))"), "HP"),
]
"""Substitutions that rewrite other layouts so that each value follows its label."""

A_CLASS = pattern(
    r"\b(?:adept|aristocrat|barbarian|bard|cleric|commoner|druid|expert|fighter|hero|jedi|medic|monk|noble|non-?heroic|"
    r"operative|paladin|pilot|ranger|rogue|scoundrel|scout|soldier|sorcerer|warlock|warrior|wizard)\b"
)
CLASSES = pattern(r"(?:class(?:es)?: )?((?:[^0-9:;.]{3,60} [0-9]{1,2}\b){1,6})(?: npc)?")
"""A line such as `Medium Human soldier 3 / scout 2`."""
NOT_A_CLASS = pattern(r"\b(?:force|dark|destiny|speed|init|initiative|armor|ac|age|xp|cr|cl)\b")

ITEM = re.compile(r"(?:\([^()]{0,60}\)|,(?=[0-9])|[^,;|•·])+")
NEXT_LABEL = re.compile(r"(?<=[0-9)]) (?=[^\W\d]{2,20}:? [+–-]?[0-9])(?![^()]{0,60}\))")
"""The space between two figures that have no other separator, as in `Str 12 Dex 14`."""
PAIR = re.compile(r"(?:[^:0-9]{1,30}: )?(?P<label>[^:=0-9]{1,30}?)[ :=]{1,3}(?P<value>[+–-]?[0-9].*)")
FIELD = re.compile(r"(?P<label>[^:=0-9]{1,30}?) ?[:=] ?(?P<value>.+)")
AN_ASIDE = re.compile(r"\W?(?:(?:now|was|currently) )?[+–-]?[0-9]")
"""A number with no label, which may be about the figure before it."""
WATCHED = rf"{mentions.WATCHED}|\b(?:hp|hit points|con|constitution|fort|fortitude|supplies)\b"
A_DEFENSE = re.compile("[1-9][0-9]")
"""A Fortitude of 10 or more with no sign is a number for others to beat, and not a bonus."""
A_NAME = pattern(r"(?!.*[:|])((?:(?! [+–-]?[0-9])[^;]){1,60}?)(?:[ ;(]{1,3}c[lr] [0-9/]{1,4}\)?)?")
"""A line that can be a name. Its group leaves out any challenge rating after the name."""


def read(source: str, name: str | None) -> Draft | None:
    """Read one character. Returns None if the text has no figure with a label."""
    lines = cleaning.clean(source)
    reading = Reading()
    pairs = _pairs(_with_classes_as_level([line.text for line in lines]), reading)
    if not any(map(columns.is_figure, pairs)):
        return None
    if name is None and (NAME,) not in pairs:
        name = _name(lines, reading)
    return _draft(pairs, reading, name or "")


def read_lists(text: str, given: dict[str, str]) -> Draft:
    """The figures in a table's cells of skills and equipment."""
    reading = Reading()
    return _draft(_pairs([line.text for line in cleaning.clean(text)], reading), reading, "")


Pairs = dict[tuple[str, ...], re.Match[str]]
"""Labels with their values, by what each label means."""


def _with_classes_as_level(lines: list[str]) -> list[str]:
    """Replaces the first line that names a known class, and any like it just below, with a `Level:` line."""
    start = next((at for at, line in enumerate(lines) if at and A_CLASS.search(line) and _classes(line)), len(lines))
    classes = list(takewhile(bool, map(_classes, lines[start : start + 3])))
    if not classes:
        return lines
    return [*lines[:start], *lines[start + len(classes) :], f"Level: {' / '.join(classes)}".replace(",", "/")]


def _classes(line: str) -> str:
    """The classes and levels that a line gives, or nothing if it's some other kind of line."""
    found = CLASSES.fullmatch(line)
    if not found or NOT_A_CLASS.search(line) or _pair(ITEM.findall(line)[0]) or NEXT_LABEL.search(line):
        return ""
    return found[1]


def _pairs(lines: list[str], reading: Reading) -> Pairs:
    """The first usable value of each figure. Any other value that it's given is quoted as unread."""
    text = "\n".join(lines)
    for layout, plain in LAYOUTS:
        text = layout.sub(plain, text)
    found: dict[tuple[str, ...], list[re.Match[str]]] = {}
    for line in text.splitlines():
        follows_a_figure = False
        for item in (part.strip(" .") for whole in ITEM.findall(line) for part in NEXT_LABEL.split(whole)):
            pair = _pair(item)
            if pair:
                found.setdefault(columns.meaning(pair["label"], GAME), []).append(pair)
            elif follows_a_figure and AN_ASIDE.match(item):
                reading.unread.append(item)
            else:
                reading.unread += mentions.unread(item, words=WATCHED)
            follows_a_figure = bool(pair)
    pairs = {}
    for keys, given in found.items():
        usable = [pair for pair in given if _is_usable(keys, pair)]
        if usable:
            pairs[keys] = usable[0]
        others = [pair[0] for pair in given if not usable or pair["value"] != usable[0]["value"]]
        # A second name, or a second line of hit points, is another character's.
        if usable and others and keys[0] not in GAME.figures and f"\n{others[0]}" in text:
            raise Refusal(
                f"{quoted(usable[0][0])} and {quoted(others[0])} give one thing twice. "
                "Keep one. Several characters need a table, or an import each."
            )
        reading.unread += others
    return pairs


def _is_usable(keys: tuple[str, ...], pair: re.Match[str]) -> bool:
    try:
        cells.read([pair["label"]], [keys], [pair["value"]], GAME, Reading())
    except Refusal:
        return False
    return keys != ("fortitude",) or not A_DEFENSE.match(pair["value"])


def _pair(item: str) -> re.Match[str] | None:
    pairs = (way.fullmatch(item) for way in (FIELD, PAIR))
    return next((pair for pair in pairs if pair and columns.meaning(pair["label"], GAME)), None)


def _name(lines: list[Line], reading: Reading) -> str:
    """The character's name: the last heading before the first number, or else the first line."""
    title = lines[0]
    for line in lines:
        if line.heading:
            title = line
        elif mentions.NUMBER.search(line.text):
            break
    name = A_NAME.fullmatch(cleaning.without_label(title.text))
    if name and not title.heading:
        reading.notes.append("Took the name from the first line.")
    return name[1] if name else ""


def _draft(pairs: Pairs, reading: Reading, name: str) -> Draft:
    header, row = [pair["label"] for pair in pairs.values()], [pair["value"] for pair in pairs.values()]
    sheet = cells.read(header, columns.keys_of(header, GAME), row, GAME, reading)
    if sheet is None:
        return reading.draft(name)
    cells.require_sure([sheet])
    return replace(sheet.draft, name=sheet.draft.name or name)
