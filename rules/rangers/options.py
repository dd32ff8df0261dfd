"""The treatments open to a Star Rangers patient, with their odds."""

from collections.abc import Callable
from dataclasses import replace

from rules.common import rest as common
from rules.common.medics import best_medic
from rules.engine.reports import Chances, Option
from rules.engine.state import Pace
from rules.rangers import care_check, dying, first_aid, forecast, hospital, long_term_care
from rules.rangers.hit_points import RangersScene
from rules.rangers.natural_healing import with_bed_rest
from rules.rangers.sheet import Care, Ranger
from rules.values import odds
from rules.values.checks import Check
from rules.values.gametime import span
from rules.values.refusal import Refusal


def _first_aid(name: str, quick: bool, scene: RangersScene, patient: Ranger) -> Option:
    first_aid.require_open(patient, None)
    medic, check = best_medic(scene, lambda medic: first_aid.check_for(scene, patient, medic, quick, None))
    success, rounds = odds.success(check), 1 if quick else first_aid.PROPER_ROUNDS
    chances, takes = Chances(success), "one round" if quick else "four rounds"
    if patient.dying:
        alive = {patient.hp: odds.CERTAIN} if quick else dying.after_rounds(patient, scene.settings, rounds)
        lives, lower = sum(alive.values(), odds.NEVER), sum(p for hp, p in alive.items() if hp < patient.hp)
        chances = Chances(lives * success, lower * (1 - success), 1 - lives)
        outright = lives * odds.at_least(check, check.needs + first_aid.STABILIZES_BY)
        takes += f", and stabilizes outright {odds.percent(outright)}"
    action = first_aid.give(patient.id, medic.id, quick)
    return Option(name, _who_rolls(medic, check), chances, takes, medic.id, action)


def _who_rolls(medic: Ranger, check: Check) -> str:
    return f"{medic.name}, {check.pool} against DC {check.needs}"


def _until_well(scene: RangersScene, patient: Ranger, care_now: bool = False) -> str:
    *_, (well, _) = forecast.course(scene, patient, care_now, average=True)
    return f"full HP in {span(well - scene.clock, 2)}"


def _in_bed(scene: RangersScene, patient: Ranger) -> Ranger:
    care_check.require_patient(patient)
    return with_bed_rest(patient, True, scene.clock)


def _bed_rest(name: str, scene: RangersScene, patient: Ranger) -> Option:
    takes = _until_well(scene, _in_bed(scene, patient))
    action = None if patient.bed_rest else common.set_pace(patient.id, Pace.NORMAL)
    return Option(name, "no roll" if action else "the present pace", Chances(odds.CERTAIN), takes, action=action)


def best_carer(scene: RangersScene, patient: Ranger) -> tuple[Ranger, Check]:
    def check_for(medic: Ranger) -> Check:
        long_term_care.require_workable(scene, patient, Care(medic.id))
        return long_term_care.check_for(scene, Care(medic.id), patient.hp, medic.supplies)

    return best_medic(scene, check_for)


def _care(name: str, scene: RangersScene, patient: Ranger) -> Option:
    long_term_care.require_open(scene, patient)
    medic, check = best_carer(scene, patient)
    takes = f"{_until_well(scene, replace(patient, care=Care(medic.id)), care_now=True)} with average rolls"
    action = long_term_care.give(patient.id, medic.id, daily=True)
    return Option(name, _who_rolls(medic, check), Chances(odds.success(check)), takes, medic.id, action)


def in_hospital(scene: RangersScene, patient: Ranger) -> Ranger:
    care_check.require_patient(patient)
    return hospital.admitted(patient, patient.hospital or hospital.STANDARD, scene.clock)


def _hospital(name: str, scene: RangersScene, patient: Ranger) -> Option:
    takes = _until_well(scene, in_hospital(scene, patient), care_now=not patient.hospital)
    if patient.hospital:
        return Option(name, f"already in {hospital.describe(patient.hospital)}", Chances(odds.CERTAIN), takes)
    return Option(name, "no roll, and a GM admits", Chances(odds.CERTAIN), takes, action=hospital.admit(patient.id))


def options(scene: RangersScene, patient: Ranger) -> list[Option]:
    builders: dict[str, Callable[[str, RangersScene, Ranger], Option]] = {
        "First aid": lambda name, *rest: _first_aid(name, False, *rest),
        "Quick first aid": lambda name, *rest: _first_aid(name, True, *rest),
        "Bed rest": _bed_rest,
        "Daily care": _care,
        "Hospital": _hospital,
    }
    found = []
    for name, build in builders.items():
        try:
            found.append(build(name, scene, patient))
        except Refusal as refusal:
            found.append(Option(name, str(refusal)))
    return found
