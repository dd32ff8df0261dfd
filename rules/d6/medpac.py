"""Medpacs: one level of healing, harder each time in a day (REUP pp. 102–103)."""

from dataclasses import replace

from rules.common.medics import take_turn
from rules.d6 import ailments, character_points, damage, skills, wounds
from rules.d6.recovery import require_free
from rules.d6.sheet import MAX_TALLY, D6Character, D6Scene, Wound
from rules.d6.skills import Level
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.state import Who
from rules.values.checks import PLAIN, Check, Roll, Target, Throw
from rules.values.gametime import DAY, when
from rules.values.names import counted
from rules.values.refusal import Refusal

DIFFICULTY = {
    Wound.HEALTHY: Level.VERY_EASY,  # Stunned or unconscious.
    Wound.WOUNDED: Level.EASY,
    Wound.WOUNDED_TWICE: Level.EASY,
    Wound.INCAPACITATED: Level.MODERATE,
    Wound.MORTALLY_WOUNDED: Level.DIFFICULT,
}
BARRED_BY_MISSING = 10


def recent_uses(patient: D6Character, clock: int) -> tuple[int, ...]:
    return tuple(time for time in patient.medpac_uses if clock < time + DAY)


def result(patient: D6Character) -> Wound:
    return patient.healed_to(patient.wound.better())


def _can_help(patient: D6Character, clock: int) -> bool:
    dazed = patient.knocked_out or bool(wounds.counting_stuns(patient, clock))
    return dazed or result(patient) is not patient.wound


def require_open(scene: D6Scene, patient: D6Character) -> None:
    require_free(scene, patient)
    if not _can_help(patient, scene.clock):
        if patient.needs_surgery:
            raise Refusal(f"A medpac can do nothing more. {ailments.needing_surgery(patient)}")
        raise Refusal(f"{patient.name} has nothing for a medpac to treat.")
    if scene.clock < patient.medpacs_barred_until:
        raise Refusal(f"{_bar(scene, patient)} Rest, /bacta start and /surgery still work.")


def _bar(scene: D6Scene, patient: D6Character) -> str:
    return f"Medpacs can't help {patient.name} until {when(patient.medpacs_barred_until, scene.clock)}."


def target(scene: D6Scene, patient: D6Character) -> Target:
    base, uses = DIFFICULTY[patient.wound], len(recent_uses(patient, scene.clock))
    return skills.raised(scene.settings, base, uses, f"{counted(uses, 'medpac')} in the last day")


def check_for(scene: D6Scene, patient: D6Character, medic: D6Character) -> Check:
    check = skills.treatment_check(scene, patient, medic, "first_aid", target(scene, patient))
    if medic.medpacs == 0:
        raise Refusal(f"{medic.name} has no medpacs left. /sheet edit restocks them.")
    return check


@action("d6.medpac", Need.FIRST_AID)
def use(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    before, medic = scene.find(patient_name), scene.own(medic_name)
    require_open(scene, before)
    check = check_for(scene, before, medic)
    medic = take_turn(scene, medic)
    lapses = result(before) is not before.wound
    made = skills.attempt(scene, "A medpac", before, medic, check, throw, lapses=lapses)
    if medic.medpacs is not None:
        scene.put(replace(medic, medpacs=medic.medpacs - 1))
    character_points.settle(scene, _used(before.id, made, medic.id))


@action("d6.medpac.outcome")
def _used(scene: D6Scene, who: int, made: Roll, medic_id: int) -> None:
    before, medic, notes = scene.characters[who], scene.characters[medic_id], []
    after, rolls = _treated(scene, before, made)
    if made.succeeded and wounds.counting_stuns(before, scene.clock):
        notes.append("The stuns are gone.")
    if scene.clock < after.medpacs_barred_until:
        notes.append(_bar(scene, after))
    elif _can_help(after, scene.clock):
        following = target(scene, after)
        notes.append(f"The next one today needs {following.number}.")
    if medic.medpacs is not None:
        notes.append(f"{medic.name} has {counted(medic.medpacs, 'medpac')} left.")
    text = f"{medic.name} uses a medpac on {before.name}: {skills.verdict(made)}"
    wounds.report(scene, text, before, after, medic, rolls, made.succeeded, notes)


def _treated(scene: D6Scene, patient: D6Character, made: Roll) -> tuple[D6Character, list[Roll]]:
    patient = replace(patient, medpac_uses=(*recent_uses(patient, scene.clock), scene.clock)[-MAX_TALLY:])
    if made.margin <= -BARRED_BY_MISSING:
        patient = replace(patient, medpacs_barred_until=scene.clock + DAY)
    if not made.succeeded:
        return patient, [made]
    patient = replace(wounds.at_level(patient, result(patient), scene.clock), stuns=())
    if patient.wound is not Wound.INCAPACITATED:
        return wounds.awake(patient), [made]
    # Ruling: a patient who is still incapacitated comes round as after an incapacitating hit.
    patient, minutes = damage.knock_out(scene, patient, damage.INCAPACITATED_OUT_FOR)
    return patient, [made, minutes]
