"""The one other thing that a table would think of, beside the step that is advised."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from rules.advice import medic_offers, rehearsal
from rules.advice.model.case import Case
from rules.advice.model.moves import LIKELY, Hold
from rules.advice.party.plan import Plan
from rules.advice.patient.patient import Choice, Patient
from rules.advice.patient.solving import reached
from rules.advice.words import estimates, facts, steps
from rules.advice.words.estimates import NEARLY_SURE, whole
from rules.advice.words.steps import Step
from rules.common import moving, places
from rules.common.stock import CREDITS
from rules.engine.actions import in_one_press
from rules.engine.consent import NeedsConfirm
from rules.engine.scene import Scene
from rules.values.gametime import DAY
from rules.values.refusal import Refusal

TEMPTING = 0.15
"""The least chance at which a table would think of a treatment."""
MUCH_SURER, BADLY_HURT = 0.25, 4
"""What a medic who is away must add to a chance to be worth fetching, and the need from which that is pressing."""


class Idea(NamedTuple):
    """Something that the plan doesn't count on: a sentence on it, and its step if the party can take it."""

    remark: str
    step: Step | None
    is_pressing: bool = False
    """Whether a table would think of it before any other alternative."""


def _remedies(patient: Patient, *holds: Hold) -> list[Choice]:
    """The patient's new remedies that are open or have one of these holds. Likely ones lead, and then the best."""
    present = patient.as_they_are.move.attempt.remedy.name
    own = (one for one in patient.choices if not one.move.for_medic and one.move.attempt.remedy.name != present)
    choices = (one for one in own if one.move.hold in (None, Hold.LONG_SHOT, *holds) and not one.only_buys_time)
    return sorted(choices, key=lambda one: (not _is_likely(one), one.cost))


def _is_likely(choice: Choice) -> bool:
    return choice.move.attempt.chance >= LIKELY


def _is_tempting(choice: Choice) -> bool:
    return choice.move.attempt.chance >= TEMPTING and facts.is_safe(choice)


def tempting(plan: Plan) -> Choice | None:
    """The treatment that a table would try now in place of waiting: a safe one if possible, for the neediest."""
    patients = [*plan.waiting, plan.step.patient] if plan.step else plan.attended
    choices = (one for patient in patients for one in _remedies(patient))
    treatments = [one for one in choices if not one.move.waits or one.move.attempt.medic or one.move.spent[CREDITS]]
    return next((one for test in (_is_tempting, facts.is_safe, _is_likely) for one in treatments if test(one)), None)


def other_steps(plan: Plan, asker: Scene[Any], ideas: list[Idea]) -> Iterator[Step]:
    """What a table would do in place of the step, the likeliest first."""
    yield from (idea.step for idea in ideas if idea.step and idea.is_pressing)
    if (step := plan.step) and step.move.acts:
        yield from (steps.of_choice(asker, choice, step) for choice in _for_another(plan, step))
        yield from _instead(plan, asker, step)
    elif unused := tempting(plan):
        is_a_safe_roll = step and unused.patient is step.patient and not facts.harms(step)
        if (unused.move.attempt.chance >= TEMPTING or unused.patient.cannot_wait) and not is_a_safe_roll:
            yield steps.of_choice(asker, unused)
    yield from (idea.step for idea in ideas if idea.step)


def _for_another(plan: Plan, step: Choice) -> Iterator[Choice]:
    """Treating someone who waits for this step, or who could have had its last ration."""
    patient, move = step.patient, step.move
    for other in (one for one in plan.attended if one is not patient and places.together(one.sheet, patient.sheet)):
        is_the_last = move.rations == plan.rations(other) == 1 and 2 * other.need >= patient.need
        treatments = (one for one in _remedies(other) if _is_tempting(one) and not one.move.waits)
        wants_the_last = (one for one in treatments if is_the_last and one.move.rations and _is_likely(one))
        yield from treatments if other in plan.waiting else wants_the_last


def _is_instead_of(other: Choice, step: Choice) -> bool:
    """A likely treatment or a halt can stand in for any step, and a free course for a paid one, or for a life."""
    if not other.move.waits:
        return _is_likely(other) and other.move.hold is not Hold.ASSUMED
    is_for_a_price = bool(step.move.spent) and (step.move.waits or step.patient.is_grave)
    return not other.move.spent and (other.move.hold is Hold.ASSUMED or is_for_a_price)


