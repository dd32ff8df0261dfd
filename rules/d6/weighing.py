"""Each thing that could be done for a D6 patient, with the odds and the price of one attempt."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from rules.advice import options, rehearsal
from rules.advice.options import Option
from rules.advice.rehearsal import Branch, Scratch
from rules.common import catalogue, rest
from rules.common.stock import CREDITS
from rules.d6 import fees, forecast, illness, medicine, natural_healing, pace, stabilizing, wounds
from rules.d6.forecast import Forecast
from rules.d6.mechanic import Remedy
from rules.d6.mechanics import MECHANICS
from rules.d6.periods import period, recovery_ends
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Medicine, Wound
from rules.d6.triage import sleepers
from rules.engine.events import Kind
from rules.engine.reports import Chances
from rules.engine.state import Pace
from rules.values import odds
from rules.values.copies import replace
from rules.values.gametime import span, when
from rules.values.refusal import Refusal
from rules.values.steps import Steps

MAX_CURES = 5
PACES = {Pace.NORMAL: "Rest", Pace.EASY: "Take it easy", Pace.ACTIVE: "Stay active"}
AFRESH = "Rest afresh"
RESTS = (*PACES.values(), AFRESH)
Ways = tuple[Branch[D6Character, D6Settings], ...]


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
            doubtful=any(fees.risk(scene, bill) for bill in _bills(scene, option)),
            branches=(yield from _followed_up(scene, patient, remedy, medic)) if remedy.then else option.branches,
        )

    if remedy.by_patient:
        return (yield from options.or_closed(remedy.name, weigh(patient)))
    return (yield from options.by_best_medic(scene, remedy.name, patient, remedy.attempt, weigh, among=among))


def _followed_up(scene: D6Scene, patient: D6Character, remedy: Remedy, medic: D6Character) -> Steps[Ways]:
    def play(scratch: D6Scene) -> None:
        assert remedy.then
        remedy.attempt(medic.id).play(scratch)
        remedy.then(scratch, medic.id)

    asker = options.as_owner(scene, medic)
    return tuple((yield from rehearsal.branches(asker, play, lambda after: _matters(after.characters[patient.id]))))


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
        dazed = "rid of the stuns" if patient.conscious else "awake"
        return f"{dazed if worked[0].wound is patient.wound else worked[0].wound} at once"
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


def _uncharted(option: Option) -> Option:
    return replace(option, branches=(), better=option.better and _uncharted(option.better))


def _treatments(scene: D6Scene, patient: D6Character) -> Steps[list[Option]]:
    found = list[Option]()
    for remedy in (remedy for mechanic in MECHANICS for remedy in mechanic.remedies(scene, patient)):
        option = yield from _treatment(scene, patient, remedy)
        rows = [option]
        if option.price and option.medic and option.medic.staff:
            own = yield from _treatment(scene, patient, remedy, scene.party())
            if own.chances and not (own.price or own.hopeless):
                name = f"{option.name} ({option.medic.name})"
                rows = [own, replace(option, name=name, offer=option.offer and replace(option.offer, label=name))]
        found += [row if remedy.charted else _uncharted(row) for row in rows]
    return found


def _once_awake(scene: D6Scene, patient: D6Character, now: list[Option]) -> Steps[list[Option]]:
    """The surest treatment by a medic who is about to wake, if nobody can give it as well now."""
    as_gm = Scratch(scene)
    as_gm.actor = None
    if not (awaited := sleepers.worth_waiting_for(as_gm)) or awaited[0].id == patient.id:
        return []
    medic, then = awaited
    beats = {option.name: _works(option.better or option) for option in now}
    later = yield from _treatments(then, then.characters[patient.id])
    theirs = [
        o for o in later if o.medic and o.medic.id == medic.id and _works(o) > beats.get(o.name, 0) and o.worthwhile
    ]
    return [
        replace(
            option,
            name=f"Wait for {medic.name}, then {option.name.lower()}",
            takes=f"{medic.name} wakes in {span(then.clock - scene.clock, 2)}. Then {option.takes}",
            offer=None,
            later=True,
        )
        for option in sorted(theirs, key=_works)[-1:]
    ]


def _works(option: Option) -> Fraction:
    return option.chances.better if option.chances else odds.NEVER


def _afresh(scene: D6Scene, patient: D6Character) -> Steps[list[Option]]:
    """A clean period, where this one has active time in it."""
    found, restart = period(patient, scene.settings), pace.rest_afresh(patient.id)
    if not found or patient.dying or not pace.spoiled(scene, pace.with_pace(patient, Pace.NORMAL, scene.clock)):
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
    in_time = not option.branches or _chance(option, patient, lambda after: not after.hour)
    if patient.hour and not patient.hour.passed and not (patient.dying or in_time):
        return replace(option, futile="The hour would run out first, and by the book they then die.")
    return option


def weigh_all(scene: D6Scene, patient: D6Character, cures: dict[str, Medicine]) -> Steps[tuple[list[Option], Forecast]]:
    found, each_rescue = (yield from _treatments(scene, patient)), 0.0
    found += yield from _once_awake(scene, patient, found)
    for chosen in dict.fromkeys([Pace.NORMAL, Pace.EASY, patient.pace] if patient.rest else []):
        option = yield from options.or_closed(PACES[chosen], _rest(scene, patient, chosen))
        if option.detail not in (other.detail for other in found if other.chances is None):
            found.append(option)
    found += yield from _afresh(scene, patient)
    found += [_dose(scene, patient, name, drug) for name, drug in list(cures.items())[:MAX_CURES]]
    if patient.dying or patient.poisons or illness.illnesses(patient):
        each_rescue = yield from _each_rescue(scene, patient)
    return [_too_late(option, patient) for option in found], Forecast(scene, patient, each_rescue)


def _each_rescue(scene: D6Scene, patient: D6Character) -> Steps[float]:
    """The best medic's chance of stabilizing this patient, in a round to come."""
    later = Scratch(scene)
    later.actor = None
    fallen = later.put(wounds.start_dying(later, wounds.at_level(patient, Wound.MORTALLY_WOUNDED, scene.clock)))
    [remedy] = stabilizing.MECHANIC.remedies(later, fallen)
    option = yield from _treatment(later, fallen, remedy)
    return float(option.chances.better) if option.chances else 0
