"""One patient's table of transitions, worked out from the rules: a Markov chain with a choice of moves at each node.

A node is a real scene, and stands for every scene in which the patient is alike. Its moves are worked out on demand.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.advice import costs, waiting
from rules.advice.adviser import Remedy, Use, roughly
from rules.advice.case import Attempt, Case, Gist
from rules.advice.rehearsal import Scratch
from rules.advice.waiting import Ending
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.copies import replace
from rules.values.gametime import DAY, HOUR, MINUTE
from rules.values.refusal import Refusal

WORTH_TRYING, WORTH_TRYING_FOR_A_LIFE, SURE_ENOUGH = 0.05, 0.01, 0.95
WAIT = Remedy("Wait", use=Use.COURSE)


class Phase(NamedTuple):
    """From this time on, the others are like this. A medic wakes or heals, or a tank comes free."""

    at: int
    others: dict[int, Character]
    ability: tuple[float, ...] = ()
    """The best chance of each remedy for the patient by then."""


@dataclass(eq=False)
class Node:
    scene: Scene[Any]
    gist: Gist
    phases: tuple[Phase, ...] = ()
    """The present one first."""
    tended: bool = True
    """If not, nothing more is ever done for the patient."""
    like: Hashable = None
    """Nodes that agree on this differ only in particulars."""
    lately: Hashable = None
    """The particulars after a wait of under a day, when a failure can still bar a treatment. () after a longer one."""
    dead: bool = False
    deadly: bool = False
    ends: bool = False
    """They are well, dead, or as well as they will get."""
    moves: list[Move] = field(default_factory=list)
    """The first is to wait as they are."""
    values: list[float] = field(default_factory=list)
    """The least cost from here on, with none, one, two… of the rationed stock."""


class Way(NamedTuple):
    chance: float
    seconds: int
    node: Node
    scene: Scene[Any]
    """Exactly as it turned out. The node's may be another that is like it."""
    worked: bool = True


@dataclass(eq=False)
class Move:
    attempt: Attempt
    ways: list[Way]
    cost: float
    """Of the time that it takes and of what it uses, on average."""
    spent: Counter[str]
    """The most that it uses."""
    rations: int = 0
    waits: bool = False
    fights_danger: bool = False
    """If it works, it ends or changes something that can kill."""

    @property
    def is_a_remedy(self) -> bool:
        return self.attempt.remedy is not WAIT


def _worked(rehearsed: Scratch[Any, Any]) -> bool:
    return all(made.succeeded for made in rehearsed.rolls if made.check.target)


