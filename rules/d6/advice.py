"""What can be done for a D6 patient, and where each way leads."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.advice import options, rehearsal
from rules.advice.options import Advice, Option
from rules.advice.plans import Prognosis
from rules.advice.rehearsal import Branch, Scratch
from rules.common import catalogue, rest
from rules.d6 import ailments, bacta, dying, forecast, medicine, medpac, natural_healing, pace, surgery, wounds
from rules.d6.forecast import Forecast
from rules.d6.periods import recovery_ends
from rules.d6.settings import D6Settings
from rules.d6.sheet import Ailment, D6Character, D6Scene, Medicine, Wound
from rules.engine.actions import Action
from rules.engine.events import Kind
from rules.engine.reports import Chances
from rules.engine.state import Pace
from rules.values import odds
from rules.values.gametime import span, when
from rules.values.refusal import Refusal
from rules.values.steps import Steps

Attempt = Callable[[int, int], Action]
"""A treatment's action, given the patient and the medic."""


@dataclass(frozen=True, slots=True)
class Remedy:
    name: str
    attempt: Attempt
    applies: Callable[[D6Character], bool] = lambda patient: True
    """Whether it's worth a row at all."""


STABILIZE = Remedy("Stabilize", dying.stabilize, lambda patient: patient.dying)
SURGERY = Remedy("Routine surgery", surgery.operate)
REMEDIES = (STABILIZE, Remedy("Medpac", medpac.use), Remedy("Bacta", bacta.start), SURGERY)
MAX_CURES = 5
PACES = {Pace.NORMAL: "Rest", Pace.EASY: "Take it easy", Pace.ACTIVE: "Stay active"}


def _matters(patient: D6Character) -> object:
    return patient.wound, patient.dying, patient.recovery


def _treatment(scene: D6Scene, patient: D6Character, remedy: Remedy) -> Steps[Option]:
    def attempt(medic: int) -> Action:
        return remedy.attempt(patient.id, medic)

    def weigh(medic: D6Character) -> Steps[Option]:
        option = yield from options.rehearsed(scene, remedy.name, patient, attempt(medic.id), _matters, medic)
        assert option.chances
        sheets = [(branch.scene.characters[patient.id], branch.chance) for branch in option.branches]
        lost = sum((chance for sheet, chance in sheets if sheet.dead or sheet.dying), odds.NEVER)
        option = replace(option, chances=replace(option.chances, dies=lost), takes=_leads_to(scene, patient, option))
        return (yield from _with_the_field(scene, patient, medic, option)) if remedy is SURGERY else option

    return (yield from options.by_best_medic(scene, remedy.name, patient, attempt, weigh))


def _leads_to(scene: D6Scene, patient: D6Character, option: Option) -> str:
    """What success brings, and how soon."""
    worked = [
        b.scene.characters[patient.id] for b in option.branches if options.verdict(b.scene, patient) is Kind.HEALING
    ]
    if not worked:
        return ""
    if not (ends := sorted({end - scene.clock for sheet in worked if (end := recovery_ends(sheet)) is not None})):
        return f"{wounds.state(worked[0])} at once"
    level = patient.healed_to(Wound.HEALTHY) if worked[0].in_tank else Wound.HEALTHY
    return f"{level} in {' to '.join(dict.fromkeys(span(end, 2) for end in (ends[0], ends[-1])))}"


def _with_the_field(scene: D6Scene, patient: D6Character, medic: D6Character, option: Option) -> Steps[Option]:
    field = yield from options.rehearsed(
        scene, "", patient, surgery.operate(patient.id, medic.id, field=True), _matters, medic
    )
    assert field.chances
    detail = f"{option.detail}, in a medical facility. In the field it works {odds.percent(field.chances.better)}"
    return replace(option, detail=detail)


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
        + ("" if found.pace is chosen else f" for this period's {found.pace} pace"),
        options.chances_of(ways, patient),
        "the roll is owed now" if owed else f"roll on {when(found.due, scene.clock)}",
        offer,
        branches=(Branch(odds.CERTAIN, after),),
        under_way=present,
    )


