"""The treatments open to a D6 patient, with the odds of the very checks that they would roll."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rules.common import rest as common
from rules.common.medics import best_medic
from rules.d6 import bacta, dying, medpac, natural_healing, skills, surgery
from rules.d6.periods import period
from rules.d6.sheet import D6Character, Wound
from rules.d6.wounds import D6Scene
from rules.engine.actions import Action
from rules.engine.reports import Option
from rules.engine.state import Pace
from rules.values.checks import PLAIN, Check
from rules.values.gametime import span, when
from rules.values.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Attempt:
    """A treatment as the party's best medic would try it."""

    medic: D6Character
    check: Check
    on_failure: Wound | None
    takes: str
    action: Action


def stabilizing(scene: D6Scene, patient: D6Character) -> Attempt:
    dying.require_dying(patient)
    medic, check = best_medic(scene, partial(dying.stabilizing_check, scene, patient))
    return Attempt(medic, check, None, "one round", dying.stabilize(patient.id, medic.id))


def with_medpac(scene: D6Scene, patient: D6Character) -> Attempt:
    medpac.require_open(scene, patient)
    medic, check = best_medic(scene, partial(medpac.check_for, scene, patient))
    return Attempt(medic, check, None, f"{medpac.result(patient)} at once", medpac.use(patient.id, medic.id))


def with_bacta(scene: D6Scene, patient: D6Character) -> Attempt:
    bacta.require_open(scene, patient)
    medic, check = best_medic(scene, partial(bacta.check_for, scene, patient))
    time = span(patient.tank_time) if patient.tank_time else bacta.TIME[patient.wound]
    takes = f"{patient.healed_to(Wound.HEALTHY)} in {time}"
    return Attempt(medic, check, bacta.on_failure(patient, medic), takes, bacta.start(patient.id, medic.id))


def with_surgery(scene: D6Scene, patient: D6Character) -> Attempt:
    surgery.require_open(scene, patient)
    medic, check = best_medic(scene, partial(surgery.check_for, scene, patient))
    takes = f"healthy in {surgery.TIME[patient.wound]}"
    return Attempt(medic, check, surgery.on_failure(patient), takes, surgery.operate(patient.id, medic.id))


TREATMENTS: dict[str, Callable[[D6Scene, D6Character], Attempt]] = {
    "Stabilize": stabilizing,
    "Medpac": with_medpac,
    "Bacta": with_bacta,
    "Routine surgery": with_surgery,
}
PACES = {Pace.NORMAL: "Rest", Pace.EASY: "Take it easy", Pace.ACTIVE: "Stay active"}


def options(scene: D6Scene, patient: D6Character) -> list[Option]:
    found = []
    for name, plan in TREATMENTS.items():
        if plan is stabilizing and not patient.dying:
            continue
        try:
            attempt = plan(scene, patient)
        except Refusal as refusal:
            found.append(Option(name, str(refusal)))
            continue
        check = attempt.check
        detail = f"{attempt.medic.name}, {check.pool} against {check.needs}"
        chances = skills.chances(check, attempt.on_failure)
        found.append(Option(name, detail, chances, attempt.takes, attempt.medic.id, attempt.action))
    try:
        natural_healing.running_period(scene, patient)
    except Refusal as refusal:
        return [*found, Option("Rest", str(refusal))]
    return [_rest(scene, patient, pace) for pace in PACES] + found


def _rest(scene: D6Scene, patient: D6Character, pace: Pace) -> Option:
    resting = natural_healing.with_pace(patient, pace, scene.clock)
    found = period(resting, scene.settings)
    assert found
    if pace is Pace.EASY and found.pace is not Pace.EASY:
        return Option(PACES[pace], "This period has active time in it. /rest restart begins a clean one.")
    check = natural_healing.healing_check(patient, found.pace, scene.settings)
    detail = f"Strength, {check.pool}" + ("" if found.pace is pace else f" for this period's {found.pace} pace")
    owed = found.due <= scene.clock
    takes = "the roll is owed now" if owed else f"roll on {when(found.due, scene.clock)}"
    option = Option(PACES[pace], detail, natural_healing.chances(patient, check), takes)
    if pace is not patient.pace:
        return replace(option, action=common.set_pace(patient.id, pace))
    action = natural_healing.roll(patient.id, PLAIN, found.due) if owed else None
    return replace(option, detail=f"{detail}, the present pace", action=action, button="Roll now")
