"""What advice needs to know about Star Rangers: what ails a patient, and the remedies."""

import heapq
from collections.abc import Hashable, Iterator
from functools import partial

from rules.advice.adviser import Adviser, Remedy, Trouble, Use, roughly
from rules.common import catalogue, places, rest
from rules.common.stock import CREDITS
from rules.engine.actions import Action
from rules.engine.state import Pace
from rules.rangers import care_check, daily_care, first_aid, hospital, long_term_care, natural_healing, routine
from rules.rangers.sheet import Care, Gear, Method, PendingAid, Ranger, RangersScene, Ward
from rules.values import odds
from rules.values.checks import Check, bonus
from rules.values.gametime import moment
from rules.values.names import counted, listed
from rules.values.refusal import Unfit

AT_NO_HP = 8
"""The burden of a day at 0 HP, as for a mortal wound. Other burdens are in proportion to the HP that are missing."""
UNCONSCIOUS = 4
"""What a day of being out of play adds to that."""
GEAR_LISTED = 3
FEW_DAYS = 6


def _aid_under_way(scene: RangersScene, patient: Ranger) -> list[tuple[Ranger, PendingAid]]:
    return [(one, aid) for one in scene.characters.values() if (aid := one.giving_aid) and aid.patient == patient.id]


def _troubles(scene: RangersScene, patient: Ranger) -> Iterator[Trouble]:
    burden = AT_NO_HP * min(1 - patient.hp / patient.max_hp, 1.5)
    if state := patient.dying_state:
        stage = patient.hp, state.successes, bool(_aid_under_way(scene, patient))
        yield Trouble("dying", burden + UNCONSCIOUS, stage, deadly=True, named=False)
    elif burden:
        state_of_care = patient.conscious, _cannot_pay(scene, patient), _is_out_of_supplies(scene, patient)
        yield Trouble("lost HP", burden if patient.conscious else burden + UNCONSCIOUS, state_of_care, named=False)


def _cannot_pay(scene: RangersScene, patient: Ranger) -> bool:
    """Whether today's fee for their stay is still to come, and would run into debt.

    Advice plans part of a stay only for a lone inpatient, since a second would take what the first was promised.
    """
    if not patient.hospital or care_check.had_today(scene, patient):
        return False
    if any(other.hospital for other in scene.party() if other.id != patient.id):
        return False
    fee = hospital.daily_fee(scene, patient)
    return fee > 0 and fee > scene.head.stock[CREDITS]


def _is_out_of_supplies(scene: RangersScene, patient: Ranger) -> bool:
    care = patient.care
    if not (care and care.supplies and care.medic in scene.characters):
        return False
    return not long_term_care.supplied(scene, care, patient)


def _particulars(scene: RangersScene, patient: Ranger) -> tuple[Hashable, ...]:
    aid = bool(first_aid.can_heal(patient, None))
    if patient.dying_state:
        left = tuple((medic.id, one.ends - scene.clock) for medic, one in _aid_under_way(scene, patient))
        return aid, patient.dying_state.rolled, left
    care = patient.care and (patient.care.medic, patient.care.method)
    resting = (
        patient.bed_rest,
        care,
        patient.hospital,
        care_check.had_today(scene, patient),
        patient.food,
        patient.sleep,
    )
    return aid, roughly(patient.max_hp - patient.hp), resting


def _fitness(scene: RangersScene, medic: Ranger) -> Hashable:
    if not medic.conscious:
        return None
    return medic.giving_aid.patient if medic.giving_aid else "free"


