"""What a Star Wars D6 table can choose."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator

from rules.engine.state import Settings
from rules.values.checks import WildDie
from rules.values.limits import Difficulty
from rules.values.specs import spec


class RestRolls(StrEnum):
    ASK = "ask"
    AUTO = "auto"


def _six_rising(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if len(numbers) != 6 or any(low >= high for low, high in pairwise(numbers)):
        raise ValueError("give six rising numbers, from Very Easy to Heroic, such as 5 10 15 20 25 31")
    return numbers


@dataclass(frozen=True, slots=True, kw_only=True)
class D6Settings(Settings):
    rest_rolls: RestRolls = spec("ask waits for the player, and auto rolls as time passes", RestRolls.ASK)
    wild_die: WildDie = spec("What a 1 on the Wild Die does", WildDie.COMPLICATION)
    difficulties: Annotated[tuple[Difficulty, ...], AfterValidator(_six_rising)] = spec(
        "Six numbers, from Very Easy to Heroic", (5, 10, 15, 20, 25, 31)
    )
    medpac_bar: Difficulty = spec("The miss that bars medpacs for a day. REUP prints 11", 10)
    bacta: bool = spec("Whether a tank is within reach", True)
    poison: bool = spec("Whether the poison rules are used", True)
