"""What every reader does with the sheets that it finds."""

from collections.abc import Iterable

from rules.engine.drafts import Draft
from rules.values import names
from rules.values.copies import replace
from rules.values.limits import MAX_CHARACTERS
from rules.values.refusal import Refusal

MAX_QUOTES, QUOTE_LENGTH = 20, 120


def require_room(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise Refusal(f"That file has too many characters. A campaign holds at most {MAX_CHARACTERS}.")


def not_read(quotes: Iterable[str]) -> list[str]:
    """The warning, if any, on what looked like a figure and wasn't taken for one."""
    distinct = [f"“{quote[:QUOTE_LENGTH]}”" for quote in dict.fromkeys(quotes)]
    return [f"Not read: {names.listed(distinct, MAX_QUOTES)}."] if distinct else []


def with_notes(drafts: list[Draft], notes: Iterable[str]) -> list[Draft]:
    """Notes on the file as a whole follow its last sheet."""
    return [*drafts[:-1], replace(drafts[-1], notes=(*drafts[-1].notes, *notes))]
