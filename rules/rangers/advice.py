"""What can be done for a Star Rangers patient, and when each way has them well."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from rules.advice import options, rehearsal
from rules.advice.options import Advice, Option
from rules.advice.plans import Plan, Prognosis, within
from rules.advice.rehearsal import Branch, Scratch
from rules.common import foes, rest
from rules.engine.actions import Action
from rules.engine.reports import Chances
from rules.engine.state import Pace
from rules.rangers import (
    care_check,
    crews,
    daily_care,
    dates,
    dying,
    first_aid,
    forecast,
    hit_points,
    hospital,
    long_term_care,
    rescue,
)
from rules.rangers.sheet import Care, Method, Ranger, RangersScene, Ward
from rules.values import odds
from rules.values.checks import Check
from rules.values.copies import replace
from rules.values.gametime import when
from rules.values.steps import Steps

HP = attrgetter("hp")
SURE = Chances(odds.CERTAIN)
FIRST_AID = {"First aid": False, "Quick first aid": True}
BED_REST, DAILY_CARE, OTHER_CARE, HOSPITAL = "Bed rest", "Daily care", "Other daily care", "Hospital"
WORTH_CHANGING = 0.5
"""The days that other care has to save, on average, to be offered in place of what stands."""


def _first_aid(name: str, quick: bool, scene: RangersScene, patient: Ranger) -> Steps[Option]:
    def attempt(medic: int) -> Action:
        return first_aid.give(patient.id, medic, quick)

    def check_of(scratch: RangersScene, medic: Ranger) -> Check:
        return first_aid.check_for(scratch, patient, medic, quick, None)

    def weigh(medic: Ranger) -> Steps[Option]:
        option = yield from options.rehearsed(scene, name, patient, attempt(medic.id), lambda after: after, medic)
        takes = first_aid.takes(quick) + (
            f", and cancels the first aid that {medic.name} is giving" if medic.giving_aid else ""
        )
        option = replace(option, detail=options.who_rolls(medic, check_of(scene, medic)), takes=takes)
        if not patient.dying:
            option = _beside_the_rest(option, scene, patient, quick)
        else:
            chances = yield from rescue.chances(option.branches, patient, medic)
            dies = yield from _dies_with_help(option.branches, patient, medic, quick)
            option = replace(option, chances=chances, dies_with_help=dies, slow=not quick)
        return option

    if not quick and (medics := rescue.aiding(scene, patient)):
        return (yield from _aid_under_way(name, scene, patient, medics[0]))
    return (yield from options.by_best_medic(scene, name, patient, attempt, weigh, check_of))


def _beside_the_rest(option: Option, scene: RangersScene, patient: Ranger, quick: bool) -> Option:
    """First aid for someone who isn't dying. It takes no time from anything else, so it comes first."""
    if not (gains := sorted({way.scene.characters[patient.id].hp - patient.hp for way in option.branches} - {0})):
        return option
    points = " to ".join(map(str, dict.fromkeys((gains[0], gains[-1]))))
    hurry = scene.in_peril() or foes.fight_is_on(scene)
    futile = "With no fight on, there is time for the surer kind." if quick and not hurry else ""
    return replace(
        option, takes=f"{option.takes} for {points} HP, beside any other care", urgent=not futile, futile=futile
    )


def _aid_under_way(name: str, scene: RangersScene, patient: Ranger, medic: Ranger) -> Steps[Option]:
    aid = medic.giving_aid
    assert aid
    check = first_aid.check_for(scene, patient, medic, False, aid.gear).given(aid.throw)
    now = (Branch(odds.CERTAIN, Scratch(scene)),)
    return Option(
        name,
        options.who_rolls(medic, check),
        (yield from rescue.chances(now, patient, medic)),
        f"rolled on {when(aid.ends, scene.clock)}",
        medic=medic,
        under_way=True,
        rescue=patient.dying,
        dies_with_help=(yield from _dies_with_help(now, patient, medic, quick=False)) if patient.dying else None,
    )


def _dies_despite_everyone(scene: RangersScene, patient: Ranger, slow: dict[int, int]) -> Steps[float]:
    """These medics keep up the slower first aid, as do any who are giving it, and the others give the quick."""
    crew = crews.crew(scene, [patient], crews.under_way(scene, [patient]) | slow)
    return 1 - (yield from crews.kept_up(scene, patient, crew)).lives


