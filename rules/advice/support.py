"""The medics as one patient finds them, and how that changes with time."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules.advice.adviser import roughly
from rules.engine.state import Character
from rules.values.gametime import HOUR, MINUTE

MOST_CHANGES, NEGLIGIBLE = 200, 1e-4
PERIL_LASTS = 2 * MINUTE


class Try(NamedTuple):
    """A treatment of a hurt medic, on which a patient in peril can spend the turn that it `takes`."""

    takes: frozenset[int]
    chance: float
    brings: Support


@dataclass(eq=False)
class Support:
    """How the medics stand. It `lasts` for some seconds, and then gives way to one of those that `follow`."""

    sheets: dict[int, Character] = field(default_factory=dict)
    fitness: dict[int, Hashable] = field(default_factory=dict)
    busy: frozenset[int] = frozenset()
    """The medics whose attempt in this round has gone to someone else."""
    tries: list[Try] = field(default_factory=list)
    lasts: float = math.inf
    follow: Callable[[], list[tuple[float, Support]]] = list
    trend: Hashable = None
    """A summary of what follows. Two supports that are alike now are told apart by it."""
    _later: dict[float, list[tuple[float, Support, float]]] = field(default_factory=dict)

    @cached_property
    def key(self) -> Hashable:
        return tuple(self.fitness.values()), self.busy, self.trend

    def key_with(self, left: float) -> Hashable:
        return self.key, left == math.inf or roughly(left / HOUR)

    @cached_property
    def _following(self) -> list[tuple[float, Support]]:
        return self.follow()

    def after(self, overdue: float) -> list[tuple[float, Support, float]]:
        """What can be in force this many seconds past this one's end: the chance of each, and the time it has left."""
        if overdue < 0:
            return [(1, self, -overdue)]
        if overdue not in self._later:
            chances = defaultdict[tuple[Support, float], float](float, {(self, -overdue): 1})
            for _ in range(MOST_CHANGES):
                support, left = min(chances, key=lambda pair: pair[1])
                if left > 0:
                    break
                reached = chances.pop((support, left))
                for chance, following in support._following if reached > NEGLIGIBLE else ():
                    chances[following, left + following.lasts] += reached * chance
            self._later[overdue] = _merged(chances)
        return self._later[overdue]


def _merged(chances: dict[tuple[Support, float], float]) -> list[tuple[float, Support, float]]:
    """The likeliest of those that are alike stands for them all."""
    merged: dict[Hashable, tuple[float, Support, float]] = {}
    chances = {key: chance for key, chance in chances.items() if key[1] > 0} or chances
    whole = sum(chances.values())
    for (support, left), chance in sorted(chances.items(), key=lambda item: -item[1]):
        so_far, first, its_left = merged.get(key := support.key_with(left), (0, support, left))
        merged[key] = so_far + chance / whole, first, its_left
    return list(merged.values())


UNCHANGING = Support()
