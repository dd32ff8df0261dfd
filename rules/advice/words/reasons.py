"""Why a step is advised, set against the obvious alternative."""

from functools import partial
from itertools import chain

from rules.advice.model import costs, waiting
from rules.advice.model.case import SURER, WAIT, Attempt
from rules.advice.model.moves import FAIR_CHANCE, GRAVE, LIKELY
from rules.advice.party.plan import Plan
from rules.advice.patient.patient import Choice, Patient
from rules.advice.rehearsal import Scratch
from rules.advice.words import alternatives, estimates, facts
from rules.advice.words.estimates import WORTH_SAYING, whole
from rules.common.medics import HOPELESS
from rules.engine.events import Kind
from rules.values.gametime import DAY
from rules.values.names import listed

MUCH_SOONER = 0.75
"""Rest alone is given as a reason if the plan takes less than this fraction of its time."""


def why(plan: Plan) -> str:
    if step := plan.step:
        helped = (one for one in plan.for_medics if one.patient.need >= step.patient.need)
        words = next(filter(None, (_better_odds(one) for one in helped if plan.as_the_medics(one) is step)), "")
        words = words or (_what_it_gains(step) if step.move.acts else "It's owed now.")
        return f"{words} {_who_waits(plan, step)}".strip()
    unused, patients = alternatives.tempting(plan), plan.attended
    reasons = chain(
        map(_what_the_round_is_for, patients),
        [_why_not(unused)] if unused else [],
        (_better_odds(patient.best) for patient in patients),
        map(_long_odds, patients),
    )
    return next(filter(None, reasons), "")


def _what_it_gains(choice: Choice) -> str:
    """What a remedy gains over leaving the patient as they are."""
    patient, move, name, untended = choice.patient, choice.move, choice.patient.sheet.name, choice.patient.untended
    if move.waits and (then := _healing_roll(choice)) and (now := _healing_roll(patient.as_they_are)):
        return f"The healing roll then has {then}, against {now}."
    if untended.dies >= (WORTH_SAYING if patient.deadly else GRAVE):
        often = "" if untended.dies > 1 - WORTH_SAYING else f" about {whole(untended.dies)} of the time"
        return f"Without more help, {name} dies{often}."
    is_slight = not move.waits and choice.path[0][1].to.state.diagnosis == patient.chain.root.state.diagnosis
    free = next((one for one in patient.choices if one.move.waits and one.move.planned and not one.move.spent), None)
    if move.waits and move.spent and free and free.move.acts:  # A paid course is set against the best free one.
        gain = estimates.gain(choice.outlook, free.outlook) or "gain little"
        return f"Against {free.move.attempt.noun} alone, it would {gain}."
    alone, planned = untended.days() or 0, choice.outlook.days() or 0
    if alone >= 1 and planned < MUCH_SOONER * alone and not (is_slight or untended.left or patient.deadly):
        return f"Without more help, {name} would be {estimates.recovery(untended)}."
    if move.waits or (is_slight and not move.attempt.remedy.brings):
        return "It helps a little." if move.spent else "It costs nothing, and helps a little."
    return f"If it works: {facts.brings(choice)}." if move.attempt.check else ""


def _healing_roll(choice: Choice) -> str:
    """The odds and the time of the patient's next healing roll, if this course leads to one."""
    patient, case = choice.patient, choice.patient.case
    ends = waiting.until_a_change(case, patient.scene, choice.move.attempt)
    if patient.deadly or not any(made.check.roller == case.who for made in ends[0].scene.rolls):
        return ""
    better = sum(one.chance for one in ends if case.is_better(one.scene, patient.scene))
    return f"{whole(better)} to improve {estimates.soon((ends[0].scene.clock - patient.scene.clock) / DAY)}"


