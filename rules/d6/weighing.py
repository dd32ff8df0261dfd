"""Everything that could be done for a D6 patient: the remedies, each kind of rest, and any cure."""

from contextlib import suppress
from fractions import Fraction

from rules.advice import options, rehearsal
from rules.advice.options import Option
from rules.advice.rehearsal import Branch
from rules.common import catalogue, rest
from rules.d6 import forecast, remedies
from rules.d6.forecast import Forecast
from rules.d6.harm import illness
from rules.d6.remedies import chance_that, rescue_chance
from rules.d6.rest import natural_healing, pace
from rules.d6.sheet import D6Character, D6Scene, Medicine
from rules.d6.treatments import medicine
from rules.engine.reports import Chances
from rules.engine.state import Pace
from rules.values import odds
from rules.values.copies import replace
from rules.values.gametime import when
from rules.values.refusal import Refusal
from rules.values.steps import Steps

MAX_CURES = 5
PACES = {Pace.NORMAL: "Rest", Pace.EASY: "Take it easy", Pace.ACTIVE: "Stay active"}
AFRESH = "Rest afresh"
RESTS = (*PACES.values(), AFRESH)


def _rest(scene: D6Scene, patient: D6Character, chosen: Pace) -> Steps[Option]:
    name, choice = PACES[chosen], rest.set_pace(patient.id, chosen)
    after = rehearsal.played(options.as_owner(scene, patient), choice.play)
    resting = after.characters[patient.id]
    found = natural_healing.running_period(after, resting)
    if chosen is Pace.EASY and (spoiled := pace.spoiled(after, resting)):
        raise Refusal(spoiled)
    ways = yield from forecast.healing_roll(after, resting, found.due)
    owed, present = found.due <= scene.clock, chosen is patient.pace
    if present:
        offer = options.offer_of(scene, natural_healing.roll(patient.id), "Roll now", patient)
    else:
        offer = options.offer_of(scene, choice, name, patient)
    return Option(
        name,
        f"Strength, {ways[0].scene.rolls[0].check.pool}"
        + (
            " for an accelerated roll"
            if found.hastened
            else f" for this period's {found.pace} pace" * (found.pace is not chosen)
        ),
        options.chances_of(ways, patient),
        "the roll is owed now" if owed else f"roll on {when(found.due, scene.clock)}",
        offer,
        branches=(Branch(odds.CERTAIN, after),),
        under_way=present,
    )


def cures_for(scene: D6Scene, patient: D6Character) -> Steps[dict[str, Medicine]]:
    """For each ailment or working poison, a medicine whose dose takes it off this sheet."""

    def troubles(sheet: D6Character) -> list[str]:
        return [ailment.name for ailment in sheet.ailments] + [p.name for p in sheet.poisons if p.identified]

    found: dict[str, Medicine] = {}
    for drug in catalogue.defined(scene, Medicine) if troubles(patient) else ():
        with suppress(Refusal):
            left = troubles(rehearsal.played(scene, medicine.give(drug.name, patient.id).play).characters[patient.id])
            found |= {name: drug for name in troubles(patient) if name not in left}
        yield
    return found


def _dose(scene: D6Scene, patient: D6Character, name: str, drug: Medicine) -> Option:
    dose = medicine.give(drug.name, patient.id)
    return Option(
        drug.name,
        "",
        Chances(odds.CERTAIN, dies=Fraction(patient.dying)),
        f"cures {name} at once",
        options.offer_of(scene, dose, drug.name, patient),
        branches=(Branch(odds.CERTAIN, rehearsal.played(scene, dose.play)),),
        urgent=True,
        rescue=patient.dying,
    )


def _afresh(scene: D6Scene, patient: D6Character) -> Steps[list[Option]]:
    """A clean period, where this one has active time in it."""
    restart = pace.rest_afresh(patient.id)
    if patient.dying or not pace.has_active_time(scene, patient):
        return []
    try:
        after = rehearsal.played(options.as_owner(scene, patient), restart.play)
    except Refusal:
        return []
    option = yield from _rest(after, after.characters[patient.id], Pace.NORMAL)
    detail = f"{option.detail}, in a clean period that begins now"
    offer = options.offer_of(scene, restart, AFRESH, patient)
    return [replace(option, name=AFRESH, detail=detail, offer=offer, under_way=False)]


def _too_late(option: Option, patient: D6Character) -> Option:
    """Poison undoes whatever doesn't stop it, and the hour runs out on whatever doesn't meet its need."""
    if not option.worthwhile or option.urgent:
        return option
    if patient.poisons and not patient.dying:
        return replace(option, futile="Stop the poison first, or it would undo this.")
    if (
        patient.treat_by
        and not patient.dying
        and option.branches
        and not chance_that(option, patient, lambda after: not after.hour)
    ):
        return replace(option, futile="The hour would run out first, and by the book they then die.")
    return option


def weigh_all(scene: D6Scene, patient: D6Character, cures: dict[str, Medicine]) -> Steps[tuple[list[Option], Forecast]]:
    found, each_rescue = (yield from remedies.weigh(scene, patient)), 0.0
    for chosen in dict.fromkeys([Pace.NORMAL, Pace.EASY, patient.pace] if patient.rest else []):
        option = yield from options.or_closed(PACES[chosen], _rest(scene, patient, chosen))
        if option.detail not in (other.detail for other in found if other.chances is None):
            found.append(option)
    found += yield from _afresh(scene, patient)
    found += [_dose(scene, patient, name, drug) for name, drug in list(cures.items())[:MAX_CURES]]
    if patient.dying or patient.poisons or illness.illnesses(patient):
        each_rescue = yield from rescue_chance(scene, patient)
    return [_too_late(option, patient) for option in found], Forecast(scene, patient, each_rescue)
