"""The plan as /triage gives it: the step to take now and why, the alternative, and how each patient will fare."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.advice.model.moves import Hold
from rules.advice.model.transitions import WAIT
from rules.advice.party.plan import Plan
from rules.advice.patient import solving
from rules.advice.patient.patient import Patient
from rules.advice.patient.solving import Arrival, Outlook
from rules.advice.words import alternatives, estimates, facts, reasons, steps
from rules.advice.words.estimates import NEARLY_SURE
from rules.advice.words.steps import Step
from rules.common import places
from rules.common.stock import CREDITS
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.gametime import DAY
from rules.values.names import listed

MOST_REMARKS = 2


@dataclass(frozen=True)
class Forecast:
    patient: Character
    troubles: tuple[str, ...]
    """Their state, their other troubles, and where they are if they are away."""
    gets: str
    """What comes next for them. Anything later depends too much on the dice, and on the others."""
    outlook: Outlook


@dataclass(frozen=True)
class Triage:
    step: Step | None
    why: str
    other: Step | None
    """The one other thing that a table would think of."""
    forecasts: tuple[Forecast, ...]
    total: str
    """The credits that the whole plan is likely to take, in a sentence."""
    remarks: tuple[str, ...]
    """What is lacking, and what the plan doesn't count on."""
    unlisted: tuple[str, ...]
    """What the party's stock doesn't show: the credits that are owed, and the rations that characters carry."""
    unplanned: int
    """How many more are hurt, but less badly."""


def triage(plan: Plan, asker: Scene[Any]) -> Triage:
    scene, step, ideas = plan.scene, steps.next_step(plan, asker), alternatives.ideas(plan, asker)
    # Someone who counts as healthy is left out, unless there is something to do for them.
    healthy = [one for one in plan.patients.values() if scene.game.status(scene, one.sheet).severity is Severity.WELL]
    patients = [one for one in plan.patients.values() if one not in healthy or one.best.move.acts]
    forecasts = tuple(_forecast(plan, patient) for patient in patients)
    why = reasons.why(plan) if step or alternatives.tempting(plan) else ""
    lacking = next(filter(None, map(_what_is_lacking, patients)), "")
    remarks = [one for one in (lacking, *(idea.remark for idea in ideas), *_too_dear(plan)) if one and one != why]
    other = alternatives.other_step(plan, asker, ideas)
    return Triage(
        step, why, other, forecasts, _total(plan), (*remarks[:MOST_REMARKS],), _unlisted(plan), plan.unplanned
    )


def _forecast(plan: Plan, patient: Patient) -> Forecast:
    best, scene, troubles = patient.best, patient.scene, patient.case.troubles(patient.scene)
    state = [] if all(one.named for one in troubles) else [scene.game.status(scene, patient.sheet).state]
    named = (*state, *(one.name for one in troubles if one.named), *places.details(scene, patient.sheet))
    remedy, gets = best.move.attempt.remedy, ""
    if best is plan.step and best.move.acts:
        gets = f"{remedy.name} now"
    elif treatment := facts.next_treatment(best):
        gets = f"{treatment} comes next" if best.move.acts or patient.sheet.in_peril else f"waiting for {treatment}"
    elif not best.move.acts and remedy is not WAIT:
        gets = remedy.name
    return Forecast(patient.sheet, named, gets, best.outlook)


def _unlisted(plan: Plan) -> tuple[str, ...]:
    keys, party = filter(None, (plan.adviser.rationed, *plan.adviser.drawn_daily)), plan.scene.party()
    carried = [f"carried {key} {count}" for key in keys if (count := sum(getattr(one, key) or 0 for one in party))]
    promised = plan.scene.game.places.promised(plan.scene)
    return (f"{promised:,} owed", *carried) if promised else tuple(carried)


def _total(plan: Plan) -> str:
    bill = plan.bill[CREDITS]
    if (debt := -plan.left[CREDITS]) > 0 and bill:
        return f"About {bill:,} credits in all, {'all' if debt >= bill else f'{debt:,}'} of it debt."
    return f"About {bill:,} credits in all." if bill else ""


def _too_dear(plan: Plan) -> Iterator[str]:
    """Those who get no paid treatment, though it would help. If the step's reason names one, that is enough."""
    short, named = [], None if plan.step else alternatives.tempting(plan)
    for patient in plan.attended:
        if patient.best.outlook.left or any(move.spent[CREDITS] for move in patient.chain.root.moves):
            continue
        dear = [one for one in patient.choices if one.move.hold is Hold.TOO_DEAR and facts.is_safe(one)]
        if named not in dear and any(estimates.gain(one.outlook, patient.best.outlook, DAY) for one in dear):
            short.append(patient.sheet.name)
    if short:
        yield f"The credits don't stretch to {listed(short, 3)}."


def _what_is_lacking(patient: Patient) -> str:
    """For someone whom the plan can't save or cure: one more ration, a better chance, or a medic or their kit."""
    outlook, name = patient.best.outlook, patient.sheet.name
    if outlook.dies > NEARLY_SURE and (rationed := patient.case.adviser.rationed):
        counts = patient.rations, patient.rations + 1
        alone, with_more = (solving.outlook([Arrival(1, 0, patient.chain.root, count)]) for count in counts)
        if with_more.dies < NEARLY_SURE < alone.dies:
            return f"There are too few {rationed}. One more for {name} would {estimates.gain(with_more, alone)}."
    for attempt in (one.move.attempt for one in patient.choices if outlook.left and one.move.hold is Hold.TOO_RISKY):
        return f"{attempt.name} for {name} is too risky here: it has only {estimates.whole(attempt.chance)}."
    return reasons.nobody_can(patient) if outlook.dies > NEARLY_SURE or outlook.left else ""