def _dies_with_help(ways: Iterable[Branch[Ranger, Any]], patient: Ranger, medic: Ranger, quick: bool) -> Steps[float]:
    """If this medic goes on at the same speed, and the others help too."""
    dies = 0.0
    for way in ways:
        if (after := way.scene.characters[patient.id]).dying:
            slow = {} if quick else {medic.id: patient.id}
            dies += float(way.chance) * (yield from _dies_despite_everyone(way.scene, after, slow))
    return dies


def _at_pace(scene: RangersScene, patient: Ranger, pace: Pace) -> RangersScene:
    return rehearsal.played(options.as_owner(scene, patient), rest.set_pace(patient.id, pace).play)


def _followed(
    option: Option, scene: RangersScene, patient: Ranger, start: forecast.Spread | None = None
) -> Steps[Option]:
    """The option, with its course from a scene in which it has been taken."""
    course = yield from forecast.follow(scene, option.name, patient.id, start)
    median = course.plan.days_until(0.5)
    takes = "no date in sight" if median is None else f"full HP {within(median)}"
    takes += " with average rolls" if median and not course.plan.is_certain else ""
    return replace(option, plan=course.plan, takes=takes)


def _bed_rest(name: str, scene: RangersScene, patient: Ranger) -> Steps[Option]:
    long_term_care.require_open(scene, patient)
    offer = options.offer_of(scene, rest.set_pace(patient.id, Pace.NORMAL), name, patient)
    detail = "beside their daily care" if patient.care else ""
    option = Option(name, detail, SURE, offer=None if patient.bed_rest else offer, under_way=patient.bed_rest)
    return (yield from _followed(option, _at_pace(scene, patient, Pace.NORMAL), patient))


def best_care(scene: RangersScene, patient: Ranger, medic: Ranger) -> tuple[Care, Check]:
    """Taking 10, where the place allows it and it's sure to succeed, and otherwise rolling."""
    ward = long_term_care.ward(scene, patient)
    for method in (Method.TAKE_10, Method.ROLL):
        care = Care(medic.id, method, ward)
        check = long_term_care.check_for(scene, care, patient.hp, long_term_care.sets(scene, medic))
        if ward is Ward.PROPER and odds.success(check) == 1:
            break
    return care, check


def _daily_care(name: str, scene: RangersScene, patient: Ranger) -> Steps[Option]:
    def attempt(medic: int) -> Action:
        return daily_care.nurse(patient.id, medic, best_care(scene, patient, scene.characters[medic])[0].method)

    def check_of(scratch: RangersScene, medic: Ranger) -> Check:
        return best_care(scratch, patient, medic)[1]

    def weigh(medic: Ranger) -> Steps[Option]:
        option = yield from options.rehearsed(scene, name, patient, attempt(medic.id), HP, medic)
        check = check_of(scene, medic)
        detail = f"{options.who_rolls(medic, check)}{'' if check.pool.count else ', taking 10'}, "
        yours = patient.bed_rest or scene.acts_for(patient)
        detail += "with bed rest" if yours else f"if {patient.name}'s player chooses bed rest"
        option = replace(option, detail=detail, chances=Chances(odds.success(check)))
        spread: forecast.Spread = defaultdict(float)
        for branch in option.branches:
            spread[branch.scene.characters[patient.id].hp] += float(branch.chance)
        worst = min((branch.scene for branch in option.branches), key=lambda after: after.characters[patient.id].hp)
        return (yield from _followed(option, _at_pace(worst, patient, Pace.NORMAL), patient, dict(spread)))

    return (yield from options.by_best_medic(scene, name, patient, attempt, weigh, check_of))


def _standing_care(name: str, scene: RangersScene, patient: Ranger) -> Steps[Option]:
    """With the odds of its next check, as that will really be made."""
    assert patient.care
    care_check.require_needs_care(patient)
    option = Option(name, long_term_care.describe(scene, patient.care), SURE, under_way=True)
    if not dates.is_cared_for_unseen(scene, patient):
        coming = yield from dates.next_care(scene, patient)
        roll = f": {coming.check.pool} against {coming.check.needs}" if coming.check else ""
        option = replace(
            option,
            chances=Chances(odds.success(coming.check) if coming.check else odds.NEVER),
            detail=f"{option.detail}. But next time {coming.setback}" if coming.setback else option.detail + roll,
        )
    option = yield from _followed(option, _at_pace(scene, patient, Pace.NORMAL), patient)
    if patient.bed_rest:
        return option
    active = (yield from forecast.follow(scene, "", patient.id, enough=0.5)).plan.days_until(0.5)
    return replace(
        option, takes=f"{option.takes} on bed rest" + (f", and {within(active)} as they are" if active else "")
    )