class Chain:
    def __init__(self, case: Case, scene: Scene[Any], rounds: bool, allowance: Mapping[str, int]) -> None:
        """`rounds` says that someone is in peril at the start, so that each medic has one attempt then.

        The `allowance` is this patient's part of the stock that is dealt out beforehand, such as doses.
        """
        self.case, self.start, self._rounds, self._allowance = case, scene, rounds, allowance
        self.nodes: list[Node] = []
        self._held = costs.holdings(scene, case.adviser)
        self._survived = {trouble.name for trouble in case.troubles(scene) if trouble.fatal}
        self._by_key: dict[Hashable, Node] = {}
        self.roots: dict[Node, float] = {}
        """Each start, with its chance."""

    def root(self, scene: Scene[Any], phases: tuple[Phase, ...], chance: float = 1) -> Node:
        """A start is never taken for another node, so that its odds and dates are exact."""
        start = Scratch(scene)
        start.characters |= phases[0].others
        start.head = replace(start.head, stock={**start.head.stock, **self._allowance})
        node = self._add(Node(start, self.case.gist(start), phases, deadly=self.case.is_deadly(start)))
        self.roots[node] = chance
        return node

    def _add(self, node: Node) -> Node:
        scene = node.scene
        # What can kill may run its course, so its age counts.
        age = roughly((scene.clock - self.start.clock) / (6 * HOUR)) if node.deadly else None
        lacks = tuple(key for key in self._allowance if not scene.head.stock[key])
        help_at_hand = node.tended, lacks, any(self._busy(scene)), tuple(phase.ability for phase in node.phases)
        node.like = node.gist, age, help_at_hand
        self.nodes.append(node)
        return node

    def untended(self, scene: Scene[Any]) -> Node:
        """The same patient, if nothing more is done."""
        return self._node(Ending(1, Scratch(scene)), Node(scene, (), tended=False))

    def expand(self, node: Node, fully: bool) -> None:
        """Work out a node's moves: all of them, or only the free ways of waiting."""
        node.moves = list(self._moves(node, fully))

    def _moves(self, node: Node, fully: bool) -> Iterator[Move]:
        is_root = node in self.roots
        remedies = [one for one in self.case.remedies(node.scene) if one.planned or is_root] if node.tended else []
        as_they_are = Attempt(next((remedy for remedy in remedies if remedy.attempt is None), WAIT))
        yield self._wait(node, as_they_are)
        easier = [remedy.easier_at for remedy in remedies if remedy.easier_at > node.scene.clock]
        if fully and easier and not node.scene.characters[self.case.who].in_peril:
            yield self._wait(node, as_they_are, min(easier))
        aids = [remedy for remedy in remedies if remedy.use is Use.AID]
        for remedy in remedies:
            if remedy.use is Use.COURSE and remedy.attempt and (fully or not remedy.price):
                yield from (self._wait(node, attempt) for attempt in self._attempts(node, remedy, []))
            elif remedy.use is Use.TREATMENT and fully:
                yield from filter(None, (self._treat(node, one) for one in self._attempts(node, remedy, aids)))

    def _attempts(self, node: Node, remedy: Remedy, aids: list[Remedy]) -> Iterator[Attempt]:
        """Those whose chance is worth taking, each without an aid and with the one that helps most."""
        case, scene, deadly = self.case, node.scene, node.deadly
        for attempt in case.by_best_medics(scene, remedy, node.phases[0].ability, self._counts_rounds(scene)):
            tries = [attempt]
            for aid in aids:
                if attempt.medic and attempt.chance < SURE_ENOUGH and (deadly or aid.price < case.burden(scene)):
                    with suppress(Refusal):
                        tries.append(case.attempt(scene, remedy, attempt.medic.id, aid))
            surest = max(tries, key=lambda one: one.chance)
            least = WORTH_TRYING_FOR_A_LIFE if deadly else WORTH_TRYING
            yield from (one for one in tries if one in (attempt, surest) and one.chance >= least)

    def _counts_rounds(self, scene: Scene[Any]) -> bool:
        return scene.characters[self.case.who].in_peril or (self._rounds and scene.clock == self.start.clock)

    def _busy(self, scene: Scene[Any]) -> tuple[bool, ...]:
        """Which of the medics have had this round's attempt, where that matters."""
        medics = self.case.medics if self._counts_rounds(scene) else ()
        return tuple(scene.characters[who].busy_until > scene.clock for who in medics)

    def _treat(self, node: Node, attempt: Attempt) -> Move | None:
        """For someone in peril, a treatment for something else is listed at the start, but never planned."""
        found = self.case.branches(node.scene, attempt.play, attempt.remedy.name)
        dangers = {(trouble.name, trouble.stage) for trouble in self.case.troubles(node.scene) if trouble.deadly}
        # A remedy with a `check` of its own rolls later, so what it does can't be seen yet.
        fights_danger = bool(dangers) and (
            bool(attempt.remedy.check)
            or any(_worked(after) and dangers - set(self.case.gist(after)) for _, after in found)
        )
        distracts = node.scene.characters[self.case.who].in_peril and not fights_danger
        if distracts and node not in self.roots:
            return None
        move = self._move(node, attempt, [Ending(float(chance), after) for chance, after in found], waits=False)
        move.fights_danger = fights_danger
        if distracts:
            move.cost += costs.A_DISTRACTION
        return move

    def _wait(self, node: Node, course: Attempt, until: float = math.inf) -> Move:
        if node.scene.characters[self.case.who].in_peril:
            endings = waiting.a_round(self.case, node.scene)
        else:
            until = min([until, *(phase.at for phase in node.phases[1:2])])
            if node.tended and any(self._busy(node.scene)):
                until = min(until, node.scene.clock + node.scene.game.round_seconds)
            endings = waiting.until_a_change(self.case, node.scene, course, until)
        return self._move(node, course, endings, waits=True)

    def _move(self, node: Node, attempt: Attempt, endings: Iterable[Ending], waits: bool) -> Move:
        adviser, weight = self.case.adviser, self.case.weight
        cost = sum(one.price for one in (attempt.remedy, attempt.aid) if one)
        if waits and node.scene.characters[self.case.who].in_peril:
            cost += weight * costs.A_ROUND_IN_PERIL
        else:
            cost += weight * (costs.A_NEW_COURSE if waits and attempt.actions else costs.A_STEP)
        ways, most, before = [], Counter[str](), costs.holdings(node.scene, adviser)
        for ending in endings:
            self.case.work += 1  # Finding its node takes about as long as a rehearsal.
            spent = before - costs.holdings(ending.scene, adviser)
            most |= spent
            cost += ending.chance * (ending.suffered * weight + costs.of_spending(spent, self._held, adviser))
            worked = _worked(ending.scene)
            seconds = ending.scene.clock - node.scene.clock
            ways.append(
                Way(ending.chance, seconds, self._node(ending, node, restock=bool(spent)), ending.scene, worked)
            )
        return Move(attempt, ways, cost, most, most[adviser.rationed or ""], waits)

    def _node(self, ending: Ending, parent: Node, restock: bool = False) -> Node:
        case, scene, phases = self.case, ending.scene, parent.phases
        while len(phases) > 1 and phases[1].at <= scene.clock:
            phases = phases[1:]
            scene.characters |= phases[0].others
        patient, troubles = scene.characters[case.who], case.troubles(scene)
        gist = tuple((trouble.name, trouble.stage) for trouble in troubles)
        dead = any(trouble.fatal and trouble.name not in self._survived for trouble in troubles)
        ends = dead or ending.for_good or not gist
        key = (gist, dead) if ends else (gist, self._particulars(scene, phases, parent.tended))
        if key not in self._by_key:
            if restock:
                self._restock(scene)
            deadly = any(trouble.deadly for trouble in troubles)
            node = self._by_key[key] = self._add(
                Node(scene, gist, phases, parent.tended, dead=dead, deadly=deadly, ends=ends)
            )
            if (waited := scene.clock - parent.scene.clock) > 0:
                node.lately = () if waited > DAY - HOUR else case.adviser.particulars(scene, patient)
            if ends:
                node.values = [case.weight * (costs.DEATH if dead else case.burden(scene) * costs.FOR_GOOD)]
        return self._by_key[key]

    def _particulars(self, scene: Scene[Any], phases: tuple[Phase, ...], tended: bool) -> Hashable:
        """The patient's own, and those of the help that they can get."""
        case, patient = self.case, scene.characters[self.case.who]
        medics = [scene.characters[who] for who in case.medics if who != case.who and patient.in_peril]
        soon = scene.clock + MINUTE
        at_work = [item.at - scene.clock for m in medics for item in scene.game.timers(scene, m) if item.at < soon]
        if tended:
            to_come = tuple((phase.ability, roughly((phase.at - scene.clock) / HOUR)) for phase in phases)
            left = tuple(roughly(scene.head.stock[key]) for key in self._allowance)
            help_at_hand: Hashable = to_come, left, self._busy(scene)
        else:
            help_at_hand = tuple(remedy.name for remedy in case.remedies(scene) if remedy.attempt is None)
        return (
            case.adviser.particulars(scene, patient),
            tended,
            help_at_hand,
            tuple(time for time in at_work if time > 0),
        )

    def _restock(self, scene: Scene[Any]) -> None:
        """Only what is left of the allowance is part of a node. For the rest, the solver keeps the count."""
        left = {key: scene.head.stock[key] for key in self._allowance}
        scene.head = replace(scene.head, stock=self.start.head.stock | left)
        for who, start in self.start.characters.items():
            counts = {key: getattr(start, key) for key in self.case.adviser.prices}
            if (now := scene.characters[who]) is not start and any(counts.values()):
                scene.characters[who] = replace(now, **counts)
