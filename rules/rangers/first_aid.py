"""First aid: a few hit points, once for each injury, and a way to stabilize the dying."""

from functools import partial

from rules.advice import medic_offers
from rules.common import catalogue
from rules.common.medics import has_had_turn, patient_and_medic, take_turn
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.offers import Offer
from rules.engine.state import Who
from rules.rangers import dying, hit_points, medics
from rules.rangers.sheet import Gear, PendingAid, Ranger, RangersScene
from rules.values import names
from rules.values.checks import PLAIN, Check, Target, Throw, bonus
from rules.values.copies import replace
from rules.values.gametime import moment
from rules.values.refusal import Refusal

PROPER_DC, PROPER_ROUNDS, QUICK_DC = 10, 4, 15
HP_MORE_FOR_EACH = 10
STABILIZES_BY = 5


def can_heal(patient: Ranger, gear: Gear | None) -> int:
    """The most that first aid with this gear could heal now."""
    return patient.untreated if patient.aid_checks <= (gear.extra_checks if gear else 0) else 0


def _require_open(scene: RangersScene, patient: Ranger, gear: Gear | None) -> None:
    patient.require_alive()
    if patient.hp == patient.max_hp:
        raise Refusal(f"{patient.name} is at full HP, and needs no first aid.")
    if not patient.dying and not can_heal(patient, gear):
        if useful := [one.name for one in catalogue.defined(scene, Gear) if can_heal(patient, one)]:
            raise Refusal(f"More first aid for {patient.name} needs gear: {names.listed(useful)}.")
        raise Refusal(f"First aid can do no more for {patient.name} until they are hurt again. Daily care still can.")


def check_for(scene: RangersScene, patient: Ranger, medic: Ranger, quick: bool, gear: Gear | None) -> Check:
    medics.require_able(scene, medic, patient)
    modifiers = [bonus(medic.healing, "healing")]
    if gear and gear.roll_bonus:
        modifiers.append(bonus(gear.roll_bonus, gear.name))
    target = Target(QUICK_DC if quick else PROPER_DC, f"DC for {takes(quick)}")
    return Check(f"{medic.name}'s first aid", dying.D20, tuple(modifiers), target=target, roller=medic.id)


def takes(quick: bool) -> str:
    return names.counted(1 if quick else PROPER_ROUNDS, "round")


@action("rangers.first_aid", Need.FIRST_AID)
def give(
    scene: RangersScene,
    patient_name: Who,
    medic_name: Who,
    quick: bool = False,
    gear_name: str | None = None,
    throw: Throw = PLAIN,
) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    gear = None if gear_name is None else catalogue.find(scene, Gear, gear_name)
    _require_open(scene, patient, gear)
    check = check_for(scene, patient, medic, quick, gear).given(throw)
    waits = patient.dying and not quick
    if waits and (aid := medic.giving_aid) and (aid.patient, aid.gear, aid.throw) == (patient.id, gear, throw):
        text = f"{medic.name} is already giving {patient.name} first aid, until {moment(aid.ends)}"
        scene.tell(Kind.NOTE, text, patient, medic)
        return
    take_turn(scene, medic, patient)
    if gear:
        scene.declare(gear.name)
    if throw.total is None:
        medics.ask_the_patient(scene, f"First aid for {patient.name}, by {medic.name}?", patient, [medic], check)
    medic = medics.set_to_work(scene, medic.id, patient)
    if not waits:
        _roll(scene, scene.characters[patient.id], medic, check, throw.total, gear, quick)
        return
    ends = scene.clock + PROPER_ROUNDS * scene.game.round_seconds
    scene.put(replace(medic, giving_aid=PendingAid(patient.id, ends, gear, throw)))
    quicker = f"Quick first aid takes {takes(quick=True)}, at DC {QUICK_DC}."
    note = f"It's rolled after {takes(quick=False)}, on {moment(ends)}. {quicker}"
    scene.tell(Kind.NOTE, f"{medic.name} starts first aid on {patient.name}", patient, medic, notes=[note])


