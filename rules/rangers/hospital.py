"""Hospitals: long-term care that never rolls, and never runs out of supplies."""

from rules.common import bills, moving, places
from rules.common.medics import require_may_stop
from rules.common.stock import CREDITS
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.state import Place, PlaceKind, Who
from rules.rangers import care_check, dates, hit_points, routine
from rules.rangers.sheet import Hospital, Method, Ranger, RangersScene
from rules.values.checks import Roll, bonus
from rules.values.copies import replace
from rules.values.gametime import day_of
from rules.values.limits import checked
from rules.values.refusal import Refusal

STANDARD = Hospital()


def _roll(scene: RangersScene, patient: Ranger) -> Roll:
    assert patient.hospital
    method = Method.TAKE_20 if patient.hospital.intensive else Method.TAKE_10
    return scene.roll(care_check.check(method, bonus(patient.hospital.skill, "hospital skill"), patient.hp))


def describe(hospital: Hospital) -> str:
    return f"{'intensive care' if hospital.intensive else 'hospital'} (skill {hospital.skill})"


def can_help(skill: int) -> bool:
    """Whether ordinary care at this skill passes its check, for a patient at 0 HP or more."""
    return care_check.DIE[Method.TAKE_10].pips + skill >= care_check.BASE_DC


def skill_in(place: Place | None) -> int:
    return place.skill.pips if place and place.skill else STANDARD.skill


def daily_fee(scene: RangersScene, patient: Ranger) -> int:
    """What a day's care costs this patient where they are."""
    place = places.of(scene, patient)
    return place.daily_fee if place and CREDITS in scene.head.stock else 0


@action("rangers.hospital.admit", Need.ADMIT)
def admit(scene: RangersScene, patient_name: Who, skill: int | None = None, intensive: bool = False) -> None:
    before = scene.find(patient_name)
    place = places.of(scene, before)
    usual = Hospital(skill_in(place))
    hospital = checked(Hospital(usual.skill if skill is None else skill, intensive))
    if place and place.kind is not PlaceKind.HOSPITAL:
        raise Refusal(f"{before.name} is {places.WHERE[place.kind]}. A GM's /place kind:hospital leads to one.")
    if not place:
        scene.require_gm("admit someone, until /place says that the party is in a hospital", "Or use /care give.")
    scene.own(before.id)
    if hospital != usual:
        scene.declare(describe(hospital))
    care_check.require_needs_care(before)
    patient = scene.put(hit_points.reconciled(replace(before, hospital=hospital, care=None), scene.clock))
    text, fee = f"{patient.name} is admitted to {describe(hospital)}", daily_fee(scene, patient)
    notes = ["Their daily care ends."] if before.care else []
    if care_check.had_today(scene, patient):
        notes += ["They have had today's care check.", f"From tomorrow it's {fee:,} credits a day." if fee else ""]
        scene.tell(Kind.NOTE, text, patient, notes=notes)
        _ask_about_debt(scene, patient.id, fee, due_today=0)
        return
    if fee:
        notes.append(f"It's {fee:,} credits a day, and today's leaves {bills.balance(scene, after=fee)}.")
    care_check.apply(scene, text, [patient], [_roll(scene, patient)], notes, failure=Kind.NOTE)
    _ask_about_debt(scene, patient.id, fee, due_today=fee)
    bills.charge(scene, fee)


def _ask_about_debt(scene: RangersScene, who: int, fee: int, due_today: int) -> None:
    """Wait for Confirm if the whole stay of a patient who has just been admitted would cost more than the party has."""
    if not fee or scene.consent.settled:
        return
    patient = scene.characters[who]
    others = sum(_still_to_pay(scene, other) for other in scene.party() if other.hospital and other.id != who)
    if risks := bills.risk(scene, due_today + _still_to_pay(scene, patient), others):
        title = f"Admit {patient.name}, at {fee:,} credits a day?"
        scene.consent.require(
            title, [*risks, "That is for a stay until they are well."], [patient], scene.player_of(patient)
        )


def _still_to_pay(scene: RangersScene, patient: Ranger) -> int:
    """The fees for each noon's care from now until a patient is well."""
    last_day = day_of((dates.well_by(scene, patient) or scene.clock) - routine.NOON)
    paid_until = max(patient.cared_on_day, day_of(scene.clock) - 1)
    return daily_fee(scene, patient) * max(last_day - paid_until, 0)


def daily_round(scene: RangersScene, patient: Ranger) -> None:
    care_check.apply_at_noon(scene, patient.id, _roll(scene, patient), "hospital")
    if fee := daily_fee(scene, patient):
        had, was_solvent = bills.balance(scene), scene.head.stock[CREDITS] >= 0
        bills.charge(scene, fee)
        scene.tell(Kind.NOTE, "The hospital's fees", change=(had, bills.balance(scene)), series="daily fees")
        if was_solvent and scene.head.stock[CREDITS] < 0:
            scene.tell(Kind.WARNING, f"{patient.name}'s stay has put the party in debt", patient, ping=True)


def _leave(scene: RangersScene, patient: Ranger) -> Ranger:
    return scene.put(hit_points.reconciled(replace(patient, hospital=None), scene.clock))


@action("rangers.hospital.discharge", Need.DISCHARGE, stamp=lambda scene, patient: bool(patient.hospital))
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
    scene.tell(Kind.HEALING, text, _leave(scene, patient), notes=[moving.ready_to_fetch(scene, patient)], ping=True)


DISCHARGE = Effect(
    lambda scene, patient: scene.clock if patient.hospital and patient.hp == patient.max_hp else None,
    _discharge_when_well,
)
