"""One patient's Markov decision process, called their chain. A node is a state, with which medics are busy."""

from __future__ import annotations

from dataclasses import dataclass, field

from rules.advice.model.costs import DEATH, FOR_GOOD
from rules.advice.model.moves import Move, State
from rules.advice.model.transitions import Transitions
from rules.values.copies import replace


@dataclass(eq=False)
class Node:
    state: State
    busy: frozenset[int]
    """The medics who have had this round's attempt. That counts only for someone in peril."""
    moves: list[Move[Node]] = field(default_factory=list)
    """The first is to wait as they are, which for someone in peril is to end the round."""
    values: list[float] = field(default_factory=list)
    """The least cost from here on, with none, one, two… rations."""


class Chain:
    def __init__(self, transitions: Transitions) -> None:
        self.transitions, self.case = transitions, transitions.case
        self.nodes: list[Node] = []
        """Every node so far that isn't final."""
        self._by_key: dict[tuple[State, frozenset[int]], Node] = {}
        self.root = self.node_for(transitions.start, self.case.busy(transitions.start.scene))
        self.first_moves = self.expand(self.root)

    def expand(self, node: Node) -> list[Move[Node]]:
        """Give the node its planned moves. Return those too that are only listed."""
        moves = [self._between_nodes(node, move) for move in self.transitions.moves(node.state, node.busy)]
        node.moves = [move for move in moves if move.planned]
        return moves

    def _between_nodes(self, node: Node, move: Move[State]) -> Move[Node]:
        busy = frozenset() if move.waits else node.busy | move.occupies
        outcomes = [one._replace(to=self.node_for(one.to, busy)) for one in move.outcomes]  # type: ignore[arg-type]
        return replace(move, outcomes=outcomes)  # type: ignore[return-value]

    def node_for(self, state: State, busy: frozenset[int] = frozenset()) -> Node:
        if (key := (state, busy if state.in_peril else frozenset())) not in self._by_key:
            node = self._by_key[key] = Node(*key)
            if state.is_final:
                node.values = [self.case.weight * (DEATH if state.dead else state.burden * FOR_GOOD)]
            else:
                self.nodes.append(node)
        return self._by_key[key]
