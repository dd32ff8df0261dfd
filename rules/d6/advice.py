"""What can be done for a D6 patient, and where each way leads."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from rules.advice import options, rehearsal
from rules.advice.options import Advice, Option
from rules.advice.plans import Plan, Prognosis, last
from rules.advice.rehearsal import Branch, Scratch
from rules.common import catalogue, rest
from rules.common.stock import CREDITS
from rules.d6 import ailments, fees, forecast, illness, medicine, natural_healing, pace, stabilizing, wounds
from rules.d6.forecast import Forecast
from rules.d6.mechanic import Remedy
from rules.d6.mechanics import MECHANICS
from rules.d6.periods import recovery_ends
from rules.d6.sheet import D6Character, D6Scene, Medicine, Wound
from rules.engine.events import Kind
from rules.engine.reports import Chances
from rules.engine.state import Pace
from rules.values import odds
from rules.values.copies import replace
from rules.values.gametime import moment, span, when
from rules.values.refusal import Refusal
from rules.values.steps import Steps

MAX_CURES, MAX_PLANS = 5, 6
WORTH_CARE = 0.01
PACES = {Pace.NORMAL: "Rest", Pace.EASY: "Take it easy", Pace.ACTIVE: "Stay active"}


def _matters(patient: D6Character) -> object:
    """All but how long they are out for, which changes nothing else."""
    return replace(patient, wakes_at=None)


def _treatment(
    scene: D6Scene, patient: D6Character, remedy: Remedy, among: list[D6Character] | None = None
) -> Steps[Option]:
    def weigh(medic: D6Character) -> Steps[Option]:
        option = yield from options.rehearsed(scene, remedy.name, patient, remedy.attempt(medic.id), _matters, medic)
        assert option.chances
        lost = _chance(option, patient, lambda after: after.dying or (after.dead and not patient.dead))
        detail = ", ".join(filter(None, [option.detail, remedy.assumes]))
        if remedy.instead:
            other = yield from options.rehearsed(scene, "", patient, remedy.instead[1](medic.id), _matters, medic)
            detail += f". {remedy.instead[0]} it works {odds.percent(other.chances.better if other.chances else 0)}"
        takes, urgent = remedy.brings or _leads_to(scene, patient, option), remedy.urgent and option.chances.better > 0
        if (
            patient.hour
            and not patient.hour.passed
            and (met := _chance(option, patient, lambda after: not (after.hour or after.dead))) > option.chances.better
        ):
            takes, urgent = f"{takes}. It meets the hour's need {odds.percent(met)}".lstrip(". "), True
        return replace(
            option,
            chances=replace(option.chances, dies=lost),
            detail=detail,
            takes=takes,
            urgent=urgent,
            price=_price(scene, option),
            risks_debt=any(fees.risk(scene, bill) for bill in _bills(scene, option)),
        )

    if remedy.by_patient:
        return (yield from options.or_closed(remedy.name, weigh(patient)))
    return (yield from options.by_best_medic(scene, remedy.name, patient, remedy.attempt, weigh, among=among))


def _bills(scene: D6Scene, option: Option) -> list[int]:
    counted = option.branches if CREDITS in scene.head.stock else ()
    return sorted({fees.purse(scene) - fees.purse(branch.scene) for branch in counted} - {0})


def _price(scene: D6Scene, option: Option) -> str:
    if not (bills := _bills(scene, option)):
        return ""
    debt = (
        ", more than the party has"
        if fees.risk(scene, bills[0])
        else ", maybe on credit" * any(fees.risk(scene, bills[-1]))
    )
    return " to ".join(dict.fromkeys(f"{bill:,}" for bill in (bills[0], bills[-1]))) + f" credits{debt}"


def _chance(option: Option, patient: D6Character, holds: Callable[[D6Character], bool]) -> Fraction:
    return sum((branch.chance for branch in option.branches if holds(branch.scene.characters[patient.id])), odds.NEVER)


def _leads_to(scene: D6Scene, patient: D6Character, option: Option) -> str:
    """What success brings, and how soon."""
    worked = [
        b.scene.characters[patient.id] for b in option.branches if options.verdict(b.scene, patient) is Kind.HEALING
    ]
    if not worked:
        return ""
    if not (ends := sorted({end - scene.clock for sheet in worked if (end := recovery_ends(sheet)) is not None})):
        return f"{worked[0].wound} at once"
    level = patient.healed_to(Wound.HEALTHY) if worked[0].in_tank else Wound.HEALTHY
    return f"{level} in {' to '.join(dict.fromkeys(span(end, 2) for end in (ends[0], ends[-1])))}"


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


def _cures(scene: D6Scene, patient: D6Character) -> Steps[dict[str, Medicine]]:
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


def _notes(scene: D6Scene, patient: D6Character, cures: dict[str, Medicine]) -> tuple[str, ...]:
    """What decides the matter beside the wound, each with its cure."""
    operated = patient.recovery.mends if patient.recovery else ()
    waiting = replace(patient, ailments=tuple(ailment for ailment in patient.ailments if ailment.name not in operated))
    notes = [ailments.needing_surgery(waiting)] if waiting.needs_surgery else []
    if patient.hour and not patient.hour.passed:
        notes.append(f"Without a medpac or bacta by {moment(patient.hour.ends)}, the GM may rule that they die.")
    notes += [f"{drug.name} cures {name}: /medicine give." for name, drug in cures.items()]
    for ailment in waiting.ailments:
        if ailment.illness:
            notes.append(
                f"{ailment.name} does damage until {when(ailment.illness.ends, scene.clock)}, unless it's treated."
            )
        elif not (ailment.needs_surgery or ailment.name in cures):
            notes.append(
                f"{ailment.name} stays until "
                f"{'a medicine cures it' if patient.heals else 'a repair'}, or the GM removes it."
            )
    return tuple(notes)


def _weigh_all(scene: D6Scene, patient: D6Character) -> Steps[tuple[list[Option], Forecast]]:
    found, each_rescue = [], 0.0
    for remedy in (remedy for mechanic in MECHANICS for remedy in mechanic.remedies(scene, patient)):
        option = yield from _treatment(scene, patient, remedy)
        rows = [option]
        if option.price and option.medic and option.medic.staff:
            own = yield from _treatment(scene, patient, remedy, scene.party())
            if own.chances and not (own.price or own.hopeless):
                name = f"{option.name} ({option.medic.name})"
                rows = [own, replace(option, name=name, offer=option.offer and replace(option.offer, label=name))]
        found += [row if remedy.charted else replace(row, branches=(), better=None) for row in rows]
    for chosen in dict.fromkeys([Pace.NORMAL, Pace.EASY, patient.pace] if patient.rest else []):
        option = yield from options.or_closed(PACES[chosen], _rest(scene, patient, chosen))
        if option.detail not in (other.detail for other in found if other.chances is None):
            found.append(option)
    if patient.dying or patient.poisons or illness.illnesses(patient):
        each_rescue = yield from _each_rescue(scene, patient)
    return found, Forecast(scene, patient, each_rescue)


def _each_rescue(scene: D6Scene, patient: D6Character) -> Steps[float]:
    """The best medic's chance of stabilizing this patient, in a round to come."""
    later = Scratch(scene)
    later.actor = None
    fallen = later.put(wounds.start_dying(later, wounds.at_level(patient, Wound.MORTALLY_WOUNDED, scene.clock)))
    [remedy] = stabilizing.MECHANIC.remedies(later, fallen)
    option = yield from _treatment(later, fallen, remedy)
    return float(option.chances.better) if option.chances else 0


