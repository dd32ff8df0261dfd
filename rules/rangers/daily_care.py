"""Giving long-term care, once or as a standing arrangement that repeats each noon."""

from collections.abc import Sequence

from rules.common import stock
from rules.common.medics import ONE_A_DAY, patient_and_medic, require_may_stop, take_turn
from rules.engine.actions import action
from rules.engine.events import Event, Kind
from rules.engine.game import Effect, Need
from rules.engine.state import Pace, Who
from rules.rangers import care_check, dates, long_term_care, medics, routine
from rules.rangers.long_term_care import PRIMARY_STAFF, staff, supplied
from rules.rangers.sheet import Care, Method, Ranger, RangersScene, Ward
from rules.values import names
from rules.values.checks import PLAIN, Throw
from rules.values.copies import replace
from rules.values.gametime import day_of, time_of_day
from rules.values.limits import checked
from rules.values.refusal import Refusal


@action("rangers.care.give", Need.CARE)
def give(
    scene: RangersScene,
    patient_name: Who,
    medic_name: Who,
    method: Method = Method.ROLL,
    team: str = "",
    place: Ward | None = None,
    supplies: bool = True,
    daily: bool = False,
    throw: Throw = PLAIN,
) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    care_check.require_needs_care(patient)
    if patient.hospital:
        raise Refusal(f"{patient.name} is in hospital, and gets no other care. See /hospital discharge.")
    had_today = care_check.had_today(scene, patient)
    if had_today and (not daily or throw.total is not None):
        raise Refusal(f"{patient.name} has had today's care check. The next is on day {day_of(scene.clock) + 1}.")
    helpers = long_term_care.find_team(scene, team, patient, medic)
    modifier = throw.modifier.pips if throw.modifier else 0
    here = long_term_care.ward(scene, patient)
    care = checked(Care(medic.id, method, place or here, supplies, helpers, modifier, throw.difficulty))
    long_term_care.require_workable(scene, patient, care)
    if place is Ward.PROPER and here is not Ward.PROPER:
        scene.declare("a proper, clean place")
    if helpers:
        scene.declare(f"a team of {len(helpers) + 1}")
    _ask_first(scene, patient, care, daily, rolled=daily or throw.total is None)
    if daily:
        scene.put(replace(patient, care=care))
    people = staff(scene, care)
    whom = "themselves" if medic.id == patient.id and not helpers else patient.name
    text = f"{names.listed(person.name for person in people)} {'care' if helpers else 'cares'} for {whom}"
    if had_today:
        scene.tell(Kind.NOTE, f"{text} from tomorrow", patient, *people)
    else:
        take_turn(scene, medic, patient)
        rolls = long_term_care.work(scene, patient, care, throw.total)
        notes = [stock.left(scene, scene.characters[medic.id], "supplies", "set")]
        if not rolls[-1].succeeded:
            text += ", with no gain today"
        care_check.apply(scene, text, [patient, *people], rolls, notes)
    if daily and (told := scene.events.told):
        _look_ahead(scene, patient.id, told[-1])


@action("rangers.care.nurse", Need.CARE)
def nurse(
    scene: RangersScene, patient_name: Who, medic_name: Who, method: Method = Method.ROLL, supplies: bool = True
) -> None:
    """Start daily care as advice suggests it, with bed rest unless the patient has been told to be active.

    If the patient is another player's, the bed rest waits for their Confirm.
    """
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    if not (patient.bed_rest or patient.marching):
        _, note = scene.game.set_pace(scene, patient, Pace.NORMAL, True)
        scene.tell(Kind.NOTE, f"{patient.name} goes on bed rest", patient, notes=[note])
        if not scene.acts_for(patient):
            care = Care(medic.id, method, long_term_care.ward(scene, patient), supplies)
            _ask_first(scene, patient, care, daily=True, rolled=True, also=[f"{patient.name} would go on bed rest."])
    give(patient_name, medic_name, method, supplies=supplies, daily=True).play(scene)


def _ask_first(
    scene: RangersScene, patient: Ranger, care: Care, daily: bool, rolled: bool, also: Sequence[str] = ()
) -> None:
    """Ask the patient's player to confirm care that may waste the day's check, or that replaces their daily care."""
    replaces = []
    if daily and patient.care and replace(patient.care, setback="") != care:
        old = long_term_care.describe(scene, patient.care)
        replaces = [f"{patient.name} has daily care from {old}, which would end."]
    check = long_term_care.check_for(scene, care, patient) if rolled else None
    new = long_term_care.describe(scene, care) + (", by rolling" if replaces and care.method is Method.ROLL else "")
    title = f"{'Daily care' if daily else 'Care'} for {patient.name} from {new}?"
    medics.ask_the_patient(scene, title, patient, staff(scene, care), check, ONE_A_DAY, [*also, *replaces])


