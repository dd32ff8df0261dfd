"""What a Star Wars D6 table can choose."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator

from rules.engine.state import Settings
from rules.values.checks import WildDie
from rules.values.limits import Difficulty
from rules.values.specs import show, spec


class RestRolls(StrEnum):
    ASK = "ask"
    AUTO = "auto"


def _six_rising(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if len(numbers) != 6 or any(low >= high for low, high in pairwise(numbers)):
        raise ValueError("give six rising numbers, from Very Easy to Heroic, such as 5 10 15 20 25 31")
    return numbers


MAX_REST_DAYS, MAX_MARGIN = 365, 100
BOOK_PERIODS = ((3, 0), (3, 0), (0, 2), (35, 0))
"""The days and weeks of rest at each level, from wounded up (REUP p. 102)."""


@cache
def _book_days(week_days: int) -> tuple[int, ...]:
    return tuple(days + weeks * week_days for days, weeks in BOOK_PERIODS)


def _four_periods(days: tuple[int, ...]) -> tuple[int, ...]:
    if len(days) != len(BOOK_PERIODS) or not all(1 <= number <= MAX_REST_DAYS for number in days):
        raise ValueError(f"give four whole numbers of days, from wounded up, each from 1 to {MAX_REST_DAYS}")
    return days


RestDays = Annotated[tuple[int, ...], AfterValidator(_four_periods)]


def _five_rising(margins: tuple[int, ...]) -> tuple[int, ...]:
    if len(margins) != 5 or any(low >= high for low, high in pairwise((-1, *margins, MAX_MARGIN + 1))):
        raise ValueError(f"give five rising margins, from stunned to killed, each from 0 to {MAX_MARGIN}")
    return margins


@dataclass(frozen=True, kw_only=True)
class D6Settings(Settings):
    rest_rolls: RestRolls = spec("ask waits for the player, and auto rolls as time passes", RestRolls.ASK)
    wild_die: WildDie = spec("What a 1 on the Wild Die does", WildDie.COMPLICATION)
    difficulties: Annotated[tuple[Difficulty, ...], AfterValidator(_six_rising)] = spec(
        "Six numbers, from Very Easy to Heroic", (5, 10, 15, 20, 25, 31)
    )
    bacta: bool = spec("Whether a tank is within reach", True)
    poison: bool = spec("Whether the poison rules are used", True)
    rest_days: RestDays | None = spec(
        "Four rest periods in days, from wounded to mortally wounded",
        None,
        shown=lambda settings: show(settings.days_of_rest),
        example="1 1 5 14",
        house_rule_of="natural healing",
    )
    damage_chart: Annotated[tuple[int, ...], AfterValidator(_five_rising)] = spec(
        "The five least margins, from stunned to killed",
        (0, 4, 9, 13, 16),
        example="0 4 9 16 21",
        house_rule_of="damage",
    )
    medpac_bar: Difficulty = spec(
        "The miss that bars medpacs for a day. REUP prints 11", 10, example="11", house_rule_of="medpacs"
    )
    rest_worsens: bool = spec(
        "Whether a healing roll can worsen a wound", True, example="off", house_rule_of="natural healing"
    )

    @property
    def days_of_rest(self) -> tuple[int, ...]:
        return self.rest_days or _book_days(self.week_days)
