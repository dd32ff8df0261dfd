"""The one other thing that a table would think of, beside the step that is advised."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from rules.advice import best_medics, rehearsal
from rules.advice.model.case import Case
from rules.advice.model.moves import Hold
from rules.advice.party.plan import Plan
from rules.advice.patient.patient import Choice, Patient
from rules.advice.patient.solving import reached
from rules.advice.words import estimates, facts, options, steps
from rules.advice.words.estimates import whole
from rules.advice.words.steps import Step
from rules.common import moving, places
from rules.common.stock import CREDITS
from rules.engine.consent import NeedsConfirm
from rules.engine.scene import Scene
from rules.values.copies import replace
from rules.values.gametime import DAY
from rules.values.refusal import Refusal

TEMPTING = 0.15
"""The least chance at which a table would think of a treatment."""
MUCH_SURER = 0.25
"""What a medic who is away must add to a chance, for fetching them to be worth a mention."""
BADLY_HURT = 4
"""The need from which fetching them comes before any other alternative."""


class Idea(NamedTuple):
    """Something that the plan doesn't count on: a sentence on it, and its step if the party can take it."""

    remark: str
    step: Step | None
    is_pressing: bool = False
    """Whether a table would think of it before any other alternative."""


def other_step(plan: Plan, asker: Scene[Any], ideas: list[Idea]) -> Step | None:
    """A pressing idea, or else whatever the advised step passes over, or else any idea."""
    pressing, others = (idea.step for idea in ideas if idea.is_pressing), (idea.step for idea in ideas)
    return next(filter(None, chain(pressing, _passed_over(plan, asker), others)), None)


def _remedies(patient: Patient, *holds: Hold | None) -> list[Choice]:
    """What could be done for the patient, with one of these holds. Those with even odds come first, the best first."""
    choices = (one for one in patient.choices if one.move.acts and one.move.hold in holds and not one.move.for_medic)
    return sorted(choices, key=lambda one: (one.move.attempt.chance < 0.5, one.cost))


def _is_tempting(choice: Choice) -> bool:
    return choice.move.attempt.chance >= TEMPTING and facts.is_safe(choice) and not choice.only_buys_time


def tempting(plan: Plan) -> Choice | None:
    """The treatment that a table would try now in place of waiting: a safe one if possible, for the neediest."""
    patients = [plan.step.patient] if plan.step else plan.attended
    if plan.first and plan.first.move.for_medic:
        patients = [plan.first.patient]
    treatments = [
        one
        for patient in patients
        for one in _remedies(patient, None, Hold.TOO_DEAR, Hold.LONG_SHOT)
        if (not one.move.waits or one.move.attempt.medic or one.move.spent[CREDITS]) and not one.only_buys_time
        if one.move.attempt.remedy.name != patient.as_they_are.move.attempt.remedy.name
    ]
    likely = (one for one in treatments if one.move.attempt.chance >= 0.5)
    return next(chain(filter(_is_tempting, treatments), filter(facts.is_safe, treatments), likely), None)


def _passed_over(plan: Plan, asker: Scene[Any]) -> Iterator[Step | None]:
    """What a table would do in place of the step, the likeliest first."""
    if (step := plan.step) and step.move.acts:
        yield from (steps.of_choice(asker, choice, step) for choice in _for_another(plan, step))
        yield from _instead(plan, asker, step)
    elif (unused := tempting(plan)) and unused.move.hold is not Hold.TOO_DEAR:
        is_a_safe_roll = step and unused.patient is step.patient and not facts.results(step).harms()
        if (unused.move.attempt.chance >= TEMPTING or unused.patient.cannot_wait) and not is_a_safe_roll:
            yield steps.of_choice(asker, unused)


def _for_another(plan: Plan, step: Choice) -> Iterator[Choice]:
    """Treating someone who waits for this step, or who could have had its last ration or its paid bed."""
    patient, move = step.patient, step.move
    for other in (one for one in plan.attended if one is not patient and places.together(one.sheet, patient.sheet)):
        is_waiting = other.best is plan.first or (other.sheet.in_peril and other.best.move.occupies & move.occupies)
        is_the_last = move.rations == plan.rations(other) == 1 and 2 * other.need >= patient.need
        for choice in filter(_is_tempting, _remedies(other, None, Hold.LONG_SHOT)):
            if not choice.move.waits and (is_waiting or (is_the_last and choice.move.rations)):
                yield choice
        if move.waits and move.spent[CREDITS] and other.need > patient.need:
            yield from (
                one for one in _remedies(other, None, Hold.TOO_DEAR) if one.move.attempt.name == move.attempt.name
            )


