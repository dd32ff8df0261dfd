"""Triage in Star Rangers: the dying, then first aid, and then the best course of care that the supplies allow."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.advice import rehearsal, triage
from rules.advice.plans import last
from rules.advice.rehearsal import Scratch
from rules.advice.triage import MOST_DYING, STEPS_SHOWN, Horizon, Outlook, Row, Step, Triage
from rules.common import clock, rest
from rules.engine.actions import Action
from rules.engine.state import Pace, PlaceKind
from rules.rangers import daily_care, first_aid, forecast, hit_points, hospital, long_term_care, routine
from rules.rangers.forecast import Spread
from rules.rangers.sheet import Method, Ranger, RangersScene, Ward
from rules.rangers.triage_aid import Sheets, after_first_aid, after_rescue
from rules.values import odds
from rules.values.copies import replace
from rules.values.gametime import DAY, day_of
from rules.values.names import counted
from rules.values.refusal import Refusal
from rules.values.steps import Steps

SHARES_TRIED = 6
"""How many sizes of share, from none to a set for every day, are tried for each patient."""
SAME = 1e-6


@dataclass(frozen=True)
class Course:
    well: float
    health: float
    """The share of their HP that they can expect by the deadline."""
    steps: tuple[Step, ...]
    medic: Ranger | None = None
    sets: int = 0
    """The counted supplies that are put by for it."""
    uses: float = 0
    until: int | None = None
    """When its supplies run out, if that is before the deadline."""


def _alone(scene: RangersScene, patient: Ranger, medic: Ranger | None, sets: int | None) -> RangersScene:
    """With nobody else's care in it, and with only these supplies."""
    narrow = Scratch(scene)
    narrow.head = replace(scene.head, stock={})
    team = long_term_care.staff(scene, patient.care) if patient.care else []
    narrow.characters = {c.id: replace(c, care=None) for c in [*team, *filter(None, [medic])]} | {patient.id: patient}
    if medic:
        narrow.put(replace(narrow.characters[medic.id], supplies=sets))
    return narrow


def _follow(scene: RangersScene, patient: Ranger, hp: Spread, actions: list[Action], until: int) -> Steps[list[float]]:
    """The chance of being well by each care check to come and by the deadline, and then the HP to expect.

    It raises a refusal.
    """

    def play(scratch: RangersScene) -> None:
        for action in actions:
            action.play(scratch)

    spread: Spread = defaultdict(float)
    gains: dict[int, Spread] = {}
    for points, chance in sorted(hp.items()):
        # Above 0 HP, no rule asks how far above.
        if (kind := min(points, 1)) not in gains:
            start = Scratch(scene)
            start.put(hit_points.reconciled(replace(patient, hp=kind, max_hp=forecast.NEVER_FULL), scene.clock))
            ways = yield from rehearsal.branches(start, play, lambda after: after.characters[patient.id].hp)
            gains[kind] = {way.scene.characters[patient.id].hp - kind: float(way.chance) for way in ways}
            if len(gains) == 1:
                worst = min((way.scene for way in ways), key=lambda after: after.characters[patient.id].hp)
        for gain, share in gains[kind].items():
            spread[min(points + gain, patient.max_hp)] += chance * share
    worst.put(replace(worst.characters[patient.id], hp=min(spread), max_hp=patient.max_hp))
    days = max(until - scene.clock, 0) / DAY
    plan = (yield from forecast.follow(worst, "", patient.id, dict(spread), days=days)).plan
    curve = plan.recovery
    by_checks = [
        last(tuple(p for p in curve if scene.clock + p[0] * DAY < at)) for at in _checks(scene, patient, until)
    ]
    return [*by_checks, last(curve), last(plan.hit_points)]


def _checks(scene: RangersScene, patient: Ranger, until: int) -> list[int]:
    """When each care check could be made: today's at once, if they haven't had it, and then each noon."""
    tomorrow = scene.clock - scene.clock % DAY + DAY + routine.NOON
    return [scene.clock] * (patient.cared_on_day != day_of(scene.clock)) + list(range(tomorrow, until + 1, DAY))


def _whom(patient: Ranger, medic: Ranger) -> str:
    return "themselves" if patient.id == medic.id else patient.name


def _in_bed(patient: Ranger) -> tuple[Step, ...]:
    step = Step(f"{patient.name} goes on bed rest", rest.set_pace(patient.id, Pace.NORMAL), (patient,))
    return () if patient.bed_rest or patient.hospital else (step,)


