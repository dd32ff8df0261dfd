"""Long-term care by a healer or a team, once or daily."""

import re
from dataclasses import replace

from rules.common.medics import require_may_stop, take_turn
from rules.engine.actions import Who, action
from rules.engine.events import Kind
from rules.engine.scene import require_alive
from rules.rangers import care_check, hit_points, medics
from rules.rangers.dying import D20
from rules.rangers.hit_points import RangersScene
from rules.rangers.sheet import KEY, MAX_TEAM, Care, Method, Place, Ranger
from rules.values import names
from rules.values.checks import PLAIN, Check, Roll, Target, Throw, bonus
from rules.values.gametime import day_of
from rules.values.limits import checked
from rules.values.refusal import Refusal

PRIMARY_STAFF = 3
AID, AID_BONUS = Target(10, "DC to aid"), 2
SETS_TO_TAKE_20 = 20


def sets_for(method: Method) -> int:
    return SETS_TO_TAKE_20 if method is Method.TAKE_20 else 1


def supplied(care: Care, stock: int | None) -> bool:
    return care.supplies and (stock is None or stock >= sets_for(care.method))


def staff(scene: RangersScene, care: Care) -> list[Ranger]:
    """Everyone who gives this care, the best first."""
    people = [scene.characters[who] for who in (care.medic, *care.team) if who in scene.characters]
    return sorted(people, key=lambda person: -person.healing)


def aid_checks(scene: RangersScene, care: Care) -> list[Check]:
    helpers = staff(scene, care)[PRIMARY_STAFF:]
    return [Check("Aid", D20, (bonus(helper.healing, "healing"),), target=AID) for helper in helpers]


def check_for(scene: RangersScene, care: Care, hp: int, stock: int | None, aided_by: int = 0) -> Check:
    lowest = staff(scene, care)[:PRIMARY_STAFF][-1]
    skill = bonus(lowest.healing, "lowest primary healing" if care.team else "healing")
    handicaps = ["no supplies"] * (not supplied(care, stock)) + ["unclean"] * (care.place is Place.UNCLEAN)
    check = care_check.check(care.method, skill, hp, handicaps)
    extras = [(AID_BONUS * aided_by, "aid"), (care.modifier, "modifier")]
    check = check.adding(*(bonus(number, reason) for number, reason in extras if number))
    return check.given(Throw(difficulty=care.difficulty))


def workable(care: Care, stock: int | None) -> Care:
    """Ruling: a standing team that is short of staff or supplies leaves its medic to take 10."""
    if care.method is Method.TAKE_20 and (len(care.team) + 1 < PRIMARY_STAFF or not supplied(care, stock)):
        return replace(care, method=Method.TAKE_10, team=())
    return care


def require_open(scene: RangersScene, patient: Ranger) -> None:
    care_check.require_patient(patient)
    if patient.hospital:
        raise Refusal(f"{patient.name} is in hospital, and gets no other care. See /hospital discharge.")
    if care_check.had_today(scene, patient):
        raise Refusal(f"{patient.name} has had today's care check. The next is on day {day_of(scene.clock) + 1}.")


def require_workable(scene: RangersScene, patient: Ranger, care: Care) -> None:
    medic, whole_day = scene.characters[care.medic], care.method is Method.TAKE_20
    if care.method is not Method.ROLL and care.place is not Place.PROPER:
        raise Refusal(f"To {care.method} needs a proper, clean place. Add place:proper, or roll.")
    if care.team and not whole_day:
        raise Refusal("A team works by taking 20. Add method:take 20, or leave out team.")
    if whole_day and len(care.team) + 1 < PRIMARY_STAFF:
        raise Refusal(f"That team is too small. Taking 20 needs {PRIMARY_STAFF} staff: name two more in team.")
    if whole_day and not supplied(care, medic.supplies):
        stock = medic.supplies if care.supplies else "none"
        raise Refusal(f"Taking 20 uses {SETS_TO_TAKE_20} sets of supplies, and {medic.name} has {stock}. Take 10.")
    for person in staff(scene, care):
        medics.require_able(scene, person, patient, whole_day)


