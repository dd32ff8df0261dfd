"""Sharing the medics' attempts between rivals: several patients who are in peril in one place.

Each patient's chain is solved as if they had the medics to themselves. Each attempt then goes to whoever would lose
most by waiting a round, which comes close to the best that can be done. Their risks are found by playing all of their
chains forward together under that rule.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from random import Random

from rules.advice.model.moves import Move
from rules.advice.party.choosing import TOO_CLOSE_TO_CALL
from rules.advice.patient import solving
from rules.advice.patient.chain import Node
from rules.advice.patient.patient import Choice, Patient
from rules.advice.patient.solving import Arrival
from rules.advice.rehearsal import Scratch

MOST_ROUNDS, MOST_ATTEMPTS_A_ROUND = 24, 12
"""How far the rivals are played together. After that, each goes on by their own chain."""
LEAST_SPLIT = 2e-3
"""A position with less chance than this follows one outcome, drawn with seeded dice, so that positions stay few."""

Position = tuple[Node | None, ...]
"""Where each rival is in their own chain, or None once their peril is over."""
Chances = dict[Position, float]


def share_medics(patients: list[Patient]) -> Choice | None:
    """Make every choice's outlook allow for the sharing. Return the attempt that comes first, if any."""
    rivals = [_Rival(patient) for patient in patients]
    roots = tuple(patient.chain.root for patient in patients)
    for index, patient in enumerate(patients):
        if _gain(rivals, roots, index, patient.best.move) < 0:  # It would cost another more than it gains.
            patient.choices.sort(key=lambda choice: choice.move.acts)
    first = _next_attempt(rivals, roots)
    advised = patients[first[0] if first else 0].best

    @cache
    def play(first: Choice) -> list[list[Arrival]]:
        return _Rounds(rivals).play(patients.index(first.patient), first.move)

    def after_turns(index: int, first: Choice) -> list[Arrival]:
        return play(first)[index]

    play(advised)  # Playing expands more nodes. Doing this one first lets every command find the same figures for it.
    for index, patient in enumerate(patients):
        for choice in patient.choices:
            choice.after_turns = partial(after_turns, index, advised if choice is patient.best else choice)
    return advised if first else None


class _Rival:
    """One patient's chain, read with the share of the rations that they have been given."""

    def __init__(self, patient: Patient) -> None:
        self.patient, self.rations = patient, patient.best.rations
        self.best_move = cache(partial(solving.best_move, rations=self.rations))
        self.passed_over, self.cost_of_waiting = cache(self._passed_over), cache(self._cost_of_waiting)

    def _passed_over(self, node: Node, move: Move[Node]) -> Node:
        """Where they are once this move has been made for another. It breaks off any treatment by its medic."""
        chain, state = self.patient.chain, node.state
        if not chain.case.are_idle(state.scene, move.occupies):
            scene = Scratch(state.scene)
            scene.characters |= {who: move.outcomes[0].scene.characters[who] for who in move.occupies}
            state = chain.transitions.state_for(scene)
        if not self.plays_on(after := chain.node_for(state, node.busy | move.occupies)):
            after.moves, after.values = node.moves[:1], node.values  # The search has run out, so they just wait.
        return after

    def plays_on(self, node: Node) -> bool:
        """Whether they are still in peril at this node, and it has moves. It's expanded for that if need be."""
        if node.state.in_peril:
            self.patient.search.expand_late(node)
        return node.state.in_peril and bool(node.moves)

    def _cost_of_waiting(self, node: Node) -> float:
        """Their cost from this node if they get no further attempt in this round."""
        if not self.plays_on(node):
            return solving.value(node, self.rations)
        return sum(outcome.chance * solving.value(outcome.to, self.rations) for outcome in node.moves[0].outcomes)


