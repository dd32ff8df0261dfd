"""One plan for the party, from each patient's rescue, first aid and care."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.advice import triage
from rules.advice.options import NOTICEABLE
from rules.advice.triage import Horizon, Outlook, Row, Step, Triage
from rules.common import clock
from rules.rangers import crews, first_aid, hit_points, long_term_care, medics
from rules.rangers.crews import Crew, Rescue, Sheets
from rules.rangers.forecast import Spread
from rules.rangers.sheet import Care, Ranger, RangersScene
from rules.rangers.triage import aid, care
from rules.values import odds
from rules.values.names import listed
from rules.values.refusal import Refusal
from rules.values.steps import Steps


@dataclass(frozen=True)
class _Case:
    """A patient, once nobody is dying."""

    patient: Ranger
    helped: Rescue
    unaided: Rescue
    steps: Sequence[Step] = ()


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


def _crews(scene: RangersScene, dying: list[Ranger]) -> list[Crew]:
    """With any slower first aid left to finish; with everyone on the quick; and with the best medic on the slower."""
    choices = [crews.under_way(scene, dying), {}]
    choices += [{medic.id: dying[0].id} for medic in _able(scene, dying[0])[:1] if len(dying) == 1]
    return [crews.crew(scene, dying, slow) for index, slow in enumerate(choices) if slow not in choices[:index]]


def _rescued(scene: RangersScene, dying: list[Ranger]) -> Steps[tuple[list[_Case], list[Step]]]:
    """By the crew that saves the most."""
    best: tuple[float, Crew, list[Rescue]] | None = None
    for crew in _crews(scene, dying):
        helped = list[Rescue]()
        for patient in dying:
            helped.append((yield from crews.kept_up(scene, patient, crew, helped[-1].freed if helped else (1,))))
        if (lives := sum(one.lives for one in helped)) > (best[0] + NOTICEABLE if best else -1):
            best = lives, crew, helped
    assert best
    cases = []
    for patient, one in zip(dying, best[2], strict=True):
        cases.append(_Case(patient, one, (yield from crews.kept_up(scene, patient, Crew()))))
    return cases, _this_round(scene, dying, best[1])


def _this_round(scene: RangersScene, dying: list[Ranger], crew: Crew) -> list[Step]:
    first, sheets = dying[0], scene.characters
    steps = [step for m in crew.quick if m.busy_until <= scene.clock for step in _aid_steps(scene, first, m, True)][:1]
    for medic, whom in crew.slow.items():
        steps += _aid_steps(scene, sheets[whom], sheets[medic]) * crews.is_idle(scene, sheets[medic])
    waits = listed(sheets[medic].name for medic in crew.slow)
    ends = Step(
        f"The GM ends the round{waits and f', while first aid by {waits} goes on'}", clock.end_rounds(1), (first,)
    )
    quickly = f"Quick first aid by {listed(medic.name for medic in crew.quick)}" if crew.quick else "So on"
    order = f", for {' and then '.join(patient.name for patient in dying)}" * (len(dying) > 1)
    return [*(steps or [ends]), Step(f"{quickly} each round{order}, until nobody is dying", clock.end_rounds(1))]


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
    dying = [patient for patient in patients if patient.dying]
    rescued, steps = (yield from _rescued(scene, dying)) if dying else ([], [])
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

    steps += (step for case in steady for step in case.steps)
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
