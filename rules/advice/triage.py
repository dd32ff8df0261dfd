"""A triage is one plan for the whole party. Each game finds its own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.actions import Action
from rules.engine.state import Character
from rules.values.gametime import DAY, MINUTE, span
from rules.values.limits import Moment, Value

DEATH_COSTS = 10
"""A plan is worth one for each patient who is well in time, less this for each who dies."""
USUAL_HORIZON, LONGEST_HORIZON = 7 * DAY, 140 * DAY
MOST_PATIENTS, MOST_DYING = 8, 3
STEPS_SHOWN, STEPS_IN_BRIEF = 4, 6
A_MOMENT = 2 * MINUTE
AIM = (
    f"/triage finds the plan with the most patients fully well in time, less {DEATH_COSTS} for each death in the whole "
    "recovery. Ties go to the plan that spends less. The chances are exact for that plan, and Do it plays its first "
    f"step. It plans for the {MOST_PATIENTS} worst hurt, of whom {MOST_DYING} can be dying, up to "
    f"{span(LONGEST_HORIZON)} ahead."
)


@dataclass(frozen=True)
class Horizon(Value):
    start: Moment
    deadline: Moment
    seen: Moment
    """What the plan expects the clock to read when it's next made."""

    def at(self, clock: int) -> Horizon:
        """A few rounds of a rescue, or of a running clock, put the whole plan off. After longer it starts afresh."""
        slip = clock - self.seen
        if 0 <= slip <= A_MOMENT:
            return Horizon(self.start + slip, self.deadline + slip, clock)
        return Horizon(clock, self.deadline, clock)


@dataclass(frozen=True)
class Step:
    words: str
    action: Action | int
    """What to play, or the moment to wait for."""
    about: tuple[Character, ...] = ()


def wait(until: int, now: int, why: str = "") -> Step:
    return Step(f"Let {span(until - now, 2)} pass{why and f', {why}'}", until)


@dataclass(frozen=True)
class Outlook:
    well: float = 0
    """The chance of being fully well in time."""
    dies: float = 0
    """The chance of dying, in the whole recovery."""

    @property
    def worth(self) -> float:
        return self.well - DEATH_COSTS * self.dies


@dataclass(frozen=True)
class Row:
    patient: Character
    planned: Outlook
    resting: Outlook


@dataclass(frozen=True)
class Triage:
    steps: tuple[Step, ...] = ()
    """The first is certain, and the others assume middling dice."""
    rows: tuple[Row, ...] = ()
    spends: tuple[tuple[str, float], ...] = ()
    """Each kind of stock, and how much the plan can be expected to use."""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """What can't wait, and the plan doesn't see to."""
    is_best: bool = True

    @property
    def worth(self) -> float:
        return sum(row.planned.worth for row in self.rows)


def worst_hurt(worst_first: Iterable[Character]) -> tuple[list[int], list[str]]:
    """The ids of those who can be planned for, and a note of any others."""
    hurt = list(worst_first)
    too_many = {c.id for c in [c for c in hurt if c.dying][MOST_DYING:]}
    planned = [c.id for c in hurt if c.id not in too_many][:MOST_PATIENTS]
    note = f"The party is too large to plan whole. This is for {len(planned)} of the {len(hurt)} hurt, the worst first."
    return planned, [note] * (len(planned) < len(hurt))
