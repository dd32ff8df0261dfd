"""Why a step is advised, set against the obvious alternative."""

from rules.advice.adviser import Use
from rules.advice.model import costs
from rules.advice.model.moves import FAIR_CHANCE, Hold
from rules.advice.model.transitions import WAIT
from rules.advice.party.choosing import rations_at_hand
from rules.advice.party.plan import Plan
from rules.advice.patient.patient import Choice, Patient
from rules.advice.words import alternatives, estimates, facts, options
from rules.advice.words.estimates import WORTH_SAYING, whole
from rules.common.medics import HOPELESS
from rules.values.gametime import DAY
from rules.values.names import listed
from rules.values.refusal import Unfit, Unskilled

HIGH_RISK = 0.2
"""The risk from resting alone that is given as a reason, for someone who isn't yet in danger."""
MUCH_SOONER = 0.75
"""Rest alone is given as a reason if the plan takes less than this fraction of its time."""


def why(plan: Plan) -> str:
    if plan.first and plan.first.move.for_medic:
        return _better_odds(plan.first)
    if plan.step and plan.step.move.acts:
        return " ".join(filter(None, [_what_it_gains(plan.step), *_who_waits(plan, plan.step)]))
    if plan.step:
        return "It's owed, and takes no time."
    reasons = [*map(_what_the_round_is_for, plan.attended)]
    if unused := alternatives.tempting(plan):
        reasons.append(_why_not(unused))
    reasons += [_better_odds(patient.best) for patient in plan.attended]
    return next(filter(None, reasons), "") or next(filter(None, map(_long_odds, plan.attended)), "")


def _what_it_gains(choice: Choice) -> str:
    """What a remedy gains over leaving the patient as they are."""
    patient, move, name, untended = choice.patient, choice.move, choice.patient.sheet.name, choice.patient.untended
    if choice.only_buys_time and choice.outlook.dies > estimates.NEARLY_SURE:
        return f"It can't save {name} by itself, but nothing better can be tried now."
    if patient.is_grave or untended.dies >= HIGH_RISK:
        often = "" if untended.dies > 1 - WORTH_SAYING else f" about {whole(untended.dies)} of the time"
        return f"Without more help, {name} dies{often}."
    if move.waits and (then := _healing_roll(choice)) and (now := _healing_roll(patient.as_they_are)):
        return f"The healing roll then has {then}, against {now}."
    if untended.left:
        return f"Time alone won't cure {name}."
    alone, planned = untended.days() or 0, choice.outlook.days() or 0
    if alone >= 1 and planned < MUCH_SOONER * alone:
        return f"Without more help, {name} would be {estimates.recovery(untended)}."
    if not move.attempt.check and not move.waits:  # The step has said what it does.
        return ""
    return "It costs nothing, and helps a little." if not move.spent else f"If it works: {facts.brings(choice)}."


def _healing_roll(choice: Choice) -> str:
    """The odds and the time of the patient's own roll, if this is a wait that ends in one."""
    first = choice.move.outcomes[0]
    if not any(made.check.roller == choice.patient.case.who for made in first.scene.rolls):
        return ""
    when = f" {estimates.soon(first.seconds / DAY)}" if first.seconds else ""
    return f"{whole(facts.results(choice).better)} to improve{when}"


def _who_waits(plan: Plan, step: Choice) -> list[str]:
    """Sentences for a step that takes a medic whom someone else in peril wants, or is being treated by."""
    others = [one for one in plan.attended if one.sheet.in_peril and one is not step.patient]
    after, sentences = step.move.outcomes[0].scene, []
    if any(one.best.move.occupies & step.move.occupies for one in others):
        sentences.append(f"{step.patient.sheet.name} would lose most by waiting.")
    if left := [one.sheet.name for one in others if one.case.diagnosis(after) != one.case.diagnosis(one.scene)]:
        sentences.append(f"It breaks off the treatment of {listed(left, 3)}.")
    return sentences


