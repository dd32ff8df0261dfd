"""The one step that the party should take now, with its odds and its price."""

from typing import Any, NamedTuple

from rules.advice import medic_offers, rehearsal
from rules.advice.model.moves import FAIR_CHANCE, SAFE
from rules.advice.party.plan import Plan
from rules.advice.patient.patient import Choice, Patient
from rules.advice.words import facts, stopping
from rules.advice.words.estimates import whole
from rules.common import clock
from rules.common.rest import owed_rolls
from rules.engine.actions import Action, in_one_press
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.values.gametime import DAY, HOUR, MINUTE, moment, span
from rules.values.names import listed
from rules.values.refusal import NotAllowed


class Step(NamedTuple):
    action: str
    """The action, in the form in which it's stored."""
    terms: str
    """What a press agrees to. It has names and no ids, which would show how many sheets are hidden."""
    sentence: str
    label: str
    details: str = ""
    """What follows the sentence: the odds and the price, or what a wait is for."""
    figures: str = ""
    """What follows the label, on a button."""
    price: str = ""
    """The credits that it takes, in words."""
    whose: str = ""
    """Who can take it, if whoever asked can't."""


def next_step(plan: Plan, asker: Scene[Any]) -> Step | None:
    if plan.step:
        return of_choice(asker, plan.step) if plan.step.move.acts else roll(asker, plan.step.patient)
    return of_action(asker, "End the round", clock.end_rounds(1)) if plan.scene.in_peril() else wait(plan, asker)


def roll(asker: Scene[Any], patient: Patient) -> Step:
    sheet, owed, choice = patient.sheet, owed_rolls(patient.scene, patient.sheet), patient.as_they_are
    assert owed
    odds = ", ".join([f"{whole(float(owed.chances().better))} to improve", *facts.harms(choice)])
    step = of_action(asker, f"{sheet.name} makes a healing roll", owed.first, sheet, f"({odds})")
    return step._replace(label=f"{sheet.name}'s healing roll", figures=odds)


def wait(plan: Plan, asker: Scene[Any]) -> Step | None:
    if not (found := stopping.first_stop(plan)):
        return None
    purpose, after = found
    seconds, price = after.clock - asker.clock, medic_offers.price(plan.scene, after)
    unit = next((unit for least, unit in ((DAY, HOUR), (HOUR, MINUTE)) if seconds >= least), 1)
    time = span(round(seconds / unit) * unit, 2)
    if any(map(stopping.may_worsen, plan.attended)):
        time, purpose = f"up to {time}", f"{purpose}, stopping at any harm"
    action = clock.advance(f"until {moment(after.clock)}", until_harm=True)
    figures = ", ".join(filter(None, [*(_risk_of_waiting(one, seconds) for one in plan.attended), price]))
    step = of_action(asker, f"Let {time} pass", action, details=f"{purpose} ({figures})" if figures else purpose)
    return step._replace(terms=moment(after.clock), label=f"wait {time}", price=price, figures=figures)


def _risk_of_waiting(patient: Patient, seconds: int) -> str:
    """The odds of a healing roll that falls due in this time, if it's risky."""
    rest, move = patient.as_they_are, patient.as_they_are.move
    is_due = move.outcomes[0].seconds <= seconds and not patient.chain.root.state.time_left
    is_risky = move.worse >= FAIR_CHANCE or move.dies >= SAFE
    return f"{patient.sheet.name} has {listed(facts.harms(rest))}" if is_due and is_risky else ""


def of_choice(asker: Scene[Any], choice: Choice, beside: Choice | None = None) -> Step:
    """Its label leaves out the medic, if they are that of the choice that it stands `beside`."""
    attempt, patient, price, odds = choice.move.attempt, choice.patient.sheet, facts.price(choice), facts.odds(choice)
    costs = [*([] if choice.move.waits else facts.harms(choice)), price]
    details = ", ".join(filter(None, [*odds, *costs, *facts.stock_used(choice), facts.assumes(choice)]))
    label = f"{attempt.name} for {patient.name}"
    if attempt.medic and not (beside and attempt.medic == beside.move.attempt.medic):
        label += ", self-treated" if attempt.medic.id == patient.id else f" by {attempt.medic.name}"
    sentence, action = attempt.sentence(patient), in_one_press(attempt.actions)
    step = of_action(asker, sentence, action, attempt.medic or patient, details and f"({details})")
    figures = ", ".join(filter(None, [*odds[-1:], *costs, facts.assumes(choice) if choice.move.hold else ""]))
    return step._replace(label=label, price=price, figures=figures)


def of_action(asker: Scene[Any], sentence: str, action: Action, by: Character | None = None, details: str = "") -> Step:
    """`by` is the character who acts. If the asker may not take the step, it's for their player or else the GM."""
    step = Step(action.dump(), f"{sentence} {details}", sentence, sentence, details)
    if _is_allowed(asker, action):
        return step
    if by and by.owner not in asker.head.gms and _is_allowed(rehearsal.as_actor(asker, Actor(by.owner)), action):
        return step._replace(whose=f"{by.name}'s player")
    return step._replace(whose="the GM")


def _is_allowed(scene: Scene[Any], action: Action) -> bool:
    return not isinstance(rehearsal.refusal_of(scene, action), NotAllowed)
