"""Sharing the medics' attempts between rivals: several patients who are in peril in one place.

Each patient's chain is solved as if they had the medics to themselves. Each attempt then goes to whoever would lose
most by waiting a round, which comes close to the best that can be done. Their risks are found by playing all of their
chains together under that rule, many times, with seeded dice.
"""

from functools import cache, partial
from random import Random

from rules.advice.model.moves import Move
from rules.advice.party.choosing import TOO_CLOSE_TO_CALL
from rules.advice.patient import solving
from rules.advice.patient.patient import Choice, Patient
from rules.advice.patient.solving import Arrival, Node
from rules.advice.rehearsal import Scratch

PLAYS, MOST_STEPS = 8000, 100
"""The first is divided by the square of the number of rivals, to which the time for one play is in proportion."""

Turn = tuple[int, Move[Node]]
"""The index of a rival, and their move."""


def share_medics(patients: list[Patient]) -> Choice | None:
    """Make every choice's outlook allow for the sharing. Return the attempt that comes first, if any."""
    rivals, roots = [_Rival(patient) for patient in patients], tuple(patient.chain.root for patient in patients)
    for index, patient in enumerate(patients):
        if _gain(rivals, roots, index, patient.best.move) < 0:  # It would cost another more than it gains.
            patient.choices.sort(key=lambda choice: choice.move.acts)
    first, play = _next_attempt(rivals, roots, tuple(rival.rations for rival in rivals)), cache(partial(_play, rivals))
    advised = patients[first[0] if first else 0].best

    def after_turns(index: int, choice: Choice) -> list[Arrival]:
        return play(patients.index(choice.patient), choice.move)[index]

    after_turns(0, advised)  # Playing expands more nodes, so this goes first for every command to find the same.
    for index, patient in enumerate(patients):
        for choice in patient.choices:
            choice.after_turns = partial(after_turns, index, advised if choice is patient.best else choice)
    return advised if first else None


class _Rival:
    """One patient's chain, read with the share of the rations that they have been given."""

    def __init__(self, patient: Patient) -> None:
        self.patient, self.rations = patient, patient.rations
        self.plays_on, self.best_move = cache(self._plays_on), cache(self._best_move)
        self.passed_over, self.cost_of_waiting = cache(self._passed_over), cache(self._cost_of_waiting)

    def _plays_on(self, node: Node) -> bool:
        """Whether they are still in peril at this node, and it has moves. It's expanded for that if need be."""
        if node.state.in_peril:
            self.patient.chain.expand(node)
        return node.state.in_peril and bool(node.moves)

    def _best_move(self, node: Node, rations: int) -> Move[Node]:
        return self.patient.best.move if node is self.patient.chain.root else solving.best_move(node, rations)

    def _passed_over(self, node: Node, move: Move[Node]) -> Node:
        """Where they are once this move has been made for another. It breaks off any treatment by its medic."""
        chain, state = self.patient.chain, node.state
        if not self.plays_on(node):
            return node
        if not chain.case.are_idle(state.scene, move.occupies):
            scene = Scratch(state.scene)
            scene.characters |= {who: move.outcomes[0].scene.characters[who] for who in move.occupies}
            state = chain.transitions.state_for(scene)
        if not self._plays_on(after := chain.node_for(state, node.busy | move.occupies)):
            after.moves, after.values = node.moves[:1], node.values  # The search has run out, so they just wait.
        return after

    def _cost_of_waiting(self, node: Node) -> float:
        """Their cost from this node if they get no further attempt in this round."""
        if not self.plays_on(node):
            return solving.value(node, self.rations)
        return sum(outcome.chance * solving.value(outcome.to, self.rations) for outcome in node.moves[0].outcomes)


def _gain(rivals: list[_Rival], nodes: tuple[Node, ...], mover: int, move: Move[Node]) -> float:
    """What the `mover` gains by not waiting a round, less what others lose if the move breaks off their treatment."""
    after = sum(outcome.chance * rivals[mover].cost_of_waiting(outcome.to) for outcome in move.outcomes)
    gain = max(rivals[mover].cost_of_waiting(nodes[mover]) - after, 0)
    for rival, node in zip(rivals, nodes, strict=True):
        later = node if rival is rivals[mover] else rival.passed_over(node, move)
        if later.state.diagnosis != node.state.diagnosis:
            gain -= rival.cost_of_waiting(later) - rival.cost_of_waiting(node)
    return gain


def _next_attempt(rivals: list[_Rival], nodes: tuple[Node, ...], rations: tuple[int, ...]) -> Turn | None:
    """The best move of the rival who gains most, or on a close call the graver. None is to end the round."""
    moves = [(i, rivals[i].best_move(node, rations[i])) for i, node in enumerate(nodes) if rivals[i].plays_on(node)]
    gains = {(index, move): _gain(rivals, nodes, index, move) for index, move in moves if move.acts}
    graveness = [TOO_CLOSE_TO_CALL * rival.patient.untended.dies for rival in rivals]
    return max((one for one in gains if gains[one] >= 0), key=lambda one: gains[one] + graveness[one[0]], default=None)


def _play(rivals: list[_Rival], mover: int, first: Move[Node]) -> list[list[Arrival]]:
    """From this first move of one rival, find where each is once at most one of them is in peril."""
    luck, plays, next_attempt = Random(0), PLAYS // len(rivals) ** 2, cache(partial(_next_attempt, rivals))
    ends, a_round = [list[Arrival]() for _ in rivals], rivals[0].patient.scene.game.round_seconds

    def result(move: Move[Node]) -> Node:
        return luck.choices(move.outcomes, [outcome.chance for outcome in move.outcomes])[0].to

    for _ in range(plays):
        nodes, rations = [rival.patient.chain.root for rival in rivals], [rival.rations for rival in rivals]
        turn, seconds = (mover, first) if first.acts else None, 0
        for _ in range(MOST_STEPS):
            playing = [index for index, node in enumerate(nodes) if rivals[index].plays_on(node)]
            if turn:
                index, move = turn
                nodes = [result(move) if i == index else rivals[i].passed_over(n, move) for i, n in enumerate(nodes)]
                rations[index] = max(rations[index] - move.rations, 0)
            elif len(playing) > 1:
                nodes = [result(node.moves[0]) if i in playing else node for i, node in enumerate(nodes)]
                seconds += a_round
            else:
                break
            turn = next_attempt(tuple(nodes), tuple(rations))
        for arrivals, node, left in zip(ends, nodes, rations, strict=True):
            arrivals.append(Arrival(1 / plays, seconds, node, left))
    return ends