def _better_odds(choice: Choice) -> str:
    """The odds that the patient waits for, beside the best that there are now."""
    if not (odds := choice.better_odds):
        return ""
    then, now = odds.then, odds.now
    words = f"{then.remedy.name} for {choice.patient.sheet.name} has {whole(then.chance)}"
    against = f", against {whole(now.chance)} now" if now else ""
    if now and now.medic and then.medic and now.medic.id != then.medic.id:
        against += f" by {now.medic.name}"
    if then.medic and (odds.needs_its_medic_fitter or choice.move.for_medic):
        return f"Once {then.medic.name} is better, {words}{against}."
    return f"{words} later{against}." if now else ""


def _why_not(unused: Choice) -> str:
    """Why the plan passes over a treatment that could be tried now."""
    patient, attempt = unused.patient, unused.move.attempt
    name, odds = f"{attempt.name} for {patient.sheet.name}", patient.best.better_odds
    if not facts.is_safe(unused):
        return f"{name} is too risky: {listed(facts.results(unused).harms())}."
    if unused.move.hold is Hold.TOO_DEAR:
        return f"The credits don't stretch to {name} ({facts.price(unused)})."
    if odds and odds.now and odds.then.remedy.name == attempt.remedy.name:
        return _better_odds(patient.best)
    if attempt.chance < 0.5:
        return f"{name} has only {whole(attempt.chance)}."
    if unused.move.rations and unused.rations + 1 > patient.rations and unused.cost > patient.best.cost + costs.LATE:
        return f"The plan keeps the {patient.case.adviser.rationed} for a greater need."
    price = listed(filter(None, [facts.price(unused), *facts.stock_used(unused)]))
    gain = estimates.gain(unused.outlook, patient.best.outlook)
    return f"{name} would {gain}, but takes {price}." if gain and price else f"{name} would gain little."


def _what_the_round_is_for(patient: Patient) -> str:
    root = patient.chain.root
    if not patient.sheet.in_peril:
        return ""
    if under_way := [one.name for one in root.state.remedies if one.attempt is None and one is not WAIT]:
        return f"{listed(under_way, 2)} for {patient.sheet.name} is under way."
    for medic in (move.attempt.medic for move, _ in patient.best.path[1:2]):
        if medic and medic.id in root.busy:
            return f"{medic.name} has had this round's attempt, and gets another in the next."
    return ""


def _long_odds(patient: Patient) -> str:
    """A tank or a medpac that is at hand, but that nobody has a real chance with."""
    weighed, adviser = [move.attempt.remedy for move in patient.chain.first_moves], patient.case.adviser
    for remedy in (one for one in patient.chain.root.state.remedies if one.needs_a_medic and one not in weighed):
        for best in patient.case.by_each_medic(patient.scene, remedy)[0][:1]:
            uses_stock = costs.holdings(patient.scene, adviser) != costs.holdings(
                best.rehearsed or patient.scene, adviser
            )
            if best.medic and best.medic.id in patient.chain.root.busy:
                return f"{best.medic.name} has had this round's attempt."
            if best.chance < FAIR_CHANCE and (remedy.slots or uses_stock):
                odds = f"at best {whole(best.chance)}" if best.chance >= HOPELESS else "almost no chance"
                return f"{remedy.name} for {patient.sheet.name} has {odds}."
    is_unused = rations_at_hand(patient.scene, adviser, patient.sheet) and not patient.sheet.in_peril
    return nobody_can(patient) if is_unused and patient.is_grave else ""


def nobody_can(patient: Patient) -> str:
    """Say which treatment is closed for want of a medic or their kit. This is for someone whom the plan can't cure."""
    remedies = (one for one in patient.chain.root.state.remedies if one.use is Use.TREATMENT and one.needs_a_medic)
    tried = [(remedy, *patient.case.by_each_medic(patient.scene, remedy)) for remedy in remedies]
    has_stock = rations_at_hand(patient.scene, patient.case.adviser, patient.sheet) > 0
    if patient.cannot_wait and has_stock and any(attempts for _, attempts, _ in tried):
        return ""  # Nothing is lacking. It's the odds that are against them.
    for remedy, attempts, refusals in tried:
        if not attempts and all(isinstance(one, Unfit | Unskilled) for one in refusals):
            cause = options.why_nobody_can(patient, refusals).removesuffix(".")
            return f"Nobody can try {remedy.name} for {patient.sheet.name}. {cause}."
    return ""
