"""Bacta tanks: safe in trained hands, and deadly in others (REUP p. 103)."""

from collections.abc import Hashable, Iterator
from functools import partial

from rules.advice.adviser import Remedy, roughly
from rules.common import places
from rules.common.medics import patient_and_medic, require_may_stop
from rules.d6.core import ailments, character_points, fees, skills, wounds
from rules.d6.core.periods import finish, recovery_ends
from rules.d6.core.skills import Level
from rules.d6.mechanic import Mechanic, retry_timer
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Recovery, Treatment, Wound
from rules.d6.treatments import recovery
from rules.d6.treatments.recovery import FAILURE_WORSENS_BY, HealingTime
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.reports import Topic
from rules.engine.state import Who
from rules.values.checks import PLAIN, Roll, Throw
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR, span, when
from rules.values.refusal import Refusal

TRAINED, UNTRAINED = Level.VERY_EASY, Level.HEROIC
RETRY_AFTER = HOUR
STAY_CUT_SHORT = 20
"""What advice counts for taking someone out of a tank early."""
TIME = {
    Wound.WOUNDED: HealingTime(Dice(1), HOUR),
    Wound.WOUNDED_TWICE: HealingTime(Dice(1), HOUR),
    Wound.INCAPACITATED: HealingTime(Dice(4), HOUR),
    Wound.MORTALLY_WOUNDED: HealingTime(Dice(1), DAY),
}


def _tanks(scene: D6Scene, patient: D6Character) -> list[tuple[int, str]]:
    """When each tank is free, soonest first, and who is in it. Empty if the place has tanks to spare, or none."""
    if not ((place := places.of(scene, patient)) and place.tanks):
        return []
    company = places.company(scene, patient)
    if place.tanks > len(company):
        return []
    stays = [(recovery_ends(c) or 0, c.name) for c in company if c.in_tank]
    # Advice moves the clock for one patient only, so someone else may still be in a tank after their stay has ended.
    stays = sorted((stay for stay in stays if stay[0] > scene.clock), key=lambda stay: stay[0])
    return [(scene.clock, "")] * (place.tanks - len(stays)) + stays


def _wait_for_a_tank(scene: D6Scene, patient: D6Character) -> tuple[int, str] | None:
    """If all the tanks where the patient is are taken, when the first will be free and who is in it."""
    tanks = _tanks(scene, patient)
    return tanks[0] if tanks and tanks[0][0] > scene.clock else None


def _require_open(scene: D6Scene, patient: D6Character) -> None:
    recovery.require_free(scene, patient)
    if not (scene.settings.bacta or patient.away):
        raise Refusal("There is no bacta tank within reach in this campaign. /surgery heals fully without one.")
    if (place := places.of(scene, patient)) and place.tanks == 0:
        raise Refusal(f"There is no bacta tank {places.WHERE[place.kind]}. A GM's /place leads to one.")
    if wait := _wait_for_a_tank(scene, patient):
        ends, name = wait
        raise Refusal(f"No tank is free. {name} comes out on {when(ends, scene.clock)}, or sooner by /bacta stop.")
    if patient.wound is Wound.HEALTHY:
        raise Refusal(f"{patient.name} has no wound for bacta to heal.")
    if patient.healed_to(Wound.HEALTHY) is patient.wound:
        raise Refusal(f"Bacta can do nothing more. {ailments.needing_surgery(patient)}")
    if scene.clock < patient.tank_barred_until:
        until = when(patient.tank_barred_until, scene.clock)
        raise Refusal(f"The tank can be tried again for {patient.name} on {until}. /treat shows what else is open.")


