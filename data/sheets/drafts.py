"""What every reader does with the sheets that it finds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.values import dice, names
from rules.values.copies import replace
from rules.values.limits import MAX_CHARACTERS
from rules.values.refusal import Refusal

MAX_QUOTES, QUOTE_LENGTH = 20, 120


@dataclass
class Reading:
    """What has been read of one character so far."""

    figures: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Quotes of what looked like a figure and wasn't taken for one."""

    def draft(self, name: str) -> Draft:
        return Draft(name, self.figures, notes=tuple(self.notes), warnings=(*self.warnings, *not_read(self.unread)))


def require_room(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise Refusal(f"That file has too many characters. A campaign holds at most {MAX_CHARACTERS}.")


def not_read(quotes: Iterable[str]) -> list[str]:
    """One warning that lists the quotes, or no warning if there are none."""
    distinct = [f"“{quote[:QUOTE_LENGTH]}”" for quote in dict.fromkeys(quotes)]
    return [f"Not read: {names.listed(distinct, MAX_QUOTES)}."] if distinct else []


def with_notes(drafts: list[Draft], notes: Iterable[str]) -> list[Draft]:
    """Add notes about the file as a whole. They go on the last sheet, so that the reply shows them last."""
    return [*drafts[:-1], replace(drafts[-1], notes=(*drafts[-1].notes, *notes))]


def with_bonuses_added(draft: Draft, game: Game[Any, Any]) -> Draft:
    """Turn each skill that is written as a bonus, such as `+1D`, into a full code by adding its attribute."""
    figures, notes, warnings = dict(draft.figures), [], []
    for key, given in draft.figures.items():
        figure, bonus = game.figures[key], str(given)
        if not (figure.adds_to and bonus.startswith("+")):
            continue
        base = game.figures[figure.adds_to].label
        if start := draft.figures.get(figure.adds_to):
            figures[key] = str(dice.code(dice.parse(str(start))).plus(dice.code(dice.parse(bonus))))
            notes.append(f"Added {figure.label} {bonus} to {base} {start}.")
        else:
            del figures[key]
            warnings.append(f"Not read: “{figure.label} {bonus}”, with no {base} to add it to.")
    return replace(draft, figures=figures, notes=(*notes, *draft.notes), warnings=(*warnings, *draft.warnings))
