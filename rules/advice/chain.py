"""One patient's Markov chain, with a choice of moves at each node: their table, joined with the medics' support.

A node is a state of the table, together with how the medics stand and will change.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from rules.advice import costs
from rules.advice.case import Attempt
from rules.advice.rehearsal import Scratch
from rules.advice.support import PERIL_LASTS, UNCHANGING, Support, Try
from rules.advice.table import WAIT, Move, State, Table, Way
from rules.values.copies import replace
from rules.values.gametime import MINUTE

SOON = PERIL_LASTS + MINUTE
WAYS_A_REHEARSAL = 5
"""How many are joined in the time that a rehearsal takes."""


@dataclass(eq=False)
class Node:
    state: State
    support: Support
    support_left: float
    """The seconds until it changes."""
    busy: frozenset[int]
    """The medics who have had this round's attempt. That counts only at the root, and for someone in peril."""
    moves: list[Move[Node]] = field(default_factory=list)
    values: list[float] = field(default_factory=list)
    """The least cost from here on, with none, one, two… of the rationed stock."""


class Chain:
    def __init__(self, table: Table, support: Support = UNCHANGING) -> None:
        self.table, self.case = table, table.case
        self.root = Node(table.start, support, support.lasts, self.case.busy(table.start.scene))
        self.nodes = [self.root]
        """All but those at which it ends."""
        self._by_key: dict[Hashable, Node] = {}
        self.first_moves = [self._joined(self.root, move) for move in self._moves(self.root)]
        """These include the moves that are listed but never planned."""
        self.root.moves = [move for move in self.first_moves if move.planned]

    def expand(self, node: Node) -> None:
        node.moves = [self._joined(node, move) for move in self._moves(node) if move.planned]
        if node.state.in_peril:
            tries = [one for one in node.support.tries if not one.takes & node.busy]
            node.moves += [self._tried(node, one) for one in tries if self.case.are_free(node.state.scene, one.takes)]

    @property
    def idle(self) -> Node:
        """The root, if no medic had had this round's attempt and nobody were counting rounds."""
        return self.node_for(self.root.state, self.root.support, self.root.support_left)

    def passed_over(self, node: Node, move: Move[Node]) -> Node:
        """Where the patient is once this move has been made for another. It breaks off any treatment by its medic."""
        state = node.state
        if not self.case.are_free(state.scene, move.takes):
            scene = Scratch(state.scene)
            scene.characters |= {who: move.ways[0].scene.characters[who] for who in move.takes}
            state = self.table.state_for(scene, state.medics)
        return self.node_for(state, node.support, node.support_left, node.busy | move.takes)

    def _tried(self, node: Node, one: Try) -> Move[Node]:
        state, busy = node.state, node.busy | one.takes
        failed = Way(1 - one.chance, 0, self.node_for(state, node.support, node.support_left, busy), state.scene, False)
        worked = self._arrivals(state, node.support, one.brings, -one.brings.lasts, busy)
        ways = [failed, *(Way(one.chance * share, 0, after, after.state.scene) for share, after in worked)]
        return Move(Attempt(WAIT), ways, costs.A_STEP, Counter(), 0, waits=False, planned=True, takes=one.takes)

    def _moves(self, node: Node) -> Iterator[Move[State]]:
        # While others are in peril, the patient can wait for this round to end and be treated afterwards.
        scene = node.state.scene
        within = scene.game.round_seconds if node is self.root and scene.in_peril() else max(node.support_left, MINUTE)
        return self.table.moves(node.state, node.busy, within)

    def _joined(self, node: Node, move: Move[State]) -> Move[Node]:
        ways = []
        for way in move.ways:
            busy = frozenset() if way.seconds else node.busy | move.takes
            overdue = way.seconds - node.support_left
            for chance, after in self._arrivals(way.to, node.support, node.support, overdue, busy):
                ways.append(Way(way.chance * chance, way.seconds, after, way.scene, way.worked))
        self.case.work += len(ways) / WAYS_A_REHEARSAL
        joined: Move[Node] = replace(move, ways=ways)  # type: ignore[arg-type, assignment]
        return joined

    def starts_with(self, supports: Iterable[tuple[float, Support]]) -> list[Way[Node]]:
        """The patient as they are now, once something has been done for another."""
        root = self.root
        return [
            Way(share * chance, 0, node, node.state.scene)
            for share, first in supports
            for chance, node in self._arrivals(root.state, root.support, first, -first.lasts, root.busy)
        ]

    def _arrivals(
        self, state: State, before: Support, support: Support, overdue: float, busy: frozenset[int]
    ) -> Iterator[tuple[float, Node]]:
        """The state's medics are as `before`. They are now as they would be, `overdue` seconds past this support."""
        if state.ends:
            yield 1, self.node_for(state)
            return
        # For someone who isn't in peril, whatever the next few minutes bring is as good as here.
        for chance, now, left in support.after(overdue if state.in_peril else overdue + SOON):
            changed = {who: now.sheets[who] for who in now.fitness if now.fitness[who] != before.fitness[who]}
            changed.pop(self.case.who, None)
            label = None if now.fitness == self.root.support.fitness else tuple(now.fitness.values())
            after = self.table.with_medics(state, changed, label) if changed else state
            if state.in_peril:
                yield chance, self.node_for(after, now, left, busy | now.busy)
            else:
                yield chance, self.node_for(after, now, left + SOON)

    def node_for(
        self,
        state: State,
        support: Support = UNCHANGING,
        left: float = UNCHANGING.lasts,
        busy: frozenset[int] = frozenset(),
    ) -> Node:
        if (key := (state, support.key_with(left), busy)) not in self._by_key:
            node = self._by_key[key] = Node(state, support, left, busy)
            if state.ends:
                node.values = [self.case.weight * (costs.DEATH if state.dead else state.burden * costs.FOR_GOOD)]
            else:
                self.nodes.append(node)
        return self._by_key[key]
