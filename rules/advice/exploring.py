"""Deciding which nodes of a chain are worth working out, within a budget.

A node that hasn't been worked out borrows the moves of the most alike one that has the same troubles. Each pass follows
the best moves from the start, works out the borrowers that matter most on the way, and solves the chain again.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import count

from rules.advice import costs, solving
from rules.advice.chain import Chain, Node
from rules.advice.table import Move
from rules.values.gametime import HOUR

PASSES = (math.inf, 300, 100, 30, 10, 3, 1, 0.3, 0.3)
"""For each, how much a node has to matter: its chance of being reached, times its doubt, times its stake."""
SOME_DOUBT, MUCH_DOUBT, NOTHING_TO_BORROW = 0.2, 1, 5
LEAST_STAKE, STAKE_IN_DANGER = 30, 300
"""What is at stake at a node is its cost, but at least this much."""
UNLIKELY, WORTH_SEEING = 2e-4, 0.01
SECOND_BEST = 0.1
"""How likely a move that isn't the best is taken to be, since it may only seem worse for what it borrows."""
FEARED_DAYS = 30
"""A node with nothing to borrow is taken to last this long, or to kill if it can."""
SPARE = 300
"""The rehearsals beyond the budget that may go on nodes with nothing to borrow."""
MOST_STEPS, RATIONS_EXPLORED, UPDATES_A_REHEARSAL = 1500, 3, 15


class Search:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self._lenders = defaultdict[Hashable, list[Node]](list)
        self._borrowers = defaultdict[Hashable, dict[Node, float]](dict)
        """Each with the doubt about its moves."""
        self._settled = set[Node]()
        self._met = 1

    def run(self, starts: Mapping[Node, float], rations: int, budget: float) -> None:
        """Leave the chain solved for up to this many rations, after about `budget` rehearsals."""
        case, few = self.chain.case, min(rations, RATIONS_EXPLORED)
        limit = case.work + budget
        self._meet_new_nodes()
        for least in PASSES:
            if self._pass(starts, few, least, limit):
                case.work += solving.solve(self.chain.nodes, few) / UPDATES_A_REHEARSAL
            elif case.work >= limit:
                break
        solving.solve(self.chain.nodes, rations)

    def _pass(self, starts: Mapping[Node, float], rations: int, least: float, limit: float) -> bool:
        """The likeliest nodes come first. It returns whether any was worked out."""
        queue, order, worked = list[tuple[float, int, Node, int]](), count(), False
        going, reached = defaultdict[tuple[Node, int], float](float), defaultdict[Node, float](float)

        def arrive(node: Node, share: int, chance: float) -> None:
            going[node, share] += chance
            if going[node, share] >= UNLIKELY and not node.state.ends:
                heapq.heappush(queue, (-going[node, share], next(order), node, share))

        # The patient's share of the rations isn't known yet.
        for node, chance in starts.items():
            for share in range(rations + 1):
                arrive(node, share, chance / (rations + 1))
        for _ in range(MOST_STEPS):
            while queue and queue[0][2:] not in going:
                heapq.heappop(queue)
            if not queue:
                break
            _, _, node, share = heapq.heappop(queue)
            chance, is_new = going.pop((node, share)), not node.moves
            if doubt := self._borrowers[node.state.kind].get(node):
                reached[node] += chance
                matters = reached[node] * doubt * _stake(node, share)
                if (
                    is_new
                    and (matters >= least or reached[node] >= WORTH_SEEING)
                    and self.chain.case.work < limit + SPARE
                ):
                    # With every medic free, so that it has all the moves to lend.
                    free = self.chain.node_for(node.state, node.support, node.support_left)
                    self._meet_new_nodes()
                    self._work_out(node := free)
                elif matters >= least and self.chain.case.work < limit:
                    self._work_out(node)
                else:
                    continue
                worked = True
            best = solving.best_move(node, share)
            for move in (move for move in node.moves if move.rations <= rations):
                left = max(share - move.rations, 0)
                for way in move.ways:
                    if move is best or not way.to.moves:
                        arrive(way.to, left, chance * way.chance)
                    elif (less := chance * way.chance * SECOND_BEST) * _stake(way.to, left) >= least:
                        arrive(way.to, left, less)
        return worked

    def _work_out(self, node: Node, chance: float = 1) -> None:
        """A wait that leaves the troubles as they were mustn't borrow its own start's moves, or it would never end.

        So its end keeps the lender that it has now, or for lack of one is worked out too.
        """
        self.chain.expand(node)
        self._meet_new_nodes()
        borrowers = self._borrowers[node.state.kind]
        del borrowers[node]
        for way in (way for move in node.moves if move.waits for way in move.ways if way.to in borrowers):
            if not way.to.moves and chance * way.chance >= WORTH_SEEING:
                self._work_out(way.to, chance * way.chance)
            if way.to.moves:
                self._settled.add(way.to)
        self._lenders[node.state.kind].append(node)
        for other in borrowers:
            if other not in self._settled:
                self._borrow(other, node)

    def _meet_new_nodes(self) -> None:
        for node in self.chain.nodes[self._met :]:
            state = node.state
            self._borrowers[state.kind][node] = NOTHING_TO_BORROW
            node.values = [self.chain.case.weight * (costs.DEATH if state.dangers else state.burden * FEARED_DAYS)]
            for lender in self._lenders[state.kind]:
                self._borrow(node, lender)
        self._met = len(self.chain.nodes)

    def _borrow(self, node: Node, lender: Node) -> None:
        """It takes the lender's moves if they are more alike than any so far."""
        doubts = self._borrowers[node.state.kind]
        if (doubt := _doubt(node, lender)) < doubts[node] and (moves := _open_to(node, lender)):
            doubts[node], node.moves, node.values = doubt, moves, lender.values


def _stake(node: Node, rations: int) -> float:
    return max(solving.value(node, rations), STAKE_IN_DANGER if node.state.dangers else LEAST_STAKE)


def _open_to(node: Node, lender: Node) -> list[Move[Node]]:
    """A quick move that led back to a less hindered patient, or to idle medics, could be repeated for ever."""
    if node.state.hindered <= lender.state.hindered and node.busy <= lender.busy:
        return [move for move in lender.moves if move.attempt.remedy.name not in node.state.hindered]
    waits = [move for move in lender.moves if move.waits]
    return [move for move in waits if node.state.in_peril or sum(w.chance * w.seconds for w in move.ways) >= HOUR]


def _doubt(node: Node, lender: Node) -> float:
    """How far the moves of one may be from those of another with the same troubles."""
    own, other = node.state, lender.state
    differences = [one for one, two in zip(own.particulars, other.particulars, strict=False) if one != two]
    doubt = SOME_DOUBT * (1 + len(differences))
    if not own.in_peril:
        doubt += abs(own.time_left - other.time_left) / max(own.time_left, other.time_left, 1)
    if own.hindered or other.hindered:
        doubt += SOME_DOUBT if own.hindered == other.hindered else MUCH_DOUBT
    if (own.medics, node.busy) != (other.medics, lender.busy):
        doubt += MUCH_DOUBT
    if node.support.key != lender.support.key:
        doubt += SOME_DOUBT
    return min(doubt, NOTHING_TO_BORROW - SOME_DOUBT)
