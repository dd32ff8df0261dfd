"""How long a rest period or a recovery takes, given pace, medicines and interruptions (REUP p. 102)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, Dose, Pause, Rest, Wound
from rules.engine.state import Pace
from rules.values.copies import replace
from rules.values.gametime import DAY, HOUR

SAME_FIGHT = HOUR
"""Ruling: a hit this early in a period belongs to the fight that began it, and a later one is active time."""
EASY_TIMES = 2
"""Taking it easy lasts this many periods."""


@dataclass(frozen=True)
class Thresholds:
    worsens_below: int | None
    improves_from: int


REST = {
    Wound.WOUNDED: Thresholds(worsens_below=5, improves_from=7),
    Wound.WOUNDED_TWICE: Thresholds(worsens_below=5, improves_from=7),
    Wound.INCAPACITATED: Thresholds(worsens_below=7, improves_from=9),
    Wound.MORTALLY_WOUNDED: Thresholds(worsens_below=7, improves_from=9),
}
"""The book's table. `rest_row` applies the house rule to it, and the settings have the days."""


def rest_row(wound: Wound, settings: D6Settings) -> Thresholds:
    return REST[wound] if settings.rest_worsens else replace(REST[wound], worsens_below=None)


def _length(wound: Wound, days: tuple[int, ...]) -> int:
    return days[wound.rank - Wound.WOUNDED.rank] * DAY


@dataclass(frozen=True)
class Period:
    due: int
    pace: Pace
    hastened: bool = False
    """True for an extra roll from accelerate healing. The ordinary period goes on meanwhile."""


@lru_cache(maxsize=256)
def _exactly(speed: float) -> Fraction:
    return Fraction(str(speed))


def finish(since: int, lasts: int, doses: Sequence[Dose], pauses: Sequence[Pause] = ()) -> int:
    """When `lasts` seconds of healing are done.

    Time counts at the speed of the best dose, and not at all in a pause.
    """
    if not (doses or pauses):
        return since + lasts
    speeds = [(dose.start, dose.end, _exactly(s)) for dose in doses if (s := dose.medicine.speed) and dose.end > since]
    spans: list[tuple[int, int, Fraction | int]] = [*speeds, *((pause.start, pause.end, 0) for pause in pauses)]
    left: Fraction | int = lasts
    time = since
    for edge in sorted({edge for start, end, _ in spans for edge in (start, end) if edge > since}):
        in_force = [speed for start, end, speed in spans if start <= time < end]
        speed = max(in_force, default=1) if all(in_force) else 0
        if speed and left <= speed * (edge - time):
            return time + math.ceil(left / speed)
        time, left = edge, left - speed * (edge - time)
    return time + math.ceil(left)


def recovery_ends(character: D6Character) -> int | None:
    recovery = character.recovery
    return finish(recovery.since, recovery.lasts, character.doses) if recovery else None


def _paces_between(character: D6Character, start: int, end: int) -> list[Pace]:
    """Each pace that holds for some time from `start` to `end`, in order."""
    paces = [Pace.NORMAL]
    for change in character.paces_kept:
        if change.at <= start:
            paces = [change.pace]
        elif change.at < end:
            paces.append(change.pace)
    return paces


def _was_active(character: D6Character, rest: Rest, end: int) -> bool:
    shot_at = any(rest.since + SAME_FIGHT < time < end for time in rest.shot_at)
    strained = any(time < end for time in rest.strained_at)
    return shot_at or strained or Pace.ACTIVE in _paces_between(character, rest.since, end)


def period(character: D6Character, settings: D6Settings) -> Period | None:
    """When the next healing roll falls due, or fell due, and at what pace. None if no period is running."""
    rest = character.rest
    if rest is None:
        return None
    # Ruling: if the settings change the length, a roll that was due stays due, and none falls due before the change.
    changed_at = rest.since
    for former in rest.former:
        found = _period_of(character, rest, _length(character.wound, former.days), changed_at)
        if found and found.due <= former.until:
            return found
        changed_at = former.until
    return _period_of(character, rest, _length(character.wound, settings.days_of_rest), changed_at)


def _period_of(character: D6Character, rest: Rest, length: int, earliest: int) -> Period | None:
    """The period with this normal length. The easy pace makes it longer, unless it has active time in it."""
    due = max(finish(rest.since, length, character.doses, rest.pauses), earliest)
    found = Period(due, Pace.NORMAL)
    if character.paces or rest.shot_at or rest.strained_at:
        doubled = max(finish(rest.since, EASY_TIMES * length, character.doses, rest.pauses), earliest)
        paces = _paces_between(character, rest.since, doubled)
        if not _was_active(character, rest, doubled) and Pace.EASY in (character.pace, paces[-1]):
            found = Period(doubled, Pace.EASY)
        elif _was_active(character, rest, due):
            found = Period(due, Pace.ACTIVE)
    return None if rest.paused_at is not None and found.due > rest.paused_at else found


def next_roll(character: D6Character, settings: D6Settings) -> Period | None:
    """The next healing roll, ordinary or accelerated. Ruling: they are made in the order that they fall due."""
    found = period(character, settings)
    if character.hastened and character.rest and not (found and found.due <= character.hastened[0]):
        return Period(character.hastened[0], Pace.NORMAL, hastened=True)
    return found


def owes_roll(character: D6Character, settings: D6Settings, clock: int) -> bool:
    found = period(character, settings)
    return found is not None and found.due <= clock
