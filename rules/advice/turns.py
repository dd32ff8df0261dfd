"""Sharing the medics' attempts between several patients who are in peril in one place.

Each patient's chain is solved as if they had the medics to themselves. Each attempt then goes to whoever would lose
most by waiting a round, which comes close to the best that can be done. Their risks are found by playing all of their
chains forward together under that rule.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random

from rules.advice import solving
from rules.advice.chain import Node
from rules.advice.patient import Choice, Patient
from rules.advice.solving import Start
from rules.advice.table import Move, Way
from rules.values.copies import replace

MOST_ROUNDS, MOST_ATTEMPTS_A_ROUND = 24, 12
POSITIONS = 800
"""How many positions are followed at once, divided by the number of patients."""
NEGLIGIBLE = 1e-3

Position = tuple[Node | None, ...]
"""Where each patient is in their own chain, or None once their peril is over."""
Chances = dict[Position, float]


def share(patients: list[Patient]) -> None:
    """Put first, for each patient, any other who has more need of the same medic. Give every choice its true risk."""
    rations = [patient.choices[0].rations for patient in patients]
    rounds, roots = _Rounds(patients, rations), tuple(patient.chain.root for patient in patients)
    gains = {
        patient: rounds.gain(roots, index, patient.choices[0].move, patient.choices[0].ways)
        for index, patient in enumerate(patients)
        if not patient.choices[0].move.waits
    }
    steps = list[Choice]()
    for patient in sorted(gains, key=gains.__getitem__, reverse=True):
        own = patient.choices[0]
        ahead = next((step for step in steps if step.move.takes & own.move.takes), None)
        if gains[patient] < 0:
            patient.choices.sort(key=lambda choice: not choice.move.waits)
        elif ahead and ahead.move is not own.move:
            ways = _ways_after(patient, ahead)
            patient.choices.insert(0, replace(own, subject=ahead.subject, move=ahead.move, ways=ways))
        else:
            steps.append(own)

    @cache
    def ends(first: Choice) -> list[list[Start]]:
        return rounds.play([_ways_after(patient, first) for patient in patients])

    def ends_for(index: int, first: Choice) -> list[Start]:
        return ends(first)[index]

    advised = steps[0] if steps else patients[0].choices[0]
    ends(advised)  # Now, since playing works out more nodes, and every command has to find the same ones.
    for index, patient in enumerate(patients):
        for choice in patient.choices:
            choice.ends = partial(ends_for, index, advised if choice is patient.choices[0] else choice)


def _stay(node: Node) -> Way[Node]:
    return Way(1, 0, node, node.state.scene)


def _ways_after(patient: Patient, first: Choice) -> list[Way[Node]]:
    root = patient.chain.root
    if first.move.waits:
        return root.moves[0].ways
    if first.subject is patient:
        return first.move.ways
    return patient.after.get(first.move) or [_stay(patient.chain.passed_over(root, first.move))]


class _Rounds:
    def __init__(self, patients: list[Patient], rations: list[int]) -> None:
        self._patients, self._rations = patients, rations
        self._ends: list[dict[Node, float]] = []
        self._best_move = cache(self._find_best_move)
        self._passed_over = cache(self._find_passed_over)

    def play(self, first: Sequence[list[Way[Node]]]) -> list[list[Start]]:
        """From these ways in which each patient may start, find where each is when the medics stop being shared."""
        self._ends, self._luck = [defaultdict(float) for _ in self._patients], Random(0)
        chances = self._each_goes({tuple(ways[0].to for ways in first): 1}, lambda index, node: first[index])
        for _ in range(MOST_ROUNDS):
            if sum(chances.values()) < NEGLIGIBLE:
                break
            chances = self._each_goes(self._make_attempts(chances), lambda index, node: node.moves[0].ways)
        for position, chance in chances.items():
            self._finish(position, chance)
        return [
            [Start(chance, 0, node, rations) for node, chance in ends.items()]
            for ends, rations in zip(self._ends, self._rations, strict=True)
        ]

    def gain(self, position: Position, index: int, move: Move[Node], ways: list[Way[Node]]) -> float:
        """What one patient gains by not waiting a round, less what the others lose if it breaks off their treatment."""
        gain = 0.0
        for other, node in enumerate(position):
            if node and other == index:
                after = sum(way.chance * self._cost_of_waiting(index, way.to) for way in ways)
                gain += max(self._cost_of_waiting(index, node) - after, 0)
            elif node and (left := self._passed_over(other, node, move)).state is not node.state and left.moves:
                gain -= self._cost_of_waiting(other, left) - self._cost_of_waiting(other, node)
        return gain

    def _cost_of_waiting(self, index: int, node: Node) -> float:
        if node.state.in_peril:
            self._patients[index].search.reach(node)
        if not (node.state.in_peril and node.moves):
            return solving.value(node, self._rations[index])
        return sum(way.chance * solving.value(way.to, self._rations[index]) for way in node.moves[0].ways)

    def _find_best_move(self, index: int, node: Node) -> Move[Node]:
        return solving.best_move(node, self._rations[index])

    def _find_passed_over(self, index: int, node: Node, move: Move[Node]) -> Node:
        patient = self._patients[index]
        patient.search.reach(after := patient.chain.passed_over(node, move))
        return after

    def _make_attempts(self, chances: Chances) -> Chances:
        """Make one round's attempts, one at a time, until no patient wants another."""
        done: Chances = defaultdict(float)
        for _ in range(MOST_ATTEMPTS_A_ROUND):
            following: Chances = defaultdict(float)
            for position, chance in chances.items():
                moves = [(index, self._best_move(index, node)) for index, node in enumerate(position) if node]
                gains = {(i, move): self.gain(position, i, move, move.ways) for i, move in moves if not move.waits}
                if not gains or max(gains.values()) < 0:
                    done[position] += chance
                    continue
                index, move = max(gains, key=gains.__getitem__)
                others = tuple(node and self._passed_over(i, node, move) for i, node in enumerate(position))
                self._branch(following, others, chance, index, move.ways)
            chances = self._thinned(following)
        for position, chance in chances.items():
            done[position] += chance
        return self._thinned(done)

    def _each_goes(self, chances: Chances, ways: Callable[[int, Node], list[Way[Node]]]) -> Chances:
        for index in range(len(self._patients)):
            following: Chances = defaultdict(float)
            for position, chance in chances.items():
                if node := position[index]:
                    self._branch(following, position, chance, index, ways(index, node))
                else:
                    following[position] += chance
            chances = self._thinned(following)
        return self._contested(chances)

    def _branch(self, into: Chances, position: Position, chance: float, index: int, ways: list[Way[Node]]) -> None:
        for way in ways:
            node: Node | None = way.to
            if way.to.state.in_peril:
                self._patients[index].search.reach(way.to)
            if not (way.to.state.in_peril and way.to.moves):
                self._ends[index][way.to] += chance * way.chance
                node = None
            into[(*position[:index], node, *position[index + 1 :])] += chance * way.chance

    def _contested(self, chances: Chances) -> Chances:
        """Set aside the positions with only one patient left in peril, since their own chain is right from there."""
        contested = {}
        for position, chance in chances.items():
            if len(position) - position.count(None) > 1:
                contested[position] = chance
            else:
                self._finish(position, chance)
        return contested

    def _finish(self, position: Position, chance: float) -> None:
        for index, node in enumerate(position):
            if node:
                self._ends[index][node] += chance

    def _thinned(self, chances: Chances) -> Chances:
        """Systematic resampling: keep the likely positions, and let an even sample of the rest stand for them all."""
        most = POSITIONS / len(self._patients)
        if len(chances) <= most:
            return chances
        least, kept = sum(chances.values()) / most, {}
        owed = least * self._luck.random()
        for position, chance in sorted(chances.items(), key=lambda item: item[1]):
            if chance >= least:
                kept[position] = chance
            elif (owed := owed + chance) >= least:
                kept[position], owed = least, owed - least
        return kept
