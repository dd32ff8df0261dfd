"""A sheet on its way in, and the readers that make one from a file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from rules.values import names
from rules.values.copies import replace
from rules.values.limits import MAX_CHARACTERS
from rules.values.refusal import Refusal
from rules.values.specs import Typed
from rules.values.steps import Steps

NOT_READ = "Not read:"
MAX_QUOTES, QUOTE_LENGTH = 20, 120


@dataclass(frozen=True)
class Draft:
    """A sheet as it was typed, or read from a file."""

    name: str
    figures: Typed
    owner: int | None = None
    hidden: bool | None = None
    notes: tuple[str, ...] = ()
    """What its reader judged, or left out."""
    player: str = ""
    """Whose the file says it is, which needn't be anyone's name in Discord."""
    left: tuple[tuple[str, int], ...] = ()
    """How much is left of each figure that is a maximum."""
    maybe_left: tuple[tuple[str, int], ...] = ()
    """Each maximum whose label could also mean what is left of it."""


Reader: TypeAlias = Callable[[str, str | None], Steps[list[Draft] | None]]
"""Reads one kind of sheet file, given the text and any name for it. None means that the text isn't of that kind."""


def require_room(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise Refusal(f"That file has too many characters. A campaign holds at most {MAX_CHARACTERS}.")


def not_read(quotes: Iterable[str]) -> list[str]:
    """The note, if any, on what looked like a figure and wasn't taken for one."""
    distinct = [f"“{quote[:QUOTE_LENGTH]}”" for quote in dict.fromkeys(quotes)]
    return [f"{NOT_READ} {names.listed(distinct, MAX_QUOTES)}."] if distinct else []


def with_notes(drafts: list[Draft], notes: Iterable[str]) -> list[Draft]:
    """Notes on the file as a whole follow its last sheet."""
    return [*drafts[:-1], replace(drafts[-1], notes=(*drafts[-1].notes, *notes))]
