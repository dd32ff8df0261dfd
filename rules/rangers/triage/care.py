"""The days ahead: each patient's ways of being cared for, and the best share of the supplies among them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from rules.advice import rehearsal
from rules.advice.plans import last
from rules.advice.rehearsal import Scratch
from rules.advice.triage import Step
from rules.common import rest
from rules.engine.actions import Action
from rules.engine.state import Pace, PlaceKind
from rules.rangers import daily_care, dates, forecast, hit_points, hospital, long_term_care, routine
from rules.rangers.forecast import Spread
from rules.rangers.sheet import Care, Method, Ranger, RangersScene, Ward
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


def whom(patient: Ranger, medic: Ranger) -> str:
    return "themselves" if patient.id == medic.id else patient.name


def _in_bed(patient: Ranger) -> tuple[Step, ...]:
    step = Step(f"{patient.name} goes on bed rest", rest.set_pace(patient.id, Pace.NORMAL), (patient,))
    return () if patient.bed_rest or patient.hospital else (step,)


def _nursing(patient: Ranger, medic: Ranger, method: Method, sets: int | None, saves: bool) -> tuple[Step, ...]:
    care, supplies = patient.care, sets != 0
    if care and (care.medic, care.method, care.supplies) == (medic.id, method, supplies):
        return _in_bed(patient)
    how = "" if sets is None else f", with {counted(sets, 'set')} of supplies" if sets else ", without supplies"
    words = (
        f"{medic.name} gives {whom(patient, medic)} daily care" + ("" if method is Method.ROLL else ", taking 10") + how
    )
    if care and care.medic == medic.id and saves:
        words = f"{medic.name} saves the supplies, and nurses {patient.name} more slowly without"
    action = daily_care.give(patient.id, medic.id, method, supplies=supplies, daily=True)
    return (*_in_bed(patient), Step(words, action, (patient, medic)))


def working_teams(scene: RangersScene, patients: list[Ranger]) -> Steps[dict[int, Care]]:
    """By patient, those that will take 20 at the next check. They are left at their work."""
    teams = {}
    for patient in patients:
        if patient.care and patient.care.team and (yield from dates.next_care(scene, patient)).takes_20:
            teams[patient.id] = patient.care
    return teams


def courses(
    scene: RangersScene, patient: Ranger, hp: Spread, medics: list[Ranger], until: int, has_a_team: bool
) -> Steps[list[Course]]:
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

    lead = scene.characters.get(patient.care.medic) if patient.care else None
    on_hand = long_term_care.sets(scene, lead) if lead else None
    if patient.hospital or has_a_team:
        kept = yield from course(_in_bed(patient), lead, on_hand)
        drawn = min(kept.sets, long_term_care.SETS_TO_TAKE_20 * len(_checks(scene, patient, until)))
        return [replace(kept, sets=drawn, uses=min(drawn, kept.uses * long_term_care.SETS_TO_TAKE_20), until=None)]
    # Care that draws on counted supplies can't just be left as it is. It gets its share below.
    found = [] if on_hand else [(yield from course(_in_bed(patient), lead, on_hand))]
    if scene.head.place and scene.head.place.kind is PlaceKind.HOSPITAL:
        step = Step(f"{patient.name} is admitted to hospital", hospital.admit(patient.id), (patient,))
        found.append((yield from course((step,))))
    for medic in _worth_asking(scene, medics):
        for sets in _shares(long_term_care.sets(scene, medic), len(_checks(scene, patient, until))):
            for method in _methods(scene, patient, medic, sets):
                if not any(other.well > 1 - SAME and other.sets <= (sets or 0) for other in found):
                    with suppress(Refusal):
                        found.append(
                            (
                                yield from course(
                                    _nursing(patient, medic, method, sets, bool(on_hand) and not sets), medic, sets
                                )
                            )
                        )
    return found or [(yield from course(_in_bed(patient)))]


def _methods(scene: RangersScene, patient: Ranger, medic: Ranger, sets: int | None) -> list[Method]:
    """Taking 10 too, where the place allows it and it can succeed once the patient is awake."""
    taking_10 = Care(medic.id, Method.TAKE_10, long_term_care.ward(scene, patient))
    works = odds.success(long_term_care.check_for(scene, taking_10, 1, sets))
    return [Method.TAKE_10, Method.ROLL] if taking_10.place is Ward.PROPER and works else [Method.ROLL]


def _worth_asking(scene: RangersScene, medics: list[Ranger]) -> list[Ranger]:
    """The best, and the best who has supplies."""
    supplied = [medic for medic in medics if long_term_care.sets(scene, medic) != 0]
    return list({medic.id: medic for medic in medics[:1] + supplied[:1]}.values())


def _shares(on_hand: int | None, days: int) -> list[int | None]:
    if on_hand is None:
        return [None]
    most = min(on_hand, days)
    return list(dict.fromkeys(round(most * part / (SHARES_TRIED - 1)) for part in range(SHARES_TRIED)))


def share_out(scene: RangersScene, choices: list[list[Course]]) -> tuple[Course, ...]:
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
    for ways in choices:
        longer = [(*plan, course) for plan in plans for course in ways]
        least, best = min(map(shortfall, longer)), dict[Hashable, tuple[Course, ...]]()
        for plan in (plan for plan in longer if shortfall(plan) == least):
            key = frozenset(pair for pair in drawn(plan).items() if pair[1])
            if key not in best or worth(plan) > worth(best[key]) + SAME**2:
                best[key] = plan
        plans = list(best.values())
    return max(plans, key=lambda plan: round(worth(plan), 11))


def by_rest_alone(scene: RangersScene, patient: Ranger, hp: Spread, until: int) -> Steps[float]:
    """The chance of being well in time."""
    resting, in_bed = replace(patient, care=None, hospital=None), [rest.set_pace(patient.id, Pace.NORMAL)]
    *_, well, _ = yield from _follow(_alone(scene, resting, None, None), resting, hp, in_bed, until)
    return well


def next_decision(scene: RangersScene, patient: Ranger, chosen: Iterable[Course], until: int) -> int:
    """The deadline, or else when someone's supplies run out, but never before the second care check from now."""
    soonest = _checks(scene, patient, scene.clock + 3 * DAY)[1] - 1
    return min([until, *(max(course.until, soonest) for course in chosen if course.until)])
