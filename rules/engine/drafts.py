"""A sheet on its way in, and the readers that make one from a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from rules.values.specs import Typed


@dataclass(frozen=True, slots=True)
class Draft:
    """A sheet as it was typed, or read from a file."""

    name: str
    figures: Typed
    owner: int | None = None
    hidden: bool | None = None
    notes: tuple[str, ...] = ()


Reader: TypeAlias = Callable[[str, str | None], list[Draft] | None]
"""Reads one kind of sheet file, given the text and any name for it. None means that the text isn't of that kind."""
