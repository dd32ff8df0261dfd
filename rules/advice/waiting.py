"""Letting time pass for one patient, on the real timeline, until there is something to decide."""

import math
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rules.advice import rehearsal
from rules.advice.branching import Branch
from rules.advice.case import Attempt, Case, Gist, gist_of
from rules.advice.rehearsal import Scratch
from rules.common.rest import owed_rolls
from rules.engine import timeline
from rules.engine.scene import Scene
from rules.engine.timeline import Due
from rules.values.checks import Roll
from rules.values.gametime import DAY, MINUTE

MOST_EFFORT, EFFORT_OF_A_WAY = 360, 6
"""What one wait may take, in effects. Each way that an effect's rolls can fall counts as several."""
MOST_RUNS = 3
NEGLIGIBLE = 1e-3
ONE_RUN = DAY
"""For this long, an effect that rolls the same dice again is taken to have the same odds."""


class Ending(NamedTuple):
    chance: float
    scene: Scratch[Any, Any]
    suffered: float = 0
    """The patient's burden, summed over the days on the way."""
    for_good: bool = False
    """Nothing more will happen by itself."""


def a_round(case: Case, scene: Scene[Any]) -> list[Ending]:
    """For someone in peril. The medics' timers run too, since one may be part of the way through a treatment."""
    until, among = scene.clock + scene.game.round_seconds, [scene.characters[case.who]]
    for medic in (scene.characters[who] for who in case.medics):
        if not medic.in_peril and (due := timeline.next_due(scene, medic)) and due.time <= until:
            among.append(medic)

    def play(scratch: Scene[Any]) -> None:
        scratch.jumping = 0
        timeline.run(scratch, until, among)

    return [Ending(chance, after) for chance, after in case.branches(scene, play, "a round")]


def until_a_change(case: Case, scene: Scene[Any], course: Attempt, until: float, most_samples: int) -> list[Ending]:
    """The patient's own rolls are followed every way. Where others roll too, as in daily care, that is sampled."""
    samples, effort = list[list[Ending]](), 0
    while len(samples) < most_samples and effort < MOST_EFFORT / 2:
        walk = _Walk(case, Random(len(samples)))
        samples.append(walk.endings(scene, course, until))
        effort += walk.effort
        if not walk.was_sampled:
            break
    return [ending._replace(chance=ending.chance / len(samples)) for sample in samples for ending in sample]


class _Moment(NamedTuple):
    """Just before an effect, with the chance that the walk ends there."""

    scene: Scene[Any]
    due: Due
    chance: float
    suffered: float


@dataclass
class _Run:
    """An effect that keeps rolling the same dice, as an illness does. Its odds are worked out only the first time."""

    quiet: list[Roll]
    """Rolls with which it changes nothing."""
    changes: list[Branch]
    moments: list[_Moment]

    @property
    def risk(self) -> float:
        return sum(chance for chance, _ in self.changes)


class _Walk:
    """Follows the way on which the patient's troubles stay as they are. Each way that leaves it is an ending."""

    def __init__(self, case: Case, luck: Random) -> None:
        self.case, self.luck, self.effort, self.was_sampled = case, luck, 0, False
        self._runs: list[_Run] = []
        self._going, self._suffered = 1.0, 0.0

    def endings(self, start: Scene[Any], course: Attempt, until: float) -> list[Ending]:
        last = self._walk(start, course, until)
        return [ending for run in self._runs for ending in self._endings_of(run)] + last

    def _walk(self, start: Scene[Any], course: Attempt, until: float) -> list[Ending]:
        case, gist = self.case, self.case.gist(start)
        scene = rehearsal.played(start, case.counted(course.play), luck=self.luck)
        self.was_sampled, scene.jumping = bool(scene.rolls), MINUTE
        while gist_of(troubles := case.troubles(scene)) == gist and self._going > NEGLIGIBLE:
            patient = scene.characters[case.who]
            # A roll comes to be owed by an effect that rolls nothing.
            if not scene.rolls and (owed := owed_rolls(scene, patient)) and owed.can_help:
                ways = case.branches(scene, owed.first.play, "owed")
                return [Ending(self._going * chance, after, self._suffered) for chance, after in ways]
            due = timeline.next_due(scene, patient)
            then = max(min(due.time if due else math.inf, until), scene.clock)
            if then == math.inf or self.effort >= MOST_EFFORT:
                return [Ending(self._going, scene, self._suffered, for_good=not case.is_deadly(scene))]
            self._suffered += sum(trouble.burden for trouble in troubles) * (then - scene.clock) / DAY
            scene.clock = int(then)
            if not due or due.time > until:
                break
            scene = self._fire(scene, due, gist)
        return [Ending(self._going, scene, self._suffered)] if self._going > 1e-12 else []

    def _fire(self, scene: Scene[Any], due: Due, gist: Gist) -> Scratch[Any, Any]:
        """The scene after the effect, if it changes nothing that matters. The ways in which it does are put by."""
        play = partial(timeline.fire, due=due)
        self.effort += 1
        for run in reversed(self._runs[-MOST_RUNS:]):
            if (first := run.moments[0].due).effect == due.effect and due.time < first.time + ONE_RUN:
                after = rehearsal.played(scene, self.case.counted(play), tuple(made.total for made in run.quiet))
                if after.rolls == run.quiet and self.case.gist(after) == gist:
                    break
        else:
            after = rehearsal.played(scene, self.case.counted(play), luck=self.luck)
            if not any(made.check.roller == self.case.who for made in after.rolls):
                self.was_sampled |= any(made.faces for made in after.rolls)
                return after
            ways = self.case.branches(scene, play, due.effect)
            self.effort += EFFORT_OF_A_WAY * len(ways)
            changes = [way for way in ways if self.case.gist(way.scene) != gist]
            after = max((way for way in ways if way not in changes), key=lambda way: way.chance, default=ways[0]).scene
            self._runs.append(run := _Run(after.rolls, changes, []))
        run.moments.append(_Moment(scene, due, self._going * run.risk, self._suffered))
        self._going *= 1 - run.risk
        return after

    def _endings_of(self, run: _Run) -> list[Ending]:
        """They are all taken to come at the moment of the run that is nearest to their average time."""
        if not (whole := sum(moment.chance for moment in run.moments)):
            return []
        mean = sum(moment.chance * moment.due.time for moment in run.moments) / whole
        moment, changes = min(run.moments, key=lambda moment: abs(moment.due.time - mean)), run.changes
        if moment is not run.moments[0]:
            ways = self.case.branches(moment.scene, partial(timeline.fire, due=moment.due), moment.due.effect)
            changes = [way for way in ways if self.case.gist(way.scene) != self.case.gist(moment.scene)] or changes
        risk = sum(chance for chance, _ in changes)
        return [Ending(whole * chance / risk, after, moment.suffered) for chance, after in changes]
