"""Surgery: the one cure for some injuries, and for any where there is no bacta (REUP p. 103)."""

from enum import StrEnum

from rules.common.medics import take_turn
from rules.d6 import character_points, recovery, skills, wounds
from rules.d6.recovery import FAILURE_WORSENS_BY, HealingTime
from rules.d6.sheet import D6Character, D6Scene, Recovery, Treatment, Wound
from rules.d6.skills import Level
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.state import Who
from rules.values.checks import PLAIN, Check, Roll, Throw
from rules.values.dice import Dice
from rules.values.gametime import DAY
from rules.values.names import listed
from rules.values.refusal import Refusal


class Complexity(StrEnum):
    ROUTINE = "routine"
    COMPLEX = "complex"
    EXTREME = "extreme"


BASE = Level.EASY
HARDER = {Complexity.ROUTINE: 0, Complexity.COMPLEX: 1, Complexity.EXTREME: 2}
HARDER_IN_THE_FIELD = 2
TIME = {
    Wound.HEALTHY: HealingTime(Dice(1), DAY),  # Ruling: an injury that needs surgery, with no wound.
    Wound.WOUNDED: HealingTime(Dice(1), DAY),
    Wound.WOUNDED_TWICE: HealingTime(Dice(1), DAY),
    Wound.INCAPACITATED: HealingTime(Dice(3), DAY),
    Wound.MORTALLY_WOUNDED: HealingTime(Dice(6), DAY),
}


def require_open(scene: D6Scene, patient: D6Character) -> None:
    recovery.require_free(scene, patient)
    if patient.wound is Wound.HEALTHY and not patient.needs_surgery:
        raise Refusal(f"{patient.name} has nothing that needs surgery.")


def check_for(
    scene: D6Scene,
    patient: D6Character,
    medic: D6Character,
    complexity: Complexity = Complexity.ROUTINE,
    field: bool = False,
) -> Check:
    if not medic.medicine:
        raise Refusal(f"Surgery needs (A) medicine, and {medic.name} has none. /medpac needs no training.")
    if medic.id == patient.id:
        raise Refusal("Nobody operates on themselves. Find another surgeon, or use /medpac.")
    levels = HARDER[complexity] + HARDER_IN_THE_FIELD * field
    why = listed([f"{complexity} work"] * bool(HARDER[complexity]) + ["the field"] * field)
    target = skills.raised(scene.settings, BASE, levels, why)
    return skills.treatment_check(scene, patient, medic, "medicine", target)


@action("d6.surgery", Need.CARE)
def operate(
    scene: D6Scene,
    patient_name: Who,
    medic_name: Who,
    throw: Throw = PLAIN,
    complexity: Complexity = Complexity.ROUTINE,
    field: bool = False,
    kit: bool = True,
) -> None:
    patient, medic = scene.find(patient_name), scene.own(medic_name)
    require_open(scene, patient)
    check = check_for(scene, patient, medic, complexity, field)
    if not kit:
        raise Refusal("Surgery needs a surgery kit. Without one, use /medpac or rest.")
    take_turn(scene, medic)
    scene.declare(f"{complexity} surgery with a kit, {'in the field' if field else 'in a medical facility'}")
    made = skills.attempt(scene, "Surgery", patient, medic, check, throw, patient.wound.worse(FAILURE_WORSENS_BY))
    character_points.settle(scene, _operated(patient.id, made, medic.id))


@action("d6.surgery.outcome")
def _operated(scene: D6Scene, who: int, made: Roll, medic_id: int) -> None:
    before, medic, rolls = scene.characters[who], scene.characters[medic_id], [made]
    if made.succeeded:
        rolls.append(scene.roll(TIME[before.wound].check))
        lasts = rolls[-1].total * TIME[before.wound].unit
        injuries = tuple(ailment.name for ailment in before.ailments if ailment.needs_surgery)
        after = recovery.begin(scene, before, Recovery(Treatment.SURGERY, scene.clock, lasts, medic.id, injuries))
        note = f"{listed(injuries)} will be gone when recovery ends." if injuries else ""
    else:
        after, note = recovery.botched(scene, before), f"Failed surgery {recovery.worsens()}."
    text = f"{medic.name} operates on {before.name}: {skills.verdict(made)}"
    wounds.report(scene, text, before, after, medic, rolls, made.succeeded, [note])
