"""One patient's options, in the plan's order, for /treat and /prognosis."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from rules.advice import medic_offers, rehearsal
from rules.advice.adviser import Remedy, Use
from rules.advice.model.case import Attempt
from rules.advice.model.moves import FAIR_CHANCE, Hold
from rules.advice.party.plan import Plan
from rules.advice.patient.patient import Choice, Patient
from rules.advice.patient.solving import Outlook
from rules.advice.words import estimates, facts
from rules.common.medics import HOPELESS, has_had_turn
from rules.common.rest import owed_rolls
from rules.engine.actions import in_one_press
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.gametime import DAY
from rules.values.names import listed
from rules.values.odds import percent
from rules.values.refusal import Refusal, Unfit, Unskilled


class Availability(Enum):
    OPEN = auto()
    UNDER_WAY = auto()
    ASIDE = auto()
    """Open only on an assumption that the plan doesn't make, or at a price that it won't pay."""
    NEEDLESS = auto()
    """Open, but it does nothing about what matters now."""
    THEIR_OWN = auto()
    """An option again, but with a worse medic whom the asker plays."""
    AT_A_PINCH = auto()
    """The same, where that medic is the patient or has poor odds."""
    HOPELESS = auto()
    CLOSED = auto()


AVAILABILITY = {None: Availability.OPEN, Hold.NEEDLESS: Availability.NEEDLESS}


class Option(NamedTuple):
    availability: Availability
    title: str
    brings: str = ""
    """What success does. For one that is closed, the rule's reason."""
    works: float | None = None
    worse: float = 0
    dies: float = 0
    """The exact chances that this one attempt works, does harm or kills."""
    price: str = ""
    outlook: Outlook = Outlook()
    """How the patient fares if the advice is followed afterwards."""
    offers: tuple[Offer, ...] = ()
    waits_for: str = ""
    """The treatment that comes at the end of a wait, and when."""
    assumes: str = ""
    beats_the_plan: bool = False


class Advice(NamedTuple):
    options: tuple[Option, ...]
    """The best first."""
    untended: Outlook
    """How the patient fares if nothing is done at all."""
    is_well: bool
    remark: str = ""
    """A medic who could be fetched."""


def advise(plan: Plan, asker: Scene[Any], who: int) -> Advice:
    """List one patient's options. Whoever asked is the actor of `asker`."""
    patient, best = plan.patients[who], dict[object, Choice]()
    for choice in patient.choices:
        # A remedy is listed by its best choice, and again for the staff or with something of a player's own.
        move, medic = choice.move, choice.move.attempt.medic
        is_personal = move.hold is Hold.PERSONAL and move.attempt.name
        if not (move.for_medic or (medic and has_had_turn(asker, medic))):
            best.setdefault((move.attempt.remedy.name, move.acts, medic and medic.staff, is_personal), choice)
    options = [_another_first(asker, patient, first)] if (first := plan.goes_before(patient)) else []
    options += [one for choice in best.values() for one in (_option(asker, choice), *_by_their_own(asker, choice))]
    tried = {choice.move.attempt.remedy.name for choice in best.values()}
    others = (one for one in patient.case.remedies(plan.scene) if one.name not in tried and one.use is not Use.AID)
    options += [_not_advised(asker, patient, remedy) for remedy in others]
    return Advice(tuple(dict.fromkeys(options)), patient.untended, not patient.case.troubles(plan.scene))


def _option(asker: Scene[Any], choice: Choice) -> Option:
    patient, move, attempt = choice.patient, choice.move, choice.move.attempt
    worse, dies = (0, 0) if move.waits else (move.worse, move.dies)
    credits = facts.price(choice) if move.acts else ""
    then = None if move.acts or patient.sheet.in_peril else facts.next_treatment(choice)
    return Option(
        AVAILABILITY.get(move.hold, Availability.ASIDE) if move.acts else Availability.UNDER_WAY,
        attempt.title,
        ", ".join(filter(None, [facts.chance_to_save(choice), facts.brings(choice)])),
        attempt.chance if attempt.check else None,
        worse,
        dies,
        credits,
        choice.outlook,
        _offers(asker, patient.sheet, attempt.name, attempt, credits),
        waits_for=f"{then.noun}, {estimates.soon(choice.path[0][1].seconds / DAY)}" if then else "",
        assumes=facts.assumes(choice),
        beats_the_plan=choice.beats_the_plan,
    )


