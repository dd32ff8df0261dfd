"""Surgery: the one cure for some injuries, and for any where there is no bacta."""

from dataclasses import replace
from enum import StrEnum

from rules.common.medics import take_turn
from rules.d6 import recovery, skills
from rules.d6.character_points import revisable
from rules.d6.recovery import FAILURE_WORSENS_BY, HealingTime
from rules.d6.sheet import D6Character, Recovery, Treatment, Wound
from rules.d6.skills import Level
from rules.d6.wounds import D6Scene
from rules.engine.actions import Who
from rules.values.checks import PLAIN, Check, Throw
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
    target = skills.difficulty(scene.settings, BASE + levels, skills.harder_by(levels, BASE, why))
    return skills.treatment_check(scene, patient, medic, "medicine", target)


def on_failure(patient: D6Character) -> Wound:
    return patient.wound.worse(FAILURE_WORSENS_BY)


@revisable("/care give")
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
    scene.claim(f"{complexity} surgery with a kit, {'in the field' if field else 'in a medical facility'}")
    made = skills.attempt(scene, "Surgery", patient, medic, check, throw, on_failure(patient))

    rolls, note = [made], ""
    if made.succeeded:
        rolls.append(scene.roll(TIME[patient.wound].check))
        lasts = rolls[-1].total * TIME[patient.wound].unit
        mended = replace(patient, ailments=tuple(replace(a, needs_surgery=False) for a in patient.ailments))
        after = recovery.begin(scene, mended, Recovery(Treatment.SURGERY, scene.clock, lasts, medic.id))
        if marked := [ailment.name for ailment in patient.ailments if ailment.needs_surgery]:
            note = f"No longer needs surgery: {listed(marked)}. /ailment remove takes it off the sheet."
    else:
        after, note = recovery.botched(scene, patient), "Failed surgery worsens the wound two levels."
    text = f"{medic.name} operates on {patient.name}: {skills.verdict(made)}"
    recovery.report(scene, text, patient, after, medic.id, rolls, note)
