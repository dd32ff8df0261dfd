"""A hurt medic, as the patients who need them see them: when they will be fitter, and what could hasten that.

A patient counts only on what rest would do for a medic. Anything quicker is a step, after which the plan is made again.
"""

import math
from collections.abc import Hashable
from dataclasses import fields
from functools import cached_property, partial
from typing import Any

from rules.advice import rehearsal
from rules.advice.adviser import Use
from rules.advice.model import waiting
from rules.advice.model.case import SURER, WAIT, WORTH_TRYING, Attempt, Case
from rules.common.rest import helpful_rolls, owed_rolls
from rules.engine import timeline
from rules.engine.scene import Scene
from rules.engine.state import Character

MOST_STAGES = 4
SURE_ROLLS = (99, 99, 99)
"""Totals with which any treatment works."""


class HurtMedic:
    def __init__(self, case: Case) -> None:
        self.case, self.scene, self._well = case, case.scene, rehearsal.Scratch(case.scene)
        sheet, game = case.scene.characters[case.who], case.scene.game
        kept = [field.name for field in fields(Character) if field.name != "dying_state"] + [*game.figures]
        fresh = type(sheet)(**{key: getattr(sheet, key) for key in kept})
        self._well.characters[case.who] = game.edited(self._well, None, fresh)

    def is_needed_by(self, patient: Case) -> bool:
        """Whether, with none of their troubles, they would beat the best chance of any of this patient's remedies."""
        who, is_hampered = self.case.who, self.fitness(self._well) != self.fitness(self.scene)
        is_theirs = who in patient.at_hand and who != patient.who
        return is_hampered and is_theirs and bool(patient.surer(self._well, [who], SURER))

    def fitness(self, scene: Scene[Any]) -> Hashable:
        return self.case.adviser.fitness(scene, scene.characters[self.case.who])

    @cached_property
    def _stages(self) -> list[tuple[int, Hashable, Character]]:
        """If they rest and their rolls go well: the time of each change, their fitness before it, and their sheet."""
        case, scene, stages = self.case, self.scene, []
        for _ in range(MOST_STAGES):
            ends = waiting.until_a_change(case, scene, Attempt(WAIT))
            if not (better := [end for end in ends if case.is_better(end.scene, scene)]):
                break
            before, scene = self.fitness(scene), max(better, key=lambda end: end.chance).scene
            if self.fitness(scene) != before and scene.clock > self.scene.clock:  # An owed roll is a treatment.
                stages.append((scene.clock, before, scene.characters[case.who]))
        return stages

    def next_stage(self, scene: Scene[Any]) -> float:
        """The time at which they will next be fitter than in this scene, if ever."""
        fitness = self.fitness(scene)
        return next((at for at, before, _ in self._stages if at > scene.clock and before == fitness), math.inf)

    def catch_up(self, scene: Scene[Any]) -> None:
        """Bring their sheet up to the scene's clock. A patient's waits play nobody else's timeline."""
        for at, before, sheet in self._stages:
            if at <= scene.clock and before == self.fitness(scene):
                scene.characters[self.case.who] = sheet

    @cached_property
    def treatments(self) -> list[Attempt]:
        """Their owed roll, and the surest try at each treatment that would leave them fitter to treat others."""
        scene, case, sheet = self.scene, self.case, self.scene.characters[self.case.who]
        found = [Attempt(WAIT, (owed.first,))] if (owed := helpful_rolls(scene, sheet)) else []
        for attempt in case.surest(scene, (one for one in case.remedies(scene) if one.use is Use.TREATMENT)):
            after = rehearsal.played(scene, partial(self.treat, attempt), SURE_ROLLS)
            if attempt.chance >= WORTH_TRYING and self.fitness(after) not in (None, self.fitness(scene)):
                found.append(attempt)
        return [] if sheet.in_peril else found

    def treat(self, attempt: Attempt, scene: Scene[Any]) -> None:
        """Play a treatment, any healing roll that it earns, and what the next round does. The clock stays as it is."""
        clock, was_owed = scene.clock, owed_rolls(scene, scene.characters[self.case.who])
        attempt.play(scene)
        if not was_owed and (owed := owed_rolls(scene, scene.characters[self.case.who])):
            owed.first.play(scene)
        timeline.run(scene, clock + scene.game.round_seconds, [scene.characters[self.case.who]])
        scene.clock = clock
