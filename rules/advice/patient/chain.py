"""One patient's Markov decision process, called their chain, which is grown where it matters most, within a budget.

To expand a node is to work out its own moves. Until then it's on the frontier, and borrows the moves of its nearest
neighbour: the most alike expanded node of its kind. Each pass follows the best moves from the start, expands the
frontier nodes that matter most on the way, and solves the chain again.
"""

import heapq
from collections import defaultdict
from collections.abc import Hashable
from itertools import count

from rules.advice.model import costs
from rules.advice.model.moves import Move, Outcome, State
from rules.advice.model.transitions import Transitions
from rules.advice.patient import solving
from rules.advice.patient.solving import Node
from rules.values.copies import replace
from rules.values.gametime import DAY, HOUR

THRESHOLDS = (300, 100, 30, 10, 3, 1, 0.3, 0.3)
"""For each pass, how much a node must matter to be expanded: its chance × its distance × its stake."""
SPARE = 250
"""The rehearsals by which a search may overrun its budget, for nodes that are likely or have no neighbour."""
FARTHEST, STAKE, STAKE_IN_DANGER = 5, 15, 1000
"""The cap on a distance, and how far a node's value is taken to be out: as a rule, and when the patient could die."""
LEAST_VISITED, WORTH_SEEING, ALWAYS_EXPANDED = 2e-4, 0.01, 0.25
"""The chances from which a node is visited, is expanded if it has no neighbour, and is expanded in any case."""
SECOND_BEST = 0.1
"""How likely a move that isn't the best is taken to be, since it may only seem worse for what it borrows."""
FEARED_DAYS = 30
"""A node with no neighbour is taken to last this long, or to kill if it can."""
FADING = 0.99
"""A chance shrinks by this at each step, so that a pass can't go round a loop for ever."""
RATIONS_EXPLORED = 3
"""The passes consider up to this many rations. Only the last solution is for all of them."""
VISITS_A_REHEARSAL = 10
"""How many nodes can be visited or valued in the time that a rehearsal takes."""


