"""What a Star Rangers table can choose."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.engine.state import Settings
from rules.values.specs import spec

DeathLimit = Annotated[int, Field(ge=-999, le=0)]


@dataclass(frozen=True, kw_only=True)
class RangersSettings(Settings):
    natural_saves: bool = spec("A natural 1 fails a save, and a 20 passes", False)
    death_below: DeathLimit | None = spec(
        "A fixed HP below which characters die",
        None,
        shown=lambda settings: "-(Con + level)" if settings.death_below is None else None,
        example="-10",
        bonus=True,
        house_rule_of="dying",
    )
