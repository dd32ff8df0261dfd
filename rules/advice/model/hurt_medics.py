"""A hurt medic, as the patients who need them see them: when they will be fitter, and what could hasten that."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.advice.model.case import Attempt, Case
from rules.common.rest import owed_rolls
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

    def particulars(self, scene: Scene[Any], in_full: bool) -> Hashable:
        """Their fitness and, for a patient who may have them treated again, whatever changes those odds."""
        return self.fitness(scene), in_full and self.case.adviser.particulars(scene, scene.characters[self.case.who])

    def next_stage(self, scene: Scene[Any]) -> float:
        """The time at which they will next be fitter than in this scene, if ever."""
        stages = (stage for stage in self.stages if stage.at > scene.clock and stage.before == self.fitness(scene))
        return next((stage.at for stage in stages), math.inf)

    def catch_up(self, scene: Scene[Any]) -> None:
        """Bring their sheet up to the scene's clock. A patient's waits play nobody else's timeline."""
        for stage in self.stages:
            if stage.at <= scene.clock and stage.before == self.fitness(scene):
                scene.characters[self.case.who] = stage.sheet

    def treat(self, attempt: Attempt, scene: Scene[Any]) -> None:
        """Play a treatment, any healing roll that it earns, and what the next round does. The clock stays as it is."""
        clock, was_owed = scene.clock, owed_rolls(scene, scene.characters[self.case.who])
        attempt.play(scene)
        if not was_owed and (owed := owed_rolls(scene, scene.characters[self.case.who])):
            owed.first.play(scene)
        timeline.run(scene, clock + scene.game.round_seconds, [scene.characters[self.case.who]])
        scene.clock = clock