def _remedies(scene: RangersScene, patient: Ranger) -> Iterator[Remedy]:
    if patient.hp == patient.max_hp:
        return
    yield from _with_gear(scene, patient)
    yield from _first_aid(scene, patient, "First aid", quick=False)
    if patient.dying:  # For anyone else, first aid takes effect at once, so the quick kind is only harder.
        yield from _first_aid(scene, patient, "Quick first aid", quick=True)
        return
    yield _as_they_are(scene, patient)
    if short := routine.shortages(patient):
        enough = natural_healing.set_conditions(patient.id, sleep=True, food=True)
        name, deed = f"Enough {listed(short)}", f"gets enough {listed(short)}"
        yield Remedy(name, enough, deed=deed, noun=name.lower(), assumes="if it can be had", planned=False)
    if not (patient.bed_rest or patient.hospital):
        lie_down, assumes = rest.set_pace(patient.id, Pace.NORMAL), "if the party halts" if patient.marching else ""
        yield Remedy(
            "Bed rest",
            lie_down,
            Use.COURSE,
            assumes=assumes,
            planned=not patient.marching,
            deed="goes on bed rest",
            noun="bed rest",
        )
    if not patient.hospital:
        nursing = partial(_nursing, scene, patient)
        assumes = "" if patient.bed_rest or patient.marching else "with bed rest"
        assumes = "now that there are no supplies" if _is_out_of_supplies(scene, patient) else assumes
        yield Remedy(
            "Daily care",
            nursing,
            Use.COURSE,
            check=partial(_care_check, patient),
            deed="changes the daily care for" if patient.care else "starts daily care for",
            noun="daily care",
            assumes=assumes,
        )
        known = bool(places.of(scene, patient))
        assumes = "" if known else "if the GM says that there is one"
        # No plan counts on paying later, since by then the credits may have gone to someone else.
        fee = hospital.daily_fee(scene, patient)
        yield Remedy(
            "Hospital",
            hospital.admit(patient.id),
            Use.COURSE,
            rate=_rate(scene, fee) if fee else "",
            only_now=bool(fee),
            deed="goes into hospital",
            noun="a stay in hospital",
            assumes=assumes,
            planned=known,
        )
    elif not (can_help := _stay_can_help(patient)) or _cannot_pay(scene, patient):
        why = "another day would mean debt" if can_help else "its care can't succeed"
        yield Remedy("Discharge", hospital.discharge(patient.id), deed="leaves the hospital", brings=why)


def _rate(scene: RangersScene, fee: int) -> str:
    """A stay's price, with how many days the credits cover if that is few."""
    days = scene.head.stock[CREDITS] // fee
    limit = f" for {counted(days, 'day')} at most" if 0 < days <= FEW_DAYS else ""
    return f"{fee:,} credits a day{limit}"


def _stay_can_help(patient: Ranger) -> bool:
    """Whether the hospital's check succeeds. If so, advice doesn't weigh leaving: it might only admit them again."""
    assert patient.hospital
    method = Method.TAKE_20 if patient.hospital.intensive else Method.TAKE_10
    return bool(odds.success(care_check.check(method, bonus(patient.hospital.skill, "skill"), patient.hp)))


def _is_worth_breaking_off(scene: RangersScene, aid: PendingAid, patient: Ranger, quick: bool) -> bool:
    """Whether a medic should drop the `aid` that they are giving, to treat this patient.

    Slow aid is worth it only to wake someone, who may be another medic. Quick aid is worth it for someone who is nearer
    to death, or for the same patient if they could die before the slow aid ends.
    """
    if not quick:
        return not (patient.dying or patient.conscious)
    saves_to_spare, other = patient.hp - patient.lowest_hp, scene.characters.get(aid.patient)
    if other is patient:
        return saves_to_spare * scene.game.round_seconds < aid.ends - scene.clock
    return not (other and other.dying) or saves_to_spare < other.hp - other.lowest_hp


def _aid_check(patient: Ranger, quick: bool, gear: Gear | None, scene: RangersScene, medic: Ranger) -> Check:
    if (aid := medic.giving_aid) and not _is_worth_breaking_off(scene, aid, scene.characters[patient.id], quick):
        raise Unfit(f"{medic.name} is giving first aid already")
    return first_aid.check_for(scene, patient, medic, quick, gear)


def _first_aid(scene: RangersScene, patient: Ranger, name: str, quick: bool) -> Iterator[Remedy]:
    brings = f"takes {first_aid.takes(quick)}" if patient.dying else ""
    # With any healing bonus, four quick attempts beat one slow one, so a plan needn't look down both ways.
    has_a_bonus = any(medic.conscious and (medic.healing or 0) > 0 for medic in places.company(scene, patient))
    only_now = patient.dying and not quick and has_a_bonus
    attempt = partial(first_aid.give, patient.id, quick=quick)
    yield Remedy(
        name,
        attempt,
        check=partial(_aid_check, patient, quick, None),
        brings=brings,
        saves_by=first_aid.STABILIZES_BY,
        only_now=only_now,
        deed=f"gives {name.lower()} to",
        noun=name.lower(),
    )
    for medic, aid in _aid_under_way(scene, patient) if patient.dying and not quick else ():
        works = odds.success(first_aid.check_for(scene, patient, medic, False, aid.gear).given(aid.throw))
        brings = f"works {odds.percent(works)}, on {moment(aid.ends)}"
        yield Remedy(f"{medic.name}'s first aid", None, Use.COURSE, brings=brings)


