"""Letting time pass for one patient, on the real timeline, until there is something to decide."""

import math
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rules.advice import rehearsal
from rules.advice.model.branching import Branch
from rules.advice.model.case import Attempt, Case, Diagnosis, diagnosis_of
from rules.advice.rehearsal import Scratch
from rules.common.rest import helpful_rolls
from rules.engine import timeline
from rules.engine.scene import Scene
from rules.engine.timeline import Due
from rules.values.checks import Roll
from rules.values.gametime import DAY, MINUTE

MOST_WORK = 500
"""How many rehearsals one sample of a wait may take. No more are begun once a wait has taken half of that."""
MOST_SAMPLES = 3
"""How many times a wait is played if it depends on other people's rolls."""
MOST_RUNS = 3
"""How many of the latest runs an effect is compared with, to see whether it repeats one."""
ONE_RUN = DAY
"""For this long, an effect that rolls the same dice again is taken to have the same odds."""
LEAST_UNCHANGED = 1e-3
"""A wait is followed no further once the chance that nothing has changed yet is this small."""


def a_round(case: Case, scene: Scene[Any]) -> list[Branch]:
    """Let one round pass for someone in peril. The medics' timers run too, since a slow treatment may end in it."""
    until, among = scene.clock + scene.game.round_seconds, [scene.characters[case.who]]
    for medic in (scene.characters[who] for who in case.medics):
        if not medic.in_peril and (due := timeline.next_due(scene, medic)) and due.time <= until:
            among.append(medic)

    def play(scratch: Scene[Any]) -> None:
        scratch.jumping = 0
        timeline.run(scratch, until, among)

    return case.branches(scene, play, "a round")


def until_a_change(case: Case, scene: Scene[Any], course: Attempt, until: float = math.inf) -> list[Branch]:
    """Follow the course until the diagnosis changes, a roll is owed or the clock reaches `until`.

    Every branch of the patient's own rolls is followed. Other people's, as in daily care, are thrown with seeded dice,
    and the results of a few such samples are averaged.
    """
    samples, limit = list[list[Branch]](), case.work + MOST_WORK * case.effort / 2
    while len(samples) < MOST_SAMPLES and case.work < limit:
        walk = _Walk(case, Random(len(samples)))
        at_the_end = walk.follow(scene, course, until)
        samples.append([branch for run in walk.runs for branch in walk.branches_of(run)] + at_the_end)
        if not walk.was_sampled:
            break
    return [branch._replace(chance=branch.chance / len(samples)) for sample in samples for branch in sample]


class _Moment(NamedTuple):
    """The scene just before an effect, with the chance that the wait ends at that effect."""

    scene: Scene[Any]
    due: Due
    chance: float
    suffered: float


class _Run(NamedTuple):
    """An effect that keeps rolling the same dice, as an illness does. Its odds are worked out only the first time."""

    quiet: list[Roll]
    """Rolls with which it leaves the diagnosis as it is."""
    changes: list[Branch]
    risk: float
    moments: list[_Moment]


class _Walk:
    """One sample of a wait. It follows the timeline on which the diagnosis stays the same, and branches off it."""

    def __init__(self, case: Case, luck: Random) -> None:
        self.case, self.luck, self._limit, self.was_sampled = case, luck, case.work + MOST_WORK * case.effort, False
        self.runs: list[_Run] = []
        self._unchanged, self._suffered = 1.0, 0.0
        """The chance that nothing has changed yet, and the burden that has been summed so far."""

    def follow(self, start: Scene[Any], course: Attempt, until: float) -> list[Branch]:
        """Play effect after effect, and return only the branches at the end. Earlier ones are left in `runs`."""
        case, diagnosis = self.case, self.case.diagnosis(start)
        scene = rehearsal.played(start, partial(case.counted, course.play), luck=self.luck)
        self.was_sampled, scene.jumping = bool(scene.rolls), MINUTE
        while diagnosis_of(troubles := case.troubles(scene)) == diagnosis and self._unchanged > LEAST_UNCHANGED:
            patient = scene.characters[case.who]
            # Only an effect that rolls nothing can make a roll owed, so the others skip this check.
            if not scene.rolls and (owed := helpful_rolls(scene, patient)):
                branches = case.branches(scene, owed.first.play, "owed")
                return [Branch(self._unchanged * one.chance, one.scene, self._suffered) for one in branches]
            due = timeline.next_due(scene, patient)
            then = max(min(due.time if due else math.inf, until), scene.clock)
            if then == math.inf or case.work >= self._limit:
                return [Branch(self._unchanged, scene, self._suffered, for_good=not case.is_deadly(scene))]
            self._suffered += sum(trouble.burden for trouble in troubles) * (then - scene.clock) / DAY
            scene.clock = int(then)
            if not due or due.time > until:
                break
            scene = self._fire(scene, due, diagnosis)
        return [Branch(self._unchanged, scene, self._suffered)] if self._unchanged > 1e-12 else []

    def _fire(self, scene: Scene[Any], due: Due, diagnosis: Diagnosis) -> Scratch[Any, Any]:
        """Play one effect, and return the scene in which the diagnosis is unchanged. A run keeps the other branches."""
        play = partial(timeline.fire, due=due)
        counted = partial(self.case.counted, play)
        for run in reversed(self.runs[-MOST_RUNS:]):
            if (first := run.moments[0].due).effect == due.effect and due.time < first.time + ONE_RUN:
                after = rehearsal.played(scene, counted, tuple(made.total for made in run.quiet))
                if after.rolls == run.quiet and self.case.diagnosis(after) == diagnosis:
                    break
        else:  # It repeats no earlier effect, so its odds have to be worked out.
            after = rehearsal.played(scene, counted, luck=self.luck)
            if not any(made.check.roller == self.case.who for made in after.rolls):
                if any(made.faces for made in after.rolls):
                    self.was_sampled = True
                return after
            branches = self.case.branches(scene, play, due.effect)
            changes = [branch for branch in branches if self.case.diagnosis(branch.scene) != diagnosis]
            quiet = [branch for branch in branches if branch not in changes]
            after = max(quiet, key=lambda branch: branch.chance, default=branches[0]).scene
            run = _Run(after.rolls, changes, sum(branch.chance for branch in changes), [])
            self.runs.append(run)
        run.moments.append(_Moment(scene, due, self._unchanged * run.risk, self._suffered))
        self._unchanged *= 1 - run.risk
        return after

    def branches_of(self, run: _Run) -> list[Branch]:
        """The branches on which a run changes the diagnosis. All are put at the moment nearest their average time."""
        if not (whole := sum(moment.chance for moment in run.moments)):
            return []
        mean = sum(moment.chance * moment.due.time for moment in run.moments) / whole
        moment, changes = min(run.moments, key=lambda moment: abs(moment.due.time - mean)), run.changes
        if moment is not run.moments[0]:
            branches = self.case.branches(moment.scene, partial(timeline.fire, due=moment.due), moment.due.effect)
            before = self.case.diagnosis(moment.scene)
            changes = [branch for branch in branches if self.case.diagnosis(branch.scene) != before] or changes
        risk = sum(branch.chance for branch in changes)
        return [Branch(whole * branch.chance / risk, branch.scene, moment.suffered) for branch in changes]
