"""The best way through a chain, by value iteration, and the outlook of someone who follows it."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from rules.advice import costs
from rules.advice.case import Gist
from rules.advice.chain import Node
from rules.advice.table import Move, Way
from rules.values.copies import replace
from rules.values.gametime import DAY

CLOSE_ENOUGH, MOST_UPDATES = 5e-4, 60
"""Iteration ends when no value moves by more than the first share, or each has been updated the second many times."""
UNLIKELY, MOST_STEPS, LONGEST_PATH = 2e-5, 25000, 24

Curve = tuple[tuple[float, float], ...]
"""Steps of (days from now, chance from then on)."""


def value(node: Node, rations: int) -> float:
    values = node.values
    return values[rations] if rations < len(values) else values[-1]


def cost_of(move: Move[Node], node: Node, rations: int) -> float:
    """With the best moves afterwards. A move that can leave things as they were is made until it doesn't."""
    if move.rations > rations:
        return math.inf
    total, leaves, left = move.cost, 1.0, rations - move.rations
    for chance, _, after, _, _ in move.ways:
        values = after.values  # This is `value`, written out because most of the solver's time goes here.
        if values is node.values and not move.rations:
            leaves -= chance
        else:
            total += chance * (values[left] if left < len(values) else values[-1])
    return total / leaves if leaves > 1e-9 else math.inf


def solve(nodes: list[Node], most_rations: int) -> int:
    """Work out these nodes' values afresh, and return how many updates that took.

    Nodes that have the same moves share one list of values. Each count of rations starts from the one before.
    """
    first: dict[tuple[Move[Node], ...], Node] = {}
    twins = {node: first.setdefault(tuple(node.moves), node) for node in nodes if node.moves}
    children = {
        node: dict.fromkeys(twins[way.to] for move in node.moves for way in move.ways if way.to in twins)
        for node in first.values()
    }
    order, parents, updates = _children_first(children), defaultdict[Node, list[int]](list), 0
    for index, node in enumerate(order):
        node.values = []
        for child in children[node]:
            parents[child].append(index)
    for node, twin in twins.items():
        node.values = twin.values
    users = [index for index, node in enumerate(order) if any(move.rations for move in node.moves)]
    for rations in range(most_rations + 1 if users else 1):
        for node in order:
            node.values.append(node.values[-1] if rations else 2 * costs.DEATH)
        stale, turns = set(users if rations else range(len(order))), Counter[int]()
        while stale:
            stale.remove(index := min(stale))
            node, updates, turns[index] = order[index], updates + 1, turns[index] + 1
            best = min([cost_of(move, node, rations) for move in node.moves])
            if node.values[rations] - best > CLOSE_ENOUGH * (10 + best) and turns[index] <= MOST_UPDATES:
                node.values[rations] = best
                stale.update(parents[node])
    return updates


def _children_first(children: Mapping[Node, Iterable[Node]]) -> list[Node]:
    """In the order in which a depth-first search leaves them, so that most values are final when they are read."""
    order, seen = list[Node](), set[Node]()
    path: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(children))]
    while path:
        if child := next((child for child in path[-1][1] if child not in seen), None):
            seen.add(child)
            path.append((child, iter(children[child])))
        elif node := path.pop()[0]:
            order.append(node)
    return order


def best_move(node: Node, rations: int) -> Move[Node]:
    return min(node.moves, key=lambda move: cost_of(move, node, rations))


def likeliest_path(node: Node, rations: int) -> Iterator[tuple[Move[Node], Way[Node]]]:
    """Each best move with its likeliest result, supposing that treatments work and the patient gets no worse."""
    seen = {node}
    while node.moves and len(seen) <= LONGEST_PATH:
        move = best_move(node, rations)
        if not (ways := [way for way in move.ways if way.to not in seen and not way.to.state.dead]):
            return
        burden = node.state.burden
        way = max(
            ways,
            key=lambda way: (
                way.worked or move.waits,
                node.state.in_peril or way.to.state.burden <= burden,
                way.chance,
            ),
        )
        yield move, way
        node, rations = way.to, rations - move.rations
        seen.add(node)


class Start(NamedTuple):
    chance: float
    seconds: int
    node: Node
    rations: int


@dataclass(frozen=True)
class Outlook:
    well: Curve = ()
    lingering: Curve = ()
    """As well as they will get, with something `left`."""
    death: Curve = ()
    left: tuple[str, ...] = ()

    @property
    def dies(self) -> float:
        return reached(self.death)

    @property
    def recovery(self) -> Curve:
        """Whichever is likelier: getting well, or getting as well as they can."""
        return self.lingering if self.left else self.well

    def days(self, share: float = 0.5) -> float | None:
        """The time by which this share of those who recover have done so."""
        return next((day for day, chance in self.recovery if chance >= share * reached(self.recovery) - 1e-9), None)


def reached(curve: Curve, days: float = math.inf) -> float:
    return max((chance for day, chance in curve if day <= days), default=0)


def spread(starts: Iterable[Start], stop: Callable[[Node], bool]) -> list[Start]:
    """Carry the chances forward through the best moves, soonest first, to where they `stop` or can go no further.

    Times within 5% of each other count as one.
    """
    queue, order, ends = list[tuple[int, int, tuple[int, Node, int]]](), count(), list[Start]()
    chances: dict[tuple[int, Node, int], float] = {}
    choose = lru_cache(maxsize=None)(best_move)

    def arrive(chance: float, seconds: int, node: Node, rations: int) -> None:
        if not node.moves or stop(node):
            ends.append(Start(chance, seconds, node, rations))
            return
        key = round(20 * math.log1p(seconds / 600)), node, rations
        if key not in chances:
            heapq.heappush(queue, (seconds, next(order), key))
        chances[key] = chances.get(key, 0) + chance

    for start in starts:
        arrive(*start)
    for _ in range(MOST_STEPS):
        if not queue:
            break
        seconds, _, key = heapq.heappop(queue)
        if (chance := chances.pop(key)) > UNLIKELY:
            move = choose(*key[1:])
            for way in move.ways:
                arrive(chance * way.chance, seconds + way.seconds, way.to, key[2] - move.rations)
    return ends + [Start(chances[key], seconds, *key[1:]) for seconds, _, key in queue]


def _is_lost(node: Node) -> bool:
    """Someone in peril ends at such a node only if the search had no time for it."""
    return node.state.dead or node.state.in_peril


def outlook(starts: Iterable[Start]) -> Outlook:
    ends = sorted(spread(starts, lambda node: not node.state.gist), key=lambda end: end.seconds)
    whole = sum(end.chance for end in ends) or 1

    def curve(chosen: list[Start]) -> Curve:
        chances = accumulate(end.chance / whole for end in chosen)
        return tuple({end.seconds / DAY: chance for end, chance in zip(chosen, chances, strict=True)}.items())

    lingering = [end for end in ends if end.node.state.ends and end.node.state.gist and not _is_lost(end.node)]
    well, dead = [end for end in ends if not end.node.state.gist], [end for end in ends if _is_lost(end.node)]
    result = Outlook(curve(well), curve(lingering), curve(dead))
    if reached(result.lingering) <= reached(result.well):
        return result
    left = defaultdict[Gist, float](float)
    for end in lingering:
        left[end.node.state.gist] += end.chance
    return replace(result, left=tuple(name for name, _ in max(left, key=left.__getitem__)))
