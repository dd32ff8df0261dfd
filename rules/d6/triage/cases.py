"""What the search knows of a party. These are tuples, because it makes and compares them by the ten thousand."""

from enum import Enum, auto
from typing import NamedTuple

from rules.d6.sheet import Wound

OWN_PERIOD = -1
FOR_EVER = 10**15
THE_PARTY = 0
"""Stands for the shared stock among those who hold medpacs."""


class Case(NamedTuple):
    who: int
    wound: Wound
    since: int = OWN_PERIOD
    """When the rest period began, unless it's the one on their sheet."""
    easy: bool = False
    uses: tuple[int, ...] = ()
    """When each medpac stops counting against the next."""
    no_medpac_until: int = 0
    no_tank_until: int = 0
    tank_tries: int = 0
    busy_until: int = 0
    """They can't be treated, or treat anyone, before then."""
    needs_surgery: bool = False
    hour: bool = False
    """They were stabilized, and have yet to be treated."""


class Medic(NamedTuple):
    """Someone whose state the plan doesn't change, for as long as they can be counted on."""

    who: int
    wound: Wound = Wound.HEALTHY
    since: int = 0
    until: int = FOR_EVER


class Means(NamedTuple):
    packs: tuple[tuple[int, int], ...] = ()
    """Each holder, and how many they have. Those with none are left out."""
    purse: int | None = None
    """None if it's no limit."""
    tanks: tuple[int, ...] | None = ()
    """When each is next free. None for as many as are needed."""
    tanks_until: int = FOR_EVER


class Ward(NamedTuple):
    time: int
    cases: tuple[Case, ...]
    medics: tuple[Medic, ...] = ()
    means: Means = Means()


class Queue(NamedTuple):
    """A ward whose patients are seen one after another."""

    ward: Ward
    in_turn: bool = True


class Ending(NamedTuple):
    who: int
    well: float = 0
    dies: float = 0
    misses_hour: bool = False


State = Ward | Queue | Ending


class Do(Enum):
    MEDPAC = auto()
    BACTA = auto()
    SURGERY = auto()
    ROLL = auto()
    TAKE_IT_EASY = auto()
    WAIT = auto()


class Deed(NamedTuple):
    do: Do
    patient: int = 0
    medic: int = 0
    works: float = 1
    packs: int = 0
    credits: float = 0


WAIT = Deed(Do.WAIT)