@action("d6.bacta.start", Need.ADMIT)
def start(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    _require_open(scene, patient)
    if medic.medicine:
        key, target, on_failure = "medicine", skills.difficulty(scene.settings, TRAINED), None
    else:
        key, target = "first_aid", skills.difficulty(scene.settings, UNTRAINED, "no (A) medicine")
        on_failure = patient.wound.worse(FAILURE_WORSENS_BY)
    check = skills.treatment_check(scene, patient, medic, key, target, by_hand=False)
    if not places.of(scene, patient):
        scene.declare("a bacta tank")
    longest = finish(scene.clock, patient.tank_time or TIME[patient.wound].longest, patient.doses) - scene.clock
    costs = fees.for_bacta(longest, fees.prices_for(scene, patient))
    made = skills.attempt(
        scene, "Bacta", patient, medic, check, throw, on_failure=on_failure, costs=costs, cancels_owed_roll=True
    )
    character_points.settle(scene, _immersed(patient.id, made, medic.id, trained=bool(medic.medicine)))


@action("d6.bacta.outcome")
def _immersed(scene: D6Scene, who: int, made: Roll, medic_id: int, trained: bool) -> None:
    before, medic, rolls, note = scene.characters[who], scene.characters[medic_id], [made], ""
    text = f"{medic.name} fails to set the bacta tank for {before.name}"
    if made.succeeded:
        lasts, text = before.tank_time, f"{medic.name} puts {before.name} in a bacta tank"
        if lasts is None:
            lasts, time_roll = TIME[before.wound].roll(scene)
            rolls.append(time_roll)
        else:
            note = f"The same wound takes the time that was rolled before: {span(lasts)}."
        stay = Recovery(Treatment.BACTA, scene.clock, lasts, medic.id)
        after = recovery.begin(scene, fees.start_billing(scene, replace(before, tank_time=lasts)), stay)
        if bill := fees.expected_bill(after):
            note = f"{note} It will cost {bill:,} credits.".lstrip()
    elif trained:
        after = replace(before, tank_barred_until=scene.clock + RETRY_AFTER)
        note = f"No harm is done. The tank can be tried again in {span(RETRY_AFTER)}."
    else:
        after, note = recovery.botched(scene, before), f"An untrained failure {recovery.worsens()}."
    wounds.report(scene, text, after, medic, rolls, made.succeeded, [note])


@action("d6.bacta.stop", Need.DISCHARGE, stamp=lambda scene, patient: patient.recovery)
def stop(scene: D6Scene, patient_name: Who) -> None:
    patient = scene.find(patient_name)
    patient.require_alive()
    if not (patient.recovery and patient.in_tank):
        scene.tell(Kind.NOTE, f"{patient.name} isn't in a bacta tank", patient)
        return
    require_may_stop(scene, patient, patient.recovery.medic)
    after = scene.put(wounds.paused_if_busy(replace(patient, recovery=None), scene.clock))
    notes = [f"No benefit: still {wounds.state(after)}. Going back in takes {span(patient.recovery.lasts)}."]
    scene.tell(Kind.FAILURE, f"{patient.name} leaves the bacta tank early", after, notes=notes)


@action("d6.bacta.swap", Need.ADMIT)
def swap(scene: D6Scene, patient_name: Who, medic_name: Who, occupant_name: Who) -> None:
    """Take one patient out of a tank, to put another in."""
    stop(occupant_name).play(scene)
    start(patient_name, medic_name).play(scene)


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "bacta",
        (
            f"A stay in a tank heals fully. /bacta start is a {skills.needs(settings, TRAINED)} (A) medicine roll. "
            f"Without that skill it's a {skills.needs(settings, UNTRAINED)} first aid or Technical roll, whose failure "
            f"{recovery.worsens()}." + ("" if settings.bacta else " This campaign has no tank within reach."),
        ),
        table=(("Level", "Time"), *((wound, str(time)) for wound, time in TIME.items())),
        rulings=(
            "Immersion ends dying, and makes owed healing rolls lapse.",
            f"A failed (A) medicine roll does nothing, and anyone can try again after {span(RETRY_AFTER)}.",
            "Leaving early gives no benefit. Going back in with the same wound needs a new skill roll, and then takes "
            "the full time that was rolled before.",
            "Setting a tank for yourself is no harder than for another.",
        ),
        words="tank",
        pages="REUP p. 103",
    )


def _opens(scene: D6Scene, patient: D6Character) -> int:
    """When the patient can next try a tank."""
    tanks = _tanks(scene, patient)
    return max(patient.tank_barred_until, tanks[0][0] if tanks else 0)


def _who_could_come_out(scene: D6Scene, patient: D6Character) -> list[D6Character]:
    """The least hurt occupant, if no tank is free, and the least hurt who knows how to set one."""
    occupants = sorted((c for c in places.company(scene, patient) if c.in_tank), key=lambda c: c.wound.rank)
    trained = [occupant for occupant in occupants if occupant.medicine and not occupant.helpless][:1]
    least_hurt = occupants[:1] if _wait_for_a_tank(scene, patient) else []
    return least_hurt + [occupant for occupant in trained if occupant not in least_hurt]


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    """Ruling: someone who would die within the hour doesn't queue for a tank, and can take another's place."""
    if patient.droid:
        return
    is_urgent = bool(patient.dying or patient.treat_by) and not patient.recovery
    assumes = "" if places.of(scene, patient) else "if there is a tank"
    yield Remedy(
        "Bacta",
        partial(start, patient.id),
        easier_at=_opens(scene, patient),
        slots=tuple(free for free, _ in _tanks(scene, patient)),
        noun="a tank",
        is_urgent=is_urgent,
        deed="sets a bacta tank for",
        assumes=assumes,
    )
    for occupant in _who_could_come_out(scene, patient) if is_urgent else ():
        attempt = partial(swap, patient.id, occupant_name=occupant.id)
        yield Remedy(
            f"Bacta in {occupant.name}'s place",
            attempt,
            price=STAY_CUT_SHORT,
            deed=f"takes {occupant.name} out of the tank for",
            noun=f"{occupant.name}'s tank",
        )


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    return roughly((_opens(scene, patient) - scene.clock) / HOUR)


MECHANIC = Mechanic(
    topics=_manual,
    timers=retry_timer("bacta", lambda patient: patient.tank_barred_until),
    remedies=_remedies,
    particulars=_particulars,
)
