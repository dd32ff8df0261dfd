"""The state that both games share. All of it is immutable."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from rules.values.checks import WildDie
from rules.values.gametime import HOUR
from rules.values.limits import MAX_CHANNELS, MAX_CLOCK, MAX_GMS, Count, Difficulty, DiscordId, Moment, Serial, Value
from rules.values.names import Name


class Pace(StrEnum):
    NORMAL = "normal"
    EASY = "easy"
    ACTIVE = "active"


class RestRolls(StrEnum):
    ASK = "ask"
    AUTO = "auto"


@dataclass(frozen=True, slots=True)
class Settings(Value):
    rest_rolls: RestRolls = RestRolls.ASK
    wild_die: WildDie = WildDie.COMPLICATION
    week_days: Annotated[int, Field(ge=1, le=14)] = 7
    difficulties: tuple[Difficulty, ...] = (5, 10, 15, 20, 25, 31)
    bacta: bool = True
    poison: bool = True
    natural_saves: bool = False
    table_dice: bool = False
    gm_approval: bool = False

    def fault(self) -> str | None:
        if len(self.difficulties) != 6 or any(low >= high for low, high in pairwise(self.difficulties)):
            return "difficulties takes six rising numbers, from Very Easy to Heroic: 5 10 15 20 25 31."
        return None


@dataclass(frozen=True, slots=True)
class Dying(Value):
    round_ends: Moment
    round: Count = 1
    rolled: bool = False
    """This round's roll has been made."""
    successes: Annotated[int, Field(ge=0, le=2)] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Character(Value, ABC):
    id: Serial
    name: Name
    owner: DiscordId
    hidden: bool = False
    chosen: Serial = 0
    """The highest among an owner's characters is their active one."""
    dying_state: Dying | None = None
    busy_until: Moment = 0
    """The end of the round in which they last treated someone."""

    @property
    def dying(self) -> bool:
        return self.dying_state is not None

    @property
    @abstractmethod
    def dead(self) -> bool: ...

    @property
    @abstractmethod
    def conscious(self) -> bool: ...

    @property
    @abstractmethod
    def condition(self) -> str: ...


C = TypeVar("C", bound=Character)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(Value):
    """Something that the GM defines for the campaign: a medicine, a poison, a piece of gear."""

    name: Name


@dataclass(frozen=True, slots=True)
class Running(Value):
    """`game` seconds pass for every `real` ones. The clock read `start` at the Unix time `started`."""

    game: int
    real: int
    start: int
    started: float

    def clock_at(self, now: float) -> int:
        return min(self.start + int((now - self.started) * self.game / self.real), MAX_CLOCK)

    def real_time(self, clock: int) -> float:
        return self.started + (clock - self.start) * self.real / self.game


@dataclass(frozen=True, slots=True, kw_only=True)
class Head(Value):
    """A campaign apart from its characters and catalogue."""

    name: Name
    rules: str
    clock: Annotated[int, Field(ge=0, le=MAX_CLOCK)] = 8 * HOUR
    gms: Annotated[tuple[DiscordId, ...], Field(max_length=MAX_GMS)]
    settings: Settings = Settings()
    running: Running | None = None
    channels: Annotated[tuple[DiscordId, ...], Field(max_length=MAX_CHANNELS)] = ()
    reminder_channel: int = 0
    next_id: Serial = field(default=1, compare=False)
    """Never goes back, even in an undo, so that the history can't confuse two characters."""


@dataclass(frozen=True, slots=True)
class Campaign(Generic[C]):
    head: Head
    characters: Mapping[int, C]
    catalogue: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class Actor(Value):
    """The person behind a command."""

    id: int
    name: str = ""
    manages_server: bool = False