def _with_gear(scene: RangersScene, patient: Ranger) -> Iterator[Remedy]:
    """First aid with the best few pieces of gear. Nothing records who carries one, so no plan counts on it."""
    useful = (gear for gear in catalogue.defined(scene, Gear) if patient.dying or first_aid.can_heal(patient, gear))
    for gear in heapq.nlargest(GEAR_LISTED, useful, key=lambda gear: (gear.hp_bonus, gear.roll_bonus)):
        aid = "quick first aid" if patient.dying else "first aid"
        name, noun = f"{aid.capitalize()} with {gear.name}", f"{aid} with {gear.name}"
        attempt = partial(first_aid.give, patient.id, quick=patient.dying, gear_name=gear.name)
        check = partial(_aid_check, patient, patient.dying, gear)
        yield Remedy(
            name, attempt, noun=noun, check=check, saves_by=first_aid.STABILIZES_BY, assumes="if at hand", planned=False
        )


def _as_they_are(scene: RangersScene, patient: Ranger) -> Remedy:
    """The course that the patient is on already."""
    if patient.hospital:
        return Remedy("Hospital", None, Use.COURSE)
    if patient.care:
        return Remedy("Daily care", None, Use.COURSE)
    if patient.bed_rest:
        return Remedy("Bed rest", None, Use.COURSE)
    return Remedy("Up and about" if patient.conscious else "Rest", None, Use.COURSE)


def _best_care(scene: RangersScene, patient: Ranger, medic: Ranger) -> tuple[Care, Check]:
    """How this medic should give care: by taking 10 if the place allows it and it's sure to succeed, or by rolling.

    Supplies are saved if taking 10 heals as much without them.
    """
    ward = long_term_care.ward(scene, patient)
    rolled, taking_10 = Care(medic.id, Method.ROLL, ward), Care(medic.id, Method.TAKE_10, ward)
    check_for = partial(long_term_care.check_for, scene, patient=patient)
    if ward is not Ward.PROPER or odds.success(check := check_for(taking_10)) < 1:
        return rolled, check_for(rolled)
    if patient.hp >= 0 and long_term_care.sets_on_hand(scene, taking_10, patient) is not None:
        thrifty = Care(medic.id, Method.TAKE_10, ward, supplies=False)
        if _healings(without := check_for(thrifty)) == _healings(check):
            return thrifty, without
    return taking_10, check


def _healings(check: Check) -> int:
    """What a check that has no dice heals."""
    return care_check.healings(check.pool.pips - check.needs)


def _nursing(scene: RangersScene, patient: Ranger, medic: int) -> Action:
    care, _ = _best_care(scene, patient, scene.characters[medic])
    return daily_care.nurse(patient.id, medic, care.method, care.supplies)


def _care_check(patient: Ranger, scene: RangersScene, medic: Ranger) -> Check:
    care, check = _best_care(scene, patient, medic)
    if (now := patient.care) and (giver := scene.characters.get(now.medic)):
        is_surer = odds.success(check) > odds.success(long_term_care.check_for(scene, now, patient))
        # The odds allow for a lone medic's lack of supplies, and for no other setback.
        is_missed = now.setback and (now.team or not _is_out_of_supplies(scene, patient))
        if (now.medic, now.method) == (care.medic, care.method) or not (is_surer or is_missed):
            raise Unfit(f"{giver.name} is caring for them already")
    return check


ADVISER = Adviser(
    troubles=_troubles,
    remedies=_remedies,
    particulars=_particulars,
    fitness=_fitness,
    prices={"supplies": 4},
    drawn_daily=("supplies",),
    budget=9000,
)
