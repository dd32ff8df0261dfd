"""The plan as /triage gives it: the step to take now and why, the alternative, and how each patient will fare."""

from typing import Any, NamedTuple

from rules.advice.adviser import Use
from rules.advice.model.case import WAIT, Attempt
from rules.advice.model.moves import Hold
from rules.advice.party.plan import Plan
from rules.advice.patient import solving
from rules.advice.patient.patient import Patient
from rules.advice.words import alternatives, estimates, facts, options, reasons, steps
from rules.advice.words.steps import Step
from rules.common import places
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.gametime import DAY
from rules.values.refusal import Unfit, Unskilled

MOST_REMARKS = 2
WORTH_A_RATION = 0.1


class Forecast(NamedTuple):
    patient: Character
    troubles: tuple[str, ...]
    """Their state, their other troubles, and where they are if they are away."""
    gets: str
    """What comes next for them. Anything later depends too much on the dice, and on the others."""
    outlook: solving.Outlook
    is_grave: bool


class Triage(NamedTuple):
    step: Step | None
    why: str
    other: Step | None
    """The one other thing that a table would think of."""
    forecasts: tuple[Forecast, ...]
    total: str
    """The credits that the whole plan is likely to take, in a sentence."""
    remarks: tuple[str, ...]
    """What is lacking, and what the plan doesn't count on."""
    unplanned: int
    """How many more are hurt, but less badly."""


def triage(plan: Plan, asker: Scene[Any]) -> Triage:
    scene, step, ideas = plan.scene, steps.next_step(plan, asker), alternatives.ideas(plan, asker)
    healthy = [one for one in plan.patients.values() if scene.game.status(scene, one.sheet).severity is Severity.WELL]
    patients = [one for one in plan.patients.values() if one not in healthy or one.best.move.acts]
    patients.sort(key=lambda one: (not one.sheet.in_peril, -round(one.best.outlook.dies, 1)))
    why = reasons.why(plan) if step or alternatives.tempting(plan) else ""
    lacking = next(filter(None, (_what_is_lacking(plan, patient) for patient in patients)), "")
    remarks = tuple(filter(None, [lacking, *(idea.remark for idea in ideas), _too_dear(plan)]))[:MOST_REMARKS]
    other = next(alternatives.other_steps(plan, asker, ideas), None)
    forecasts = tuple(_forecast(plan, one) for one in patients)
    return Triage(step, why, other, forecasts, _total(plan), remarks, plan.unplanned)


def _forecast(plan: Plan, patient: Patient) -> Forecast:
    best, scene, troubles = patient.best, patient.scene, patient.case.troubles(patient.scene)
    state = [] if all(one.named for one in troubles) else [scene.game.status(scene, patient.sheet).state]
    named = (*state, *(one.name for one in troubles if one.named), *places.details(scene, patient.sheet))
    remedy, gets = best.move.attempt.remedy, ""
    if best is plan.step and best.move.acts:
        gets = f"{remedy.name} now"
    elif patient not in plan.attended:  # Those in peril come first, and may yet need them.
        gets = ""
    elif best.move.waits and best.move.acts:  # What is left for it may change by then, so this is no promise.
        gets = f"with {best.move.attempt.noun}"
    elif best.move.for_medic:
        gets = f"waiting for {scene.characters[best.move.for_medic].name}"
    elif then := facts.next_treatment(best):
        gets = f"{then.name} next" if best.move.acts or patient.sheet.in_peril else f"waiting for {then.noun}"
    elif not best.move.acts and remedy is not WAIT:
        gets = remedy.name
    return Forecast(patient.sheet, named, gets, best.outlook, patient.is_grave)


def _total(plan: Plan) -> str:
    debt = f", {'all' if -plan.left >= plan.bill else f'{-plan.left:,}'} of it debt" if plan.left < 0 else ""
    return f"About {plan.bill:,} credits in all{debt}." if plan.bill else ""


def _too_dear(plan: Plan) -> str:
    """A treatment that would help someone who gets none, but that there are too few credits for."""
    untreated = (one for one in plan.attended if not (one.best.bill or facts.next_treatment(one.best)))
    for choice in (one for patient in untreated for one in patient.choices if one.move.hold is Hold.TOO_DEAR):
        if facts.is_safe(choice) and estimates.gain(choice.outlook, choice.patient.best.outlook, 3 * DAY):
            what = f"{choice.move.attempt.noun} for {choice.patient.sheet.name}"
            return f"The credits don't stretch to {what}{' as well' if plan.bill else ''}."
    return ""


def _what_is_lacking(plan: Plan, patient: Patient) -> str:
    """For someone whom the plan can't save or cure: one more ration, a better chance, or a medic or their kit."""
    outlook, name, root = patient.best.outlook, patient.sheet.name, patient.chain.root
    if outlook.dies > estimates.NEARLY_SURE and (rationed := plan.adviser.rationed):
        alone, with_more = (solving.outlook([solving.Arrival(1, 0, root, patient.rations + more)]) for more in (0, 1))
        if alone.dies > estimates.NEARLY_SURE and alone.dies - with_more.dies > WORTH_A_RATION:
            return f"There are too few {rationed}. One more for {name} would {estimates.gain(with_more, alone)}."
    for move in (one.move for one in patient.choices if outlook.left and one.move.harm > one.move.attempt.chance):
        return f"For {name}, {move.attempt.noun} is too risky here: it has only {estimates.whole(move.attempt.chance)}."
    remedies = (one for one in root.state.remedies if one.use is Use.TREATMENT and one.needs_a_medic)
    is_stuck = outlook.left or outlook.dies > estimates.NEARLY_SURE
    tried = [(remedy, *patient.case.by_each_medic(patient.scene, remedy)) for remedy in remedies if is_stuck]
    if patient.cannot_wait and plan.rations(patient) and any(attempts for _, attempts, _ in tried):
        return ""  # Nothing is lacking. It's the odds that are against them.
    for remedy, attempts, refusals in tried:
        if not attempts and all(isinstance(one, Unfit | Unskilled) for one in refusals):
            why = options.why_nobody_can(patient, refusals).rstrip(".")
            return f"Nobody can try {Attempt(remedy).noun} for {name}. {why}."
    return ""
