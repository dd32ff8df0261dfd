"""A sheet that has been typed or read, and is yet to be checked and added."""

from dataclasses import dataclass

from rules.values.specs import Typed


@dataclass(frozen=True)
class Draft:
    name: str
    """Empty if the file gave none."""
    figures: Typed
    owner: int | None = None
    hidden: bool | None = None
    notes: tuple[str, ...] = ()
    """What the file's reader had to guess."""
    warnings: tuple[str, ...] = ()
    """What was in the file but couldn't be used."""
    player: str = ""
    """The player's name as the file gives it, which needn't be anyone's name in Discord."""
    left: tuple[tuple[str, int], ...] = ()
    """The current value of each figure that is a maximum, by the figure's key: ("max_hp", 7) for 7/20 HP."""
    maybe_left: tuple[tuple[str, int], ...] = ()
    """Each maximum whose label is ambiguous: "HP 7" could be the current value instead."""
