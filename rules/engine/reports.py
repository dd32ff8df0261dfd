"""What the rules can say about a character or about themselves, for boards and the manual."""

from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction

from rules.engine.events import Addressed
from rules.values.odds import NEVER, percent


class Severity(IntEnum):
    WELL = auto()
    HURT = auto()
    GRAVE = auto()
    DYING = auto()
    DEAD = auto()


@dataclass(frozen=True)
class Status:
    state: str
    severity: Severity
    details: tuple[str, ...] = ()
    progress: tuple[str, float] | None = None
    """What is under way, and how much of it is done."""
    private: tuple[str, ...] = ()
    """For the owner and the GM alone."""


@dataclass(frozen=True, kw_only=True)
class Upcoming(Addressed):
    at: int
    text: str
    owed: bool = False
    urgent: bool = False


@dataclass(frozen=True)
class Chances:
    """What one attempt leads to. What is left over changes nothing."""

    better: Fraction = NEVER
    worse: Fraction = NEVER
    dies: Fraction = NEVER

    def __str__(self) -> str:
        risks = [f"{word} {percent(chance)}" for word, chance in (("worse", self.worse), ("dies", self.dies)) if chance]
        return " · ".join([f"better {percent(self.better)}", *risks])


@dataclass(frozen=True)
class Topic:
    name: str
    paragraphs: tuple[str, ...]
    table: tuple[tuple[str, ...], ...] = ()
    """Its first row is the header."""
    rulings: tuple[str, ...] = ()
    words: str = ""
    """Other words that players look it up by, with commas between them."""
    pages: str = ""
    """Where the book has it."""
    departures: tuple[str, ...] = ()
    """Where the book isn't silent, and Medbay does otherwise."""