def _another_first(asker: Scene[Any], patient: Patient, first: Choice) -> Option:
    """The row for a step that this patient waits for. Its outlook is this patient's, and all else is the other's."""
    other, attempt, option = first.patient.sheet, first.move.attempt, _option(asker, first)
    return option._replace(
        availability=Availability.OPEN,
        title=f"See to {other.name} first" + (", to get their help" if patient.best.move.for_medic else ""),
        brings=attempt.title if first.move.acts else f"Roll for {other.name}'s healing",
        outlook=patient.best.outlook,
        offers=_offers(asker, other, f"{attempt.name} for {other.name}", attempt, option.price),
    )


def _offers(asker: Scene[Any], patient: Character, label: str, attempt: Attempt, credits: str) -> tuple[Offer, ...]:
    """A row's button, which has the row's own medic, odds and price."""
    if not attempt.actions:
        owed = owed_rolls(asker, patient)
        return (owed.first.offer(asker, f"Roll for {patient.name}", patient),) if owed else ()
    scene = rehearsal.as_gm(asker)
    tried, figures = rehearsal.played(scene, attempt.play), [percent(attempt.chance) if attempt.check else "", credits]
    return (medic_offers.button(scene, patient, label, in_one_press(attempt.actions), tried, attempt.medic, figures),)


def _by_their_own(asker: Scene[Any], choice: Choice) -> Iterator[Option]:
    """The same remedy from the best medic whom the asker plays, if they don't play the one who is advised."""
    best, patient = choice.move.attempt, choice.patient
    if best.medic and not asker.can_call_on(best.medic):
        for own in patient.case.by_each_medic(asker, best.remedy)[0][:1]:
            if own.rehearsed and own.medic and not own.medic.staff and own.chance >= HOPELESS:
                credits = medic_offers.price(asker, own.rehearsed)
                offers = _offers(asker, patient.sheet, own.name, own, credits)
                is_fair = own.medic.id != patient.case.who and own.chance >= FAIR_CHANCE
                kind = Availability.THEIR_OWN if is_fair else Availability.AT_A_PINCH
                yield Option(kind, own.title, works=own.chance, price=credits, offers=offers)


def _not_advised(asker: Scene[Any], patient: Patient, remedy: Remedy) -> Option:
    attempts, refusals = patient.case.by_each_medic(rehearsal.as_gm(asker), remedy)
    if not attempts:
        return Option(Availability.CLOSED, remedy.name, why_nobody_can(patient, refusals))
    for attempt in attempts:
        if attempt.medic and has_had_turn(asker, attempt.medic) and attempt.chance >= HOPELESS:
            return Option(Availability.CLOSED, remedy.name, f"{attempt.medic.name} has had this round's attempt.")
    if attempts[0].chance >= FAIR_CHANCE:
        return Option(Availability.CLOSED, remedy.name, "The plan keeps it for someone who needs it more.")
    return Option(Availability.HOPELESS, attempts[0].title, "", attempts[0].chance)


def why_nobody_can(patient: Patient, refusals: list[Refusal]) -> str:
    """Choose the most useful refusal to show, which is that of a medic who has the skill, if there is one."""
    at_hand = [patient.scene.characters[who] for who in patient.case.at_hand]
    if isinstance(refusals[0], Unfit) and not any(medic.conscious for medic in at_hand):
        return "Nobody here is conscious." if len(at_hand) > 1 else f"Nobody is with {patient.sheet.name}."
    if skilled := next((refusal for refusal in refusals if not isinstance(refusal, Unskilled)), None):
        return skilled.cause if isinstance(skilled, Unfit) else str(skilled)
    skills = dict.fromkeys(refusal.skill for refusal in refusals if isinstance(refusal, Unskilled))
    return f"Nobody here has {listed(skills) or 'a hand free'}."
