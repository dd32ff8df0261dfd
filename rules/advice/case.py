"""One patient as advice sees them: what ails them, and who could try each remedy at what odds."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.advice import costs, rehearsal
from rules.advice.adviser import Adviser, Remedy, Trouble, Use
from rules.advice.rehearsal import Branch, Edges, Play, Scratch
from rules.common import places
from rules.engine.actions import Action
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values import odds
from rules.values.checks import Check
from rules.values.dice import Dice
from rules.values.refusal import Refusal

EVERY_MEDIC_UP_TO = 8
Gist = tuple[tuple[str, Hashable], ...]
"""A patient's troubles, each with its stage."""


@dataclass(frozen=True)
class Attempt:
    """A remedy by one medic, if it needs one, and after any aid."""

    remedy: Remedy
    actions: tuple[Action, ...] = ()
    medic: Character | None = None
    check: Check | None = None
    aid: Remedy | None = None

    @property
    def chance(self) -> float:
        return float(odds.success(self.check)) if self.check else 1

    @property
    def name(self) -> str:
        return f"{self.remedy.name} with {self.aid.name}" if self.aid else self.remedy.name

    @property
    def title(self) -> str:
        title = f"{self.remedy.name} by {self.medic.name}" if self.medic else self.remedy.name
        return f"{title}, with {self.aid.name}" if self.aid else title

    def play(self, scene: Scene[Any]) -> None:
        for action in self.actions:
            action.play(scene)


def medics_worth_trying(scene: Scene[Any]) -> list[int]:
    """In a large party, the best at each skill: both of those who are up, and of them all."""
    medics = [medic for medic in scene.medics() if not medic.dead_for_good]
    if len(medics) > EVERY_MEDIC_UP_TO:
        best = [medic for medic in medics if medic.staff]
        for key in (key for key, figure in scene.game.figures.items() if figure.treats):

            def skill(medic: Character, key: str = key) -> float:
                value = getattr(medic, key) or 0
                return value.mean if isinstance(value, Dice) else value

            best += [*heapq.nlargest(2, (m for m in medics if not m.helpless), key=skill), max(medics, key=skill)]
        medics = best
    return list(dict.fromkeys(medic.id for medic in medics))


class Case:
    def __init__(self, adviser: Adviser[Any], scene: Scene[Any], who: int, medics: list[int]) -> None:
        self.adviser, self.who, self.medics = adviser, who, medics
        self._at_hand = [one for one in medics if places.can_reach(scene, scene.characters[one], scene.characters[who])]
        # The patient goes last, since why they can't treat themselves is the least useful refusal to show.
        self._at_hand.sort(key=lambda one: one == who)
        self.weight = costs.weight(scene, scene.characters[who])
        self.work = 0.0
        """The rehearsals played so far. Those of a large party count for more, as they take longer."""
        self._effort = 1 + len(scene.characters) / 60
        self._edges: dict[Hashable, Edges] = defaultdict(dict)
        self._rankings: dict[Hashable, list[int]] = {}

    def troubles(self, scene: Scene[Any]) -> list[Trouble]:
        patient = scene.characters[self.who]
        if patient.dead_for_good:
            return [Trouble("dead", fatal=True)]
        return list(self.adviser.troubles(scene, patient))

    def gist(self, scene: Scene[Any]) -> Gist:
        return tuple((trouble.name, trouble.stage) for trouble in self.troubles(scene))

    def burden(self, scene: Scene[Any]) -> float:
        return sum(trouble.burden for trouble in self.troubles(scene))

    def is_deadly(self, scene: Scene[Any]) -> bool:
        return any(trouble.deadly for trouble in self.troubles(scene))

    def remedies(self, scene: Scene[Any]) -> list[Remedy]:
        return list(self.adviser.remedies(scene, scene.characters[self.who]))

    def counted(self, play: Play) -> Play:
        def count_and_play(scene: Scene[Any]) -> None:
            play(scene)
            self.work += self._effort

        return count_and_play

    def branches(self, scene: Scene[Any], play: Play, kind: Hashable) -> list[Branch]:
        """Rehearsals of one `kind`, on the same troubles, are taken to turn at the same totals."""

        def outcome(after: Scratch[Any, Any]) -> Hashable:
            patient: Character = after.characters[self.who]
            return patient

        return rehearsal.branches(scene, self.counted(play), outcome, self._edges[kind, self.gist(scene)])

    def attempt(self, scene: Scene[Any], remedy: Remedy, medic_id: int | None, aid: Remedy | None = None) -> Attempt:
        """It raises the rule's refusal."""
        medic = None if medic_id is None else scene.characters[medic_id]
        given = [one.attempt for one in (aid, remedy) if one and one.attempt]
        actions = tuple(one if isinstance(one, Action) else one(medic_id or 0) for one in given)
        rolls = rehearsal.played(scene, self.counted(Attempt(remedy, actions).play)).rolls
        check = next((made.check for made in rolls if made.check.target and remedy.use is not Use.COURSE), None)
        return Attempt(remedy, actions, medic, remedy.check(scene, medic) if remedy.check else check, aid)

    def by_each_medic(self, scene: Scene[Any], remedy: Remedy) -> tuple[list[Attempt], list[Refusal]]:
        """The attempts that the rules accept, the surest first, and why the others are refused."""
        attempts, refusals = [], []
        for medic in self._at_hand if callable(remedy.attempt) else [None]:
            try:
                attempts.append(self.attempt(scene, remedy, medic))
            except Refusal as refusal:
                refusals.append(refusal)
        attempts.sort(key=lambda one: (-one.chance, -one.check.pool.mean if one.check else 0))
        return attempts, refusals

    def by_best_medics(self, scene: Scene[Any], remedy: Remedy, others: Hashable, rounds: bool) -> Iterator[Attempt]:
        """By the party's best and by the staff's, who charge. `others` stands for the state of the medics.

        While `rounds` count, those who have had this one's attempt are passed over.
        """
        if not self._rankings.get(key := (remedy.name, others, self.gist(scene))):
            self._rankings[key] = [one.medic.id if one.medic else 0 for one in self.by_each_medic(scene, remedy)[0]]
        found = set()
        for medic in map(scene.characters.get, self._rankings[key]):
            staff = bool(medic and medic.staff)
            if staff in found or (rounds and medic and medic.busy_until > scene.clock):
                continue
            try:
                attempt = self.attempt(scene, remedy, medic.id if medic else None)
            except Refusal:
                continue
            found.add(staff)
            yield attempt