def _planned(option: Option, ahead: Forecast) -> Steps[Option]:
    if not option.branches:
        return option
    name = (
        f"{option.name.removesuffix(f' ({option.medic.name})')} by {option.medic.name}" if option.medic else option.name
    )
    return replace(option, plan=(yield from ahead.plan(name, option.branches)))


def _then_easy(option: Option, ahead: Forecast) -> Steps[Plan | None]:
    """A treatment with the easy pace after it, where rest could kill and that does better."""
    if not (option.medic and option.plan and last(option.plan.death) >= WORTH_CARE) or ahead.patient.pace is Pace.EASY:
        return None
    slowed = [Branch(branch.chance, Scratch(branch.scene)) for branch in option.branches]
    for branch in slowed:
        branch.scene.put(pace.with_pace(branch.scene.characters[ahead.patient.id], Pace.EASY, branch.scene.clock))
    plan = yield from ahead.plan(f"{option.plan.name}, then easy", slowed)
    return plan if last(plan.death) < last(option.plan.death) - WORTH_CARE and plan.cost < option.plan.cost else None


def _overrun(option: Option, patient: D6Character) -> Option:
    if patient.poisons and not patient.dying and option.chances and not option.urgent:
        return Option(option.name, "Stop the poison first, or it would undo this.")
    return option


