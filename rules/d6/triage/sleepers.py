"""The best medic may be out cold for a few minutes. If nothing is urgent, the plan starts when they wake."""

import math

from rules.advice import rehearsal
from rules.advice.triage import Step
from rules.common import clock
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.d6.triage.cases import Medic
from rules.d6.triage.medics import Medics
from rules.engine.actions import Action
from rules.values.gametime import span


def _jump(scene: D6Scene, until: int) -> Action:
    return clock.advance(f"{until - scene.clock} seconds")


def worth_waiting_for(scene: D6Scene, deadline: float = math.inf) -> tuple[D6Character, D6Scene] | None:
    """That medic, and the scene as they wake, if the wait brings no roll."""
    medics = Medics(scene)
    fit = [c for c in scene.medics() if c.wound.rank < Wound.INCAPACITATED.rank and (c.conscious or c.wakes_at)]
    best = max(fit, key=lambda c: (sum(medics.skill(Medic(c.id, c.wound))), c.conscious), default=None)
    if not best or not (wakes := best.wakes_at) or wakes > deadline or scene.in_peril():
        return None
    then = rehearsal.played(scene, _jump(scene, wakes).play)
    return None if then.rolls or then.clock != wakes else (best, then)


def misses_the_hour(patient: D6Character, wakes: int) -> bool:
    return patient.treat_by is not None and patient.treat_by <= wakes


def wait_for(scene: D6Scene, medic: D6Character, wakes: int) -> Step:
    """A step and not a stop of the search, so that the plan's days count from its end."""
    return Step(f"Let {span(wakes - scene.clock, 2)} pass, until {medic.name} wakes", _jump(scene, wakes), (medic,))
