"""What a game gives the shared code, which never asks which game it is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from rules.engine.offers import Offer
from rules.engine.reports import Status, Topic, Upcoming
from rules.engine.state import C, Definition, Pace, Place, PlaceKind, Settings
from rules.values.checks import Check, Roll, Throw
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


@dataclass(frozen=True)
class Effect(Generic[T, C]):
    """Something that happens by itself. `due` gives its next time, if it has one.

    That is asked again only when the character's sheet is `put`, so it should depend on nothing else that can change
    during a jump.
    """

    due: Callable[[T, C], int | None]
    fire: Callable[[T, C], None]


@dataclass(frozen=True)
class Help:
    """What /help shows a newcomer."""

    figures: tuple[str, ...]
    """Those that the form for a new character asks for, after the name. It has room for four."""
    hit: str
    """An ordinary amount of damage."""
    commands: tuple[str, ...]


class Relocation(NamedTuple):
    """These characters have gone from one place to another. None is a place that was never named."""

    movers: list[int]
    old: Place | None
    new: Place | None
    whole_party: bool = False


class Loss(NamedTuple):
    """What a move would cost one patient."""

    patient: int
    words: str
    ends_stay: bool
    """It's a tank or a bed, which they could keep by staying behind."""


@dataclass(frozen=True, kw_only=True)
class Places(Generic[T]):
    """What a place means in one game."""

    usual: Mapping[PlaceKind, Place]
    assumed: Place
    """Where someone stays who is left in a tank or a bed before any place was named."""
    options: tuple[str, ...]
    """Which of a place's other fields it reads."""
    describe: Callable[[T, Place | None, bool], str]
    """What a place has, or what is assumed until one is named. The flag is for a place of someone's own."""
    arrive: Callable[[T, Relocation], list[Loss]]
    """End or change what was under way in the place that was left."""
    restaff: Callable[[T], None] = lambda scene: None
    """Bring a hospital's staff on or off, by whether anyone is in one."""
    stock: Mapping[str, str]
    """What the party can share, and what each is."""
    medicine: type[Definition] | None = None
    """The kind of definition whose doses the party can count."""
    promised: Callable[[T], int] = lambda scene: 0
    """The credits that the treatments under way will cost."""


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
    settings_changed: Callable[[T, Any], list[str]]
    """Given the old settings, bring what is under way into line with the new. Returns notes for the reply."""
    sheet: type[C]
    edited: Callable[[T, C | None, C], C]
    """Bring a new or edited sheet into line with its figures."""
    removed: Callable[[T, C], None]
    """End whatever depended on a character who is deleted."""
    flaw: Callable[[C, int], str | None]
    """Why play could not have led to this sheet at this time, for checking imported files."""
    definitions: Any
    """The type of what its catalogue holds."""
    examples: tuple[Definition, ...] = ()

    effects: tuple[Effect[T, C], ...]
    """In the order that they happen within one moment."""
    modifier: Callable[[Dice], Dice]
    free_check: Callable[[Any, Dice], Check]
    skill_check: Callable[[T, C, Dice, Throw], None]
    weapon: type
    """What /damage can say about a hit, declared with `spec`."""
    roll_damage: Callable[[T, str, Any, Throw], Roll]
    """Given the amount as it was typed."""
    take_damage: Callable[[T, C, Roll, Any, Throw], None]
    foe_figures: Mapping[str, int | None]
    """The figures that /foes add takes, each with None, and any that it fills in, each with its value."""
    save_matters: Callable[[T, C], bool] = lambda scene, character: True
    """Whether a dying character's roll for this round can change anything."""
    death_check: Callable[[T, C, Throw], None]
    peril: Callable[[T, C], str]
    """How a dying character's chances stand."""
    set_pace: Callable[[T, C, Pace, bool], tuple[str, str]]
    """Set a character's pace, and return the words that follow their name and a note.

    The flag is true if they were named, and false if the pace is for everyone.
    """

    places: Places[T]
    status: Callable[[T, C], Status]
    timers: Callable[[T, C], Iterable[Upcoming]]
    """What is set to happen to a character, whatever anyone else does."""
    offers: Callable[[T, C], Iterable[Offer]] = lambda scene, character: ()
    """Buttons for what a character owes or needs now, beside the roll of the dying."""

    @property
    def figures(self) -> dict[str, Spec]:
        return specs(self.sheet)

    def differences(self, before: C, after: C) -> list[str]:
        """The figures that have changed, unless they are a foe's, which are private."""
        return [
            f"{figure.label}: {figure.show(before)} → {figure.show(after)}"
            for key, figure in self.figures.items()
            if getattr(before, key) != getattr(after, key) and not after.foe
        ]
