"""The states of one patient, and the moves between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from rules.advice.adviser import Remedy
from rules.advice.model.case import Attempt, Diagnosis
from rules.advice.rehearsal import Scratch
from rules.values.gametime import HOUR

T = TypeVar("T")

FAIR_CHANCE = 0.25
"""A treatment with less is a long shot, which is only for a life, a free try at a danger, or a last resort."""
GRAVE, DESPERATE = 0.05, 1 / 3
"""The risks of dying untended at which a life is at stake, and at which even an easy pace leaves it so."""
LIKELY = 0.5
SAFE = 0.05
"""A treatment with less chance of harm is safe."""


@dataclass(eq=False)
class State:
    """One real scene, which stands for every scene with the same diagnosis and particulars."""

    scene: Scratch[Any, Any]
    diagnosis: Diagnosis
    burden: float
    dangers: Diagnosis
    """The troubles that can kill."""
    time_left: int
    """The seconds until the last of the dangers has run its course, or 0 if none has a set end."""
    in_peril: bool
    in_time: bool
    """Whether the party's deadline is still to come."""
    dead: bool
    is_final: bool
    """Whether the patient is well, dead, or as well as they will get."""
    particulars: tuple[Hashable, ...] = ()
    owes_a_roll: bool = False
    remedies: list[Remedy] = field(default_factory=list)
    easier_in: dict[str, int] = field(default_factory=dict)
    """The remedies that will be open or easier later, as after a failure, each with the seconds until then."""

    @property
    def is_urgent(self) -> bool:
        return self.in_peril or 0 < self.time_left <= HOUR

    @property
    def kind(self) -> Hashable:
        """Only states of one kind are alike enough to borrow each other's moves."""
        return self.diagnosis, self.owes_a_roll, self.in_time


class Outcome(NamedTuple, Generic[T]):
    """One result of a move. It leads `to` a state, or in a chain to a node."""

    chance: float
    seconds: int
    to: T
    scene: Scratch[Any, Any]
    """The scene exactly as it turned out. The state's own scene may be another that is like it."""
    worked: bool = True


class Hold(Enum):
    """Why a move is only listed, and no plan uses it."""

    ASSUMED = auto()
    """It rests on something that the plan can't count on, such as a halt."""
    PERSONAL = auto()
    """It's for a player to choose, as a Force Point is."""
    TOO_DEAR = auto()
    LONG_SHOT = auto()
    TOO_RISKY = auto()
    NEEDLESS = auto()
    """It does nothing about what matters now."""


@dataclass(eq=False)
class Move(Generic[T]):
    """A treatment or a wait, with everything that can come of it."""

    attempt: Attempt
    outcomes: list[Outcome[T]]
    cost: float
    """The average cost of the time that it takes and of what it uses."""
    spent: Counter[str]
    """The most of each stock that any outcome uses."""
    rations: int
    waits: bool
    hold: Hold | None = None
    is_free: bool = False
    """Whether it's a treatment that can do no harm, and uses up nothing but doses."""
    worse: float = 0
    dies: float = 0
    """The chances that it leaves the patient worse, and dead."""
    fights_danger: bool = False
    """Whether it can end or change a trouble that can kill."""
    occupies: frozenset[int] = frozenset()
    """The medic whose turn it uses, unless they are staff."""
    for_medic: int | None = None
    """The hurt medic who gets it, if it's not for the patient."""

    @property
    def harm(self) -> float:
        """For a treatment, the two together. What time does by itself isn't the fault of a wait."""
        return 0 if self.waits else self.worse + self.dies

    @property
    def is_promising(self) -> bool:
        """Whether it's a treatment that is safe, and likely to work."""
        return not self.waits and self.attempt.chance >= LIKELY and self.harm < SAFE

    @property
    def planned(self) -> bool:
        return self.hold is None

    @property
    def acts(self) -> bool:
        """Whether anyone does anything, as against waiting as they are."""
        return bool(self.attempt.actions)
