"""The mechanics' remedies for a D6 patient, each by its best medic, with the odds and the price of one attempt."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from rules.advice import options, rehearsal
from rules.advice.options import Option
from rules.advice.rehearsal import Branch
from rules.common.stock import CREDITS
from rules.d6.core import fees, wounds
from rules.d6.core.periods import recovery_ends
from rules.d6.harm import poison_course
from rules.d6.mechanic import Remedy
from rules.d6.mechanics import MECHANICS
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.d6.treatments import antidotes, stabilizing
from rules.d6.triage import sleepers
from rules.engine.events import Kind
from rules.values import odds
from rules.values.copies import replace
from rules.values.gametime import span
from rules.values.refusal import Refusal
from rules.values.steps import Steps

LIKELY = Fraction(1, 2)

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
        lost = chance_that(option, patient, lambda after: after.dying or (after.dead and not patient.dead))
        detail = ", ".join(filter(None, [option.detail, remedy.assumes]))
        if remedy.instead:
            other = yield from options.rehearsed(scene, "", patient, remedy.instead[1](medic.id), _matters, medic)
            detail += f". {remedy.instead[0]} it works {odds.percent(other.chances.better if other.chances else 0)}"
        takes, urgent = remedy.brings or _leads_to(scene, patient, option), remedy.urgent and option.chances.better > 0
        if (
            patient.treat_by
            and (met := chance_that(option, patient, lambda after: not (after.hour or after.dead)))
            > option.chances.better
        ):
            takes, urgent = f"{takes}. It meets the hour's need {odds.percent(met)}".lstrip(". "), True
        return replace(
            option,
            chances=replace(option.chances, dies=lost),
            detail=detail,
            takes=takes,
            urgent=urgent,
            at_once=_heals_at_once(option, patient),
            price=_price(scene, option),
            doubtful=any(fees.risk(scene, bill) for bill in _bills(scene, option)),
            branches=(yield from _followed_up(scene, patient, remedy, medic)) if remedy.then else option.branches,
        )

    if remedy.by_patient:
        return (yield from options.or_closed(remedy.name, weigh(patient)))
    return (yield from options.by_best_medic(scene, remedy.name, patient, remedy.attempt, weigh, among=among))


def _heals_at_once(option: Option, patient: D6Character) -> bool:
    heals = chance_that(option, patient, lambda after: after.wound.rank < patient.wound.rank)
    return heals >= LIKELY and not chance_that(option, patient, lambda after: after.wound.rank > patient.wound.rank)


def _followed_up(
    scene: D6Scene, patient: D6Character, remedy: Remedy, medic: D6Character, late: bool = False
) -> Steps[Ways]:
    """With what the medic does next and, if they are `late`, after the poison has had its turn."""

    def play(scratch: D6Scene) -> None:
        if late:
            poison_course.take_a_turn(scratch, patient.id)
        with suppress(Refusal):  # The poison may have ended meanwhile, one way or the other.
            remedy.attempt(medic.id).play(scratch)
            if remedy.then:
                remedy.then(scratch, medic.id)

    as_gm = rehearsal.as_gm(scene)
    return tuple((yield from rehearsal.branches(as_gm, play, lambda after: _matters(after.characters[patient.id]))))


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


def chance_that(option: Option, patient: D6Character, holds: Callable[[D6Character], bool]) -> Fraction:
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
    if not (awaited := sleepers.worth_waiting_for(rehearsal.as_gm(scene))) or awaited[0].id == patient.id:
        return []
    medic, then = awaited
    too_late = ". The hour runs out first" * sleepers.misses_the_hour(patient, then.clock)
    beats = {option.name: _works(option.better or option) for option in now}
    later = yield from _treatments(then, then.characters[patient.id])
    theirs = [
        o for o in later if o.medic and o.medic.id == medic.id and _works(o) > beats.get(o.name, 0) and o.worthwhile
    ]
    return [
        replace(
            option,
            name=f"Wait for {medic.name}, then {option.name.lower()}",
            takes=f"{medic.name} wakes in {span(then.clock - scene.clock, 2)}. Then {option.takes}" + too_late,
            offer=None,
            later=True,
        )
        for option in sorted(theirs, key=_works)[-1:]
    ]


def _with_next_round(scene: D6Scene, patient: D6Character, now: list[Option]) -> Steps[list[Option]]:
    """With what a better medic, who has had this round's attempt, can do against a poison after it.

    That takes the place of the same by someone for whom it's hopeless.
    """
    rows = {option.name: option for option in now}
    for remedy in antidotes.MECHANIC.remedies(scene, patient):
        present, option = rows[remedy.name], (yield from _treatment(rehearsal.as_gm(scene), patient, remedy))
        if option.medic and _works(option) > _works(present.better or present):
            ways = yield from _followed_up(scene, patient, remedy, scene.characters[option.medic.id], late=True)
            later = replace(option, name=f"{remedy.name} next round", branches=ways, offer=None, later=True)
            now = [*(row for row in now if not (row is present and row.hopeless)), later]
    return now


def _works(option: Option) -> Fraction:
    return option.chances.better if option.chances else odds.NEVER


def rescue_chance(scene: D6Scene, patient: D6Character) -> Steps[float]:
    """The best medic's chance of stabilizing this patient, in a round to come."""
    later = rehearsal.as_gm(scene)
    fallen = later.put(wounds.start_dying(later, wounds.at_level(patient, Wound.MORTALLY_WOUNDED, scene.clock)))
    [remedy] = stabilizing.MECHANIC.remedies(later, fallen)
    option = yield from _treatment(later, fallen, remedy)
    return float(option.chances.better) if option.chances else 0


def weigh(scene: D6Scene, patient: D6Character) -> Steps[list[Option]]:
    """As they can be given now, and by a better medic who is worth waiting for."""
    now = yield from _treatments(scene, patient)
    return (yield from _with_next_round(scene, patient, now)) + (yield from _once_awake(scene, patient, now))
