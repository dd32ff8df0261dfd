"""Every way in which the dice of an action can fall, with its exact chance, found by rehearsing it."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from rules.advice.rehearsal import Play, Scratch, played
from rules.engine.scene import Scene
from rules.values import odds
from rules.values.checks import Check, Roll, WildDie
from rules.values.dice import Dice

BEYOND = 60
"""How far past its target, or its highest plain total, the Wild Die is followed. No rule reads further."""
MOST_REHEARSALS = 60
"""Past this many, as when a dozen owed rolls are made at once, the less likely rolls are left at their average."""

Rehearse = Callable[[tuple[int, ...]], Scratch[Any, Any]]


class Branch(NamedTuple):
    chance: float
    scene: Scratch[Any, Any]


class Branching:
    """A rule's outcome changes at a few totals, its edges, and never changes back. So bisection finds them all."""

    def __init__(self, outcome: Callable[[Scratch[Any, Any]], Hashable]) -> None:
        self.outcome = outcome
        self._edges: dict[Hashable, list[int]] = {}
        self._margins: list[int] = []
        """How far the last edges that were found lay from their target. The next are looked for there first."""

    def branches(
        self, scene: Scene[Any], play: Play, alike: Hashable, average: Scratch[Any, Any] | None = None
    ) -> list[Branch]:
        """Rolls that decide nothing, such as a time, are average. Rehearsals that are `alike` share their edges.

        `average` is the rehearsal with average dice, if it has been played already.
        """
        done: dict[tuple[int, ...], Scratch[Any, Any]] = {}

        def rehearse(totals: tuple[int, ...]) -> Scratch[Any, Any]:
            if totals not in done:
                done[totals] = played(scene, play, totals)
            return done[totals]

        ended, going = list[Branch](), [(0, Branch(1, average or rehearse(())))]
        while going:
            going.sort(key=lambda pair: pair[1].chance)
            start, branch = going.pop()
            rolls = branch.scene.rolls
            index = next((i for i in range(start, len(rolls)) if _decides(rolls[i])), None)
            if index is None or len(done) > MOST_REHEARSALS:
                ended.append(branch)
                continue
            earlier = tuple(made.total for made in rolls[:index])
            for chance, totals in self._stretches(rehearse, rolls[: index + 1], alike):
                after = branch.scene if rolls[index].total in totals else rehearse((*earlier, totals[0]))
                going.append((index + 1, Branch(chance * branch.chance, after)))
        return ended

    def _stretches(self, rehearse: Rehearse, rolls: list[Roll], alike: Hashable) -> Iterator[tuple[float, range]]:
        """For the last of `rolls`, each stretch of totals that leads the same way, with its chance."""
        check, earlier = rolls[-1].check, tuple(made.total for made in rolls[:-1])
        # A roll with no target that follows another, as a roll to resist follows the damage, is set against it.
        opposed = len(rolls) > 1 and not check.target and not _decides(rolls[-2])
        against = rolls[-2].check.pool if opposed else Dice()

        def leads(total: int) -> Hashable:
            after = rehearse((*earlier, total))
            return self.outcome(after), tuple(made.check for made in after.rolls[len(rolls) :])

        def bisect(low: int, high: int) -> list[int]:
            if leads(low) == leads(high):
                return []
            middle = (low + high) // 2
            return [high] if middle == low else bisect(low, middle) + bisect(middle, high)

        pool, needs = check.pool, check.target.number if check.target else 0
        low, high = min(pool.pips, 0) - against.highest, max(pool.highest, needs) + BEYOND
        own: Hashable = None
        if check.wild is WildDie.OFF and not opposed:  # Only the totals that can be thrown matter, or will do.
            low, high, own = pool.count + pool.pips, pool.highest, pool
        if (key := (alike, needs, against, earlier, own, check.naturals)) not in self._edges:
            guesses = {needs + margin - below for margin in (0, *self._margins) for below in (0, 1)}
            marks = sorted({low, high, *(guess for guess in guesses if low < guess < high)})
            self._edges[key] = [edge for below, above in pairwise(marks) for edge in bisect(below, above)]
            self._margins = [edge - needs for edge in self._edges[key]]
        edges = self._edges[key]
        reached = [1, *(_reaches(pool, check.wild, edge, against) for edge in edges), 0]
        bounds = [min([low, *(edge - 1 for edge in edges)]), *edges, max([high, *edges]) + 1]
        for (start, stop), (above, beyond) in zip(pairwise(bounds), pairwise(reached), strict=True):
            if above != beyond:
                yield above - beyond, range(start, stop)


def _decides(made: Roll) -> bool:
    return bool(made.faces and (made.check.target or made.check.roller))


@lru_cache(maxsize=4096)
def _reaches(pool: Dice, wild: WildDie, total: int, against: Dice) -> float:
    """The chance of doing as well against these dice as `total` does against their average."""
    check, other, chance = Check("", pool, wild=wild), Check("", against), odds.NEVER
    for thrown in range(against.count + against.pips, against.highest + 1):
        exactly = odds.at_least(other, thrown) - odds.at_least(other, thrown + 1)
        chance += exactly * odds.at_least(check, total + thrown - int(against.mean))
    return float(chance)
