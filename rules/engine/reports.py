"""What the rules can say about a character or about themselves, for boards, odds and the manual."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from rules.engine.actions import Action
from rules.engine.events import Addressed
from rules.values.odds import NEVER, percent


class Severity(Enum):
    WELL = auto()
    HURT = auto()
    GRAVE = auto()
    DYING = auto()
    DEAD = auto()


@dataclass(frozen=True, slots=True)
class Status:
    state: str
    severity: Severity
    details: tuple[str, ...] = ()
    progress: tuple[str, float] | None = None
    """What is under way, and how much of it is done."""
    private: tuple[str, ...] = ()
    """For the owner and the GM alone."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Upcoming(Addressed):
    at: int
    text: str
    owed: bool = False


@dataclass(frozen=True, slots=True)
class Chances:
    """Three outcomes that exclude each other. What is left over changes nothing."""

    better: Fraction = NEVER
    worse: Fraction = NEVER
    dies: Fraction = NEVER

    def __str__(self) -> str:
        return f"better {percent(self.better)} · worse {percent(self.worse)} · dies {percent(self.dies)}"


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that could be done for a patient. A closed one has no chances, and its detail says why."""

    name: str
    detail: str
    chances: Chances | None = None
    takes: str = ""
    medic: int | None = None
    action: Action | None = None
    button: str = ""
    """The label of the action, where the name doesn't say it."""


Curve = tuple[tuple[float, float], ...]
"""Steps of (days from now, value from then on)."""


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    recovery: Curve
    """The chance of full recovery by then."""
    death: Curve = ()
    hit_points: Curve = ()
    """The average, in a game that has them."""

    def days_until(self, chance: float) -> float | None:
        return next((day for day, reached in self.recovery if reached >= chance - 1e-12), None)


@dataclass(frozen=True, slots=True)
class Prognosis:
    plans: tuple[Plan, ...]
    horizon: int
    """How many days ahead the plans look."""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    paragraphs: tuple[str, ...]
    table: tuple[tuple[str, ...], ...] = ()
    """Its first row is the header."""
    rulings: tuple[str, ...] = ()
