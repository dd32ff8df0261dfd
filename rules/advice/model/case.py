"""One patient as advice sees them: what ails them, and who could try each remedy at what odds."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any

from rules.advice import rehearsal
from rules.advice.adviser import Adviser, Remedy, Trouble, Use
from rules.advice.model import costs
from rules.advice.model.branching import Branch, Branching
from rules.advice.rehearsal import Play, Scratch
from rules.common import places
from rules.common.medics import has_had_turn
from rules.engine import timeline
from rules.engine.actions import Action
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values import odds
from rules.values.checks import Check
from rules.values.dice import Dice
from rules.values.gametime import MINUTE
from rules.values.refusal import NotAllowed, Refusal, Unfit, Unskilled

EVERY_MEDIC_UP_TO = 8
"""With more possible medics than this, only the best at each skill are tried, and the best three who can act now."""
WORTH_TRYING, WORTH_TRYING_FOR_A_LIFE = 0.05, 0.01
"""The least chance with which a remedy is weighed: as a rule, and for a life."""
SURER = 0.02
"""How much better a chance must be, to be worth waiting for."""
WAIT = Remedy("Wait", use=Use.COURSE)

Diagnosis = tuple[tuple[str, Hashable], ...]
"""A patient's troubles, each with its stage."""


def diagnosis_of(troubles: Iterable[Trouble]) -> Diagnosis:
    return tuple((trouble.name, trouble.stage) for trouble in troubles)


@dataclass(frozen=True)
class Attempt:
    """A remedy by one medic, if it needs one, and after any aid."""

    remedy: Remedy
    actions: tuple[Action, ...] = ()
    medic: Character | None = None
    check: Check | None = None
    aid: Remedy | None = None
    rehearsed: Scratch[Any, Any] | None = None
    """How it goes with average dice."""

    @cached_property
    def chance(self) -> float:
        return float(odds.success(self.check)) if self.check else 1

    @property
    def name(self) -> str:
        return f"{self.remedy.name} with {self.aid.name}" if self.aid else self.remedy.name

    @property
    def noun(self) -> str:
        noun = self.remedy.noun or self.remedy.name
        return f"{noun} with {self.aid.name}" if self.aid else noun

    @property
    def title(self) -> str:
        title = f"{self.remedy.name} by {self.medic.name}" if self.medic else self.remedy.name
        return f"{title}, with {self.aid.name}" if self.aid else title

    def sentence(self, patient: Character) -> str:
        """Who does what, such as "Doc operates on Kessa"."""
        if self.medic:
            whom = "themselves" if self.medic.id == patient.id else patient.name
            words = f"{self.medic.name} {self.remedy.deed or f'tries {self.remedy.name} on'} {whom}"
        else:
            words = f"{patient.name} {self.remedy.deed or f'gets {self.remedy.name}'}"
        return f"{words}, with {self.aid.name}" if self.aid else words

    def play(self, scene: Scene[Any]) -> None:
        for action in self.actions:
            action.play(scene)


def medics_worth_trying(scene: Scene[Any]) -> list[int]:
    """The ids of the medics in every place."""
    medics = [medic for medic in scene.medics() if not medic.dead_for_good]
    if len(medics) <= EVERY_MEDIC_UP_TO:
        return [medic.id for medic in medics]
    best = [medic for medic in medics if medic.staff]
    skills = [key for key, figure in scene.game.figures.items() if figure.treats]
    for company, key in product(places.grouped(medics), skills):
        ranked = sorted(company, key=partial(_skill, key), reverse=True)
        best += [ranked[0], *[medic for medic in ranked if not (medic.helpless or has_had_turn(scene, medic))][:3]]
    return list(dict.fromkeys(medic.id for medic in best))


def _skill(key: str, medic: Character) -> float:
    value = getattr(medic, key) or 0
    return value.mean if isinstance(value, Dice) else value


