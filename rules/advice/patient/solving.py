"""The best moves through a chain, found by value iteration, and the outlook of someone who follows them."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, count
from typing import NamedTuple

from rules.advice.model import costs
from rules.advice.model.case import Diagnosis
from rules.advice.model.moves import Move, Outcome, State
from rules.values.gametime import DAY

CLOSE_ENOUGH, MOST_UPDATES = 5e-4, 60
"""A node's value is left alone once it would fall by less than this fraction, or has been updated this many times."""
LEAST_CARRIED, MOST_STEPS = 2e-5, 25000
"""`_ends` drops any chance under the first, and stops after the second many moves."""
LONGEST_PATH = 24
"""How many moves ahead a single path is followed."""

Curve = tuple[tuple[float, float], ...]
"""Steps of (days from now, chance from then on)."""


@dataclass(eq=False, repr=False)  # A repr would follow every path through the chain.
class Node:
    state: State
    busy: frozenset[int]
    """The medics who have had this round's attempt. That counts only for someone in peril."""
    moves: list[Move[Node]] = field(default_factory=list)
    """The first is to wait as they are, which for someone in peril is to end the round."""
    values: list[float] = field(default_factory=list)
    """The least cost from here on, with none, one, two… rations."""


def value(node: Node, rations: int) -> float:
    """The least cost from this node on. Rations beyond those that it was solved for gain nothing."""
    return node.values[min(rations, len(node.values) - 1)]


def cost_of(move: Move[Node], node: Node, rations: int) -> float:
    """The cost of this move and the best ones after it. If it can lead back here, it's repeated until it doesn't."""
    if move.rations > rations:
        return math.inf
    total, leaves, left = move.cost, 1.0, rations - move.rations
    for chance, _, after, _, _ in move.outcomes:
        values = after.values  # This is `value`, written out because most of the solver's time goes here.
        if values is node.values and not move.rations:
            leaves -= chance
        else:
            total += chance * (values[left] if left < len(values) else values[-1])
    return total / leaves if leaves > 1e-9 else math.inf


def solve(nodes: Iterable[Node], most_rations: int) -> int:
    """Work out these nodes' values afresh, and return how many updates that took.

    Nodes that have the same moves are twins, and share one list of values. The values for each count of rations start
    from those for one fewer, so only the nodes that can use a ration, and then their parents, need updating.
    """
    first: dict[tuple[Move[Node], ...], Node] = {}
    twins = {node: first.setdefault(tuple(node.moves), node) for node in nodes if node.moves}
    order, parents, updates = list(reversed(first.values())), defaultdict[Node | None, set[int]](set), 0
    for index, node in enumerate(order):
        node.values = []
        for outcome in (outcome for move in node.moves for outcome in move.outcomes):
            parents[twins.get(outcome.to)].add(index)
    for node, twin in twins.items():
        node.values = twin.values
    users = [index for index, node in enumerate(order) if any(move.rations for move in node.moves)]
    for rations in range(most_rations + 1 if users else 1):
        for node in order:
            node.values.append(node.values[-1] if rations else 2 * costs.DEATH)
        stale, visits = set(users if rations else range(len(order))), Counter[int]()
        while stale:
            stale.remove(index := min(stale))
            node = order[index]
            updates += 1
            visits[index] += 1
            best = min([cost_of(move, node, rations) for move in node.moves])
            if node.values[rations] - best > CLOSE_ENOUGH * (10 + best) and visits[index] <= MOST_UPDATES:
                node.values[rations] = best
                stale.update(parents[node])
    return updates


def best_move(node: Node, rations: int) -> Move[Node]:
    return min(node.moves, key=lambda move: cost_of(move, node, rations))


def likeliest(move: Move[Node], outcomes: list[Outcome[Node]], state: State) -> Outcome[Node]:
    """The likeliest of these results of a move from this state, if treatments work and the patient gets no worse."""
    burden = math.inf if state.in_peril else state.burden
    return max(
        outcomes,
        key=lambda one: (not one.to.state.dead, one.worked or move.waits, one.to.state.burden <= burden, one.chance),
    )


