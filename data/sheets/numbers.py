"""Whole numbers as sheets write them: `14 (+2)`, `30 (4d10+4)`, `Medic 3`."""

import re
import unicodedata
from dataclasses import dataclass

from rules.values import dice
from rules.values.refusal import Refusal, quoted
from rules.values.specs import Spec

HIGHEST_BONUS = 5

PLAIN = re.compile(r"[0-9.,+eE-]+")
HIT_DICE = re.compile(r"\b[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9d]))?(?: ?\+)?", re.IGNORECASE)
CONDITIONAL_BONUS = re.compile(r"\([+-][0-9]{1,3} [a-z][^()]*\)", re.IGNORECASE)
"""Such as `(+6 vs poison)`."""
NUMBER = re.compile(r"(?<![\w.,])([+-]?[0-9]{1,9})(?:st|nd|rd|th| ?hp)?(?!\w|[.,][0-9])", re.IGNORECASE)
WORDS = re.compile(r"(?:[^\W\d]|[ ()\[\].'*-])*")


@dataclass(frozen=True)
class Number:
    value: int
    note: str = ""
    doubt: str = ""
    """For a score so low that it may be a bonus, the refusal to give unless its column also has a sure score."""


def read(figure: Spec, cell: str) -> Number:
    text = unicodedata.normalize("NFKC", cell[:300]).translate(dice.DASHES).strip()
    if figure.score and (score := _score_beside_its_bonus(text)):
        return Number(score)
    number, note = text, ""
    if not PLAIN.fullmatch(text):
        number = _number_among_words(figure, text)
        note = f"Took {figure.label} {number} from {quoted(cell)}."
    try:
        value = figure.read(number)
    except Refusal as refusal:
        raise Refusal(f"{figure.label}: {refusal}") from None
    if not figure.score:
        return Number(value, note)
    as_score = f"Give the score: {max(10 + 2 * value, 1)} for a bonus of {value:+}."
    if number.startswith(("+", "-")) or not value:
        raise Refusal(f"{figure.label}: {quoted(cell)} is a bonus. {as_score}")
    if value > HIGHEST_BONUS:
        return Number(value, note)
    return Number(
        value,
        f"Took {figure.label} {quoted(cell)} for the score, and not the bonus.",
        f"{figure.label}: {quoted(cell)} looks like a bonus. {as_score} "
        f"If the score really is {value}, write “{value} ({_bonus(value)})”.",
    )


def _bonus(score: int) -> int:
    return (score - 10) // 2


def _score_beside_its_bonus(text: str) -> int | None:
    """The score in a cell such as `14 (+2)`, if the cell has only a score and the bonus that goes with it."""
    found = sorted(map(int, NUMBER.findall(text)))
    agree = len(found) == 2 and found[0] == _bonus(found[1]) and not NUMBER.sub("", text).strip(" ()[]/,")
    return found[1] if agree else None


def _number_among_words(figure: Spec, text: str) -> str:
    """The one number in a cell such as `Medic 3` or `30 (4d10+4)`."""
    bare = CONDITIONAL_BONUS.sub("", HIT_DICE.sub("", text))
    found: list[str] = NUMBER.findall(bare)
    classes = [NUMBER.findall(part) for part in bare.split("/") if any(map(str.isalpha, part))]
    if figure.key == "level" and len(found) > 1 and classes == [[level] for level in found]:
        return str(sum(map(int, found)))  # Such as soldier 3 / scout 2.
    if len(found) > 1:
        raise Refusal(f"{figure.label}: {quoted(text)} has more than one number. Give just the one that counts.")
    # A number with brackets and no words is refused, because a spreadsheet may write -3 as (3).
    if not (found and any(map(str.isalpha, text))) or not WORDS.fullmatch(NUMBER.sub("", bare)):
        raise Refusal(f"{figure.label}: {quoted(text)} isn't a whole number.")
    return found[0]
