"""Stabilizing the dying, and the hour that it buys them (REUP p. 101)."""

from collections.abc import Hashable, Iterator
from functools import partial

from rules.advice.adviser import Remedy, Trouble, roughly
from rules.common.medics import patient_and_medic
from rules.d6.core import character_points, medic_buttons, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Hour, Wound
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.offers import Offer
from rules.engine.reports import Topic, Upcoming
from rules.engine.state import Who
from rules.values.checks import PLAIN, Roll, Target, Throw
from rules.values.copies import replace
from rules.values.gametime import HOUR, moment, span
from rules.values.refusal import Refusal

STABILIZING = Level.MODERATE
TREAT_WITHIN = HOUR
MEDPAC_SUFFICES = Level.MODERATE


@action("d6.stabilize", Need.STABILIZE, stamp=lambda scene, patient: patient.dying)
def stabilize(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    wounds.require_flesh(patient)
    if not patient.dying:
        raise Refusal(f"{patient.name} isn't dying. /treat shows what can help them.")
    check = skills.treatment_check(scene, patient, medic, "first_aid", skills.difficulty(scene.settings, STABILIZING))
    made = skills.attempt(scene, "Stabilizing", patient, medic, check, throw)
    character_points.settle(scene, _stabilized(patient.id, made, medic.id))


@action("d6.stabilize.outcome")
def _stabilized(scene: D6Scene, who: int, made: Roll, medic_id: int) -> None:
    before = after = scene.characters[who]
    medic = scene.characters[medic_id]
    if made.succeeded:
        hour = None if before.recovery else before.hour or Hour(scene.clock + TREAT_WITHIN)
        after = wounds.stable(replace(before, hour=hour), scene.clock)
    text = f"{medic.name} {'stabilizes' if made.succeeded else 'fails to stabilize'} {before.name}"
    notes = [f"They need a medpac or bacta within {span(TREAT_WITHIN)}."] if after.hour and not before.hour else []
    wounds.report(scene, text, after, medic, [made], made.succeeded, notes)


def enough_to_live(scene: D6Scene) -> Target:
    """What a medpac roll has to reach to count as treatment within the hour, even if it heals nothing."""
    return skills.difficulty(scene.settings, MEDPAC_SUFFICES)


def _hour_ends(scene: D6Scene, patient: D6Character) -> None:
    """Tell the GM that the hour is over.

    Ruling: the patient doesn't die unless the GM says so, and the clock goes on.
    """
    assert patient.hour
    patient = scene.put(replace(patient, hour=replace(patient.hour, passed=True)))
    notes = ["By the book they die. That is the GM's call, and otherwise they live on."]
    text = f"{patient.name} has gone {span(TREAT_WITHIN)} without a medpac or bacta"
    scene.tell(Kind.WARNING, text, patient, notes=notes, ping=True, calls_gm=True)
    scene.offers.append(dies(patient.id).offer(scene, f"Dies: {patient.name}", patient))


@action("d6.hour.dies", Need.SET_HEALTH, stamp=lambda scene, patient: patient.hour)
def dies(scene: D6Scene, who: Who) -> None:
    scene.require_gm("decide that")
    after = wounds.at_level(scene.find(who), Wound.DEAD, scene.clock)
    wounds.put_and_tell(scene, Kind.DEATH, f"{after.name} dies for want of treatment", after)


def _marks(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if character.hour and character.hour.passed:
        yield "past the hour"


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if hour := character.hour:
        yield "untreated past the hour" if hour.passed else f"needs a medpac or bacta by {moment(hour.ends)}"


def _timers(scene: D6Scene, character: D6Character) -> Iterator[Upcoming]:
    if character.treat_by:
        yield Upcoming(at=character.treat_by, text="the hour for treatment ends", about=(character.id,), urgent=True)


def _offers(scene: D6Scene, character: D6Character) -> Iterator[Offer]:
    if character.dying:
        attempt = partial(stabilize, character.id)
        yield from medic_buttons.for_best_medics(scene, character, f"Stabilize {character.name}", attempt)


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if patient.dying:
        yield Remedy(
            "Stabilize",
            partial(stabilize, patient.id),
            brings="stable, and needs a medpac within the hour",
            deed="stabilizes",
            noun="stabilizing",
        )


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "stabilizing",
        (
            f"/stabilize is a {skills.needs(settings, STABILIZING)} first aid roll. The patient then dies unless a "
            f"medpac or bacta is used on them within {span(TREAT_WITHIN)}. For this a "
            f"{skills.needs(settings, MEDPAC_SUFFICES)} total with a medpac is enough, though it heals nothing.",
        ),
        rulings=(
            "Surgery and transfer Force also count as treatment within the hour.",
            "Stabilizing uses no medpac, and works on a patient in a tank. Being stabilized again buys no new hour.",
        ),
        words="stabilize, stable, the hour, hour",
        pages="REUP p. 101",
        departures=(
            "In the book they die at the hour's end. Here the GM gets a Dies button, and otherwise they live on.",
        ),
    )


def _troubles(scene: D6Scene, patient: D6Character) -> Iterator[Trouble]:
    if patient.treat_by:
        yield Trouble("last hour for treatment", deadly=True, ends=patient.treat_by)
    elif patient.hour:
        yield Trouble("past the hour (the GM may rule a death)", fatal=True)


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    return patient.treat_by and roughly(6 * (patient.treat_by - scene.clock) / TREAT_WITHIN)


MECHANIC = Mechanic(
    topics=_manual,
    effects=(Effect(lambda _, patient: patient.treat_by, _hour_ends),),
    details=_details,
    marks=_marks,
    timers=_timers,
    offers=_offers,
    remedies=_remedies,
    troubles=_troubles,
    particulars=_particulars,
)
