"""Hospitals: long-term care that never rolls and never runs out."""

from rules.common import places
from rules.common.medics import require_may_stop
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.state import PlaceKind, Who
from rules.rangers import care_check, hit_points
from rules.rangers.sheet import Hospital, Method, Ranger, RangersScene
from rules.values.checks import Roll, bonus
from rules.values.copies import replace
from rules.values.limits import checked
from rules.values.refusal import Refusal

STANDARD = Hospital()


def _roll(scene: RangersScene, patient: Ranger) -> Roll:
    assert patient.hospital
    method = Method.TAKE_20 if patient.hospital.intensive else Method.TAKE_10
    return scene.roll(care_check.check(method, bonus(patient.hospital.skill, "hospital skill"), patient.hp))


def describe(hospital: Hospital) -> str:
    return f"{'intensive care' if hospital.intensive else 'hospital'} (skill {hospital.skill})"


@action("rangers.hospital.admit", Need.ADMIT)
def admit(scene: RangersScene, patient_name: Who, skill: int = STANDARD.skill, intensive: bool = False) -> None:
    before, hospital = scene.find(patient_name), checked(Hospital(skill, intensive))
    place = places.of(scene, before)
    if place and place.kind is not PlaceKind.HOSPITAL:
        raise Refusal(f"{before.name} is {places.WHERE[place.kind]}. A GM's /place kind:hospital leads to one.")
    if not place:
        scene.require_gm("admit someone, until /place says that the party is in a hospital", "Or use /care give.")
    scene.own(before.id)
    if hospital != STANDARD:
        scene.declare(describe(hospital))
    care_check.require_needs_care(before)
    patient = scene.put(hit_points.reconciled(replace(before, hospital=hospital, care=None), scene.clock))
    text = f"{patient.name} is admitted to {describe(hospital)}"
    notes = ["Their daily care ends."] if before.care else []
    if care_check.had_today(scene, patient):
        scene.tell(Kind.NOTE, text, patient, notes=[*notes, "They have had today's care check."])
    else:
        care_check.apply(scene, text, [patient], [_roll(scene, patient)], notes, failure=Kind.NOTE)


def daily_round(scene: RangersScene, patient: Ranger) -> None:
    care_check.apply_at_noon(scene, patient.id, _roll(scene, patient), "hospital")


def _leave(scene: RangersScene, patient: Ranger) -> Ranger:
    return scene.put(hit_points.reconciled(replace(patient, hospital=None), scene.clock))


@action("rangers.hospital.discharge", Need.DISCHARGE)
def discharge(scene: RangersScene, patient_name: Who) -> None:
    patient = scene.find(patient_name)
    patient.require_alive()
    if not patient.hospital:
        scene.tell(Kind.NOTE, f"{patient.name} isn't in hospital", patient)
        return
    require_may_stop(scene, patient, None)
    scene.tell(Kind.NOTE, f"{patient.name} leaves hospital at {hit_points.state(patient)}", _leave(scene, patient))


def _discharge_when_well(scene: RangersScene, patient: Ranger) -> None:
    text = f"{patient.name} is fully recovered, and discharged"
    scene.tell(Kind.HEALING, text, _leave(scene, patient), notes=[places.ready_to_fetch(scene, patient)], ping=True)


DISCHARGE = Effect(
    lambda scene, patient: scene.clock if patient.hospital and patient.hp == patient.max_hp else None,
    _discharge_when_well,
)
