"""One plan for the party, from each patient's rescue, first aid and care."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.advice import triage
from rules.advice.triage import Horizon, Outlook, Row, Step, Triage
from rules.common import clock
from rules.rangers import first_aid, hit_points, long_term_care, medics, rescue
from rules.rangers.forecast import Spread
from rules.rangers.rescue import Rescue, Sheets
from rules.rangers.sheet import Care, Ranger, RangersScene
from rules.rangers.triage import aid, care
from rules.values import odds
from rules.values.refusal import Refusal
from rules.values.steps import Steps

NOTICEABLE = 1e-6


@dataclass(frozen=True)
class _Case:
    """A patient, once nobody is dying."""

    patient: Ranger
    helped: Rescue
    unaided: Rescue
    steps: Sequence[Step] = ()
    quick: bool = False


def _able(scene: RangersScene, patient: Ranger) -> list[Ranger]:
    """Who could give this patient first aid now, the best first."""
    free = (medic for medic in scene.party() if not medics.hindrance(scene, medic, patient))
    return sorted(free, key=lambda medic: -medic.healing)


def _aid_steps(scene: RangersScene, patient: Ranger, medic: Ranger, quick: bool = False) -> list[Step]:
    with suppress(Refusal):
        first_aid.require_open(patient, None)
        if works := odds.success(first_aid.check_for(scene, patient, medic, quick, None)):
            words = (
                f"{medic.name} gives {care.whom(patient, medic)} {'quick ' * quick}first aid ({odds.percent(works)})"
            )
            return [Step(words, first_aid.give(patient.id, medic.id, quick), (patient, medic))]
    return []


def _rescued(scene: RangersScene, dying: list[Ranger]) -> Steps[list[_Case]]:
    """Each gets a medic of their own while there are enough, and whichever first aid saves them more often."""
    cases, free_by = list[_Case](), dict[int, list[float]]()
    for index, patient in enumerate(dying):
        unaided, able = (yield from rescue.kept_up(scene, patient, None)), _able(scene, patient)
        if not able:
            cases.append(_Case(patient, unaided, unaided))
            continue
        medic = next((m for m in rescue.aiding(scene, patient) if m in able), able[index % len(able)])
        quickly = yield from rescue.kept_up(scene, patient, medic, True, free_by.get(medic.id, [1]))
        slowly = yield from rescue.kept_up(scene, patient, medic, False, free_by.get(medic.id, [1]))
        quick = quickly.lives >= slowly.lives - NOTICEABLE
        now = medic.id not in free_by and rescue.starts_aid(scene, patient, medic, quick)
        cases.append(
            _Case(patient, quickly if quick else slowly, unaided, _aid_steps(scene, patient, medic, quick) * now, quick)
        )
        free_by[medic.id] = cases[-1].helped.freed
    return cases


def _round_by_round(scene: RangersScene, cases: list[_Case]) -> list[Step]:
    if not cases:
        return []
    first, quick = cases[0].patient, all(case.quick for case in cases)
    waits = [] if cases[0].quick else rescue.aiding(scene, first)[:1]
    ends = "The GM ends the round" + "".join(f", while {medic.name}'s first aid goes on" for medic in waits)
    steps = [step for case in cases for step in case.steps] or [Step(ends, clock.end_rounds(1), (first,))]
    again = f"{'Quick first aid' if quick else 'So on'} each round, until nobody is dying"
    return [*steps, Step(again, clock.end_rounds(1))]


def _steady(scene: RangersScene, patient: Ranger) -> _Case:
    as_they_are = Rescue([(patient, 1)], [])
    steps = [step for medic in _able(scene, patient)[:1] for step in _aid_steps(scene, patient, medic)]
    return _Case(patient, as_they_are, as_they_are, steps)


def _hit_points(sheets: Sheets, patient: Ranger) -> Spread:
    """Of someone who lives."""
    spread: Spread = defaultdict(float)
    for sheet, chance in sheets:
        spread[sheet.hp] += chance / sum(chance for _, chance in sheets)
    return spread or {patient.hp: 1}


def _nurses(scene: RangersScene, teams: Iterable[Care]) -> list[Ranger]:
    """Those who are free for daily care, the best first."""
    taken = {person.id for team in teams for person in long_term_care.staff(scene, team)}
    return sorted((c for c in scene.party() if c.conscious and c.id not in taken), key=lambda c: -c.healing)


def make(scene: RangersScene, horizon: Horizon) -> Steps[Triage]:
    hurt = [c for c in scene.party() if c.hp < c.max_hp and not c.dead]
    planned, notes = triage.worst_hurt(sorted(hurt, key=lambda c: (not c.dying, c.hp - c.lowest_hp)))
    if not (patients := [scene.characters[who] for who in planned]):
        return Triage()
    rescued = yield from _rescued(scene, [patient for patient in patients if patient.dying])
    steady = [_steady(scene, patient) for patient in patients if not patient.dying]
    teams = yield from care.working_teams(scene, hurt)
    cases, nurses, until = rescued + steady, _nurses(scene, teams.values()), horizon.deadline

    choices, by_rest = [], []
    for case in cases:
        stable, sheets = hit_points.stable(case.patient, scene.clock), case.helped.sheets
        for medic in _able(scene, stable)[:1]:
            sheets = yield from aid.after_first_aid(scene, sheets, medic)
        hp = _hit_points(sheets, stable)
        choices.append((yield from care.courses(scene, stable, hp, nurses, until, stable.id in teams)))
        well = yield from care.by_rest_alone(scene, stable, _hit_points(case.unaided.sheets, stable), until)
        by_rest.append(Outlook(well * case.unaided.lives, 1 - case.unaided.lives))
    chosen = care.share_out(scene, choices)

    steps = [*_round_by_round(scene, rescued), *(step for case in steady for step in case.steps)]
    steps += (step for course in chosen for step in course.steps)
    if (stop := care.next_decision(scene, patients[0], chosen, until)) > scene.clock:
        steps.append(triage.wait(stop, scene.clock))
    rows = (
        Row(case.patient, Outlook(course.well * case.helped.lives, 1 - case.helped.lives), resting)
        for case, course, resting in zip(cases, chosen, by_rest, strict=True)
    )
    if not scene.head.place:
        notes.append("Care is taken to be in an ordinary place, until a GM names one with /place.")
    uses = sum(course.uses * case.helped.lives for case, course in zip(cases, chosen, strict=True))
    return Triage(
        tuple(steps) if scene.clock <= until else (),
        tuple(rows),
        (("sets of supplies", uses),),
        tuple(notes),
        is_best=not rescued and not any(course.sets for ways in choices for course in ways),
    )
