"""Names as people type them: cleaning, comparing and finding."""

import difflib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Protocol, TypeVar

from pydantic import AfterValidator

from rules.values.limits import MAX_NAME, as_validator
from rules.values.refusal import Refusal

JOINERS = "\u200c\u200d"  # Invisible, but part of Persian spelling and of emoji.


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def _tidy(text: str) -> str:
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace() or c in JOINERS)
    return " ".join(unicodedata.normalize("NFC", text).split())


def clean(text: str) -> str:
    """The name as it is kept: on one line, with single spaces and no control characters."""
    name = _tidy(text)
    if not name.strip(JOINERS):
        raise Refusal("A name can't be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can have at most {MAX_NAME} characters, and that one has {len(name)}.")
    return name


Name = Annotated[str, AfterValidator(as_validator(clean))]


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Two names with the same key are the same name."""
    return _tidy(name).casefold().replace("’", "'")


def unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", key(name)) if not unicodedata.combining(c))


def exact(typed: str, among: Iterable[N]) -> N | None:
    wanted = key(typed)
    return next((item for item in among if key(item.name) == wanted), None)


def containing(typed: str, among: Iterable[str]) -> list[str]:
    """The names to suggest while someone types, those that start with the text first."""
    wanted = unaccented(typed)
    found = [name for name in among if wanted in unaccented(name)]
    return sorted(found, key=lambda name: (not unaccented(name).startswith(wanted), key(name)))


def find(typed: str, among: Iterable[N], noun: str, advice: str) -> N:
    """The item with this name, or the only one with a word that starts so.

    A refusal never repeats the typed text: it may be the name of something hidden.
    """
    items = list(among)
    if match := exact(typed, items):
        return match
    wanted = unaccented(typed)
    loose = {item.name: unaccented(item.name) for item in items}
    matches = [item for item in items if loose[item.name] == wanted]
    matches = matches or [item for item in items if wanted and f" {wanted}" in f" {loose[item.name]}"]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal(f"That could be more than one {noun}: {listed(item.name for item in matches[:5])}.")
    nearest = difflib.get_close_matches(wanted[:MAX_NAME], loose.values(), n=3, cutoff=0)
    spelled = {simple: name for name, simple in loose.items()}
    hint = f"The nearest: {', '.join(spelled[name] for name in nearest)}." if nearest else advice
    raise Refusal(f"No {noun} here has that name. {hint}")


def listed(words: Iterable[str], most: int = 8) -> str:
    """`a, b and c`, with a count in place of a long tail."""
    items = list(words)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"
