"""A D6 stat block as people paste it. Each dice code belongs to the words between it and the code before."""

import re
import unicodedata

from rules.d6.figures import Figures
from rules.engine.drafts import Draft
from rules.values import dice
from rules.values.refusal import Refusal
from rules.values.specs import ADVANCED, key_for, letters, specs

MAX_LENGTH = 20_000
ATTRIBUTES = ("strength", "technical", "knowledge")
SKILLS = ("first_aid", "medicine", "alien_species", "stamina")
OTHER_ATTRIBUTES = "dexterity|dex|mechanical|mech?|perception|perc?"


def _spelled(*keys: str) -> str:
    return "|".join(
        word.replace(" ", r"[\s_-]*")
        for key in keys
        for word in (key.replace("_", " "), *specs(Figures)[key].spellings)
    )


CODE = re.compile(r"(?<![0-9])[0-9]{1,4} ?d6?(?![a-z0-9])(?:(?:\s*\+\s*|-)[0-9]{1,4}(?![0-9]|d\b))?", re.I)
# A label is the whole of its item. "first aid: Wookiees" and "scholar: medicine" are specializations.
LABEL = re.compile(
    r"(?:^[\s:)\]]*|[,;(\[.|•·/]|(?<![:\s])\s*\n|(?:skills?|attributes|stats|except):)[\s>-]*"
    rf"({_spelled(*ATTRIBUTES, *SKILLS)})[\s:=.,;|-]*$",
    re.I,
)
ATTRIBUTE = re.compile(rf"\b(?:{_spelled(*ATTRIBUTES)}|{OTHER_ATTRIBUTES})[\s:=.,;|-]*[0-9]+ ?d|\ball stats", re.I)
ALL_STATS = re.compile(rf"\ball stats(?: are)?:?\s*({CODE.pattern})", re.I)
POINTS = re.compile(rf"\b(?:{_spelled('character_points')})[\s:=.|]*([0-9]{{1,9}})\b", re.I)
POSSESSIONS = re.compile(r"\b(?:equipment|equipped with|weapons|special abilities|capsule)\s*:", re.I)


def read(source: str, name: str | None) -> list[Draft]:
    if len(source) > MAX_LENGTH:
        raise Refusal(f"That is too long for a stat block ({MAX_LENGTH:,} characters), and has no CSV header row.")
    lines = unicodedata.normalize("NFC", source).replace("*", "").replace("`", "").splitlines()
    text = "\n".join(filter(None, (" ".join(line.split()).strip("_") for line in lines)))
    attributes = list(ATTRIBUTE.finditer(text))
    if not attributes:
        raise Refusal(
            "Medbay found no stats there. A stat block has lines like STRENGTH 3D+1, "
            "and a CSV has a header row with Name and Strength."
        )
    start = attributes[0].start()
    possessions = POSSESSIONS.search(text, attributes[-1].start())
    figures = _figures(ADVANCED.sub("", text[start : possessions.start() if possessions else None]))
    if points := POINTS.search(text):
        figures["character_points"] = int(points[1])
    return [Draft(_name(text[:start]) if name is None else name, figures)]


def _figures(text: str) -> dict[str, str | int]:
    figures: dict[str, str | int] = {}
    previous = 0
    for code in CODE.finditer(text):
        label, previous = LABEL.search(text[previous : code.start()][-200:]), code.end()
        if label and (key := key_for(Figures, label[1])):
            value = str(dice.code(dice.parse(code[0])))
            if figures.setdefault(key, value) != value:
                raise Refusal(
                    f"That gives {specs(Figures)[key].label} twice, as {figures[key]} and {value}. "
                    "Import one block at a time."
                )
    if everything := ALL_STATS.search(text):
        return dict.fromkeys(ATTRIBUTES, str(dice.code(dice.parse(everything[1])))) | figures
    return figures


def _name(heading: str) -> str:
    """The name above the stats: a `Name:` line, the line before `Type:`, or the only plain line."""
    plain: list[str] = []
    for line in heading.splitlines():
        label, colon, value = line.partition(":")
        if colon and letters(label) in ("name", "character", "charactername") and value.strip():
            return value.strip()
        if colon and label.strip().casefold() == "type" and plain:
            return plain[-1]
        if not value.strip() and any(map(str.isalnum, label)) and label.casefold() not in ("attributes", "stats"):
            plain.append(label.strip(" #>.,;(-–—"))
    if len(plain) != 1:
        cause = "has several lines that could be its name" if plain else "has no name"
        raise Refusal(f"That stat block {cause}. Give one with the name option.")
    return plain[0]