def _cures(
    scene: D6Scene, patient: D6Character
) -> Iterator[tuple[Ailment, Medicine, Scratch[D6Character, D6Settings]]]:
    """Each medicine whose dose takes an ailment off this sheet."""
    for drug in catalogue.defined(scene, Medicine) if patient.ailments else ():
        with suppress(Refusal):
            after = rehearsal.played(scene, medicine.give(drug.name, patient.id).play)
            for ailment in patient.ailments:
                if ailment not in after.characters[patient.id].ailments:
                    yield ailment, drug, after


def _notes(scene: D6Scene, patient: D6Character) -> tuple[str, ...]:
    """The ailments that decide the matter, each with its cure."""
    operated = patient.recovery.mends if patient.recovery else ()
    waiting = replace(patient, ailments=tuple(ailment for ailment in patient.ailments if ailment.name not in operated))
    notes = [ailments.needing_surgery(waiting)] if waiting.needs_surgery else []
    cures = {ailment: drug for ailment, drug, _ in _cures(scene, patient)}
    for ailment in waiting.ailments:
        if ailment in cures:
            notes.append(f"{cures[ailment].name} cures {ailment.name}: /medicine give.")
        elif not ailment.needs_surgery:
            notes.append(f"{ailment.name} stays until a medicine cures it, or the GM removes it.")
    return tuple(notes)


def _weigh_all(scene: D6Scene, patient: D6Character) -> Steps[tuple[list[Option], Forecast]]:
    found = []
    for remedy in REMEDIES:
        if remedy.applies(patient):
            found.append((yield from _treatment(scene, patient, remedy)))
    rescue = found[0].better or found[0] if patient.dying else None
    for chosen in dict.fromkeys([Pace.NORMAL, Pace.EASY, patient.pace] if patient.rest else []):
        option = yield from options.or_closed(PACES[chosen], _rest(scene, patient, chosen))
        if option.detail not in (other.detail for other in found if other.chances is None):
            found.append(option)
    ahead = Forecast(scene, patient, float(rescue.chances.better) if rescue and rescue.chances else 0)
    return found, ahead


def _planned(option: Option, ahead: Forecast) -> Steps[Option]:
    if not option.branches:
        return option
    name = f"{option.name} by {option.medic.name}" if option.medic else option.name
    return replace(option, plan=(yield from ahead.plan(name, option.branches)))


def advise(scene: D6Scene, patient: D6Character) -> Steps[Advice]:
    found, ahead = yield from _weigh_all(scene, patient)
    for index, option in enumerate(found):
        found[index] = yield from _planned(option, ahead)
    for ailment, drug, _ in list(_cures(scene, patient))[:MAX_CURES]:
        offer = options.offer_of(scene, medicine.give(drug.name, patient.id), drug.name, patient)
        chances = Chances(odds.CERTAIN, dies=Fraction(patient.dying))
        found.append(
            Option(drug.name, "no roll", chances, f"cures {ailment.name} at once", offer, rescue=patient.dying)
        )
    return Advice(options.ranked(found, patient), _notes(scene, patient))


def prognosis(scene: D6Scene, patient: D6Character) -> Steps[Prognosis]:
    notes = _notes(scene, patient)
    if patient.wound is Wound.HEALTHY and not patient.needs_surgery:
        return Prognosis((), notes)
    found, ahead = yield from _weigh_all(scene, patient)
    plans = []
    if patient.recovery and not patient.dying:
        name = "Stay in bacta" if patient.in_tank else "Recover"
        plans.append((yield from ahead.plan(name, [Branch(odds.CERTAIN, Scratch(scene))])))
    for option in sorted(found, key=lambda option: option.medic is not None):
        best = option.better or option
        if not (best.hopeless and best.medic) and (plan := (yield from _planned(best, ahead)).plan):
            plans.append(plan)
    if any(option.medic and not option.hopeless for option in found):
        notes += ("A treatment is tried once, and rest follows. Surgery is in a medical facility.",)
    if patient.dying:
        notes += ("After a failure, the best medic tries to stabilize them each round.",)
    # The notes say why the others never get there.
    return Prognosis(tuple(plan for plan in plans if plan.recovery or not patient.needs_surgery), notes)