def _team(scene: RangersScene, typed: str, patient: Ranger, medic: Ranger) -> tuple[int, ...]:
    parts = [part for part in re.split(r"[,;]", typed) if part.strip()]
    if len(parts) > MAX_TEAM:
        raise Refusal(f"A team has at most {MAX_TEAM} staff beside its medic.")
    team = [medic.id]
    for person in map(scene.find, parts):
        if person.id in team:
            raise Refusal(f"The team names {person.name} twice. The medic counts without being named.")
        team.append(person.id)
    if len(team) > 1 and patient.id in team:
        raise Refusal(f"{patient.name} is the patient, and can't be on the team.")
    return tuple(team[1:])


def _work(scene: RangersScene, patient: Ranger, care: Care, total: int | None = None) -> list[Roll]:
    """Spend the staff's day and the supplies, and make the rolls."""
    for person in staff(scene, care):
        medics.set_to_work(scene, person.id, patient, care.method is Method.TAKE_20)
    medic = scene.characters[care.medic]
    if medic.supplies is not None and supplied(care, medic.supplies):
        scene.put(replace(medic, supplies=medic.supplies - sets_for(care.method)))
    rolls = [scene.roll(check) for check in aid_checks(scene, care) if total is None]
    check = check_for(scene, care, patient.hp, medic.supplies, sum(made.succeeded for made in rolls))
    return [*rolls, scene.roll(check, total)]


@action(KEY, instead="/bacta start or /surgery")
def give(
    scene: RangersScene,
    patient_name: Who,
    medic_name: Who,
    method: Method = Method.ROLL,
    team: str = "",
    place: Place = Place.ORDINARY,
    supplies: bool = True,
    daily: bool = False,
    throw: Throw = PLAIN,
) -> None:
    patient, medic = scene.find(patient_name), scene.own(medic_name)
    require_open(scene, patient)
    helpers, modifier = _team(scene, team, patient, medic), throw.modifier.pips if throw.modifier else 0
    care = checked(Care(medic.id, method, place, supplies, helpers, modifier, throw.difficulty))
    require_workable(scene, patient, care)
    if daily and patient.care:
        require_may_stop(scene, patient, patient.care.medic)
    take_turn(scene, medic)
    if place is Place.PROPER:
        scene.claim("a proper, clean place")
    if helpers:
        scene.claim(f"a team of {len(helpers) + 1}")
    if daily:
        scene.put(replace(scene.characters[patient.id], care=care))

    rolls = _work(scene, patient, care, throw.total)
    stock, notes = scene.characters[medic.id].supplies, []
    if stock is not None:
        notes.append(f"{medic.name} has {names.counted(stock, 'set')} of supplies left.")
    if daily:
        notes.append("It repeats at 12:00 each day from tomorrow, until they are well or /care stop.")
    people = staff(scene, care)
    text = f"{names.listed(person.name for person in people)} {'care' if helpers else 'cares'} for {patient.name}"
    care_check.settle(scene, text, [patient, *people], rolls, notes)


def daily_round(scene: RangersScene, patient: Ranger) -> None:
    """Ruling: a medic who can't work that day misses it, and the care stands."""
    care = patient.care
    assert care
    medic = scene.characters.get(care.medic)
    if medic is None or medics.hindrance(scene, medic, patient):
        hit_points.gain(scene, patient, 0, "missed care")
        return
    able = [p.id for p in staff(scene, care) if not medics.hindrance(scene, p, patient, whole_day=True)]
    team = tuple(who for who in care.team if who in able and medic.id in able)
    care = workable(replace(care, team=team), medic.supplies)
    care_check.settle_routine(scene, patient.id, _work(scene, patient, care), "care")
    medic_now = scene.characters[medic.id]
    if supplied(care, medic.supplies) and not supplied(care, medic_now.supplies):
        text = f"{medic.name} runs out of supplies{' for taking 20' if medic_now.supplies else ''}"
        notes = ["/sheet edit restocks them."]
        scene.tell(Kind.WARNING, text, medic_now, notes=notes, ping=True)


@action(KEY, instead="/bacta stop")
def stop(scene: RangersScene, patient_name: Who) -> None:
    patient = scene.find(patient_name)
    require_alive(patient)
    if patient.care:
        require_may_stop(scene, patient, patient.care.medic)
        scene.put(replace(patient, care=None))
    scene.tell(Kind.NOTE, f"{patient.name}{'’s daily care ends' if patient.care else ' has no daily care'}", patient)