def _roll(
    scene: RangersScene, before: Ranger, medic: Ranger, check: Check, total: int | None, gear: Gear | None, quick: bool
) -> None:
    made = scene.roll(check, total)
    after, sums, notes = before, "", []
    if made.succeeded:
        cap, tens, extra = can_heal(before, gear), made.margin // HP_MORE_FOR_EACH, gear.hp_bonus if gear else 0
        points = min(1 + tens + extra, cap)
        if points:
            after = replace(before, untreated=before.untreated - points, aid_checks=before.aid_checks + 1)
        after = hit_points.healed(after, points, scene.clock)
        parts = "1" + (f" + {tens} for the margin" if tens else "") + (f" + {extra} for gear" if extra else "")
        sums = f"heals {parts}" + (f", capped at {cap}" if cap < 1 + tens + extra else "")
        if after.dying and made.margin >= STABILIZES_BY:
            after = hit_points.stable(after, scene.clock)
        elif after.dying:
            after = dying.with_success(after, scene.clock)
            notes.append(f"A success by less than {STABILIZES_BY} counts as one save.")
    elif has_had_turn(scene, scene.characters[medic.id]):
        notes.append(f"{medic.name} can try again next round.")
    else:
        notes.append("It can be tried again.")
        if not before.dying:  # The dying get their buttons from `offers`.
            again = give(before.id, medic.id, quick, gear.name if gear else None)
            scene.offers.append(again.offer(scene, "Try again", before, medic))
    kind, verdict = (Kind.HEALING, "success") if made.succeeded else (Kind.FAILURE, "failure")
    text = f"{medic.name} gives {'themselves' if medic.id == before.id else before.name} first aid: {verdict}"
    hit_points.report(scene, kind, text, after, medic, rolls=[made], sums=sums, notes=notes)


def _finish(scene: RangersScene, medic: Ranger) -> None:
    aid = medic.giving_aid
    assert aid
    medic = scene.put(replace(medic, giving_aid=None))
    try:
        patient = scene.find(aid.patient)
        _require_open(scene, patient, aid.gear)
        check = check_for(scene, patient, medic, False, aid.gear)
    except Refusal:
        scene.tell(Kind.NOTE, f"{medic.name} stops giving first aid, which can do no more", medic)
        return
    _roll(scene, patient, medic, check.given(aid.throw), aid.throw.total, aid.gear, quick=False)


AID_ENDS = Effect(lambda _, medic: medic.giving_aid.ends if medic.giving_aid else None, _finish)


def offers(scene: RangersScene, patient: Ranger) -> list[Offer]:
    """Buttons for quick first aid on the dying. A medic who is giving first aid gets none, since that would lapse."""
    if not patient.dying:
        return []
    free = [one for one in scene.medics() if not (one.giving_aid or medics.hindrance(scene, one, patient))]
    free.sort(key=lambda medic: medic.healing, reverse=True)
    attempt = partial(give, patient.id, quick=True)
    return medic_offers.best_medics(scene, patient, f"Quick first aid for {patient.name}", attempt, free)


def describe(gear: Gear) -> str:
    parts = [
        f"{gear.roll_bonus:+} to the roll" if gear.roll_bonus else "",
        f"+{gear.hp_bonus} HP" if gear.hp_bonus else "",
        f"{names.counted(gear.extra_checks, 'more check')} on the same damage" if gear.extra_checks else "",
    ]
    return " · ".join(filter(None, parts)) or "no effect"


@action("rangers.gear.define", Need.DEFINE_KIT)
def define_gear(scene: RangersScene, name: str, roll_bonus: int, hp_bonus: int, extra_checks: int) -> None:
    gear = Gear(name=names.clean(name), roll_bonus=roll_bonus, hp_bonus=hp_bonus, extra_checks=extra_checks)
    catalogue.define(scene, gear, describe(gear))


@action("rangers.gear.remove", Need.REMOVE_KIT)
def remove_gear(scene: RangersScene, name: str) -> None:
    catalogue.remove(scene, Gear, name)