def advise(scene: D6Scene, patient: D6Character) -> Steps[Advice]:
    found, ahead = yield from _weigh_all(scene, patient)
    for index, option in enumerate(found):
        option = yield from _planned(_overrun(option, patient), ahead)
        found[index] = replace(option, plan=(yield from _then_easy(option, ahead)) or option.plan)
    cures = yield from _cures(scene, patient)
    for name, drug in list(cures.items())[:MAX_CURES]:
        offer = options.offer_of(scene, medicine.give(drug.name, patient.id), drug.name, patient)
        chances = Chances(odds.CERTAIN, dies=Fraction(patient.dying))
        found.append(
            Option(drug.name, "no roll", chances, f"cures {name} at once", offer, urgent=True, rescue=patient.dying)
        )
    assumed = (
        any(option.chances and option.name in ("Bacta", "Routine surgery") for option in found) and not scene.head.place
    )
    return Advice(
        options.ranked(found, patient), _notes(scene, patient, cures) + (scene.game.places.describe(scene),) * assumed
    )


def prognosis(scene: D6Scene, patient: D6Character) -> Steps[Prognosis]:
    notes = _notes(scene, patient, (yield from _cures(scene, patient)))
    if patient.wound is Wound.HEALTHY and not (patient.needs_surgery or illness.illnesses(patient)):
        return Prognosis((), notes + ("They have no wound, and only need to come round.",) * patient.knocked_out)
    if patient.droid:
        return Prognosis(
            (), ("A droid never heals. /treat gives the odds of a /repair, which mends it at once.", *notes)
        )
    found, ahead = yield from _weigh_all(scene, patient)
    plans = []
    if not patient.dying and (patient.recovery or not patient.rest):
        name = "Stay in bacta" if patient.in_tank else "Recover" if patient.recovery else "Wait"
        plans.append((yield from ahead.plan(name, [Branch(odds.CERTAIN, Scratch(scene))])))
    for option in sorted(found, key=lambda option: option.medic is not None):
        best = option.better or option
        if not (best.hopeless and best.medic):
            best = yield from _planned(best, ahead)
            plans += filter(None, [best.plan, (yield from _then_easy(best, ahead))])
    # The notes say why the others never get there.
    plans = [plan for plan in plans if plan.recovery or not patient.needs_surgery]
    if any(" by " in plan.name for plan in plans):
        notes += ("A treatment is tried once, and rest follows.",)
    if any(plan.name.startswith(("Bacta", "Routine surgery")) for plan in plans) and not scene.head.place:
        notes += (scene.game.places.describe(scene),)
    if ahead.each_rescue:
        notes += ("Whenever they are dying, the best medic tries to stabilize them each round.",)
    best_plans = sorted(plans, key=lambda plan: plan.cost)[:MAX_PLANS]
    return Prognosis(tuple(plan for plan in plans if plan in best_plans), notes)
