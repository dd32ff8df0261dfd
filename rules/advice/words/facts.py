"""What one choice does, in figures and in words."""

from rules.advice import medic_offers, rehearsal
from rules.advice.model import costs
from rules.advice.model.case import Attempt
from rules.advice.model.moves import SAFE
from rules.advice.party.choosing import rations_at_hand
from rules.advice.patient import solving
from rules.advice.patient.patient import Choice
from rules.advice.words import estimates
from rules.advice.words.estimates import WORTH_SAYING, whole
from rules.common.stock import CREDITS
from rules.values.names import listed
from rules.values.odds import at_least


def harms(choice: Choice) -> list[str]:
    harms = ("to worsen", choice.move.worse), ("to die", choice.move.dies)
    return [f"{whole(chance)} {words}" for words, chance in harms if chance >= WORTH_SAYING]


def is_safe(choice: Choice) -> bool:
    return choice.move.harm < SAFE


def price(choice: Choice) -> str:
    """The credits that a move takes if it works, in words."""
    before = choice.patient.chain.root.state.scene
    dearest = max(choice.move.outcomes, key=lambda one: rehearsal.credits_spent(before, one.scene))
    return choice.move.attempt.remedy.rate or medic_offers.price(before, dearest.scene)


def stock_used(choice: Choice) -> list[str]:
    """The rations and doses that a move uses, beside what is held, such as "1 of 3 medpacs"."""
    patient, adviser, spent = choice.patient, choice.patient.case.adviser, choice.move.spent
    held = {key: patient.scene.head.stock[key] for key in patient.share.stock if key != CREDITS}
    held[adviser.rationed] = rations_at_hand(patient.scene, adviser, patient.sheet)
    used = [(key.split()[0], count) for key, count in held.items() if spent[key]]
    return [f"1 of {count} {nouns}" if count > 1 else f"the last {nouns.removesuffix('s')}" for nouns, count in used]


def assumes(choice: Choice) -> str:
    """What a move assumes, with what it draws on daily, or how many it takes of a player's own points if several."""
    adviser, spent, attempt = choice.patient.case.adviser, choice.move.spent, choice.move.attempt
    held = costs.holdings(choice.patient.scene, adviser)
    points = [f"{spent[key]} points in all" for key in adviser.personal if spent[key] > 1]
    daily = [f"while {key} last: {held[key]} left" for key in adviser.drawn_daily if spent[key] and attempt.medic]
    return listed(points) or ", ".join(filter(None, [*daily, attempt.remedy.assumes]))


def chance_to_save(choice: Choice) -> str:
    """For the dying, the chance that a treatment stops the dying, if a success can fall short of that."""
    attempt, outcomes, patient = choice.move.attempt, choice.move.outcomes, choice.patient.sheet
    if not (patient.dying and attempt.check and attempt.remedy.saves_by):
        return ""
    saves = sum(one.chance for one in outcomes if not (one.to.state.dead or one.scene.characters[patient.id].dying))
    if not any(outcome.scene.rolls for outcome in outcomes):  # The roll comes later.
        saves = float(at_least(attempt.check, attempt.check.needs + attempt.remedy.saves_by))
    return f"{whole(saves)} to stop the dying" if saves < attempt.chance - WORTH_SAYING else ""


def odds(choice: Choice) -> list[str]:
    """The chance of success, and then the chance that matters if that is another. With no roll, what it does."""
    attempt, saves = choice.move.attempt, chance_to_save(choice)
    if choice.move.waits:
        return [f"{whole(attempt.chance)} a day"] if attempt.check else []
    if not attempt.check:
        return [brings(choice)]
    if not any(outcome.scene.rolls for outcome in choice.move.outcomes):  # `brings` says when the roll comes.
        return [f"{saves or whole(attempt.chance)}, {brings(choice)}"]
    if saves:
        return [f"{whole(attempt.chance)} to help", saves]
    return [f"{whole(attempt.chance)} {attempt.remedy.chance_to}".strip()]


def brings(choice: Choice) -> str:
    """What success does, in words: the remedy's own, or the patient's new state, or else when they will be well."""
    patient, move, words = choice.patient, choice.move, choice.move.attempt.remedy.brings
    if words:
        return words if isinstance(words, str) else words()
    if not move.acts:
        if patient.sheet.in_peril and choice is patient.best:
            return "until the GM ends the round"
        outlook = choice.outlook if choice is patient.best else patient.untended
        return "" if patient.deadly else estimates.recovery(outlook)
    if move.waits or not (worked := [outcome for outcome in move.outcomes if outcome.worked]):
        return estimates.recovery(choice.outlook)
    outcome = max(worked, key=lambda one: one.chance)
    after = outcome.scene.characters[patient.case.who]
    if outcome.to.state.burden < patient.chain.root.state.burden or (patient.sheet.dying and not after.dying):
        improves = "improves to" if len(worked) == 1 else "probably improves to"
        return f"{improves} {outcome.scene.game.status(outcome.scene, after).state}"
    return estimates.recovery(solving.outlook([solving.Arrival(1, outcome.seconds, outcome.to, choice.rations)]))


def next_treatment(choice: Choice) -> Attempt | None:
    """The first treatment on the path, if at most a wait that changes nothing comes first. No card names more.

    It has to be against a danger, or take a medic's days or what the plan shares out. Any other is too apt to change.
    """
    peril_changes = choice.path[0][1].to.state.in_peril != choice.patient.sheet.in_peril
    for move, _ in choice.path[: 1 if choice.move.acts or choice.heals or peril_changes else 2]:
        is_shared = move.spent or move.attempt.remedy.slots or (move.waits and move.attempt.medic)
        if move.acts and not move.for_medic and (move.fights_danger or is_shared):
            return Attempt(move.attempt.remedy)
    return None
