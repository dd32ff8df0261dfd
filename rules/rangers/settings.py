"""What a Star Rangers table can choose."""

from dataclasses import dataclass

from rules.engine.state import Settings
from rules.values.specs import spec


@dataclass(frozen=True, slots=True, kw_only=True)
class RangersSettings(Settings):
    natural_saves: bool = spec("A natural 1 fails a save, and a 20 passes", False)
