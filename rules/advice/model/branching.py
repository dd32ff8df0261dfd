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
    """One way in which an action or a wait can turn out."""

    chance: float
    scene: Scratch[Any, Any]
    suffered: float = 0
    """For a wait: the patient's burden, summed over its days."""
    for_good: bool = False
    """For a wait: whether nothing more will happen by itself."""


class Branching:
    """A rule's result changes at a few totals, called edges, and never changes back. So bisection finds them all."""

    def __init__(self, result_of: Callable[[Scratch[Any, Any]], Hashable]) -> None:
        """Two rehearsals count as one branch if `result_of` gives the same for both."""
        self._result_of = result_of
        self._edges: dict[Hashable, list[int]] = {}

    def branches(
        self, scene: Scene[Any], play: Play, alike: Hashable, average: Scratch[Any, Any] | None = None
    ) -> list[Branch]:
        """Every branch of `play`. A roll that decides nothing, such as a duration, is left at its average.

        Calls with the same `alike` reuse each other's edges. `average` is the rehearsal with average dice, if the
        caller has played it already.
        """
        done: dict[tuple[int, ...], Scratch[Any, Any]] = {}

        def rehearse(totals: tuple[int, ...]) -> Scratch[Any, Any]:
            if totals not in done:
                done[totals] = played(scene, play, totals)
            return done[totals]

        # Each unfinished branch is paired with the number of its rolls that have been split. The likeliest goes next.
        ended, unfinished = list[Branch](), [(0, Branch(1, average or rehearse(())))]
        while unfinished:
            unfinished.sort(key=lambda pair: pair[1].chance)
            start, branch = unfinished.pop()
            rolls = branch.scene.rolls
            index = next((i for i in range(start, len(rolls)) if _decides(rolls[i])), None)
            if index is None or len(done) > MOST_REHEARSALS:
                ended.append(branch)
                continue
            earlier = tuple(made.total for made in rolls[:index])
            for chance, totals in self._stretches(rehearse, rolls[: index + 1], alike):
                after = branch.scene if rolls[index].total in totals else rehearse((*earlier, totals[0]))
                unfinished.append((index + 1, Branch(chance * branch.chance, after)))
        return ended

    def _stretches(self, rehearse: Rehearse, rolls: list[Roll], alike: Hashable) -> Iterator[tuple[float, range]]:
        """For the last of `rolls`, each stretch of totals that has one result, with its chance."""
        check, earlier = rolls[-1].check, tuple(made.total for made in rolls[:-1])
        # A roll with no target that follows another, as a roll to resist follows the damage, is set against it.
        opposed = len(rolls) > 1 and not check.target and not _decides(rolls[-2])
        against = rolls[-2].check.pool if opposed else Dice()

        def result(total: int) -> Hashable:
            after = rehearse((*earlier, total))
            return self._result_of(after), tuple(made.check for made in after.rolls[len(rolls) :])

        pool, needs = check.pool, check.target.number if check.target else 0
        low, high = min(pool.pips, 0) - against.highest, max(pool.highest, needs) + BEYOND
        only_for: Dice | None = None
        if check.wild is WildDie.OFF and not opposed:
            # Search only the totals that this pool can throw. The edges that are found then hold for no other pool.
            low, high, only_for = pool.count + pool.pips, pool.highest, pool
        key = alike, needs, against, earlier, only_for, check.naturals
        if key not in self._edges:
            marks = sorted({low, high, *(guess for guess in (needs - 1, needs) if low < guess < high)})
            self._edges[key] = [edge for pair in pairwise(marks) for edge in _bisect(result, *pair)]
        edges = self._edges[key]
        reached = [1, *(_reaches(pool, check.wild, edge, against) for edge in edges), 0]
        bounds = [min([low, *(edge - 1 for edge in edges)]), *edges, max([high, *edges]) + 1]
        for (start, stop), (above, beyond) in zip(pairwise(bounds), pairwise(reached), strict=True):
            if above != beyond:
                yield above - beyond, range(start, stop)


def _bisect(result: Callable[[int], Hashable], low: int, high: int) -> list[int]:
    if result(low) == result(high):
        return []
    middle = (low + high) // 2
    return [high] if middle == low else _bisect(result, low, middle) + _bisect(result, middle, high)


def _decides(made: Roll) -> bool:
    """Whether dice were thrown against a target or by a character, so that the total may change the result."""
    return bool(made.faces and (made.check.target or made.check.roller))


@lru_cache(maxsize=4096)
def _reaches(pool: Dice, wild: WildDie, total: int, against: Dice) -> float:
    """The chance that `pool` beats the dice `against` it by as much as `total` beats their average."""
    check, other, chance = Check("", pool, wild=wild), Check("", against), odds.NEVER
    for thrown in range(against.count + against.pips, against.highest + 1):
        exactly = odds.at_least(other, thrown) - odds.at_least(other, thrown + 1)
        chance += exactly * odds.at_least(check, total + thrown - int(against.mean))
    return float(chance)
