"""Surgery: the one cure for some injuries, and for any where there is no bacta (REUP p. 103)."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial

from rules.advice.adviser import Remedy
from rules.common import bills, places
from rules.common.medics import patient_and_medic
from rules.d6.core import character_points, fees, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Part, Recovery, Treatment, Wound
from rules.d6.treatments import recovery
from rules.d6.treatments.recovery import FAILURE_WORSENS_BY, HealingTime
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.reports import Topic
from rules.engine.state import PlaceKind, Who
from rules.values.checks import PLAIN, Roll, Target, Throw
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.gametime import DAY
from rules.values.names import listed
from rules.values.refusal import Refusal, Unfit, Unskilled


class Complexity(StrEnum):
    ROUTINE = "routine"
    COMPLEX = "complex"
    EXTREME = "extreme"


BASE = Level.EASY
HARDER = {Complexity.ROUTINE: 0, Complexity.COMPLEX: 1, Complexity.EXTREME: 2}
HARDER_IN_THE_FIELD = 2
HOURS = {Complexity.ROUTINE: 1, Complexity.COMPLEX: 2, Complexity.EXTREME: 4}
TIME = {
    Wound.HEALTHY: HealingTime(Dice(1), DAY),  # Ruling: an injury that needs surgery, with no wound.
    Wound.WOUNDED: HealingTime(Dice(1), DAY),
    Wound.WOUNDED_TWICE: HealingTime(Dice(1), DAY),
    Wound.INCAPACITATED: HealingTime(Dice(3), DAY),
    Wound.MORTALLY_WOUNDED: HealingTime(Dice(6), DAY),
}


def _target(scene: D6Scene, complexity: Complexity, field: bool) -> Target:
    levels, why = HARDER[complexity], []
    if levels:
        why.append(f"{complexity} work")
    if field:
        levels += HARDER_IN_THE_FIELD
        why.append("the field")
    return skills.raised(scene.settings, BASE, levels, listed(why))


def is_in_the_field(scene: D6Scene, patient: D6Character) -> bool:
    place = places.of(scene, patient)
    return place is not None and place.kind is PlaceKind.FIELD


@action("d6.surgery", Need.CARE)
def operate(
    scene: D6Scene,
    patient_name: Who,
    medic_name: Who,
    throw: Throw = PLAIN,
    complexity: Complexity = Complexity.ROUTINE,
    field: bool | None = None,
    kit: bool = True,
) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    recovery.require_free(scene, patient)
    if patient.wound is Wound.HEALTHY and not patient.needs_surgery:
        instead = " To fit a lost part, name it in replace." if patient.lost_parts else ""
        raise Refusal(f"{patient.name} has nothing that needs surgery.{instead}")
    field = is_in_the_field(scene, patient) if field is None else field
    bill = 0 if field else fees.at_prices(fees.SURGERY_AN_HOUR * HOURS[complexity], fees.prices_for(scene, patient))
    perform(scene, patient, medic, throw, complexity, field, kit, bill)


def perform(
    scene: D6Scene,
    patient: D6Character,
    medic: D6Character,
    throw: Throw,
    complexity: Complexity,
    field: bool,
    kit: bool,
    bill: int,
    fits: Part | None = None,
) -> None:
    """Roll an operation. `fits` is the lost part that it replaces, if there is one."""
    if not medic.medicine:
        why = f"Surgery needs (A) medicine, and {medic.name} has none. /medpac needs no training."
        raise Unskilled("(A) medicine", why)
    if medic.id == patient.id:
        raise Unfit("Nobody operates on themselves", "Find another surgeon, or use /medpac.")
    deed, target = "Surgery", _target(scene, complexity, field)
    if is_in_the_field(scene, patient) and not field:
        elsewhere = "in a facility away from the field"
        deed, target = f"Surgery, {elsewhere},", replace(target, reason=f"{target.reason}, {elsewhere}")
    check = skills.treatment_check(scene, patient, medic, "medicine", target)
    if not kit:
        raise Refusal("Surgery needs a surgery kit. Without one, use /medpac or rest.")
    if not places.of(scene, patient) or is_in_the_field(scene, patient):
        scene.declare(f"{complexity} surgery with a kit, {'in the field' if field else 'in a medical facility'}")
    botched = patient.wound.worse(FAILURE_WORSENS_BY)
    made = skills.attempt(
        scene, deed, patient, medic, check, throw, on_failure=botched, costs=bill, cancels_owed_roll=True
    )
    character_points.settle(scene, _operated(patient.id, made, medic.id, bills.charge(scene, bill), fits))


@action("d6.surgery.outcome")
def _operated(scene: D6Scene, who: int, made: Roll, medic_id: int, spent: str, fits: Part | None = None) -> None:
    before, medic, rolls = scene.characters[who], scene.characters[medic_id], [made]
    if made.succeeded:
        lasts, time_roll = TIME[before.wound].roll(scene)
        rolls.append(time_roll)
        injuries = tuple(ailment.name for ailment in before.ailments if ailment.needs_surgery)
        after = recovery.begin(scene, before, Recovery(Treatment.SURGERY, scene.clock, lasts, medic.id, injuries, fits))
        note = f"{listed(injuries)} will be gone when recovery ends." if injuries else ""
    else:
        after, note = recovery.botched(scene, before), f"Failed surgery {recovery.worsens()}."
    purpose = f", to replace {fits.with_article}" if fits else ""
    text = f"{medic.name} operates on {before.name}{purpose}: {skills.verdict(made)}"
    wounds.report(scene, text, after, medic, rolls, made.succeeded, [note, spent])


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "surgery",
        (
            f"/surgery needs (A) medicine and a kit, and is {skills.needs(settings, BASE)} in a medical facility. "
            f"Success heals fully after the time below. Failure {recovery.worsens()}.",
        ),
        table=(("Level", "Recovery"), *((wound, str(time)) for wound, time in TIME.items())),
        rulings=(
            f"Levels harder: {listed(f'{work} {levels}' for work, levels in HARDER.items())}. The field is "
            f"{HARDER_IN_THE_FIELD} more.",
            "Success ends dying and makes owed healing rolls lapse. The level holds until recovery ends.",
            f"Hours that a hospital charges for: {listed(f'{work} {hours}' for work, hours in HOURS.items())}.",
            "Nobody operates on themselves.",
            "While an ailment needs surgery, nothing else heals the character past wounded, though a healing roll can "
            "still go badly. The injury leaves the sheet when recovery ends. If a hit cuts that short, it still needs "
            "surgery.",
        ),
        words="operation, operate, injury",
        pages="REUP p. 103",
    )


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if not patient.droid:
        assumes = "" if places.of(scene, patient) else "if there is a facility"
        yield Remedy("Surgery", partial(operate, patient.id), assumes=assumes, deed="operates on", noun="surgery")


MECHANIC = Mechanic(topics=_manual, remedies=_remedies)