def _nursing(patient: Ranger, medic: Ranger, method: Method, sets: int | None) -> tuple[Step, ...]:
    care, supplies = patient.care, sets != 0
    if care and (care.medic, care.method, care.supplies) == (medic.id, method, supplies):
        return _in_bed(patient)
    how = "" if sets is None else f", with {counted(sets, 'set')} of supplies" if sets else ", without supplies"
    words = (
        f"{medic.name} gives {_whom(patient, medic)} daily care"
        + ("" if method is Method.ROLL else ", taking 10")
        + how
    )
    if care and (care.medic, care.method) == (medic.id, method) and not supplies:
        words = f"{medic.name} saves the supplies, and nurses {patient.name} without"
    action = daily_care.give(patient.id, medic.id, method, supplies=supplies, daily=True)
    return (*_in_bed(patient), Step(words, action, (patient, medic)))


def _courses(scene: RangersScene, patient: Ranger, hp: Spread, medics: list[Ranger], until: int) -> Steps[list[Course]]:
    """The ways to treat one patient, the simplest first."""

    def course(steps: tuple[Step, ...], medic: Ranger | None = None, sets: int | None = None) -> Steps[Course]:
        actions = [step.action for step in steps if isinstance(step.action, Action)]
        *before, well, points = yield from _follow(_alone(scene, patient, medic, sets), patient, hp, actions, until)
        checks = _checks(scene, patient, until)
        ends = checks[sets - 1] if sets and sets < len(checks) else None
        return Course(
            well,
            points / patient.max_hp,
            steps,
            medic,
            sets or 0,
            sum(1 - chance for chance in before[: sets or 0]),
            ends,
        )

    if patient.hospital or (patient.care and patient.care.team):
        lead = scene.characters[patient.care.medic] if patient.care else None
        kept = yield from course(_in_bed(patient), lead, long_term_care.sets(scene, lead) if lead else None)
        days = len(_checks(scene, patient, until))
        drawn = min(kept.sets, long_term_care.SETS_TO_TAKE_20 * days)
        return [replace(kept, sets=drawn, uses=min(drawn, kept.uses * long_term_care.SETS_TO_TAKE_20), until=None)]
    found = [] if patient.care else [(yield from course(_in_bed(patient)))]
    if scene.head.place and scene.head.place.kind is PlaceKind.HOSPITAL:
        step = Step(f"{patient.name} is admitted to hospital", hospital.admit(patient.id), (patient,))
        found.append((yield from course((step,))))
    proper = long_term_care.ward(scene, patient) is Ward.PROPER
    methods = [Method.TAKE_10, Method.ROLL] if proper else [Method.ROLL]
    for medic in _worth_asking(scene, medics):
        for sets in _shares(long_term_care.sets(scene, medic), len(_checks(scene, patient, until))):
            for method in methods:
                if not any(other.well > 1 - SAME and other.sets <= (sets or 0) for other in found):
                    with suppress(Refusal):
                        found.append((yield from course(_nursing(patient, medic, method, sets), medic, sets)))
    return found or [(yield from course(_in_bed(patient)))]


def _worth_asking(scene: RangersScene, medics: list[Ranger]) -> list[Ranger]:
    """The best, and the best who has supplies."""
    supplied = [medic for medic in medics if long_term_care.sets(scene, medic) != 0]
    return list({medic.id: medic for medic in medics[:1] + supplied[:1]}.values())


def _shares(on_hand: int | None, days: int) -> list[int | None]:
    if on_hand is None:
        return [None]
    most = min(on_hand, days)
    return list(dict.fromkeys(round(most * part / (SHARES_TRIED - 1)) for part in range(SHARES_TRIED)))


def _share_out(scene: RangersScene, choices: list[list[Course]]) -> tuple[Course, ...]:
    """One course for each patient: the most well in time, then the fewest supplies, and then the most healing."""

    def worth(courses: tuple[Course, ...]) -> float:
        return sum(course.well - SAME * (course.uses - course.health / 100) for course in courses)

    def drawn(courses: tuple[Course, ...]) -> dict[int, int]:
        sets: dict[int, int] = defaultdict(int)
        for course in courses:
            sets[course.medic.id if course.medic and course.sets else 0] += course.sets
        return sets

    def shortfall(courses: tuple[Course, ...]) -> int:
        beyond_own = sum(max(n - (scene.characters[who].supplies or 0), 0) for who, n in drawn(courses).items() if n)
        return max(beyond_own - scene.head.stock.get("supplies", 0), 0)

    plans: list[tuple[Course, ...]] = [()]
    for courses in choices:
        longer = [(*plan, course) for plan in plans for course in courses]
        least, best = min(map(shortfall, longer)), dict[Hashable, tuple[Course, ...]]()
        for plan in (plan for plan in longer if shortfall(plan) == least):
            key = frozenset(pair for pair in drawn(plan).items() if pair[1])
            if key not in best or worth(plan) > worth(best[key]) + SAME**2:
                best[key] = plan
        plans = list(best.values())
    return max(plans, key=lambda plan: round(worth(plan), 11))


