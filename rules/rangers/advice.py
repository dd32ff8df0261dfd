"""What can be done for a Star Rangers patient, and when each way has them well."""

from collections import defaultdict
from operator import attrgetter

from rules.advice import options, rehearsal
from rules.advice.options import Advice, Option
from rules.advice.plans import Plan, Prognosis, within
from rules.advice.rehearsal import Branch, Scratch
from rules.common import rest
from rules.engine.actions import Action
from rules.engine.reports import Chances
from rules.engine.state import Pace
from rules.rangers import (
    care_check,
    daily_care,
    dying,
    first_aid,
    forecast,
    hit_points,
    hospital,
    long_term_care,
    rescue,
)
from rules.rangers.long_term_care import staff
from rules.rangers.sheet import Care, Method, Ranger, RangersScene, Ward
from rules.values import odds
from rules.values.checks import Check
from rules.values.copies import replace
from rules.values.gametime import when
from rules.values.steps import Steps

HP = attrgetter("hp")
SURE = Chances(odds.CERTAIN)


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
        # It takes no time from anything else.
        option = replace(option, urgent=bool(option.chances and option.chances.better) and not patient.dying)
        if patient.dying:
            option = replace(option, chances=(yield from rescue.chances(option.branches, patient, medic)))
        return option

    if not quick and (medics := rescue.aiding(scene, patient)):
        return (yield from _aid_under_way(name, scene, patient, medics[0]))
    return (yield from options.by_best_medic(scene, name, patient, attempt, weigh, check_of))


def _aid_under_way(name: str, scene: RangersScene, patient: Ranger, medic: Ranger) -> Steps[Option]:
    aid = medic.giving_aid
    assert aid
    check = first_aid.check_for(scene, patient, medic, False, aid.gear).given(aid.throw)
    chances = yield from rescue.chances([Branch(odds.CERTAIN, Scratch(scene))], patient, medic)
    takes = f"rolled on {when(aid.ends, scene.clock)}"
    return Option(name, options.who_rolls(medic, check), chances, takes, under_way=True, rescue=patient.dying)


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
    detail = "no roll" + (", beside their daily care" if patient.care else "")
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

    if not patient.care:
        return (yield from options.by_best_medic(scene, name, patient, attempt, weigh, check_of))
    care_check.require_needs_care(patient)
    option = Option(name, f"{long_term_care.describe(scene, patient.care)}, with bed rest", SURE, under_way=True)
    if medic := scene.characters.get(patient.care.medic):
        check = long_term_care.check_for(scene, patient.care, patient.hp, long_term_care.sets(scene, medic))
        setback = patient.care.setback if len(staff(scene, patient.care)) > len(patient.care.team) else ""
        option = replace(
            option, chances=Chances(odds.success(check)), detail=". But ".join(filter(None, [option.detail, setback]))
        )
    return (yield from _followed(option, _at_pace(scene, patient, Pace.NORMAL), patient))


def _hospital(name: str, scene: RangersScene, patient: Ranger) -> Steps[Option]:
    care_check.require_needs_care(patient)
    if patient.hospital:
        return (
            yield from _followed(
                Option(name, hospital.describe(patient.hospital), SURE, under_way=True), scene, patient
            )
        )
    admission, as_gm = hospital.admit(patient.id), Scratch(scene)
    as_gm.actor = None
    option = Option(
        name,
        "no roll" + ("" if scene.head.place else ", if a GM says that there is one"),
        SURE,
        offer=options.offer_of(scene, admission, name, patient),
    )
    return (yield from _followed(option, rehearsal.played(as_gm, admission.play), patient))


TREATMENTS = {"Bed rest": _bed_rest, "Daily care": _daily_care, "Hospital": _hospital}
FIRST_AID = {"First aid": False, "Quick first aid": True}


def _uncounted(scene: RangersScene, patient: Ranger) -> tuple[str, ...]:
    outside = patient.care and patient.care.medic not in scene.characters
    return ("These dates leave out the care that they get from outside the party.",) if outside else ()


def advise(scene: RangersScene, patient: Ranger) -> Steps[Advice]:
    found = []
    for name, quick in FIRST_AID.items():
        found.append((yield from _first_aid(name, quick, scene, patient)))
    for name, weigh in TREATMENTS.items():
        found.append((yield from options.or_closed(name, weigh(name, scene, patient))))
    return Advice(options.ranked(found, patient), _uncounted(scene, patient))


def prognosis(scene: RangersScene, patient: Ranger) -> Steps[Prognosis]:
    if patient.hp == patient.max_hp:
        return Prognosis(())
    notes = list(_uncounted(scene, patient))
    keeps_care = patient.care and not notes
    if patient.dying:
        notes.append(f"These plans hold once they are stable at this HP. {dying.peril(scene, patient)}")
        scene = Scratch(scene)
        patient = scene.put(hit_points.stable(patient, scene.clock))
    plans: list[Plan] = []
    if not patient.hospital:
        active = yield from forecast.follow(_at_pace(scene, patient, Pace.ACTIVE), "Stay active", patient.id)
        plans.append(active.plan)
    for name, weigh in TREATMENTS.items():
        option = yield from options.or_closed(name, weigh(name, scene, patient))
        for way in filter(None, [option, option.better]):
            if way.plan and not (patient.care and weigh is _bed_rest):
                plans.append(replace(way.plan, name=f"{name} by {way.medic.name}" if way.medic else name))
    if not patient.hospital:
        notes.append(
            "Daily care includes bed rest." + (" Every plan but hospital keeps their care." if keeps_care else "")
        )
    return Prognosis(tuple(plans), tuple(notes))