def _instead(plan: Plan, asker: Scene[Any], step: Choice) -> Iterator[Step | None]:
    """For the same patient: another way to fight a danger, a better treatment, or a way to avoid the step's cost."""
    patient, move = step.patient, step.move
    others = [one for one in _remedies(patient, None, Hold.LONG_SHOT) if one is not step and _is_tempting(one)]
    if plan.scene.in_peril() or patient.cannot_wait:
        others = [
            one for one in others if one.move.fights_danger and one.move.attempt.remedy is not move.attempt.remedy
        ]
        yield from (steps.of_choice(asker, one, step) for one in others)
        return
    for one in _remedies(patient, Hold.ASSUMED):
        if one.cost < step.cost and one.move.attempt.remedy.assumes and not one.move.waits:
            yield steps.of_choice(asker, one, step)
    used = next((key for key in (plan.adviser.rationed or "", *patient.share.stock) if move.spent[key]), None)
    is_slower = move.waits and all(one.seconds > patient.as_they_are.move.outcomes[0].seconds for one in move.outcomes)
    if not (used or is_slower) and facts.is_safe(step):
        yield from (steps.of_choice(asker, one, step) for one in others if move.waits and one.move.waits)
        return
    thrifty = [
        steps.of_choice(asker, one, step) for one in others if not (one.move.waits or one.move.spent[used or ""])
    ]
    if patient.is_owed_a_roll:
        thrifty.append(steps.roll(asker, patient))
    elif not any(one.is_grave and one.best.move.acts for one in plan.attended if one is not patient):
        thrifty += filter(None, [steps.wait(plan, asker)])
    for other in thrifty:
        yield replace(other, label=f"keep the {used.split()[0]} · {other.label}" if used else other.label)


def ideas(plan: Plan, asker: Scene[Any]) -> list[Idea]:
    """A Force Point for a life, a medic who could be fetched or a halt, and then what a player may choose."""
    fetched = (idea for patient in plan.attended for idea in fetching(plan, asker, patient))
    first = islice(chain(_for_a_life(plan, asker), fetched, _assuming(plan, asker)), 1)
    return [*first, *(() if plan.scene.in_peril() else _electives(plan, asker))]


def _for_a_life(plan: Plan, asker: Scene[Any]) -> Iterator[Idea]:
    for choice in filter(None, map(options.worth_their_own, plan.attended)):
        gain = estimates.gain(choice.outlook, choice.patient.best.outlook, DAY) or "be surer"
        remark = f"For {choice.patient.sheet.name}, {choice.move.attempt.name} would {gain}."
        yield Idea(remark, steps.of_choice(asker, choice, plan.step), is_pressing=True)


def fetching(plan: Plan, asker: Scene[Any], patient: Patient) -> Iterator[Idea]:
    """The patient's remedies that would be much surer if someone rejoined the party, and that the credits cover."""
    case, sheet = patient.case, patient.sheet
    if sheet.prisoner or reached(patient.best.outlook.well, 1) > estimates.NEARLY_SURE:
        return
    for away in [sheet] if sheet.away else [c for c in plan.scene.party() if c.away and c.id in plan.medics]:
        scene, fetch = rehearsal.Scratch(plan.scene), moving.rejoin(away.id)
        scene.consent.settled = False  # A move that would ask for Confirm ends a stay, and isn't suggested.
        with suppress(Refusal, NeedsConfirm):
            fetch.play(scene)
            medics = [who for who in plan.medics if who in scene.characters] if sheet.away else [away.id]
            remedies = (one for one in patient.chain.root.state.remedies if one.needs_a_medic)
            for best in (one for remedy in remedies for one in case.by_each_medic(scene, remedy, medics)[0][:1]):
                is_too_dear = rehearsal.credits_spent(scene, best.rehearsed or scene) > max(plan.left[CREDITS], 0)
                if not is_too_dear and best.chance > case.best_chance(patient.scene, best.remedy) + MUCH_SURER:
                    remark = f"If {away.name} is fetched, {best.name} for {sheet.name} has {whole(best.chance)}."
                    step = steps.of_action(asker, f"Fetch {away.name}", "", f"fetch {away.name}", fetch)
                    yield Idea(remark, step, patient.need >= BADLY_HURT)


def _assuming(plan: Plan, asker: Scene[Any]) -> Iterator[Idea]:
    for patient in plan.attended:
        for choice in _remedies(patient, Hold.ASSUMED)[:1]:
            remedy, is_better = choice.move.attempt.remedy, choice.cost < patient.best.cost
            if remedy.assumes and is_better and (gain := estimates.gain(choice.outlook, patient.best.outlook, DAY)):
                remark = f"{remedy.name} for {patient.sheet.name} would {gain}, {remedy.assumes}."
                yield Idea(remark, steps.of_choice(asker, choice), is_pressing=not plan.step)


def _electives(plan: Plan, asker: Scene[Any]) -> Iterator[Idea]:
    """What a player may choose, such as a cybernetic part. It's pressing if the plan would spend the credits for it."""
    scene = plan.scene
    for sheet in (one for one in scene.party() if not (one.dead or one.prisoner)):
        case = Case(plan.adviser, scene, sheet.id, plan.medics, plan.deadline)
        remedies = (remedy for remedy in case.remedies(scene) if remedy.elective)
        for attempt in (one for remedy in remedies for one in case.by_each_medic(scene, remedy)[0][:1]):
            name, after = f"{attempt.name} for {sheet.name}", attempt.rehearsed or scene
            short = rehearsal.credits_spent(scene, after) - max(plan.left[CREDITS], 0)
            figures = ", ".join(filter(None, [whole(attempt.chance), best_medics.price(scene, after)]))
            step = replace(
                steps.of_action(asker, name, figures, name, facts.as_one(attempt), attempt.medic), figures=figures
            )
            if short > min(plan.bill[CREDITS], max(plan.left[CREDITS] + plan.bill[CREDITS], 0)):
                yield Idea(f"{name} ({figures}) is more than the party has.", None)
            else:
                words = "is affordable now, but not after this plan" if short > 0 else "is the table's choice"
                yield Idea(f"{name} ({figures}) {words}.", step if attempt.chance >= 0.5 else None, short > 0)
