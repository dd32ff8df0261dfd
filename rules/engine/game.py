"""The interface between the shared code and a game. Shared code calls these, and never asks which game it is."""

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
"""The type of the game's scene. It's a variable because scene.py imports this module."""


class Need(Enum):
    """What a command of one game is for. Someone who types it in the other game is told that game's equivalent."""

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
    """Something that happens as time passes. `due` gives its next time, or None, and `fire` makes it happen.

    `due` is called again only when the character's sheet is `put`, so it shouldn't depend on anything else that can
    change during a jump.
    """

    due: Callable[[T, C], int | None]
    fire: Callable[[T, C], None]


@dataclass(frozen=True)
class Help:
    """What /help shows a newcomer."""

    figures: tuple[str, ...]
    """The figures that the form for a new character asks for, after the name. The form has room for four."""
    hit: str
    """An ordinary amount of damage, for the example of /damage."""
    commands: tuple[str, ...]


class Relocation(NamedTuple):
    """A move of some characters from one place to another. A place is None if the GM has never named one."""

    movers: list[int]
    old: Place | None
    new: Place | None
    whole_party: bool = False


class Loss(NamedTuple):
    """What a move would cost one patient."""

    patient: int
    words: str
    ends_stay: bool
    """True if they would lose a tank or a bed, which they could keep by staying behind."""


class Feature(NamedTuple):
    """A field of a Place that a GM sets."""

    description: str
    read: Callable[[str, Any], Any]
    """Given what was typed and the present value, the new value."""
    needs_a_hospital: bool = False


@dataclass(frozen=True, kw_only=True)
class Places(Generic[T]):
    """What a place means in one game."""

    usual: Mapping[PlaceKind, Place]
    """Each kind of place with its default tanks and fees."""
    assumed: Place
    """Where a patient is left, if the party leaves them in a tank or a bed before any place has been named."""
    features: Mapping[str, Feature]
    """The fields of a Place, besides its kind, that this game uses. The Place form has room for the first three."""
    terms: Callable[[Place], list[str]]
    """A few words for the staff's skill and for the prices, where they aren't the usual ones."""
    describe: Callable[[T, Place | None, bool], str]
    """Say what a place offers. The flag is true for a character's own place, and false for the party's."""
    arrive: Callable[[T, Relocation], list[Loss]]
    """End or change what was under way in the place that was left."""
    restaff: Callable[[T], None] = lambda scene: None
    """Add the staff of each hospital that anyone is in, and remove those of any other."""
    stock: Mapping[str, str]
    """The things that the party can share, each with its description."""
    medicine: type[Definition] | None = None
    """The kind of definition whose doses the party can count."""
    promised: Callable[[T], int] = lambda scene: 0
    """The credits that the treatments under way will cost."""


@dataclass(frozen=True, kw_only=True)
class Travel(Generic[T, C]):
    """What one game does when a character changes campaign, beyond what the sheet's fields declare."""

    depart: Callable[[T, C], C]
    """Return the sheet with whatever depends on this campaign's settings or treatments settled."""
    arrive: Callable[[T, C], C]
    """Given a sheet whose times are on this campaign's clock, return it made to fit this campaign."""
    left_behind: str
    """A sentence on what doesn't travel, for someone who has any of it."""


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
    """Given a sheet before an edit (None if it's new) and after, return it with its state made to fit its figures."""
    removed: Callable[[T, C], None]
    """End whatever depended on a character who is deleted."""
    flaw: Callable[[C, int], str | None]
    """Given an imported sheet and the clock, say why play could not have produced it, or return None."""
    definitions: Any
    """The type of what its catalogue holds."""
    examples: tuple[Definition, ...] = ()

    effects: tuple[Effect[T, C], ...]
    """In the order that they happen within one moment."""
    modifier: Callable[[Dice], Dice]
    """Refuse a typed modifier that this game doesn't allow, or return it in the game's notation."""
    free_check: Callable[[Any, Dice], Check]
    """Given the settings and the dice, the check for a plain /roll."""
    skill_check: Callable[[T, C, Dice, Throw], None]
    weapon: type
    """A dataclass whose `spec` fields are this game's extra options for /damage. One is `by`, the attacker's name."""
    roll_damage: Callable[[T, str, Any, Throw, C | None], Roll]
    """Roll the damage, given the amount as it was typed, the `weapon` and the attacker, who has to be able to act."""
    take_damage: Callable[[T, C, Roll, Any, Throw, C | None], None]
    foe_figures: Mapping[str, int | None]
    """A foe's figures. None marks one that /foes add asks for, and a number is filled in without asking."""
    save_matters: Callable[[T, C], bool] = lambda scene, character: True
    """Whether a dying character's roll for this round can change anything."""
    death_check: Callable[[T, C, Throw], None]
    peril: Callable[[T, C], str]
    """A sentence or two on the chances of a character who is dying or poisoned."""
    set_pace: Callable[[T, C, Pace, bool], tuple[str, str]]
    """Set a character's pace. Returns the words that follow their name in the reply, and a note.

    The flag is true if the command named them, and false if it set the pace for everyone.
    """

    places: Places[T]
    travel: Travel[T, C]
    status: Callable[[T, C], Status]
    timers: Callable[[T, C], Iterable[Upcoming]]
    """What is set to happen to a character, whatever anyone else does."""
    rest_timers: Callable[[T, C], Iterable[Upcoming]] = lambda scene, character: ()
    """Those of the `timers` that are for healing rolls."""
    dates: Callable[[T, list[C]], list[Upcoming]] = lambda scene, characters: []
    """What is coming for these characters that only running the timeline can tell."""
    watch_for_delays: Callable[[T], Callable[[], None] | None] = lambda scene: None
    """Called before an action. It returns a callback to run afterwards, which reports any delayed recoveries."""
    stops: Callable[[T, C], Iterable[Offer]]
    """Buttons that end a treatment that is under way."""
    offers: Callable[[T, C], Iterable[Offer]] = lambda scene, character: ()
    """Buttons for what a character owes or needs now. The shared code adds the one for a dying character's roll."""

    @property
    def figures(self) -> dict[str, Spec]:
        return specs(self.sheet)

    def differences(self, before: C, after: C) -> list[str]:
        """A line for each figure that has changed. A foe gets none, because its figures are private."""
        return [
            f"{figure.label}: {figure.show(before)} → {figure.show(after)}"
            for key, figure in self.figures.items()
            if getattr(before, key) != getattr(after, key) and not after.foe
        ]
