"""What a game gives the shared code, which never asks which game it is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from rules.engine.drafts import Reader
from rules.engine.offers import Offer
from rules.engine.reports import Status, Topic, Upcoming
from rules.engine.state import C, Definition, Pace, Settings
from rules.values.checks import Check, Throw
from rules.values.dice import Dice
from rules.values.specs import Spec, specs

T = TypeVar("T")
"""The scene that a game's functions play on. A scene holds its game, so the game can't name its class."""


class Need(Enum):
    """What a game's own command is for.

    Someone who types it in another game is pointed to the one that serves there.
    """

    NEW_SHEET = auto()
    SET_HEALTH = auto()
    AFFLICT = auto()
    FIRST_AID = auto()
    STABILIZE = auto()
    CARE = auto()
    ADMIT = auto()
    DISCHARGE = auto()
    REST = auto()
    BOOST = auto()
    DEFINE_KIT = auto()
    LIST_KIT = auto()
    REMOVE_KIT = auto()


@dataclass(frozen=True, slots=True)
class Effect(Generic[T, C]):
    """Something that happens by itself. `due` may read only the character and the settings."""

    due: Callable[[T, C], int | None]
    fire: Callable[[T, C], None]


@dataclass(frozen=True, slots=True)
class Help:
    """What /help shows a newcomer."""

    first_sheet: str
    first_hurt: str
    commands: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[T, C]):
    key: str
    title: str
    short_title: str
    round_seconds: int
    commands: Mapping[Need, str]
    help: Help
    topics: Callable[[Any], list[Topic]]

    settings: type[Settings]
    sheet: type[C]
    readers: tuple[Reader, ...] = ()
    """For its own kinds of sheet file, in the order that they are tried."""
    edited: Callable[[T, C | None, C], C]
    """Bring a new or edited sheet into line with its figures."""
    removed: Callable[[T, C], None]
    flaw: Callable[[C, int], str | None]
    """Why play could not have led to this sheet at this time, for checking imported files."""
    definitions: Any
    """The type of what its catalogue holds."""
    examples: tuple[Definition, ...] = ()

    effects: tuple[Effect[T, C], ...]
    """In the order that they happen within one moment."""
    modifier: Callable[[Dice], Dice]
    free_check: Callable[[Any, Dice], Check]
    weapon: type
    """What /damage can say about a hit, declared with `spec`."""
    damage: Callable[[T, C, Dice, Any, Throw], None]
    death_check: Callable[[T, C, Throw], None]
    peril: Callable[[T, C], str]
    """How a dying character's chances stand."""
    set_pace: Callable[[T, C, Pace], None]

    status: Callable[[T, C], Status]
    timers: Callable[[T, C], Iterable[Upcoming]]
    """What is set to happen to a character, whatever anyone else does."""
    owed: Callable[[T, C], Offer | None] | None = None

    @property
    def figures(self) -> dict[str, Spec]:
        return specs(self.sheet)
