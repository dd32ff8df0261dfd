"""Deciding which nodes of a chain are worth working out, within a budget.

A node that hasn't been worked out borrows the moves of the most alike one that has the same troubles. Each pass follows
the best moves from the start, works out the borrowers that matter most on the way, and solves the chain again.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import count

from rules.advice import costs, solving
from rules.advice.chain import Chain, Node
from rules.advice.table import Move
from rules.values.gametime import DAY, HOUR

PASSES = (math.inf, 300, 100, 30, 10, 3, 1, 0.3, 0.3)
"""For each, how much a node has to matter: its chance of being reached, times its doubt, times its stake."""
MOST_DOUBT, NOTHING_TO_BORROW = 4.8, 5
LEAST_STAKE, STAKE_IN_DANGER = 30, 300
"""What is at stake at a node is its cost, but at least this much."""
UNLIKELY, WORTH_SEEING = 2e-4, 0.01
SECOND_BEST = 0.1
"""How likely a move that isn't the best is taken to be, since it may only seem worse for what it borrows."""
PASSED_OVER = 0.5
"""How likely one of several in peril is taken to be to get no attempt in a round."""
AS_GOOD_AS_ENDLESS = 6 * DAY
"""A danger with this long to run is much the same from one day to the next."""
PERIL_FIRST = 20
"""A node in peril goes ahead of others that are up to this many times as likely."""
FEARED_DAYS = 30
"""A node with nothing to borrow is taken to last this long, or to kill if it can."""
FADING = 0.99
"""A chance shrinks by this at each step, so that a pass can't go round a loop for ever."""
RATIONS_EXPLORED, UPDATES_A_REHEARSAL, WAYS_A_REHEARSAL = 3, 15, 60


