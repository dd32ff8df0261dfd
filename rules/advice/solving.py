"""The best way through a chain, by value iteration, and the outlook of someone who follows it."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from rules.advice import costs
from rules.advice.chain import Move, Node, Way
from rules.values.gametime import DAY

CLOSE_ENOUGH, MOST_UPDATES = 0.01, 60
"""Iteration ends when no value moves by more than the first, or each has been updated the second many times."""
UNLIKELY, MOST_STEPS, LONGEST_PATH = 2e-5, 4000, 12

Curve = tuple[tuple[float, float], ...]
"""Steps of (days from now, chance from then on)."""


def value(node: Node, rations: int) -> float:
    values = node.values
    return values[rations] if rations < len(values) else values[-1]


def cost_of(move: Move, node: Node, rations: int) -> float:
    """With the best moves afterwards. A move that can leave things as they were is made until it doesn't."""
    if move.rations > rations or not move.attempt.remedy.planned:
        return math.inf
    total, leaves, left = move.cost, 1.0, rations - move.rations
    for chance, _, after, _, _ in move.ways:
        if after is node and not move.rations:
            leaves -= chance
        else:
            values = after.values  # This is `value`, written out because most of the solver's time goes here.
            total += chance * (values[left] if left < len(values) else values[-1])
    return total / leaves if leaves > 1e-9 else math.inf


def solve(unsolved: list[Node], most_rations: int) -> None:
    """Work out these nodes' values afresh. Each count of rations starts from the one before, and only falls."""
    parents = defaultdict(list)
    for node in unsolved:
        node.values = []
        for after in dict.fromkeys(way.node for move in node.moves for way in move.ways):
            parents[after].append(node)
    users = [node for node in unsolved if any(move.rations for move in node.moves)]
    for rations in range(most_rations + 1 if users else 1):
        for node in unsolved:
            node.values.append(node.values[-1] if rations else 2 * costs.DEATH)
        stale = dict.fromkeys(reversed(users if rations else unsolved))
        for _ in range(MOST_UPDATES * len(unsolved)):
            if not stale:
                break
            del stale[node := next(iter(stale))]
            best = min(cost_of(move, node, rations) for move in node.moves)
            if best < node.values[rations] - CLOSE_ENOUGH:
                node.values[rations] = best
                stale.update(dict.fromkeys(parents[node]))


def best_move(node: Node, rations: int) -> Move:
    return min(node.moves, key=lambda move: cost_of(move, node, rations))


def likeliest_path(first: Move, start: Node, rations: int) -> Iterator[tuple[Move, Way]]:
    """Each best move with its likeliest result, leaving out those that lead back to where the patient has been."""
    move, seen = first, {start}
    for _ in range(LONGEST_PATH):
        if not (ways := [way for way in move.ways if way.node not in seen]):
            return
        way = max(ways, key=lambda way: (sum(one.chance for one in ways if one.node.gist == way.node.gist), way.chance))
        yield move, way
        if not way.node.moves:
            return
        seen.add(way.node)
        rations = max(rations - move.rations, 0)
        move = best_move(way.node, rations)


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


def outlook(starts: Iterable[Start]) -> Outlook:
    """Carry the chances forward through the best moves, soonest first. Times within 2% of each other are one."""
    queue, order = list[tuple[int, int, Node, int]](), count()
    chances: dict[tuple[int, Node, int], float] = {}
    ended: dict[Node, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    choose = lru_cache(maxsize=None)(best_move)

    def arrive(chance: float, seconds: int, node: Node, rations: int) -> None:
        if not node.moves or not node.gist:
            ended[node][seconds] += chance
            return
        key = round(50 * math.log1p(seconds / 600)), node, rations
        if key not in chances:
            heapq.heappush(queue, (seconds, next(order), node, rations))
        chances[key] = chances.get(key, 0) + chance

    for start in starts:
        arrive(*start)
    for _ in range(MOST_STEPS):
        if not queue:
            break
        seconds, _, node, rations = heapq.heappop(queue)
        if (chance := chances.pop((round(50 * math.log1p(seconds / 600)), node, rations))) > UNLIKELY:
            move = choose(node, rations)
            for way in move.ways:
                arrive(chance * way.chance, seconds + way.seconds, way.node, rations - move.rations)
    for seconds, _, node, rations in queue:  # Those who are still on their way count as lingering.
        ended[node][seconds] += chances[round(50 * math.log1p(seconds / 600)), node, rations]
    return _summed(ended)


def _summed(ended: dict[Node, dict[int, float]]) -> Outlook:
    whole = sum(sum(times.values()) for times in ended.values()) or 1

    def curve(nodes: Sequence[Node]) -> Curve:
        steps = sorted((seconds / DAY, chance / whole) for node in nodes for seconds, chance in ended[node].items())
        return tuple(zip((day for day, _ in steps), accumulate(chance for _, chance in steps), strict=True))

    lingering = [node for node in ended if node.gist and not node.dead]
    result = Outlook(curve([n for n in ended if not n.gist]), curve(lingering), curve([n for n in ended if n.dead]))
    if reached(result.lingering) <= reached(result.well):
        return result
    likeliest = Counter({node: sum(ended[node].values()) for node in lingering}).most_common(1)[0][0]
    return Outlook(result.well, result.lingering, result.death, tuple(name for name, _ in likeliest.gist))
