"""The day's three moments of healing, and the size of one healing."""

from rules.rangers.sheet import Ranger
from rules.values.gametime import DAY, HOUR, time_of_day

WAKING, NOON, BEDTIME = 6 * HOUR, 12 * HOUR, 22 * HOUR


def after(clock: int) -> int:
    midnight = clock - clock % DAY
    return next(midnight + hour for hour in (WAKING, NOON, BEDTIME, DAY + WAKING) if midnight + hour > clock)


def shortened(full: int, shortages: int) -> int:
    """One shortage halves the amount, rounding up. Two quarter it, rounding up unless only ¼ is over, to at least 1."""
    return (full, (full + 1) // 2, max((full + 2) // 4, 1))[shortages]


def shortages(character: Ranger) -> list[str]:
    if character.hospital:
        return []
    return [need for need, is_met in (("sleep", character.sleep), ("food", character.food)) if not is_met]


def one_healing(character: Ranger) -> int:
    return shortened(max(1 + character.constitution_bonus, 1), len(shortages(character)))


def rested_all_day(resting_since: int | None, bedtime: int) -> bool:
    return resting_since is not None and resting_since <= bedtime - BEDTIME + WAKING


def whole_day() -> str:
    return f"{time_of_day(WAKING)} to {time_of_day(BEDTIME)}"
