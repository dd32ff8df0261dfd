"""Deciding which nodes of a chain are worth expanding, within a budget.

To expand a node is to work out its own moves. Until then it's on the frontier, and borrows the moves of its nearest
neighbour: the most alike expanded node of its kind. Each pass follows the best moves from the start, expands the
frontier nodes that matter most on the way, and solves the chain again.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import count

from rules.advice.model import costs
from rules.advice.model.moves import Move
from rules.advice.patient import solving
from rules.advice.patient.chain import Chain, Node
from rules.values.gametime import DAY, HOUR

THRESHOLDS = (math.inf, 300, 100, 30, 10, 3, 1, 0.3, 0.3)
"""For each pass, how much a node must matter to be expanded: its chance × its distance × its stake."""
MOST_DISTANCE, NO_NEIGHBOUR = 4.8, 5
"""The cap on a node's distance from its neighbour, and the distance of a node that has none."""
STAKE, STAKE_IN_DANGER = 50, 1000
"""How far a node's value is taken to be out: as a rule, and when the patient could die."""
LEAST_VISITED = 2e-4
"""A pass doesn't go on to a node that has less chance than this."""
WORTH_SEEING = 0.01
"""A node with no neighbour is expanded if it has this chance, however little is at stake."""
LIKELY = 0.4
"""A node with this chance is always expanded, since a card names the moves on the way as what will be done."""
SECOND_BEST = 0.1
"""How likely a move that isn't the best is taken to be, since it may only seem worse for what it borrows."""
AS_GOOD_AS_ENDLESS = 6 * DAY
"""A danger with this long to run is much the same from one day to the next."""
PERIL_FIRST = 20
"""A node in peril goes ahead of others that are up to this many times as likely."""
FEARED_DAYS = 30
"""A node with no neighbour is taken to last this long, or to kill if it can."""
FADING = 0.99
"""A chance shrinks by this at each step, so that a pass can't go round a loop for ever."""
RATIONS_EXPLORED = 3
"""The passes consider up to this many rations. Only the last solution is for all of them."""
UPDATES_A_REHEARSAL, OUTCOMES_A_REHEARSAL = 15, 60
"""How many values can be updated, or outcomes followed, in the time that a rehearsal takes."""


