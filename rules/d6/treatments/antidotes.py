"""Identifying a poison that is at work, and neutralizing it (REUP p. 104)."""

from collections.abc import Iterator
from functools import partial

from rules.advice.adviser import Remedy
from rules.common.medics import patient_and_medic
from rules.d6.core import character_points, medic_buttons, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.harm import poison_course
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, PoisonAtWork
from rules.d6.treatments import medpac
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.offers import Offer
from rules.engine.reports import Topic
from rules.engine.state import Who
from rules.values.checks import PLAIN, Roll, Target, Throw
from rules.values.copies import replace
from rules.values.refusal import Refusal

IDENTIFY_BY_MEDICINE, IDENTIFY_BY_FIRST_AID = Level.MODERATE, Level.DIFFICULT
NEUTRALIZE_BY_FIRST_AID = 5
"""Added to the target for first aid. For (A) medicine, the target is the poison's damage."""


def _worst(patient: D6Character, identified: bool) -> PoisonAtWork | None:
    alike = [poison for poison in patient.poisons if poison.identified == identified]
    return max(alike, key=lambda poison: poison.full.rank, default=None)


@action("d6.poison.identify", Need.FIRST_AID, stamp=lambda scene, patient: _worst(patient, False) is not None)
def identify(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    poison_course.require_poisoned(patient)
    if not (poison := _worst(patient, identified=False)):
        raise Refusal(f"The poison in {patient.name} is already identified. Next: /poison neutralize.")
    targets = (skills.difficulty(scene.settings, level) for level in (IDENTIFY_BY_MEDICINE, IDENTIFY_BY_FIRST_AID))
    check = skills.better_skill(scene, patient, medic, *targets)
    made = skills.attempt(scene, "Identifying the poison", patient, medic, check, throw)
    character_points.settle(scene, _identified(patient.id, made, medic.id, poison.name))


@action("d6.poison.identify.outcome")
def _identified(scene: D6Scene, who: int, made: Roll, medic_id: int, name: str) -> None:
    before, medic = scene.characters[who], scene.characters[medic_id]
    poisons = tuple(replace(p, identified=True) if made.succeeded and p.name == name else p for p in before.poisons)
    text = f"{medic.name} {'identifies' if made.succeeded else 'fails to identify'} the poison in {before.name}"
    notes = ["A medpac can now neutralize it."] if made.succeeded else []
    wounds.report(scene, text, replace(before, poisons=poisons), medic, [made], made.succeeded, notes)


@action("d6.poison.neutralize", Need.FIRST_AID, stamp=lambda scene, patient: _worst(patient, True) is not None)
def neutralize(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    poison_course.require_poisoned(patient)
    if not (poison := _worst(patient, identified=True)):
        raise Refusal(f"The poison in {patient.name} has to be identified first: /poison identify.")
    by_first_aid = Target(poison.damage + NEUTRALIZE_BY_FIRST_AID, f"its damage + {NEUTRALIZE_BY_FIRST_AID}")
    check = skills.better_skill(scene, patient, medic, Target(poison.damage, "its damage"), by_first_aid)
    medpac.require_one(scene, patient, medic)
    costs = medpac.fee(scene, patient, medic)
    made = skills.attempt(scene, "Neutralizing the poison", patient, medic, check, throw, costs=costs)
    spent = medpac.use_one_up(scene, patient, medic)
    character_points.settle(scene, _neutralized(patient.id, made, medic.id, poison, *spent))


@action("d6.poison.neutralize.outcome")
def _neutralized(
    scene: D6Scene, who: int, made: Roll, medic_id: int, poison: PoisonAtWork, spent: str, lender: int | None = None
) -> None:
    before, medic = scene.characters[who], scene.characters[medic_id]
    text = f"{medic.name} {'neutralizes' if made.succeeded else 'fails to neutralize'} {poison.name} in {before.name}"
    after = poison_course.without(before, poison) if made.succeeded else before
    wounds.report(scene, text, after, medic, [made], made.succeeded, [spent], lender)


def _offers(scene: D6Scene, victim: D6Character) -> Iterator[Offer]:
    for verb, rule, identified in (("Identify", identify, False), ("Neutralize", neutralize, True)):
        if _worst(victim, identified):
            label = f"{verb} the poison in {victim.name}"
            yield from medic_buttons.for_best_medics(scene, victim, label, partial(rule, victim.id))


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if _worst(patient, identified=False):
        yield Remedy(
            "Identify the poison",
            partial(identify, patient.id),
            brings="a medpac or an antidote can then be tried",
            deed="identifies the poison in",
            noun="identifying the poison",
        )
    if _worst(patient, identified=True):
        yield Remedy(
            "Neutralize the poison",
            partial(neutralize, patient.id),
            brings="stops it, for a medpac",
            deed="neutralizes the poison in",
            noun="neutralizing the poison",
        )


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "antidotes",
        (
            f"/poison identify is a {skills.needs(settings, IDENTIFY_BY_MEDICINE)} (A) medicine or "
            f"{skills.needs(settings, IDENTIFY_BY_FIRST_AID)} first aid roll. After that, /poison neutralize needs the "
            f"poison's damage with (A) medicine, and {NEUTRALIZE_BY_FIRST_AID} more with first aid.",
        ),
        rulings=(
            "Identifying and neutralizing use the skill with the better chance, on the worst poison first. Each "
            "attempt to neutralize uses a medpac, and doesn't count toward the day's.",
        ),
        words="antidote, identify, neutralize",
        pages="REUP p. 104",
    )


MECHANIC = Mechanic(topics=_manual, offers=_offers, remedies=_remedies)
