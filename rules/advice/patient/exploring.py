"""Deciding which nodes of a chain are worth expanding, within a budget.

To expand a node is to work out its own moves. Until then it's on the frontier, and borrows the moves of its nearest
neighbour: the most alike expanded node of its kind. Each pass follows the best moves from the start, expands the
frontier nodes that matter most on the way, and solves the chain again.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import count

from rules.advice.model import costs
from rules.advice.model.moves import Move
from rules.advice.patient import solving
from rules.advice.patient.chain import Chain, Node
from rules.values.gametime import DAY, HOUR

THRESHOLDS = (math.inf, 300, 100, 30, 10, 3, 1, 0.3, 0.3)
"""For each pass, how much a node must matter to be expanded: its chance × its distance × its stake."""
SPARE = 300
"""The rehearsals by which a search may overrun its budget, for nodes that are likely or have no neighbour."""
FARTHEST = 5
"""The cap on a node's distance from its neighbour, which is also the distance of a node that has none."""
STAKE, STAKE_IN_DANGER = 50, 1000
"""How far a node's value is taken to be out: as a rule, and when the patient could die."""
LEAST_VISITED, WORTH_SEEING, LIKELY = 2e-4, 0.01, 0.25
"""The chances from which a node is visited, is expanded if it has no neighbour, and is expanded in any case."""
SECOND_BEST = 0.1
"""How likely a move that isn't the best is taken to be, since it may only seem worse for what it borrows."""
AS_GOOD_AS_ENDLESS = 6 * DAY
"""A danger with this long to run is much the same from one day to the next."""
FEARED_DAYS = 30
"""A node with no neighbour is taken to last this long, or to kill if it can."""
FADING = 0.99
"""A chance shrinks by this at each step, so that a pass can't go round a loop for ever."""
RATIONS_EXPLORED = 3
"""The passes consider up to this many rations. Only the last solution is for all of them."""
VISITS_A_REHEARSAL = 10
"""How many nodes can be visited or valued in the time that a rehearsal takes."""