class Search:
    def __init__(self, chain: Chain, spare: float) -> None:
        """`spare` is how many rehearsals beyond the budget may go on nodes that have no neighbour."""
        self.chain, self._spare = chain, spare
        self._expanded = defaultdict[Hashable, list[Node]](list)
        self._frontier = defaultdict[Hashable, dict[Node, float]](dict)
        """Both are by kind of state. Each frontier node has its distance from its neighbour."""
        self._pinned = set[Node]()
        """The frontier nodes that keep the neighbour that they have."""
        self._nodes_seen, self._nodes_expanded = 1, 0
        self._limit = 0.0
        """The case's work at which the budget is spent."""

    def run(self, starts: Mapping[Node, float], rations: int, budget: float) -> None:
        """Leave the chain solved for up to this many rations, after about `budget` rehearsals."""
        case, few = self.chain.case, min(rations, RATIONS_EXPLORED)
        self._limit = case.work + budget
        self._extend_frontier()
        for threshold in THRESHOLDS:
            before = self._nodes_expanded
            self._pass(starts, few, threshold)
            if case.work >= self._limit:
                break
            if self._nodes_expanded > before:
                case.work += solving.solve(self.chain.nodes, few) / UPDATES_A_REHEARSAL
        solving.solve(self.chain.nodes, rations)

    def expand_late(self, node: Node) -> None:
        """Expand a node that `run` left on the frontier, if any spare rehearsals remain. Nothing is solved again."""
        case = self.chain.case
        self._extend_frontier()
        if node in self._frontier[node.state.kind] and self._spare > 0:
            before = case.work
            self._expand(node)
            self._spare -= case.work - before

    def _pass(self, starts: Mapping[Node, float], most_rations: int, threshold: float) -> None:
        """Carry the chances forward from the starts, the largest first, expanding the nodes that matter."""
        case, queue, order = self.chain.case, list[tuple[float, int, Node, int]](), count()
        pending, reached = defaultdict[tuple[Node, int], float](float), defaultdict[Node, float](float)

        def arrive(node: Node, rations: int, chance: float) -> None:
            pending[node, rations] += chance
            if pending[node, rations] >= LEAST_VISITED and not node.state.is_final:
                priority = pending[node, rations] * (PERIL_FIRST if node.state.in_peril else 1)
                heapq.heappush(queue, (-priority, next(order), node, rations))

        for node, chance in starts.items():
            for rations in range(most_rations + 1):  # The patient's share of the rations isn't known yet.
                arrive(node, rations, chance / (most_rations + 1))
        while queue and case.work < self._limit + self._spare:
            _, _, node, rations = heapq.heappop(queue)
            if not (chance := pending.pop((node, rations), 0)):
                continue
            if node in self._frontier[node.state.kind]:
                reached[node] += chance
                if not (expanded := self._expand_if_it_matters(node, reached[node], threshold)):
                    continue
                node = expanded
            for after, left, its_chance in self._onwards(node, rations, threshold / chance):
                arrive(after, left, chance * its_chance * FADING)

    def _expand_if_it_matters(self, node: Node, chance: float, threshold: float) -> Node | None:
        """Return the expanded node from which the pass goes on, or None if it stops here."""
        matters = chance >= LIKELY or chance * self._frontier[node.state.kind][node] * _stake(node) >= threshold
        if not node.moves and (matters or chance >= WORTH_SEEING):
            # It has no neighbour. Expand the same node with no medic busy, which has every move for others to borrow.
            node = self.chain.node_for(node.state)
            self._extend_frontier()
        elif not matters or self.chain.case.work >= self._limit:
            return None
        if node in self._frontier[node.state.kind]:
            self._expand(node)
        return node

    def _onwards(self, node: Node, rations: int, least_stake: float) -> Iterator[tuple[Node, int, float]]:
        """Where the best move leads, as (node, rations left, chance).

        Another move is followed too where it leads to a node with no neighbour, or with much at stake.
        """
        best = solving.best_move(node, rations)
        for move in node.moves:
            self.chain.case.work += len(move.outcomes) / OUTCOMES_A_REHEARSAL
            left = max(rations - move.rations, 0)
            for outcome in move.outcomes:
                if move is best or not outcome.to.moves:
                    yield outcome.to, left, outcome.chance
                elif outcome.chance * SECOND_BEST * _stake(outcome.to) >= least_stake:
                    yield outcome.to, left, outcome.chance * SECOND_BEST

    def _expand(self, node: Node, chance: float = 1) -> None:
        """Work out the node's moves, and offer them to the frontier nodes of its kind."""
        self.chain.expand(node)
        self._extend_frontier()
        frontier = self._frontier[node.state.kind]
        del frontier[node]
        self._nodes_expanded += 1
        # A wait can end at another node of this kind. If that one borrowed this node's moves, the wait would lead back
        # to itself and never end. So it keeps the neighbour that it has, or for lack of one is expanded too.
        for outcome in (outcome for move in node.moves if move.waits for outcome in move.outcomes):
            if (end := outcome.to) not in frontier:
                continue
            is_worth_it = chance * outcome.chance >= WORTH_SEEING and end.state.time_left < AS_GOOD_AS_ENDLESS
            if not end.moves and is_worth_it and self.chain.case.work < self._limit + self._spare:
                self._expand(end, chance * outcome.chance)
            if end.moves:
                self._pinned.add(end)
        self._expanded[node.state.kind].append(node)
        for other in frontier:
            if other not in self._pinned:
                self._borrow(other, node)

    def _extend_frontier(self) -> None:
        """Put the chain's new nodes on the frontier, each with its nearest neighbour or else a pessimistic value."""
        for node in self.chain.nodes[self._nodes_seen :]:
            state = node.state
            self._frontier[state.kind][node] = NO_NEIGHBOUR
            node.values = [self.chain.case.weight * (costs.DEATH if state.dangers else state.burden * FEARED_DAYS)]
            for neighbour in self._expanded[state.kind]:
                self._borrow(node, neighbour)
        self._nodes_seen = len(self.chain.nodes)

    def _borrow(self, node: Node, neighbour: Node) -> None:
        """Give the node this neighbour's moves and values, if it's nearer than any so far."""
        distances = self._frontier[node.state.kind]
        if (distance := _distance(node, neighbour)) < distances[node] and (moves := _borrowable(node, neighbour)):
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
    waits = [move for move in neighbour.moves if move.waits]
    if node.state.in_peril:
        return waits
    return [move for move in waits if sum(outcome.chance * outcome.seconds for outcome in move.outcomes) >= HOUR]


def _distance(node: Node, neighbour: Node) -> float:
    """How much the moves of two nodes of one kind may differ. The weights were found by trial."""
    own, other = node.state, neighbour.state
    differences = [one for one, two in zip(own.particulars, other.particulars, strict=False) if one != two]
    distance, days_skipped = 0.05 + 0.5 * len(differences), (own.time_left - other.time_left) / DAY
    if own.in_peril:
        distance += min(0.3 * abs(days_skipped), 1)
    else:  # To skip days of a danger is worse than to repeat them, since it hides a risk.
        distance += min(3 * days_skipped if days_skipped > 0 else -days_skipped, 2.5)
    if own.easier_later or other.easier_later:
        distance += 0.2 if own.easier_later == other.easier_later else 1
    if node.busy != neighbour.busy:
        distance += 1
    return min(distance, MOST_DISTANCE)
