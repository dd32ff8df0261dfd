"""The best way through choices and dice.

It knows no rules: a problem gives it moves, and says what an ending is worth.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from functools import wraps
from itertools import accumulate, count, islice, takewhile
from typing import Any, Generic, NamedTuple, TypeVar, cast

from rules.values.steps import Steps

State = TypeVar("State", bound=Hashable)
Deed = TypeVar("Deed")
Method = TypeVar("Method", bound=Callable[..., Any])

TURNS_PER_STEP = 4
SAME = 1e-5
"""Moves whose worths are closer than this tie. Or a plan would dawdle for a gain that nobody can see."""


class Move(NamedTuple, Generic[State, Deed]):
    deed: Deed
    cost: float
    ways: Sequence[tuple[float, Sequence[State]]]
    """Each way that the dice can fall: its chance, and the parts that follow, whose worths add up."""


def remembered(method: Method) -> Method:
    """Work a method out once for each input, for as long as its object lives.

    A cache of a bound method would make a cycle, and the collector would stop every table while it freed that.
    """
    name = f"_known_{method.__name__}"

    @wraps(method)
    def recall(self: Any, *inputs: Hashable) -> Any:
        known = self.__dict__.get(name) or self.__dict__.setdefault(name, {})
        try:
            return known[inputs]
        except KeyError:
            return known.setdefault(inputs, method(self, *inputs))

    return cast(Method, recall)


class TooLarge(Exception):
    """The search has used up the states that it was allowed."""


class Search(Generic[State, Deed]):
    """No move may lead back to a state that it came from. Of moves that are worth the same, the first is taken.

    A state with no moves is an ending, and has its `worth`. A move that reaches a state's `ceiling` ends the search
    of it.
    """

    def __init__(
        self,
        moves: Callable[[State], Iterable[Move[State, Deed]]],
        worth: Callable[[State], float],
        ceiling: Callable[[State], float],
    ) -> None:
        self._moves, self._worth, self._ceiling = moves, worth, ceiling
        self.values: dict[State, float] = {}
        """In the order of solving, so that each comes after all that it leads to."""
        self._best: dict[State, int] = {}
        """Only which move it is. Keeping the moves would give the garbage collector long pauses."""

    def best(self, state: State) -> Move[State, Deed] | None:
        return next(islice(self._moves(state), self._best.get(state, 0), None), None)

    def solve(self, start: State, allowed: float = float("inf")) -> Steps[float]:
        """`allowed` counts all the states that this search has solved."""
        stack = [self._weigh(start)] * (start not in self.values)
        for turn in takewhile(lambda _: stack, count()):
            if (unknown := next(stack[-1], None)) is None:
                stack.pop()
            else:
                stack.append(self._weigh(unknown))
            if turn % TURNS_PER_STEP == 0:
                yield
            if len(self.values) >= allowed:
                raise TooLarge
        return self.values[start]

    def _weigh(self, state: State) -> Generator[State, None, None]:
        """Yields each state that it needs the value of, and goes on when that is known."""
        values, best, most, ceiling = self.values, None, 0.0, self._ceiling(state)
        for index, move in enumerate(self._moves(state)):
            value = -move.cost
            for chance, parts in move.ways:
                for part in parts:
                    if (known := values.get(part)) is None:
                        yield part
                        known = values[part]
                    value += chance * known
            if best is None or value > most + SAME:
                best, most = index, value
            if most >= ceiling:
                break
        if best:
            self._best[state] = best
        values[state] = self._worth(state) if best is None else most

    def typical(self, move: Move[State, Deed]) -> Sequence[State]:
        """What follows from middling luck."""
        ways = sorted(move.ways, key=lambda way: -sum(self.values[part] for part in way[1]))
        return next(
            way[1] for way, passed in zip(ways, accumulate(way[0] for way in ways), strict=True) if passed >= 0.5
        )

    def reached(self, starts: Iterable[tuple[float, State]]) -> Iterator[tuple[float, State, Deed | None]]:
        """Every state that the best moves can lead to, with its chance and what is done there."""
        chances: dict[State, float] = defaultdict(float)
        for chance, start in starts:
            chances[start] += chance
        for state in reversed(self.values):
            if chance := chances.pop(state, 0):
                move = self.best(state)
                yield chance, state, move.deed if move else None
                for share, parts in move.ways if move else ():
                    for part in parts:
                        chances[part] += chance * share