def _gain(rivals: list[_Rival], position: Position, mover: int, move: Move[Node]) -> float:
    """What the `mover` gains by not waiting a round, less what others lose if the move breaks off their treatment."""
    gain = 0.0
    for index, (rival, node) in enumerate(zip(rivals, position, strict=True)):
        if node and index == mover:
            after = sum(outcome.chance * rival.cost_of_waiting(outcome.to) for outcome in move.outcomes)
            gain += max(rival.cost_of_waiting(node) - after, 0)
        elif node and (passed_over := rival.passed_over(node, move)).state.diagnosis != node.state.diagnosis:
            gain -= rival.cost_of_waiting(passed_over) - rival.cost_of_waiting(node) + TOO_CLOSE_TO_CALL
    return gain


def _next_attempt(rivals: list[_Rival], position: Position) -> tuple[int, Move[Node]] | None:
    """The index and best move of the rival who gains most, or None if the round should end."""
    gains = {}
    for index, (rival, node) in enumerate(zip(rivals, position, strict=True)):
        move = node and (rival.patient.best.move if node is rival.patient.chain.root else rival.best_move(node))
        if move and move.acts and (gain := _gain(rivals, position, index, move)) >= 0:
            gains[index, move] = gain
    return max(gains, key=gains.__getitem__, default=None)


class _Rounds:
    """One play of the rivals' chains together, round by round, which keeps the chance of each position."""

    def __init__(self, rivals: list[_Rival]) -> None:
        self._rivals, self._luck, self._seconds = rivals, Random(0), 0
        self._ends = [defaultdict[tuple[int, Node], float](float) for _ in rivals]
        """For each rival, the times and nodes at which they stop sharing the medics, with their chances."""

    def play(self, index: int, first: Move[Node]) -> list[list[Arrival]]:
        """From this first move of one rival, find where each is when the medics stop being shared."""
        roots = tuple(rival.patient.chain.root for rival in self._rivals)
        chances: Chances = self._make_attempts(self._moved([(roots, 1, index, first)])) if first.acts else {roots: 1}
        for _ in range(MOST_ROUNDS):
            chances = self._make_attempts(self._end_the_round(chances))
        self._finish(chances)
        return [
            [Arrival(chance, seconds, node, rival.rations) for (seconds, node), chance in ends.items()]
            for rival, ends in zip(self._rivals, self._ends, strict=True)
        ]

    def _make_attempts(self, chances: Chances) -> Chances:
        """Make one round's attempts, one at a time, until no rival wants another."""
        for _ in range(MOST_ATTEMPTS_A_ROUND):
            attempts = {one: attempt for one in chances if (attempt := _next_attempt(self._rivals, one))}
            if not attempts:
                break
            chances = self._moved([(one, chances.pop(one), *attempt) for one, attempt in attempts.items()], chances)
        return chances

    def _end_the_round(self, chances: Chances) -> Chances:
        self._seconds += self._rivals[0].patient.scene.game.round_seconds
        for index in range(len(self._rivals)):
            waits = [(one, chances.pop(one), index, node.moves[0]) for one in list(chances) if (node := one[index])]
            chances = self._moved(waits, chances)
        # With at most one left in peril, their own chain is right from here.
        self._finish({one: chances.pop(one) for one in list(chances) if len(one) - one.count(None) <= 1})
        return chances

    def _moved(self, moves: Iterable[tuple[Position, float, int, Move[Node]]], kept: Chances | None = None) -> Chances:
        """The positions that are `kept`, and those to which each move of one rival leads from a position."""
        following = defaultdict[Position, float](float, kept or {})
        for position, chance, index, move in moves:
            rivals, outcomes = self._rivals, move.outcomes
            others = [rivals[i].passed_over(one, move) if one and i != index else one for i, one in enumerate(position)]
            if chance < LEAST_SPLIT:
                outcomes = [self._luck.choices(outcomes, [one.chance for one in outcomes])[0]._replace(chance=1)]
            for outcome in outcomes:
                others[index] = outcome.to if rivals[index].plays_on(outcome.to) else None
                if not others[index]:
                    self._ends[index][self._seconds, outcome.to] += chance * outcome.chance
                following[tuple(others)] += chance * outcome.chance
        return following

    def _finish(self, chances: Chances) -> None:
        for position, chance in chances.items():
            for ends, node in zip(self._ends, position, strict=True):
                if node:
                    ends[self._seconds, node] += chance