def _look_ahead(scene: RangersScene, who: int, told: Event) -> None:
    """Add to the event a note that the care repeats each day, and a warning if it will fall short next time."""
    patient = scene.characters[who]
    if patient.care:
        setback = dates.next_setback(scene, patient, secrets=told.secret)
        patient = scene.put(replace(patient, care=replace(patient.care, setback=setback)))
        repeats = f"It repeats at {time_of_day(routine.NOON)} each day, until they are well or /care stop."
        scene.events.amend(told, repeats, *([f"But next time {setback}."] if setback else []))


def _supplies_setback(scene: RangersScene, medic: Ranger, care: Care, patient: Ranger) -> str:
    """How a lack of supplies weakens today's care, or empty if it doesn't."""
    if not care.supplies or supplied(scene, care, patient):
        return ""
    if long_term_care.sets_on_hand(scene, care, patient):
        return f"{medic.name} has too few supplies for the team to take 20, and takes 10 alone"
    alone = ", and takes 10 alone" if care.method is Method.TAKE_20 else ""
    return f"{medic.name} is out of supplies, which adds {care_check.EACH_HANDICAP} to the DC{alone}"


def _today(scene: RangersScene, patient: Ranger, care: Care) -> tuple[Care | None, str]:
    """The care that can be given today, and why that falls short of what was arranged.

    Ruling: a medic who can't work misses the day. A team short of staff or supplies leaves its medic to take 10.
    """
    medic = scene.characters[care.medic]
    if reason := medics.hindrance(scene, medic, patient):
        return None, f"{reason}, so no care is given"
    alone = replace(care, method=Method.TAKE_10, team=()) if care.method is Method.TAKE_20 else care
    if setback := _supplies_setback(scene, medic, care, patient):
        return alone, setback
    if care.method is not Method.TAKE_20:
        return care, ""
    absent = {p.id: why for p in staff(scene, care) if (why := medics.hindrance(scene, p, patient, whole_day=True))}
    team, why = tuple(who for who in care.team if who not in absent), next(iter(absent.values()), "")
    if medic.id in absent or len(team) + 1 < PRIMARY_STAFF:
        return alone, f"{why or 'the team is too small'}, so {medic.name} takes 10 alone"
    return replace(care, team=team), f"{why}, so the team works short-handed" if why else ""


def daily_round(scene: RangersScene, patient: Ranger) -> None:
    """Give the day's standing care. Ruling: if it changes, weakens or misses a day, the owners are told why, once."""
    arranged = patient.care
    assert arranged
    medic = scene.characters.get(arranged.medic)
    if medic is None or medic.dead:
        _end_without(scene, medic, patient)
        return
    care, setback = _today(scene, patient, arranged)
    if care and not long_term_care.can_succeed(scene, care, patient):
        setback = f"{setback}, so the check can't succeed" if setback else "the check can't succeed"
    if setback != arranged.setback:
        patient = scene.put(replace(patient, care=replace(arranged, setback=setback)))
        text = f"{patient.name}'s daily care {'falls short' if setback else 'is back in full'}"
        notes = [f"{setback[0].upper()}{setback[1:]}."] if setback else []
        kind = Kind.WARNING if setback else Kind.NOTE
        scene.tell(kind, text, patient, *staff(scene, arranged), notes=notes, ping=True)
    if care:
        rolls = long_term_care.work(scene, patient, care)
        unseen = any(person.hidden for person in staff(scene, care))
        care_check.apply_at_noon(scene, patient.id, rolls[-1], "care", [] if unseen else rolls)


def _end_without(scene: RangersScene, medic: Ranger | None, patient: Ranger) -> None:
    patient = scene.put(replace(patient, care=None))
    text = f"{patient.name}'s daily care ends"
    if medic and not medic.hidden:
        scene.tell(Kind.WARNING, text, patient, medic, notes=[f"{medic.name} is dead."], ping=True)
    else:
        scene.tell(Kind.WARNING, text, patient, ping=True)


def _patients_of(scene: RangersScene, medic: Ranger) -> list[Ranger]:
    return [patient for patient in scene.characters.values() if patient.care and patient.care.medic == medic.id]


def _leave_patients(scene: RangersScene, medic: Ranger) -> None:
    for patient in _patients_of(scene, medic):
        _end_without(scene, medic, patient)


MEDIC_DIES = Effect(
    lambda scene, medic: scene.clock if medic.dead and _patients_of(scene, medic) else None, _leave_patients
)


@action("rangers.care.stop", Need.DISCHARGE, stamp=lambda scene, patient: patient.care and patient.care.medic)
def stop(scene: RangersScene, patient_name: Who) -> None:
    patient = scene.find(patient_name)
    patient.require_alive()
    if patient.care:
        require_may_stop(scene, patient, patient.care.medic)
        scene.put(replace(patient, care=None))
    scene.tell(Kind.NOTE, f"{patient.name}{'’s daily care ends' if patient.care else ' has no daily care'}", patient)
