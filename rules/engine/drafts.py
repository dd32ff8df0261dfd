"""A sheet that has been typed or read, and is yet to be checked and added."""

from dataclasses import dataclass

from rules.values.specs import Typed


@dataclass(frozen=True)
class Draft:
    """A sheet as it was typed, or read from a file."""

    name: str
    """Empty if its reader found none."""
    figures: Typed
    owner: int | None = None
    hidden: bool | None = None
    notes: tuple[str, ...] = ()
    """What its reader had to guess."""
    warnings: tuple[str, ...] = ()
    """What the file says and its reader left out."""
    player: str = ""
    """Whose the file says it is, which needn't be anyone's name in Discord."""
    left: tuple[tuple[str, int], ...] = ()
    """How much is left of each figure that is a maximum."""
    maybe_left: tuple[tuple[str, int], ...] = ()
    """Each maximum whose label could also mean what is left of it."""