def _care(name: str, scene: RangersScene, patient: Ranger) -> Steps[list[Option]]:
    """Standing care has other care beside it, if that would be sooner."""
    if not patient.care:
        return [(yield from options.or_closed(name, _daily_care(name, scene, patient)))]
    standing = yield from options.or_closed(name, _standing_care(name, scene, patient))
    if not standing.plan or dates.is_cared_for_unseen(scene, patient):
        return [standing]
    new = yield from options.or_closed(name, _daily_care(OTHER_CARE, scene, patient))
    sooner = [
        one for one in (new, new.better) if one and one.plan and one.plan.cost < standing.plan.cost - WORTH_CHANGING
    ]
    return [standing, *sooner[:1]]


def _hospital(name: str, scene: RangersScene, patient: Ranger) -> Steps[Option]:
    care_check.require_needs_care(patient)
    if patient.hospital:
        return (
            yield from _followed(
                Option(name, hospital.describe(patient.hospital), SURE, under_way=True), scene, patient
            )
        )
    admission = hospital.admit(patient.id)
    offer = options.offer_of(scene, admission, name, patient)
    option = Option(
        name,
        "" if scene.head.place else "if a GM says that there is one",
        SURE,
        doubtful=not scene.head.place,
        offer=offer and replace(offer, odds=rehearsal.NO_ODDS),
    )
    return (yield from _followed(option, rehearsal.played(rehearsal.as_gm(scene), admission.play), patient))


def _recoveries(scene: RangersScene, patient: Ranger) -> Steps[list[Option]]:
    in_bed = yield from options.or_closed(BED_REST, _bed_rest(BED_REST, scene, patient))
    return [
        *[in_bed] * (not (in_bed.under_way and patient.care)),  # Or it would only repeat the care's date.
        *(yield from _care(DAILY_CARE, scene, patient)),
        (yield from options.or_closed(HOSPITAL, _hospital(HOSPITAL, scene, patient))),
    ]


def _uncounted(scene: RangersScene, patient: Ranger) -> tuple[str, ...]:
    unseen = dates.is_cared_for_unseen(scene, patient)
    return ("These dates leave out the care that they get from outside the party.",) * unseen


def _with_help(scene: RangersScene, patient: Ranger) -> Steps[str]:
    dies = yield from _dies_despite_everyone(scene, patient, {})
    return f"With first aid every round from all who can give it, they die {odds.percent(dies)}."


def advise(scene: RangersScene, patient: Ranger) -> Steps[Advice]:
    found = []
    for name, quick in FIRST_AID.items():
        found.append((yield from _first_aid(name, quick, scene, patient)))
    found += yield from _recoveries(scene, patient)
    notes = _uncounted(scene, patient)
    if patient.dying and not any(option.worthwhile for option in found):
        notes += ((yield from _with_help(scene, patient)),)
    return Advice(options.ranked(options.without_the_doomed(found), patient), notes)


def prognosis(scene: RangersScene, patient: Ranger) -> Steps[Prognosis]:
    if patient.hp == patient.max_hp:
        return Prognosis(())
    notes = list(_uncounted(scene, patient))
    keeps_care = patient.care and not notes
    if patient.dying:
        notes.append(f"These plans hold once they are stable at this HP. {dying.peril(scene, patient)}")
        notes.append((yield from _with_help(scene, patient)))
        scene = Scratch(scene)
        scene.characters = {who: replace(c, busy_until=0) for who, c in scene.characters.items()}
        patient = scene.put(hit_points.stable(patient, scene.clock))
    plans: list[Plan] = []
    if not patient.hospital:
        active = yield from forecast.follow(_at_pace(scene, patient, Pace.ACTIVE), "Stay active", patient.id)
        plans.append(active.plan)
    for option in (yield from _recoveries(scene, patient)):
        for way in filter(None, [option, option.better]):
            if way.plan and not (patient.care and way.name == BED_REST):
                name = "Present care" if way.name == DAILY_CARE else way.name
                plans.append(replace(way.plan, name=f"{DAILY_CARE} by {way.medic.name}" if way.medic else name))
    if not patient.hospital:
        notes.append("Daily care includes bed rest." + " Stay active keeps the care that they have." * bool(keeps_care))
    return Prognosis(tuple(plans), tuple(notes))
