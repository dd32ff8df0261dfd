"""What the shared code needs to know about a game. Nothing outside `d6/` and `rangers/` asks which it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from rules.engine.actions import Offer
from rules.engine.reports import Option, Prognosis, Status, Topic, Upcoming
from rules.engine.state import C, Entry, Pace, Settings
from rules.values.checks import Check, Throw
from rules.values.dice import Dice

if TYPE_CHECKING:
    from rules.engine.scene import Scene

Figures = dict[str, Dice | int | None]
"""Numbers for a sheet, by field. None puts one back to its default."""


@dataclass(frozen=True, slots=True)
class Effect(Generic[C]):
    """Something that happens by itself. `due` may read only the character and the settings."""

    due: Callable[[Scene[C], C], int | None]
    fire: Callable[[Scene[C], C], None]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[C]):
    key: str
    title: str
    round_seconds: int
    settings: tuple[str, ...]
    """The settings that mean something in this game."""

    sheet: type[C]
    figures: Mapping[str, str]
    """The fields of the sheet that its owner can edit, and their labels."""
    required: tuple[str, ...]
    figure: Callable[[C, str], str]
    """A field as the sheet shows it, with its default filled in."""
    edited: Callable[[Scene[C], C | None, C], C]
    """Bring a new or edited sheet into line with its figures."""
    removed: Callable[[Scene[C], C], None] | None = None
    fault: Callable[[C, int], str | None]
    """Why play could not have led to this sheet at this time, for checking imported files."""

    entries: Any
    """The type of the catalogue's entries."""
    examples: tuple[Entry, ...] = ()

    effects: tuple[Effect[C], ...]
    """In the order that they happen within one moment."""
    modifier: Callable[[Dice], Dice]
    free_check: Callable[[Settings, Dice], Check]
    damage: Callable[[Scene[C], C, Dice, bool, Throw], None]
    death_check: Callable[[Scene[C], C, Throw], None]
    peril: Callable[[Scene[C], C], str]
    """How a dying character's chances stand."""
    set_pace: Callable[[Scene[C], C, Pace], None]

    status: Callable[[Scene[C], C], Status]
    agenda: Callable[[Scene[C], C], Iterable[Upcoming]]
    owed: Callable[[Scene[C], C], Offer | None] | None = None
    options: Callable[[Scene[C], C], list[Option]]
    prognosis: Callable[[Scene[C], C], Prognosis]
    topics: Callable[[Settings], list[Topic]]