def _aid_steps(scene: RangersScene, patient: Ranger, medic: Ranger | None) -> Iterator[Step]:
    if medic and not (patient.dying and (medic.giving_aid or medic.busy_until > scene.clock)):
        with suppress(Refusal):
            first_aid.require_open(patient, None)
            if works := odds.success(first_aid.check_for(scene, patient, medic, patient.dying, None)):
                words = (
                    f"{medic.name} gives {_whom(patient, medic)} {'quick ' * patient.dying}first "
                    f"aid ({odds.percent(works)})"
                )
                yield Step(words, first_aid.give(patient.id, medic.id, patient.dying), (patient, medic))


def _hit_points(sheets: Sheets) -> Spread:
    spread: Spread = defaultdict(float)
    for sheet, chance in sheets:
        spread[sheet.hp] += chance / sum(chance for _, chance in sheets)
    return spread


def make(scene: RangersScene, horizon: Horizon) -> Steps[Triage]:
    hurt = [c for c in scene.party() if c.hp < c.max_hp and not c.dead]
    planned, notes = triage.worst_hurt(sorted(hurt, key=lambda c: (not c.dying, c.hp - c.lowest_hp)))
    patients, until = [scene.characters[who] for who in planned], horizon.deadline
    on_teams = {m.id for c in hurt if c.care and c.care.team for m in long_term_care.staff(scene, c.care)}
    able = sorted((c for c in scene.party() if c.conscious), key=lambda c: (c.id in on_teams, -c.healing))
    medics = [medic for medic in able if medic.id not in on_teams]

    rescues, aid, choices, lives, by_rest = list[Step](), list[Step](), [], [], []
    free_by: dict[int, list[float]] = {}
    for index, patient in enumerate(patients):
        sheets: Sheets = [(patient, 1)]
        unaided = sheets
        if patient.dying:
            giving = [m for m in able if m.giving_aid and m.giving_aid.patient == patient.id]
            rescuer = next(iter(giving or (medics * MOST_DYING)[index : index + 1]), None)
            rescues += _aid_steps(scene, patient, rescuer) if rescuer and rescuer.id not in free_by else ()
            turn = rescuer.id if rescuer else 0
            sheets, free_by[turn] = yield from after_rescue(scene, patient, rescuer, free_by.get(turn, [1]))
            unaided, _ = yield from after_rescue(scene, patient, None)
        else:
            aid += _aid_steps(scene, patient, next(iter(medics), None))
        lives.append(sum(chance for _, chance in sheets))
        stable = hit_points.stable(patient, scene.clock)
        if medics:
            sheets = yield from after_first_aid(scene, sheets, medics[0])
        choices.append((yield from _courses(scene, stable, _hit_points(sheets) or {stable.hp: 1}, medics, until)))
        resting = replace(stable, care=None, hospital=None)
        in_bed, survives = [rest.set_pace(patient.id, Pace.NORMAL)], sum(chance for _, chance in unaided)
        hp = _hit_points(unaided) or {stable.hp: 1}
        *_, well, _ = yield from _follow(_alone(scene, resting, None, None), resting, hp, in_bed, until)
        by_rest.append(Outlook(well * survives, 1 - survives))

    courses = _share_out(scene, choices)
    if any(patient.dying for patient in patients):
        rescues = rescues or [Step("The GM ends the round", clock.end_rounds(1), (patients[0],))]
        rescues.append(Step("So on each round, until nobody is dying", clock.end_rounds(1)))
    steps = [*rescues, *aid, *(step for course in courses for step in course.steps)] * (scene.clock <= until)
    stop = min(
        [until, *(max(c.until, _checks(scene, patients[0], until + 2 * DAY)[1] - 1) for c in courses if c.until)]
    )
    steps += [triage.wait(stop, scene.clock)] if patients and stop > scene.clock else []
    rows = (
        Row(patient, Outlook(course.well * alive, 1 - alive), resting)
        for patient, course, alive, resting in zip(patients, courses, lives, by_rest, strict=True)
    )
    if patients and not scene.head.place:
        notes.append("Care is taken to be in an ordinary place, until a GM names one with /place.")
    uses = sum(course.uses * alive for course, alive in zip(courses, lives, strict=True))
    is_best = not any(course.sets for options in choices for course in options) and not rescues
    return Triage(tuple(steps[:STEPS_SHOWN]), tuple(rows), (("sets of supplies", uses),), tuple(notes), (), is_best)
