"""Letting time pass for one patient, on the real timeline, until there is something to decide."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rules.advice import rehearsal
from rules.advice.case import Attempt, Case
from rules.advice.rehearsal import Branch, Scratch
from rules.common.rest import owed_rolls
from rules.engine import timeline
from rules.engine.scene import Scene
from rules.engine.timeline import Due
from rules.values.gametime import DAY, MINUTE

MOST_EFFECTS = 360
"""One wait follows this many at most, over all its samples."""
MOST_SAMPLES = 5
NEGLIGIBLE = 1e-3
FOLLOWED_AFRESH = DAY
"""An effect that recurs sooner than this, as an illness does, is taken to have the same outcomes as last time."""


class Ending(NamedTuple):
    chance: float
    scene: Scratch[Any, Any]
    suffered: float = 0
    """The patient's burden, summed over the days on the way."""
    for_good: bool = False
    """Nothing more will happen by itself."""


def a_round(case: Case, scene: Scene[Any]) -> list[Ending]:
    """For someone in peril. The medics' timers run too, since one may be part of the way through a treatment."""

    def play(scratch: Scene[Any]) -> None:
        medics = [scratch.characters[who] for who in case.medics if who != case.who]
        among = [scratch.characters[case.who], *(medic for medic in medics if not medic.in_peril)]
        scratch.jumping = 0
        timeline.run(scratch, scratch.clock + scratch.game.round_seconds, among)

    return [Ending(float(chance), after) for chance, after in case.branches(scene, play, "a round")]


def until_a_change(case: Case, scene: Scene[Any], course: Attempt, until: float) -> list[Ending]:
    """The patient's own rolls are followed every way. Where others roll too, as in daily care, that is sampled."""
    samples, effects = list[list[Ending]](), 0
    while len(samples) < MOST_SAMPLES and effects < MOST_EFFECTS / 2:
        walk = _Walk(case, Random(len(samples)))
        samples.append(list(walk.endings(scene, course, until)))
        effects += walk.effects
        if not walk.was_sampled:
            break
    return [ending._replace(chance=ending.chance / len(samples)) for sample in samples for ending in sample]


class _Followed(NamedTuple):
    """When an effect's rolls were last followed every way, the totals that changed nothing, and the other ways."""

    time: int
    quiet: tuple[int, ...]
    changes: list[Branch]


class _Walk:
    """Follows the way on which the patient's troubles stay as they are. Each way that leaves it is an ending."""

    def __init__(self, case: Case, luck: Random) -> None:
        self.case, self.luck, self.effects, self.was_sampled = case, luck, 0, False
        self._followed: dict[int, _Followed] = {}

    def endings(self, start: Scene[Any], course: Attempt, until: float) -> Iterator[Ending]:
        case, gist = self.case, self.case.gist(start)
        scene = rehearsal.played(start, case.counted(course.play), luck=self.luck)
        self.was_sampled = bool(scene.rolls)
        scene.jumping, going, suffered = MINUTE, 1.0, 0.0
        while case.gist(scene) == gist and going > NEGLIGIBLE:
            patient = scene.characters[case.who]
            if (owed := owed_rolls(scene, patient)) and owed.can_help:
                for chance, after in case.branches(scene, owed.first.play, "owed"):
                    yield Ending(going * float(chance), after, suffered)
                return
            due = timeline.next_due(scene, patient)
            then = max(min(due.time if due else math.inf, until), scene.clock)
            if then == math.inf or self.effects == MOST_EFFECTS:
                yield Ending(going, scene, suffered, for_good=not case.is_deadly(scene))
                return
            suffered += case.burden(scene) * (then - scene.clock) / DAY
            scene.clock = int(then)
            if not due or due.time > until:
                break
            scene, changes = self._fire(scene, due)
            yield from (Ending(going * float(chance), after, suffered) for chance, after in changes)
            going *= 1 - float(sum(chance for chance, _ in changes))
        if going > 0:
            yield Ending(going, scene, suffered)

    def _fire(self, scene: Scene[Any], due: Due) -> tuple[Scratch[Any, Any], list[Branch]]:
        """The scene if the effect changes nothing that matters, and the ways in which it does."""
        case, play, gist = self.case, partial(timeline.fire, due=due), self.case.gist(scene)
        self.effects += 1
        if (last := self._followed.get(due.effect)) and due.time < last.time + FOLLOWED_AFRESH:
            after = rehearsal.played(scene, case.counted(play), last.quiet)
            if len(after.rolls) == len(last.quiet) and case.gist(after) == gist:
                return after, last.changes
        after = rehearsal.played(scene, case.counted(play), luck=self.luck)
        if not any(made.check.roller == case.who for made in after.rolls):
            self.was_sampled |= any(made.faces for made in after.rolls)
            return after, []
        ways = case.branches(scene, play, due.effect)
        changes = [way for way in ways if case.gist(way.scene) != gist]
        quiet = max((way for way in ways if way not in changes), key=lambda way: way.chance, default=ways[0]).scene
        self._followed[due.effect] = _Followed(due.time, tuple(made.total for made in quiet.rolls), changes)
        return quiet, changes
