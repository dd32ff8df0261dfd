"""What one patient's recovery leaves of the medics for another, read from the first one's solved chain.

The first is the leader: a hurt medic, or someone ahead in the queue of those in peril. The second follows them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import accumulate
from typing import Any, TypeVar

from rules.advice import solving
from rules.advice.chain import Chain, Node
from rules.advice.solving import Start
from rules.advice.support import PERIL_LASTS, Support, Try
from rules.advice.table import Move
from rules.engine.scene import Scene

T = TypeVar("T")

A_STAGE = 0.25
"""The changes that are still to come are put together in stages, each with at least this share of them."""


class Lead:
    def __init__(self, chain: Chain, rations: int, by_rounds: bool, least: float) -> None:
        """`by_rounds` is for a follower in peril. What has less than the `least` chance is left out."""
        self.chain, self.rations, self.by_rounds, self.least = chain, rations, by_rounds, least
        self._round = chain.root.state.scene.game.round_seconds
        self._fitness_in = chain.case.fitness
        self._known: dict[Hashable, Support] = {}
        self._tries: list[Try] = []
        self._afterwards: Lead = Lead(chain, rations, False, least) if by_rounds else self
        """For once the follower's peril is over."""
        if by_rounds and not chain.root.state.in_peril:
            self._tries += filter(None, map(self._as_a_try, chain.idle.moves))

    def left_to_wait(self) -> Support:
        root = self.chain.root
        if self.by_rounds and not root.state.in_peril and self.chain.idle.moves:
            root = self.chain.idle
        wait = min((move for move in root.moves if move.waits), key=lambda m: solving.cost_of(m, root, self.rations))
        return self._during(wait, root.state.scene, root, self.rations, frozenset())

    def after(self, step: Move[Node]) -> list[tuple[float, Support]]:
        """Once the first `step` has gone each of these ways."""
        rations, found = max(self.rations - step.rations, 0), []
        for chance, way in self._likely((way.chance, way) for way in step.ways):
            busy = way.to.busy | step.takes if self.by_rounds else frozenset()
            found.append((chance, self._at(way.scene, way.to, rations, busy)))
        return found

    def _as_a_try(self, move: Move[Node]) -> Try | None:
        """If it's free, changes the leader's troubles when it works, and is no harder after a failure."""
        helped = [way for way in move.ways if way.worked and way.to.state.gist != self.chain.root.state.gist]
        if not (move.is_free and helped) or any(move.attempt.remedy.name in w.to.state.hindered for w in move.ways):
            return None
        way = max(helped, key=lambda way: way.chance)
        return Try(move.takes, sum(way.chance for way in helped), self._at(way.scene, way.to, 0, move.takes))

    def _at(self, scene: Scene[Any], node: Node, rations: int, busy: frozenset[int]) -> Support:
        if not node.moves:
            return self._stage(scene, [], busy)
        if (key := (node, rations, busy, *self._fitness_in(scene).values())) not in self._known:
            self._known[key] = self._during(solving.best_move(node, rations), scene, node, rations, busy)
        return self._known[key]

    def _during(self, move: Move[Node], scene: Scene[Any], node: Node, rations: int, busy: frozenset[int]) -> Support:
        """While both are in peril each move counts, since it takes a medic's turn. Otherwise only fitness does."""
        rations -= move.rations

        def differs(later: Node) -> bool:
            return self._fitness_in(later.state.scene) != self._fitness_in(scene)

        starts = [Start(*way[:3], rations) for way in move.ways]
        if self.by_rounds and not node.state.in_peril:
            # Until the peril is over, the leader isn't treated for their own sake.
            brief = [Start(*way[:3], rations) for way in node.moves[0].ways if way.seconds < PERIL_LASTS]
            later = Start(1 - sum(start.chance for start in brief), PERIL_LASTS, node, rations)
            starts = [later, *(one if differs(one.node) else one._replace(seconds=PERIL_LASTS) for one in brief)]
        ends = solving.spread(starts, differs)
        return self._stage(scene, sorted((end for end in ends if differs(end.node)), key=lambda end: end.seconds), busy)

    def _stage(self, scene: Scene[Any], changes: list[Start], busy: frozenset[int]) -> Support:
        """The medics stay as in this scene until the first of these `changes`, or else until the next stage's."""
        enough = max(self.least, A_STAGE * sum(change.chance for change in changes))
        so_far = zip(changes, accumulate(change.chance for change in changes), strict=True)
        when = next((change.seconds for change, chance in so_far if chance >= enough), None)
        if when is None and not busy:
            return self._support(scene, busy, None)
        lasts = self._round if busy else max(when or 0, self._round)
        alike = defaultdict[Hashable, list[Start]](list)
        for change in (change for change in changes if change.seconds <= lasts):
            alike[tuple(self._fitness_in(change.node.state.scene).values())].append(change)
        due = [(sum(one.chance for one in group), max(group, key=lambda one: one.chance)) for group in alike.values()]
        unchanged = 1 - sum(chance for chance, _ in due)

        def following(change: Start | None) -> Support:
            if change:
                lead = self._afterwards if change.seconds > PERIL_LASTS / 2 else self
                return lead._at(change.node.state.scene, change.node, change.rations, frozenset())
            later = [Start(c / unchanged, time - lasts, node, left) for c, time, node, left in changes if time > lasts]
            return self._stage(scene, later, frozenset())

        outcomes = self._likely([*due, (unchanged, None)])
        trend = [(round(c, 1), one and tuple(self._fitness_in(one.node.state.scene).values())) for c, one in outcomes]
        support = self._support(scene, busy, tuple(trend))
        support.lasts, support.follow = lasts, lambda: [(chance, following(one)) for chance, one in outcomes]
        return support

    def _likely(self, outcomes: Iterable[tuple[float, T]]) -> list[tuple[float, T]]:
        """The likeliest, and any other that has the least chance, with the rest's chance spread over them."""
        first, *others = sorted(outcomes, key=lambda pair: -pair[0])
        kept = [first, *(pair for pair in others if pair[0] >= self.least)]
        whole = sum(chance for chance, _ in kept)
        return [(chance / whole, outcome) for chance, outcome in kept]

    def _support(self, scene: Scene[Any], busy: frozenset[int], trend: Hashable) -> Support:
        fitness = self._fitness_in(scene)
        tries = self._tries if fitness == self._fitness_in(self.chain.root.state.scene) else []
        return Support(scene.characters, fitness, busy, tries, trend=trend)