class Search:
    def __init__(self, chain: Chain) -> None:
        self.chain, self._case, self._spare = chain, chain.case, float(SPARE)
        self._expanded = defaultdict[Hashable, list[Node]](list)
        self._frontier = defaultdict[Hashable, dict[Node, float]](dict)
        """Both are by kind of state. Each frontier node has its distance from its neighbour."""
        self._pinned = set[Node]()
        """The frontier nodes that keep the neighbour that they have."""
        self._nodes_seen, self._limit = 1, 0.0

    def run(self, starts: Mapping[Node, float], rations: int, budget: float) -> None:
        """Leave the chain solved for up to this many rations, after about `budget` rehearsals."""
        self._limit, few = self._case.work + budget, min(rations, RATIONS_EXPLORED)
        self._extend_frontier()
        for threshold in THRESHOLDS:
            self._pass(starts, few, threshold)
            if self._case.work >= self._limit:
                break
            self._case.work += solving.solve(self.chain.nodes, few) / VISITS_A_REHEARSAL
        solving.solve(self.chain.nodes, rations)

    def expand_late(self, node: Node) -> None:
        """Expand a node that `run` left on the frontier, if any spare rehearsals remain. Nothing is solved again."""
        self._extend_frontier()
        if node in self._frontier[node.state.kind] and self._spare > 0:
            before = self._case.work
            self._expand(node)
            self._spare -= self._case.work - before

    def _pass(self, starts: Mapping[Node, float], most_rations: int, threshold: float) -> None:
        """Carry the chances forward from the starts, the weightiest first, expanding the nodes that matter."""
        queue, order = list[tuple[float, int, Node, int]](), count()
        pending, reached = defaultdict[tuple[Node, int], float](float), defaultdict[Node, float](float)

        def arrive(node: Node, rations: int, chance: float) -> None:
            pending[node, rations] += chance
            if pending[node, rations] >= LEAST_VISITED and not node.state.is_final:
                heapq.heappush(queue, (-pending[node, rations] * _stake(node), next(order), node, rations))

        for node, chance in starts.items():
            for rations in range(most_rations + 1):  # The patient's share of the rations isn't known yet.
                arrive(node, rations, chance / (most_rations + 1))
        while queue and self._case.work < self._limit + self._spare:
            _, _, node, rations = heapq.heappop(queue)
            reached[node] += (chance := pending.pop((node, rations), 0))
            if not (chance and (expanded := self._expand_if_it_matters(node, reached[node], threshold))):
                continue
            self._case.work += 1 / VISITS_A_REHEARSAL
            best = solving.best_move(expanded, rations)
            for move in expanded.moves:
                for outcome in move.outcomes:
                    share = FADING if move is best or not outcome.to.moves else SECOND_BEST
                    if share == FADING or chance * outcome.chance * share * _stake(outcome.to) >= threshold:
                        arrive(outcome.to, max(rations - move.rations, 0), chance * outcome.chance * share)

    def _expand_if_it_matters(self, node: Node, chance: float, threshold: float) -> Node | None:
        """Return the expanded node from which the pass goes on, or None if it stops here."""
        if (distance := self._frontier[node.state.kind].get(node)) is None:
            return node
        matters = chance >= LIKELY or chance * distance * _stake(node) >= threshold
        if not node.moves and (matters or chance >= WORTH_SEEING):
            # It has no neighbour. Expand the same node with no medic busy, which has every move for others to borrow.
            node = self.chain.node_for(node.state)
            self._extend_frontier()
        elif not matters or (self._case.work >= self._limit and chance < LIKELY):
            return None
        if node in self._frontier[node.state.kind]:
            self._expand(node)
        return node

    def _expand(self, node: Node, chance: float = 1) -> None:
        """Work out the node's moves, and offer them to the frontier nodes of its kind."""
        self.chain.expand(node)
        self._extend_frontier()
        frontier = self._frontier[node.state.kind]
        del frontier[node]
        # A wait can end at another node of this kind. If that one borrowed this node's moves, the wait would lead back
        # to itself and never end. So it keeps the neighbour that it has, or for lack of one is expanded too.
        for outcome in (outcome for move in node.moves if move.waits for outcome in move.outcomes):
            if (end := outcome.to) not in frontier:
                continue
            is_worth_it = chance * outcome.chance >= WORTH_SEEING and end.state.time_left < AS_GOOD_AS_ENDLESS
            if not end.moves and is_worth_it and self._case.work < self._limit + self._spare:
                self._expand(end, chance * outcome.chance)
            if end.moves:
                self._pinned.add(end)
        self._expanded[node.state.kind].append(node)
        for other in frontier.keys() - self._pinned:
            self._borrow(other, node)

    def _extend_frontier(self) -> None:
        """Put the chain's new nodes on the frontier, each with its nearest neighbour or else a pessimistic value."""
        for node in self.chain.nodes[self._nodes_seen :]:
            state = node.state
            self._frontier[state.kind][node] = FARTHEST
            node.values = [self._case.weight * (costs.DEATH if state.dangers else state.burden * FEARED_DAYS)]
            for neighbour in self._expanded[state.kind]:
                self._borrow(node, neighbour)
        self._nodes_seen = len(self.chain.nodes)

    def _borrow(self, node: Node, neighbour: Node) -> None:
        """Give the node this neighbour's moves and values, if it's nearer than any so far."""
        distances, distance = self._frontier[node.state.kind], _distance(node, neighbour)
        if (distance < distances[node] or not node.moves) and (moves := _borrowable(node, neighbour)):
            distances[node], node.moves, node.values = distance, moves, neighbour.values


def _stake(node: Node) -> float:
    return STAKE_IN_DANGER if node.state.dangers else STAKE


def _borrowable(node: Node, neighbour: Node) -> list[Move[Node]]:
    """The neighbour's moves that the node may use.

    If the neighbour has fewer failures behind it or fewer medics busy, only its long waits and ends of rounds will do.
    A quick move would wipe out the difference for nothing, and so could be repeated for ever.
    """
    if node.state.easier_later <= neighbour.state.easier_later and node.busy <= neighbour.busy:
        return [move for move in neighbour.moves if move.attempt.remedy.name not in node.state.easier_later]
    waits = (move for move in neighbour.moves if move.waits)
    return [move for move in waits if node.state.in_peril or solving.median(move.outcomes).seconds >= HOUR]


def _distance(node: Node, neighbour: Node) -> float:
    """In how many ways two nodes of one kind differ. Each day that a danger has left to run counts as one."""
    own, other = ((*one.state.particulars, one.state.easier_later, one.busy) for one in (node, neighbour))
    differences = sum(1 for one, two in zip(own, other, strict=True) if one != two)
    return min(0.1 + differences + abs(node.state.time_left - neighbour.state.time_left) / DAY, FARTHEST)
