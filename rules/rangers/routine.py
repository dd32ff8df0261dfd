"""The day's three moments of healing, and the size of one healing."""

from bisect import bisect_right

from rules.rangers.sheet import Ranger
from rules.values.gametime import DAY, HOUR

WAKING, NOON, BEDTIME = 6 * HOUR, 12 * HOUR, 22 * HOUR
MOMENTS = (WAKING, NOON, BEDTIME, DAY + WAKING)


def after(clock: int) -> int:
    """The next waking, noon or bedtime."""
    now = clock % DAY
    return clock - now + MOMENTS[bisect_right(MOMENTS, now)]


def shortened(full: int, shortages: int) -> int:
    """A healing after shortages of sleep or food.

    One shortage halves it, rounding up. Two quarter it, rounding to the nearest with halves going up, to at least 1.
    """
    if shortages == 2:
        return max((full + 2) // 4, 1)
    return (full + 1) // 2 if shortages else full


def shortages(character: Ranger) -> list[str]:
    if character.hospital:
        return []
    return [need for need, is_met in (("sleep", character.sleep), ("food", character.food)) if not is_met]


def one_healing(character: Ranger) -> int:
    return shortened(max(1 + character.constitution_bonus, 1), len(shortages(character)))