class Case:
    """Answers questions about one patient in any scene, and counts the rehearsals that this takes."""

    def __init__(self, adviser: Adviser[Any], scene: Scene[Any], who: int, medics: list[int], deadline: int) -> None:
        self.adviser, self.scene, self.who, self.medics = adviser, scene, who, medics
        self.deadline = 0 if scene.characters[who].prisoner else deadline
        self.at_hand = [one for one in medics if places.can_reach(scene, scene.characters[one], scene.characters[who])]
        # The patient goes last, since why they can't treat themselves is the least useful refusal to show.
        self.at_hand.sort(key=lambda one: one == who)
        self.weight = costs.weight(scene, scene.characters[who])
        self.work = 0.0
        """The rehearsals played so far. Each counts for more in a large party, where it takes more time and memory."""
        self.effort = max(1 + len(scene.characters) / 55, len(scene.characters) / 22)
        self._branching = Branching(lambda after: after.characters[who])
        self._rankings: dict[Hashable, list[Character | None]] = {}
        self._fitness: dict[Scene[Any], tuple[Hashable, ...]] = {}

    def troubles(self, scene: Scene[Any]) -> list[Trouble]:
        patient = scene.characters[self.who]
        if patient.dead_for_good:
            return [Trouble("dead", fatal=True)]
        return list(self.adviser.troubles(scene, patient))

    def diagnosis(self, scene: Scene[Any]) -> Diagnosis:
        return diagnosis_of(self.troubles(scene))

    def is_deadly(self, scene: Scene[Any]) -> bool:
        return any(trouble.deadly for trouble in self.troubles(scene))

    def is_better(self, scene: Scene[Any], before: Scene[Any]) -> bool:
        return self.need(scene) < self.need(before) and not scene.characters[self.who].dead

    def need(self, scene: Scene[Any]) -> float:
        """A score that puts the patients in order of urgency. It's zero for someone who is well or dead."""
        patient = scene.characters[self.who]
        troubles = [] if patient.dead_for_good else self.troubles(scene)
        need = sum(0.1 + trouble.burden + (100 if trouble.deadly else 0) for trouble in troubles)
        return self.weight * (need + (1000 if patient.in_peril else 0))

    def busy(self, scene: Scene[Any]) -> frozenset[int]:
        """The medics who have had this round's attempt."""
        return frozenset(who for who in self.at_hand if has_had_turn(scene, scene.characters[who]))

    def are_idle(self, scene: Scene[Any], medics: Iterable[int]) -> bool:
        """Whether none of them is part of the way through something, such as a slow treatment."""
        coming = (timeline.next_due(scene, scene.characters[who]) for who in medics)
        return not any(due and due.time < scene.clock + MINUTE for due in coming)

    def remedies(self, scene: Scene[Any]) -> list[Remedy]:
        return list(self.adviser.remedies(scene, scene.characters[self.who]))

    def counted(self, play: Play, scene: Scene[Any]) -> None:
        """Play it, and add that to `work`."""
        play(scene)
        self.work += self.effort

    def branches(
        self, scene: Scene[Any], play: Play, label: Hashable, average: Scratch[Any, Any] | None = None
    ) -> list[Branch]:
        """Every branch of `play`. Plays with the same `label` and diagnosis are taken to have the same edges."""
        return self._branching.branches(scene, partial(self.counted, play), (label, self.diagnosis(scene)), average)

    def attempt(self, scene: Scene[Any], remedy: Remedy, medic_id: int | None, aid: Remedy | None = None) -> Attempt:
        """Rehearse the remedy with average dice. This raises the rule's refusal, if there is one."""
        medic = None if medic_id is None else scene.characters[medic_id]
        given = [one.attempt for one in (aid, remedy) if one and one.attempt]
        actions = tuple(one if isinstance(one, Action) else one(medic_id or 0) for one in given)
        after = rehearsal.played(scene, partial(self.counted, Attempt(remedy, actions).play))
        check = next((made.check for made in after.rolls if made.check.target and remedy.use is not Use.COURSE), None)
        if remedy.check:
            aided = rehearsal.played(scene, partial(self.counted, actions[0].play)) if aid else scene
            check = remedy.check(aided, medic and aided.characters[medic.id])
        return Attempt(remedy, actions, medic, check, aid, after)

    def by_each_medic(
        self, scene: Scene[Any], remedy: Remedy, medics: list[int] | None = None
    ) -> tuple[list[Attempt], list[Refusal]]:
        """The attempts that the rules accept, the surest first, and why the others are refused."""
        attempts, refusals = [], list[Refusal]()
        for medic in (medics or self.at_hand) if callable(remedy.attempt) else [None]:
            try:
                attempts.append(self.attempt(scene, remedy, medic))
            except Refusal as refusal:
                refusals.append(refusal.with_traceback(None))  # A traceback would keep the whole rehearsal alive.
                if not isinstance(refusal, Unfit | Unskilled | NotAllowed):
                    return [], refusals[-1:]  # It's about the patient, so no other medic would fare better.
        attempts.sort(key=lambda one: (-one.chance, -one.check.pool.mean if one.check else 0))
        return attempts, refusals

    def surest(self, scene: Scene[Any], remedies: Iterable[Remedy], medics: list[int] | None = None) -> list[Attempt]:
        """The surest try at each of these remedies that needs a medic, if anyone can try it."""
        tries = (self.by_each_medic(scene, remedy, medics)[0] for remedy in remedies if remedy.needs_a_medic)
        return [attempts[0] for attempts in tries if attempts]

    def surer(self, other: Scene[Any], medics: list[int], margin: float) -> list[Attempt]:
        """The tries by these medics in an `other` scene that beat by this margin the best that there is now."""
        theirs = self.surest(other, self.remedies(other), medics)
        return [one for one in theirs if one.chance > self._best_chances.get(one.remedy.name, 0) + margin]

    @cached_property
    def _best_chances(self) -> dict[str, float]:
        return {one.remedy.name: one.chance for one in self.surest(self.scene, self.remedies(self.scene))}

    def ranked(self, scene: Scene[Any], remedy: Remedy) -> Sequence[Character | None]:
        """The medics who can try it, the surest first, or [None] if it needs none. It's cached by their fitness."""
        if not callable(remedy.attempt):
            return [None]
        if scene not in self._fitness:
            self._fitness[scene] = tuple(self.adviser.fitness(scene, scene.characters[who]) for who in self.at_hand)
        key = remedy.name, self._fitness[scene], scene.characters[self.who].conscious
        if key not in self._rankings:
            attempts, refusals = self.by_each_medic(scene, remedy)
            if not all(isinstance(refusal, Unfit | Unskilled) for refusal in refusals):
                return []  # This refusal may not hold in another scene with the same key, so it isn't cached.
            self._rankings[key] = [attempt.medic for attempt in attempts]
        return self._rankings[key]