def _who_waits(plan: Plan, step: Choice) -> str:
    """What a step costs the others: a treatment that it breaks off, a delay, or the medic's attempt."""
    others = [one for one in plan.attended if one.sheet.in_peril and one is not step.patient]
    after = step.move.outcomes[0].scene
    if left := [one.sheet.name for one in others if one.case.diagnosis(after) != one.case.diagnosis(one.scene)]:
        return f"It breaks off the treatment of {listed(left, 3)}."
    if tell_delays := plan.scene.game.watch_for_delays(scene := Scratch(plan.scene)):
        step.move.attempt.play(scene)
        tell_delays()
        if delays := [event.text for event in scene.fresh if event.kind is Kind.WARNING]:
            return f"{delays[-1]}."
    names = [one.sheet.name for one in plan.waiting if not one.best.move.for_medic]
    return f"The attempt would do less for {listed(names, 3)}." if names else ""


def _better_odds(choice: Choice) -> str:
    """For a wait or a medic's treatment: what it makes surer with no healing between, and the odds then and now."""
    patient, after = choice.patient, choice.path[0][1].to.state
    following = [move.attempt.remedy.name for move, _ in choice.path[1 : None if choice.move.for_medic else 2]]
    if (choice.move.acts and not choice.move.for_medic) or choice.heals or not following:
        return ""
    tries = {move.attempt.name: move.attempt for move in reversed(patient.chain.first_moves) if not move.for_medic}
    moves = patient.chain.transitions.moves(after, frozenset())
    later = [move.attempt for move in moves if move.planned and not move.for_medic]
    pairs = [(one, tries.get(one.name)) for one in later if one.check and one.remedy.name in following]
    fitness = partial(patient.case.adviser.fitness, patient.scene)
    for then, now in sorted(pairs, key=lambda pair: (bool(pair[0].aid), pair[1].chance if pair[1] else 0)):
        if then.medic and then.chance > SURER + (now.chance if now else 0):
            words = f"{Attempt(then.remedy).noun} has {whole(then.chance)} for {patient.sheet.name}"
            by_another = f" by {now.medic.name}" if now and now.medic and now.medic.id != then.medic.id else ""
            against = f", against {whole(now.chance)} now{by_another}" if now else ""
            if fitness(then.medic) != fitness(patient.scene.characters[then.medic.id]):
                return f"Once {then.medic.name} is better, {words}{against}."
            return f"Later, {words}{against}." if now else ""
    return ""


def _why_not(unused: Choice) -> str:
    """Why the plan passes over a treatment that could be tried now."""
    patient, attempt = unused.patient, unused.move.attempt
    name, then = f"For {patient.sheet.name}, {attempt.noun}", facts.next_treatment(patient.best)
    if not facts.is_safe(unused):
        return f"{name} is too risky: {listed(facts.harms(unused))}."
    if then and then.name == attempt.remedy.name and (words := _better_odds(patient.best)):
        return words
    if attempt.chance < LIKELY:
        return f"{name} has only {whole(attempt.chance)}."
    price = listed(filter(None, [facts.price(unused), *facts.stock_used(unused)])) or listed(unused.move.spent)
    gain = estimates.gain(unused.outlook, patient.best.outlook)
    return f"{name} would {gain}, but takes {price}." if gain and price else f"{name} would gain little."


def _what_the_round_is_for(patient: Patient) -> str:
    root = patient.chain.root
    if root.state.in_peril and (remedy := root.moves[0].attempt.remedy) is not WAIT:
        return f"{remedy.name} for {patient.sheet.name} is under way."
    busy = [patient.scene.characters[who].name for who in sorted(root.busy)]
    return f"{listed(busy, 3)} can act again in the next." if busy else ""


def _long_odds(patient: Patient) -> str:
    """A tank or a medpac that is at hand, but that nobody has a real chance with."""
    weighed, adviser = [move.attempt.remedy for move in patient.chain.first_moves], patient.case.adviser
    for best in patient.case.surest(patient.scene, (r for r in patient.chain.root.state.remedies if r not in weighed)):
        uses_stock = costs.holdings(patient.scene, adviser) != costs.holdings(best.rehearsed or patient.scene, adviser)
        if best.chance < FAIR_CHANCE and (best.remedy.slots or uses_stock):
            odds = f"at best {whole(best.chance)}" if best.chance >= HOPELESS else "almost no chance"
            return f"For {patient.sheet.name}, {best.noun} has {odds}."
    return ""