class Chain:
    def __init__(self, transitions: Transitions) -> None:
        self.transitions, self.case, self._limit = transitions, transitions.case, 0.0
        self.nodes: dict[tuple[State, frozenset[int]], Node] = {}
        self._expanded = defaultdict[Hashable, list[Node]](list)
        self._frontier = defaultdict[Hashable, dict[Node, float]](dict)
        """Both are by kind of state. Each frontier node has its distance from its neighbour."""
        self.root = self.node_for(transitions.start, self.case.busy(transitions.start.scene))
        self.first_moves = self._find_moves(self.root)
        """The root's moves, including those that are listed but never planned."""

    def node_for(self, state: State, busy: frozenset[int] = frozenset()) -> Node:
        """A new node that isn't final goes on the frontier, with its nearest neighbour or else a pessimistic value."""
        if (key := (state, busy if state.in_peril else frozenset())) not in self.nodes:
            node = self.nodes[key] = Node(*key)
            node.values = [self.case.weight * self._first_value(state)]
            if not state.is_final:
                self._frontier[state.kind][node] = FARTHEST
                for neighbour in self._expanded[state.kind]:
                    self._borrow(node, neighbour)
        return self.nodes[key]

    def _first_value(self, state: State) -> float:
        if state.dead:
            return costs.DEATH * (1 if state.scene.characters[self.case.who].dead else costs.UP_TO_THE_GM)
        if state.is_final:
            return state.burden * costs.FOR_GOOD
        return costs.DEATH if state.dangers else state.burden * FEARED_DAYS

    def solve(self, rations: int, limit: float) -> None:
        """Grow the chain until the case's work reaches `limit`, and leave it solved for up to this many rations."""
        self._limit, few = max(limit, self.case.work), min(rations, RATIONS_EXPLORED)
        for threshold in THRESHOLDS:
            self._pass(few, threshold)
            if self.case.work >= self._limit:
                break
            self.case.work += solving.solve(self.nodes.values(), few) / VISITS_A_REHEARSAL
        solving.solve(self.nodes.values(), rations)
        self._limit = self.case.work

    def expand(self, node: Node, chance: float = 1) -> None:
        """If the node is on the frontier and any rehearsals are to spare, find its moves and lend them to others."""
        frontier = self._frontier[node.state.kind]
        if node not in frontier or self.case.work >= self._limit + SPARE:
            return
        self._find_moves(node)
        # A wait can end at another node of this kind. If that one borrowed this node's moves, the wait would lead back
        # to itself and never end, so for lack of another neighbour it's expanded too.
        for outcome in (one for move in node.moves if move.waits for one in move.outcomes if one.to in frontier):
            if not outcome.to.moves and chance * outcome.chance >= WORTH_SEEING:
                self.expand(outcome.to, chance * outcome.chance)
        self._expanded[node.state.kind].append(node)
        for other in frontier:
            self._borrow(other, node)

    def _find_moves(self, node: Node) -> list[Move[Node]]:
        """Take the node off the frontier, and give it its own planned moves. Return the others too."""
        moves = list[Move[Node]]()
        del self._frontier[node.state.kind][node]
        for move in self.transitions.moves(node.state, node.busy):
            busy = frozenset() if move.waits else node.busy | move.occupies
            outcomes = [one._replace(to=self.node_for(one.to, busy)) for one in move.outcomes]  # type: ignore[arg-type]
            moves.append(replace(move, outcomes=outcomes))  # type: ignore[arg-type]
        node.moves = [move for move in moves if move.planned]
        return moves

    def _pass(self, most_rations: int, threshold: float) -> None:
        """Carry the chances forward from the root, the weightiest first, expanding the nodes that matter."""
        queue, order = list[tuple[float, int, Node, int]](), count()
        pending, reached = defaultdict[tuple[Node, int], float](float), defaultdict[Node, float](float)

        def arrive(node: Node, rations: int, chance: float) -> None:
            pending[node, rations] += chance
            if pending[node, rations] >= LEAST_VISITED and not node.state.is_final:
                heapq.heappush(queue, (-pending[node, rations] * _stake(node), next(order), node, rations))

        # The patient's share of the rations isn't known yet, and the options that aren't advised need figures too.
        for rations in range(most_rations + 1):
            arrive(self.root, rations, 1 / (most_rations + 1))
            for move in self.first_moves:
                share = (1 if move.planned and not move.waits else SECOND_BEST) / (most_rations + 1)
                for outcome in move.outcomes:
                    arrive(outcome.to, rations, share * outcome.chance)
        while queue and self.case.work < self._limit + SPARE:
            _, _, node, rations = heapq.heappop(queue)
            reached[node] += (chance := pending.pop((node, rations), 0))
            if chance and self._matters(node, reached[node], threshold):
                self.expand(node, reached[node])
            if not chance or node in self._frontier[node.state.kind]:
                continue
            self.case.work += 1 / VISITS_A_REHEARSAL
            best = solving.best_move(node, rations)
            for move in node.moves:
                for its_chance, _, after, _, _ in move.outcomes:
                    onwards = chance * its_chance * (FADING if move is best else SECOND_BEST)
                    if move is best or not after.moves or onwards * _stake(after) >= threshold:
                        arrive(after, max(rations - move.rations, 0), onwards)

    def _matters(self, node: Node, chance: float, threshold: float) -> bool:
        if chance >= (ALWAYS_EXPANDED if node.moves else WORTH_SEEING):
            return True
        distance = self._frontier[node.state.kind].get(node, 0)
        return chance * distance * _stake(node) >= threshold and (self.case.work < self._limit or not node.moves)

    def _borrow(self, node: Node, neighbour: Node) -> None:
        """Give the node this neighbour's moves and values, if it's nearer than any so far."""
        distances, distance = self._frontier[node.state.kind], _distance(node, neighbour)
        if (distance < distances[node] or not node.moves) and (moves := _borrowable(node, neighbour)):
            distances[node], node.moves, node.values = distance, moves, neighbour.values


def _stake(node: Node) -> float:
    return STAKE_IN_DANGER if node.state.dangers else STAKE


def _borrowable(node: Node, neighbour: Node) -> list[Move[Node]]:
    """The neighbour's moves that the node may use.

    If the neighbour has fewer failures behind it or fewer medics busy, only its waits will do. A quick move would wipe
    out the difference for nothing, and so could be repeated for ever. So could an earlier neighbour's wait that
    changes nothing, since it may lead back to this node.
    """
    is_earlier = neighbour.state.scene.clock < node.state.scene.clock
    if is_earlier and all(one.to.state.kind == node.state.kind for one in neighbour.moves[0].outcomes):
        return []
    if node.state.easier_in.keys() <= neighbour.state.easier_in.keys() and node.busy <= neighbour.busy:
        return [move for move in neighbour.moves if move.attempt.remedy.name not in node.state.easier_in]
    waits, seconds = [move for move in neighbour.moves if move.waits], max(node.state.easier_in.values(), default=0)
    if node.state.dangers or seconds > HOUR:
        return waits
    cost = costs.A_STEP + node.state.burden * seconds / DAY  # Sitting out a short bar makes it like the neighbour.
    return [*waits, replace(waits[0], outcomes=[Outcome(1, seconds, neighbour, node.state.scene)], cost=cost)]


def _distance(node: Node, neighbour: Node) -> float:
    """In how many ways two nodes of one kind differ. Each day that a danger has left to run counts as one."""
    own, other = ((*one.state.particulars, one.state.easier_in.keys(), one.busy) for one in (node, neighbour))
    differences = sum(1 for one, two in zip(own, other, strict=True) if one != two)
    return min(0.1 + differences + abs(node.state.time_left - neighbour.state.time_left) / DAY, FARTHEST)