def likeliest_path(node: Node, rations: int) -> Iterator[tuple[Move[Node], Outcome[Node]]]:
    """Each best move with its likeliest result. It ends if the patient can only stay as they are, or get worse."""
    seen = {node}
    while node.moves and len(seen) <= LONGEST_PATH:
        move = best_move(node, rations)
        if not (outcomes := [outcome for outcome in move.outcomes if outcome.to not in seen]):
            return
        outcome = likeliest(move, outcomes, node.state)
        yield move, outcome
        if outcome.to.state.burden > node.state.burden and not node.state.dangers:
            return
        node, rations = outcome.to, rations - move.rations
        seen.add(node)


class Arrival(NamedTuple):
    """A chance of being at a node, some seconds from now and with some rations left."""

    chance: float
    seconds: int
    node: Node
    rations: int


@dataclass(frozen=True)
class Outlook:
    """How a patient's recovery will end, and when."""

    recovery: Curve = ()
    """The chance of being well or, if that isn't likely, as well as they will get."""
    death: Curve = ()
    left: tuple[str, ...] = ()
    """In that case, the troubles that are likeliest to remain."""

    @property
    def dies(self) -> float:
        return reached(self.death)

    @property
    def well(self) -> Curve:
        return () if self.left else self.recovery

    def days(self, share: float = 0.5) -> float | None:
        """The time by which this share of those who recover have done so."""
        return next((day for day, chance in self.recovery if chance >= share * reached(self.recovery) - 1e-9), None)


def reached(curve: Curve, days: float = math.inf) -> float:
    return max((chance for day, chance in curve if day <= days), default=0)


def _ends(starts: Iterable[Arrival]) -> Iterator[Arrival]:
    """Carry the chances forward through the best moves, soonest first, to where they can go no further.

    Times within 5% of each other count as one.
    """
    queue, order, arriving = list[tuple[int, int, tuple[int, Node, int]]](), count(), list(starts)
    chances, choose = dict[tuple[int, Node, int], float](), cache(best_move)
    for step in count():
        for chance, seconds, node, rations in arriving:
            if not (node.moves and node.state.diagnosis) or step > MOST_STEPS:
                yield Arrival(chance, seconds, node, rations)
                continue
            if (key := (round(20 * math.log1p(seconds / 600)), node, rations)) not in chances:
                heapq.heappush(queue, (seconds, next(order), key))
            chances[key] = chances.get(key, 0) + chance
        if not queue:
            return
        seconds, _, key = heapq.heappop(queue)
        chance, move, left = chances.pop(key), choose(*key[1:]), key[2]
        outcomes = move.outcomes if chance > LEAST_CARRIED else []
        arriving = [Arrival(chance * p, seconds + later, to, left - move.rations) for p, later, to, *_ in outcomes]


def outlook(starts: Iterable[Arrival]) -> Outlook:
    """A path ends in peril only if the search had no time to go further, and that counts as a death."""
    ends = sorted(_ends(starts), key=lambda end: end.seconds)
    whole, left = sum(end.chance for end in ends) or 1, defaultdict[Diagnosis, float](float)

    def curve(chosen: list[Arrival]) -> Curve:
        chances = accumulate(end.chance / whole for end in chosen)
        return tuple({end.seconds / DAY: chance for end, chance in zip(chosen, chances, strict=True)}.items())

    dead = curve([end for end in ends if end.node.state.dead or end.node.state.in_peril])
    well = curve([end for end in ends if not end.node.state.diagnosis])
    stuck = [end for end in ends if (state := end.node.state).is_final and state.diagnosis and not state.dead]
    if reached(curve(stuck)) <= reached(well):
        return Outlook(well, dead)
    for end in stuck:
        left[end.node.state.diagnosis] += end.chance
    return Outlook(curve(stuck), dead, tuple(name for name, _ in max(left, key=left.__getitem__)))
