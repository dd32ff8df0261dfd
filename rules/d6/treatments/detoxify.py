"""Detoxify poison: a Jedi ends a poison that is at work, in themselves or in another (REUP pp. 155, 166)."""

from collections.abc import Iterator
from functools import partial

from rules.advice.adviser import Remedy
from rules.d6.core import force_skills, medic_buttons, skills, wounds
from rules.d6.core.force_skills import Power, PowerUse, Relationship, power
from rules.d6.core.skills import Level
from rules.d6.harm import damage, poison_course
from rules.d6.harm.damage import Hit
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, PoisonAtWork
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.offers import Offer
from rules.engine.reports import Topic
from rules.values.checks import Roll

DIFFICULTY = {10: Level.EASY, 15: Level.MODERATE, 20: Level.DIFFICULT, 30: Level.VERY_DIFFICULT}
"""Ruling: the difficulty for a poison that rolled up to so much damage. Any stronger one takes HARDEST."""
HARDEST = Level.HEROIC


@power("d6.force.detoxify", Need.FIRST_AID, stamp=lambda scene, patient: bool(patient.poisons))
def detoxify(scene: D6Scene, patient: D6Character, jedi: D6Character, bond: Relationship) -> Power:
    poison = poison_course.require_poisoned(patient)
    level = next((level for most, level in DIFFICULTY.items() if poison.damage <= most), HARDEST)
    check = force_skills.on_anyone(scene, patient, jedi, level, level, bond)
    on_failure = None if jedi.id == patient.id else damage.level_after(patient.wound, Hit.WOUNDED)
    return Power("Detoxify poison", check, partial(_detoxified, poison=poison), on_failure)


@action("d6.force.detoxify.outcome")
def _detoxified(scene: D6Scene, who: int, made: Roll, use: PowerUse, poison: PoisonAtWork) -> None:
    if force_skills.goes_on_to_alter(scene, _detoxified(who, made, use, poison)):
        return
    before = after = scene.characters[who]
    jedi, minutes, notes = scene.characters[use.jedi], list[Roll](), []
    if made.succeeded:
        after = poison_course.without(before, poison)
    elif who != jedi.id:
        after, minutes = damage.struck(scene, before, Hit.WOUNDED)
        notes.append("A failure on someone else wounds them.")
    whom = "themselves" if who == jedi.id else before.name
    text = f"{jedi.name} {'rids' if made.succeeded else 'fails to rid'} {whom} of {poison.name}"
    wounds.report(scene, text, after, jedi, [*use.earlier, made, *minutes], made.succeeded, notes)


def _offers(scene: D6Scene, victim: D6Character) -> list[Offer]:
    if not victim.poisons:
        return []
    jedi = [medic for medic in scene.medics() if medic.control]
    attempt = force_skills.suggested(detoxify, victim)
    return medic_buttons.for_best_medics(scene, victim, f"Detoxify {victim.name}", attempt, jedi)


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if patient.poisons and force_skills.is_known(scene):
        yield Remedy(
            "Detoxify poison",
            force_skills.suggested(detoxify, patient),
            brings="stops it",
            deed="detoxifies",
            noun="detoxifying",
        )


def _manual(settings: D6Settings) -> Iterator[Topic]:
    rows = [(f"up to {most}", str(settings.difficulties[level])) for most, level in DIFFICULTY.items()]
    yield Topic(
        "detoxify poison",
        (
            "/force use ends a poison that is at work. On oneself it takes control, by this table. On another it takes "
            f"control, {skills.needs(settings, force_skills.TO_REACH_ANOTHER)} + the relationship, and then alter by "
            "the table, and failing either roll gives the patient a wound.",
        ),
        table=(("Its damage", "Needs"), *rows, ("more", str(settings.difficulties[HARDEST]))),
        rulings=(
            "The difficulties are Medbay's own. It ends the worst poison at once, which needn't be identified.",
            "Wounds that the poison has caused stay. The Jedi must be awake.",
        ),
        words="detoxify, detox",
        pages="REUP pp. 155, 166",
    )


MECHANIC = Mechanic(topics=_manual, offers=_offers, remedies=_remedies)
