"""A hurt medic, as the patients who need them see them: when they will be fitter, and what could hasten that."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.advice.model.case import Attempt, Case
from rules.engine import timeline
from rules.engine.scene import Scene
from rules.engine.state import Character


class Stage(NamedTuple):
    """A step in a medic's recovery. At this time, if they still have the fitness from `before`, they get this sheet."""

    at: int
    before: Hashable
    sheet: Character


@dataclass(eq=False)
class HurtMedic:
    case: Case
    stages: list[Stage] = field(default_factory=list)
    treatments: list[Attempt] = field(default_factory=list)
    """What could make them fitter within a round. An owed healing roll counts as one."""

    def fitness(self, scene: Scene[Any]) -> Hashable:
        return self.case.adviser.fitness(scene, scene.characters[self.case.who])

    def can_act(self, scene: Scene[Any]) -> bool:
        sheet: Character = scene.characters[self.case.who]
        return sheet.conscious and not sheet.helpless

    def next_stage(self, scene: Scene[Any]) -> float:
        """The time at which they will next be fitter than in this scene, if ever."""
        fitness = self.fitness(scene)
        return next((stage.at for stage in self.stages if stage.before == fitness and stage.at > scene.clock), math.inf)

    def catch_up(self, scene: Scene[Any]) -> None:
        """Bring their sheet up to the scene's clock. A patient's waits play nobody else's timeline."""
        for stage in self.stages:
            if stage.at <= scene.clock and stage.before == self.fitness(scene):
                scene.characters[self.case.who] = stage.sheet

    def take_effect(self, scene: Scene[Any]) -> bool:
        """Let a treatment that works from the next round work now. Return whether there was one."""
        clock, before = scene.clock, self.fitness(scene)
        timeline.run(scene, clock + scene.game.round_seconds, [scene.characters[self.case.who]])
        is_fitter, scene.clock = self.fitness(scene) != before, clock
        return is_fitter