def _instead(plan: Plan, asker: Scene[Any], step: Choice) -> Iterator[Step]:
    """For the same patient: another way to fight a danger, or a way to avoid its price, risk or delay."""
    patient, move = step.patient, step.move
    others = [one for one in _remedies(patient, Hold.ASSUMED) if one is not step and _is_tempting(one)]
    if plan.scene.in_peril() or patient.cannot_wait:
        others = [one for one in others if one.move.attempt.remedy is not move.attempt.remedy]
        yield from (steps.of_choice(asker, one, step) for one in others if one.move.fights_danger)
        return
    used = next((key for key in (plan.adviser.rationed, *move.spent) if key and move.spent[key]), "")
    is_slower = move.waits and all(one.seconds > patient.as_they_are.move.outcomes[0].seconds for one in move.outcomes)
    if used or is_slower or not facts.is_safe(step):
        thrifty = (one for one in others if not one.move.spent[used] and _is_instead_of(one, step))
        found = [steps.of_choice(asker, one, step) for one in thrifty]
        if patient.chain.root.state.owes_a_roll:
            found.append(steps.roll(asker, patient))
        elif not (plan.deadline or any(one.is_grave and one.best.move.acts for one in plan.attended)):
            found += filter(None, [steps.wait(plan, asker)])
        is_kept = used and not any(one.as_they_are.move.spent[used] for one in plan.attended)
        prefix = f"keep the {used.split()[0]} · " if is_kept else ""
        yield from (one._replace(label=prefix + one.label) for one in found)
    quicker = (one for one in others if one.move.is_promising and estimates.gain(one.outlook, step.outlook))
    yield from (steps.of_choice(asker, one, step) for one in quicker if not one.move.hold)


def ideas(plan: Plan, asker: Scene[Any]) -> list[Idea]:
    """The most pressing thing that would beat the plan, and then what a player may choose."""
    fetched = [idea for patient in plan.attended for idea in islice(fetching(plan, asker, patient), 1)]
    found = sorted([*_beating_the_plan(plan, asker), *fetched], key=lambda idea: not idea.is_pressing)
    return [*found[:1], *(() if plan.scene.in_peril() else _electives(plan, asker))]


def _beating_the_plan(plan: Plan, asker: Scene[Any]) -> Iterator[Idea]:
    for choice in (one for patient in plan.attended for one in patient.choices if one.beats_the_plan):
        attempt, gain = choice.move.attempt, estimates.gain(choice.outlook, choice.patient.best.outlook, DAY)
        is_personal, step = choice.move.hold is Hold.PERSONAL, plan.step
        condition = "" if is_personal else f", {attempt.remedy.assumes}"
        remark = f"For {choice.patient.sheet.name}, {attempt.noun} would {gain}{condition}." if gain else ""
        is_pressing = is_personal or not step or (step.patient is choice.patient and _is_likely(choice))
        if gain or (is_pressing and not choice.move.waits):
            yield Idea(remark, steps.of_choice(asker, choice, step), is_pressing)


def fetching(plan: Plan, asker: Scene[Any], patient: Patient) -> Iterator[Idea]:
    """The patient's remedies that would be much surer if someone rejoined the party, and that the credits cover."""
    case, sheet = patient.case, patient.sheet
    if sheet.prisoner or reached(patient.best.outlook.well, 1) > NEARLY_SURE:
        return
    for away in [sheet] if sheet.away else [c for c in plan.scene.party() if c.away and c.id in plan.medics]:
        scene, fetch = rehearsal.Scratch(plan.scene), moving.rejoin(away.id)
        scene.consent.settled = False  # A move that would ask for Confirm ends a stay, and isn't suggested.
        with suppress(Refusal, NeedsConfirm):
            fetch.play(scene)
            medics = [who for who in plan.medics if who in scene.characters] if sheet.away else [away.id]
            for best in case.surer(scene, medics, MUCH_SURER):
                if rehearsal.credits_spent(scene, best.rehearsed or scene) <= max(plan.left, 0):
                    remark = f"If {away.name} is fetched, {best.noun} has {whole(best.chance)} for {sheet.name}."
                    yield Idea(remark, steps.of_action(asker, f"fetch {away.name}", fetch), patient.need >= BADLY_HURT)


def _electives(plan: Plan, asker: Scene[Any]) -> Iterator[Idea]:
    """What a player may choose, such as a cybernetic part. It's pressing if the plan would spend the credits for it."""
    scene, left = plan.scene, plan.left
    for sheet in (one for one in scene.party() if not (one.dead or one.prisoner)):
        case = Case(plan.adviser, scene, sheet.id, plan.medics, plan.deadline)
        remedies = (remedy for remedy in case.remedies(scene) if remedy.elective)
        for attempt in (one for remedy in remedies for one in case.by_each_medic(scene, remedy)[0][:1]):
            name, after = f"{attempt.name} for {sheet.name}", attempt.rehearsed or scene
            figures = ", ".join(filter(None, [whole(attempt.chance), medic_offers.price(scene, after)]))
            step = steps.of_action(asker, name, in_one_press(attempt.actions), attempt.medic)._replace(figures=figures)
            price, offered = rehearsal.credits_spent(scene, after), step if attempt.chance >= LIKELY else None
            if price <= max(left, 0):
                yield Idea(f"{name} ({figures}) is up to the players.", offered)
            elif price <= left + plan.bill:
                yield Idea(f"{name} ({figures}) is affordable now, but not after this plan.", offered, True)
            else:
                yield Idea(f"{name} ({figures}) is more than the party has.", None)
