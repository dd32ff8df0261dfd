"""A plan is a whole recovery: the chance of being well, and of being dead, day by day."""

from dataclasses import dataclass

from rules.values.gametime import DAY, span
from rules.values.odds import percent

HORIZON_DAYS = 730
EASED = ", then easy"
ALL_BUT_CERTAIN = 1 - 1e-12
DEATH_IN_HORIZONS = 2
"""In comparing plans, a death is this much worse than never getting well."""

Curve = tuple[tuple[float, float], ...]
"""Steps of (days from now, value from then on)."""


def last(curve: Curve) -> float:
    return curve[-1][1] if curve else 0


@dataclass(frozen=True)
class Plan:
    name: str
    recovery: Curve
    """The chance of full recovery by then."""
    death: Curve = ()
    hit_points: Curve = ()
    """The average, in a game that has them."""
    eases: bool = False
    """The patient slows down after the treatment."""

    @property
    def dies(self) -> float:
        # A sum of floats can't tell near certainty from certainty, but any chance of recovery can.
        return min(last(self.death), ALL_BUT_CERTAIN if self.recovery else 1)

    def days_until(self, chance: float) -> float | None:
        return next((day for day, reached in self.recovery if reached >= chance - 1e-12), None)

    @property
    def is_certain(self) -> bool:
        return self.days_until(1e-9) == self.days_until(1) is not None

    @property
    def cost(self) -> float:
        """The days unwell that can be expected, and more for death. The best plan has the least."""
        days, reached = 0.0, 0.0
        for day, chance in self.recovery:
            days, reached = days + day * (chance - reached), chance
        return days + HORIZON_DAYS * (1 - reached + DEATH_IN_HORIZONS * last(self.death))

    @property
    def outlook(self) -> str:
        median, most = self.days_until(0.5), self.days_until(0.9)
        if median is not None and self.is_certain:
            return f"Well {within(median)}."
        words = [] if median in (None, most) else [f"Median: well {within(median or 0)}."]
        if most is not None:
            words.append(f"Nine in ten: {within(most)}." if words else f"Median, and nine in ten: well {within(most)}.")
        elif self.recovery:
            words.append(f"In the end {percent(last(self.recovery))} get well.")
        elif self.dies < 1:
            words.append(f"Not well within {HORIZON_DAYS} days.")
        if self.death:
            words.append(f"Dies: {percent(self.dies)}.")
        return " ".join(words)


def within(days: float) -> str:
    return f"in {span(round(days * DAY), 2)}" if days else "at once"


@dataclass(frozen=True)
class Prognosis:
    plans: tuple[Plan, ...]
    notes: tuple[str, ...] = ()