class Search:
    def __init__(self, chain: Chain, spare: float, shares_medics: bool = False) -> None:
        """`spare` is how many rehearsals beyond the budget may go on nodes that have nothing to borrow.

        A patient who `shares_medics` with others in peril often has to wait, so those nodes are worked out too.
        """
        self.chain, self._spare, self._shares_medics = chain, spare, shares_medics
        self._lenders = defaultdict[Hashable, list[Node]](list)
        self._borrowers = defaultdict[Hashable, dict[Node, float]](dict)
        """Each with the doubt about its moves."""
        self._settled = set[Node]()
        """The borrowers that keep the lender that they have."""
        self._ranges: dict[Hashable, tuple[float, float]] = {}
        self._met, self._worked_out, self._limit = 1, 0, 0.0
        """How many of the chain's nodes have been looked at and worked out, and the work at which to stop."""

    def run(self, starts: Mapping[Node, float], rations: int, budget: float) -> None:
        """Leave the chain solved for up to this many rations, after about `budget` rehearsals."""
        case, few = self.chain.case, min(rations, RATIONS_EXPLORED)
        self._limit = case.work + budget
        self._meet_new_nodes()
        for least in PASSES:
            known = self._worked_out
            self._pass(starts, few, least)
            if case.work >= self._limit:
                break
            if self._worked_out > known:
                case.work += solving.solve(self.chain.nodes, few) / UPDATES_A_REHEARSAL
        solving.solve(self.chain.nodes, rations)

    def reach(self, node: Node) -> None:
        """Work out a node that `run` may not have come to, out of the spare rehearsals."""
        case = self.chain.case
        self._meet_new_nodes()
        if node in self._borrowers[node.state.kind] and self._spare > 0:
            before = case.work
            self._work_out(node)
            self._spare -= case.work - before

    def _pass(self, starts: Mapping[Node, float], rations: int, least: float) -> None:
        """Carry the chances forward from the starts, the largest first, working out the nodes that matter."""
        case, queue, order = self.chain.case, list[tuple[float, int, Node, int]](), count()
        going, reached = defaultdict[tuple[Node, int], float](float), defaultdict[Node, float](float)
        self._ranges.clear()

        def arrive(node: Node, share: int, chance: float) -> None:
            going[node, share] += chance
            if going[node, share] >= UNLIKELY and not node.state.ends:
                priority = going[node, share] * (PERIL_FIRST if node.state.in_peril else 1)
                heapq.heappush(queue, (-priority, next(order), node, share))

        for node, chance in starts.items():
            for share in range(rations + 1):  # The patient's share of the rations isn't known yet.
                arrive(node, share, chance / (rations + 1))
        while queue and case.work < self._limit + self._spare:
            _, _, node, share = heapq.heappop(queue)
            if not (chance := going.pop((node, share), 0)):
                continue
            if node in self._borrowers[node.state.kind]:
                reached[node] += chance
                if not (known := self._work_out_if_it_matters(node, share, reached[node], least)):
                    continue
                node = known
            for after, left, share_of_it in self._onwards(node, share, least / chance):
                arrive(after, left, chance * share_of_it * FADING)

    def _work_out_if_it_matters(self, node: Node, rations: int, chance: float, least: float) -> Node | None:
        matters = chance * self._borrowers[node.state.kind][node] * self._stake(node, rations) >= least
        if not node.moves and (matters or chance >= WORTH_SEEING):
            # With every medic free, so that it has all the moves to lend.
            node = self.chain.node_for(node.state, node.support, node.support_left)
            self._meet_new_nodes()
        elif not matters or self.chain.case.work >= self._limit:
            return None
        if node in self._borrowers[node.state.kind]:
            self._work_out(node)
        return node

    def _onwards(self, node: Node, rations: int, least_stake: float) -> Iterator[tuple[Node, int, float]]:
        """Where the best move leads. Another is followed too if it leads somewhere new, or much is at stake there."""
        best = solving.best_move(node, rations)
        waits = PASSED_OVER if self._shares_medics and node.state.in_peril else 0
        if waits:
            yield from ((way.to, rations, way.chance * waits) for way in node.moves[0].ways)
        for move in node.moves:
            self.chain.case.work += len(move.ways) / WAYS_A_REHEARSAL
            left = max(rations - move.rations, 0)
            for way in move.ways:
                if move is best or not way.to.moves:
                    yield way.to, left, way.chance * (1 - waits)
                elif way.chance * SECOND_BEST * self._stake(way.to, left) >= least_stake:
                    yield way.to, left, way.chance * SECOND_BEST

    def _stake(self, node: Node, rations: int) -> float:
        """How far its cost could be out, going by how much the costs of its kind differ."""
        if (key := (node.state.kind, rations)) not in self._ranges:
            values = [solving.value(lender, rations) for lender in self._lenders[node.state.kind]] or [0]
            self._ranges[key] = min(values), max(values)
        (low, high), own = self._ranges[key], solving.value(node, rations)
        least = STAKE_IN_DANGER if node.state.dangers else LEAST_STAKE
        return least + max(high, own) - min(low, own) + min(own, abs(costs.DEATH - own)) / 3

    def _work_out(self, node: Node, chance: float = 1) -> None:
        """A wait that leaves the troubles as they were mustn't borrow its own start's moves, or it would never end.

        So its end keeps the lender that it has now, or for lack of one is worked out too.
        """
        self.chain.expand(node)
        self._meet_new_nodes()
        borrowers = self._borrowers[node.state.kind]
        del borrowers[node]
        self._worked_out += 1
        for way in (way for move in node.moves if move.waits for way in move.ways if way.to in borrowers):
            is_worth_it = chance * way.chance >= WORTH_SEEING and way.to.state.time_left < AS_GOOD_AS_ENDLESS
            if not way.to.moves and is_worth_it and self.chain.case.work < self._limit + self._spare:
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


def _open_to(node: Node, lender: Node) -> list[Move[Node]]:
    """A quick move that led back to a less hindered patient, or to idle medics, could be repeated for ever."""
    if node.state.hindered <= lender.state.hindered and node.busy <= lender.busy:
        return [move for move in lender.moves if move.attempt.remedy.name not in node.state.hindered]
    waits = [move for move in lender.moves if move.waits]
    return [move for move in waits if node.state.in_peril or sum(w.chance * w.seconds for w in move.ways) >= HOUR]


def _doubt(node: Node, lender: Node) -> float:
    """How far the moves of one may be from those of another of its kind. The weights were found by trial."""
    own, other = node.state, lender.state
    differences = [one for one, two in zip(own.particulars, other.particulars, strict=False) if one != two]
    doubt, days_skipped = 0.05 + 0.5 * len(differences), (own.time_left - other.time_left) / DAY
    if own.in_peril:
        doubt += min(0.3 * abs(days_skipped), 1)
    else:  # To skip days of a danger is worse than to repeat them, since it hides a risk.
        doubt += min(3 * days_skipped if days_skipped > 0 else -days_skipped, 2.5)
    if own.hindered or other.hindered:
        doubt += 0.2 if own.hindered == other.hindered else 1
    if (own.medics, node.busy) != (other.medics, lender.busy):
        doubt += 1
    if node.support.key != lender.support.key:
        doubt += 0.2
    return min(doubt, MOST_DOUBT)
