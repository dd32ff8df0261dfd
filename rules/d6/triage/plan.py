"""From the party's sheets to the search, and from its results to a triage."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from rules.advice import triage
from rules.advice.rehearsal import Scratch
from rules.advice.search import Search, TooLarge
from rules.advice.triage import STEPS_IN_BRIEF, STEPS_SHOWN, Horizon, Outlook, Row, Triage
from rules.common.stock import CREDITS
from rules.d6.core import fees, skills
from rules.d6.core.periods import recovery_ends
from rules.d6.harm import illness
from rules.d6.rest import pace
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.d6.treatments import medpac
from rules.d6.triage import rescue, sleepers, steps
from rules.d6.triage.cases import THE_PARTY, Case, Deed, Do, Ending, Means, Medic, Queue, State, Ward
from rules.d6.triage.medics import Medics
from rules.d6.triage.tables import Tables
from rules.d6.triage.turns import Turns
from rules.d6.triage.ward import Choice, Wards
from rules.engine.actions import Action
from rules.engine.state import Pace
from rules.values.copies import replace
from rules.values.gametime import DAY
from rules.values.names import listed
from rules.values.odds import percent
from rules.values.steps import Steps

FEW_PATIENTS, FEW_MEDPACS = 3, 3
"""A party within both is searched whole. Tanks and surgery multiply its states, so with those there is a limit."""
STATES_ALLOWED, IN_A_HOSPITAL = 30_000, 10_000
"""A hospital leaves little to gain by it."""
MOST_MEDICS = 8
PLENTY = 10_000
"""The credits that one patient is taken never to need more than."""

Starts = list[tuple[float, State]]


def _is_hurt(character: D6Character) -> bool:
    return not character.dead and (character.wound is not Wound.HEALTHY or character.needs_surgery)


def _left_out(character: D6Character) -> bool:
    return not character.dying and (character.droid or bool(character.poisons))


def _is_unsteady(character: D6Character) -> bool:
    """More can change their wound than the plan follows."""
    return bool(character.poisons or character.hastened or illness.illnesses(character))


def _case(scene: D6Scene, tables: Tables, patient: D6Character) -> Case:
    if (ends := recovery_ends(patient)) is not None and patient.recovery:
        held = any(a.needs_surgery and a.name not in patient.recovery.mends for a in patient.ailments)
        return Case(patient.id, Wound.WOUNDED if held else Wound.HEALTHY, ends, busy_until=ends, needs_surgery=held)
    case = Case(
        patient.id,
        patient.wound,
        uses=tuple(time + DAY for time in medpac.recent_uses(patient, scene.clock)),
        no_medpac_until=patient.medpacs_barred_until,
        no_tank_until=patient.tank_barred_until,
        needs_surgery=patient.needs_surgery,
        hour=not patient.hour.passed if patient.hour else patient.dying,
    )
    ordinary = tables.period(case)
    return case._replace(easy=bool(patient.pace is Pace.EASY and ordinary and ordinary.due <= scene.clock))


def _means(scene: D6Scene, patients: list[D6Character]) -> Means:
    held = {THE_PARTY: scene.head.stock.get("medpacs"), **{c.id: c.medpacs for c in scene.medics()}}
    purse = fees.purse(scene) if fees.apply(scene, patients[0]) else None
    place, tanks = scene.head.place, None
    if not scene.settings.bacta:
        tanks = tuple[int, ...]()
    elif place and place.tanks is not None and place.tanks < len(patients) + sum(c.in_tank for c in scene.party()):
        taken = [recovery_ends(c) or 0 for c in scene.party() if c.in_tank]
        tanks = tuple(sorted([*taken, *[0] * (place.tanks - len(taken))]))
    packs = tuple((holder, count) for holder, count in held.items() if count)
    return Means(packs, None if purse is None or purse >= PLENTY * len(patients) else purse, tanks)


def _helpers(scene: D6Scene, patients: list[D6Character]) -> tuple[Medic, ...]:
    """Those who aren't patients. One who is unwell is counted on only for now."""
    others = [c for c in scene.medics() if c not in patients and not (c.dead or c.dying or c.in_tank)]
    return tuple(
        Medic(c.id, c.wound, until=scene.clock) if _is_hurt(c) or _is_unsteady(c) else Medic(c.id) for c in others
    )


def _narrowed(scene: D6Scene, patients: list[D6Character]) -> D6Scene:
    """With the patients, whoever holds a tank, and the best of the others."""
    medics, narrow = Medics(scene), Scratch(scene)
    others = sorted(_helpers(scene, patients), key=lambda medic: -sum(medics.skill(medic)))[:MOST_MEDICS]
    wanted = {*(patient.id for patient in patients), *(medic.who for medic in others)}
    narrow.characters = {who: c for who, c in scene.characters.items() if who in wanted or c.in_tank}
    return narrow


def _search(wards: Wards, turns: Turns) -> Search[State, Deed]:
    def moves(state: State) -> Iterable[Choice]:
        if isinstance(state, Ward):
            return wards.moves(state)
        return turns.moves(state) if isinstance(state, Queue) else ()

    return Search(moves, wards.worth, wards.ceiling)


def _starts(wards: Wards, ward: Ward, fates: rescue.Fates) -> Starts:
    starts = Starts()
    for dead, chance in sorted(fates.items(), key=lambda fate: -fate[1]):
        cases = tuple(Case(case.who, Wound.DEAD) if case.who in dead else case for case in ward.cases)
        starts += [(chance, part) for part in wards.parts(ward._replace(cases=cases))]
    return starts


def _states_allowed(wards: Wards, ward: Ward) -> float:
    """For searching it whole."""
    hands, cases = [*(medic.who for medic in ward.medics), *(case.who for case in ward.cases)], len(ward.cases)
    endless = any(who in wards.medics.endless and not wards.tables.sheets[who].staff for who in hands)
    few_packs = not endless and sum(count for _, count in ward.means.packs) <= FEW_MEDPACS
    if cases == 1 or (cases <= FEW_PATIENTS and few_packs and wards.medics.trained.isdisjoint(hands)):
        return math.inf
    limit = IN_A_HOSPITAL if any(wards.tables.sheets[who].staff for who in hands) else STATES_ALLOWED
    return limit if cases < FEW_PATIENTS or (cases == FEW_PATIENTS and few_packs) else 0


def _solve(search: Search[State, Deed], wards: Wards, starts: Starts) -> Steps[Starts]:
    """The starts as they were solved: whole, or in turn."""
    solved = Starts()
    for chance, start in starts:
        try:
            yield from search.solve(start, _states_allowed(wards, start) if isinstance(start, Ward) else math.inf)
        except TooLarge:
            assert isinstance(start, Ward)
            start = Queue(start)
            yield from search.solve(start)
        solved.append((chance, start))
    return solved


@dataclass
class _Tally:
    outlooks: dict[int, Outlook] = field(default_factory=lambda: defaultdict(Outlook))
    misses_hour: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    operated: set[int] = field(default_factory=set)
    packs: float = 0
    credits: float = 0


def _tally(search: Search[State, Deed], starts: Starts) -> Steps[_Tally]:
    """What the plan can be expected to bring, and to use."""
    tally = _Tally()
    for chance, state, deed in search.reached(starts):
        if isinstance(state, Ending):
            so_far = tally.outlooks[state.who]
            tally.outlooks[state.who] = Outlook(so_far.well + chance * state.well, so_far.dies + chance * state.dies)
            tally.misses_hour[state.who] += chance * state.misses_hour
        elif deed:
            tally.operated.update([deed.patient] * (deed.do is Do.SURGERY))
            tally.packs += chance * deed.packs
            tally.credits += chance * deed.credits
        yield
    return tally


def _notes(scene: D6Scene, patients: list[D6Character], tally: _Tally) -> Iterator[str]:
    if droids := listed((c.name for c in scene.party() if c.droid and _is_hurt(c)), most=6):
        yield f"Droids aren't in the plan: /treat has the odds of repairing {droids}."
    if unsteady := listed(patient.name for patient in patients if _is_unsteady(patient)):
        yield f"The chances for {unsteady} leave out illness, poison and accelerated rolls. /prognosis counts them."
    if spent := listed(c.name for c in scene.medics() if skills.has_force_point(scene, c) and patients):
        yield f"The chances leave out the Force Point that {spent} has spent. /treat counts it."
    if spoiled := listed(c.name for c in patients if pace.has_active_time(scene, c)):
        yield f"The plan restarts no rest period. A clean one may do better for {spoiled}: /treat."
    if injured := listed(
        patient.name for patient in patients if patient.needs_surgery and patient.id in tally.operated
    ):
        yield f"Only surgery can make {injured} fully well."
    if any(1 - outlook.well >= steps.NOTICEABLE for outlook in tally.outlooks.values()):
        yield "Whoever is still hurt when the plan ends takes it easy."
    if patients and not scene.head.place:
        yield scene.game.places.describe(scene)


def _warnings(scene: D6Scene, patients: list[D6Character], tally: _Tally) -> Iterator[str]:
    if poisoned := listed((c.name for c in scene.party() if c.poisons), most=6):
        yield f"Poison is at work in {poisoned}, and comes first: /treat."
    if ill := listed((c.name for c in scene.party() if illness.illnesses(c)), most=6):
        yield f"The plan doesn't treat illness, which goes on harming {ill}: /treat."
    if late := [
        f"{scene.characters[who].name} ({percent(min(p, 1))})" for who, p in tally.misses_hour.items() if p >= 0.01
    ]:
        frees = " The plan frees no tank, but /bacta stop can." * any(c.in_tank for c in scene.party())
        borrows = " The plan runs no debt, but you can: /treat." * fees.apply(scene, scene.party()[0])
        yield f"{listed(late)} may go past the hour untreated, which by the book is death.{frees}{borrows}"
    if stuck := listed(c.name for c in patients if c.needs_surgery and not c.recovery and c.id not in tally.operated):
        yield (
            f"Only surgery can heal {stuck}, and no surgeon, place or purse here is up to it. "
            "/treat has its odds and price."
        )


def make(scene: D6Scene, horizon: Horizon) -> Steps[Triage]:
    if not (awaited := sleepers.worth_waiting_for(scene, horizon.deadline)):
        return (yield from _plan(scene, horizon))
    (medic, then), now = awaited, None
    if any(sleepers.misses_the_hour(patient, then.clock) for patient in scene.party()):
        now = yield from _plan(scene, horizon)
        if now.steps and isinstance(now.steps[0].action, Action):  # Someone can try while there is still time.
            return now
    later = yield from _plan(then, horizon.at(then.clock))
    if not any(medic.id == character.id for step in later.steps for character in step.about[1:]):
        return now or (yield from _plan(scene, horizon))
    wait = sleepers.wait_for(scene, medic, then.clock)
    return replace(later, steps=(wait, *later.steps), warnings=(now or later).warnings)


def _plan(whole: D6Scene, horizon: Horizon) -> Steps[Triage]:
    hurt = [c for c in whole.party() if _is_hurt(c) and not _left_out(c)]
    hurt.sort(key=lambda c: (-(c.dying_state.round if c.dying_state else 0), not c.hour, -c.wound.rank))
    planned, too_large = triage.worst_hurt(hurt)
    if not (patients := [whole.characters[who] for who in planned]):
        return Triage(notes=tuple(_notes(whole, [], _Tally())), warnings=tuple(_warnings(whole, [], _Tally())))

    scene = _narrowed(whole, patients)
    tables, dying = Tables(scene), [patient for patient in patients if patient.dying]
    wards, resting = Wards(scene, tables, horizon), Wards(scene, tables, horizon, choosing=False)
    # If they are seen in turn, it's the hour's need first, then the best medic, and then the worst hurt.
    chief = max(patients, key=lambda patient: sum(wards.medics.skill(Medic(patient.id))))
    order = sorted(patients, key=lambda patient: (not (patient.dying or patient.hour), patient is not chief))
    cases = tuple(_case(scene, tables, patient) for patient in order)
    ward = Ward(scene.clock, cases, _helpers(scene, patients), _means(scene, patients))

    turns = Turns(wards, ward, chief.id)
    search, fates = _search(wards, turns), (yield from rescue.fates(scene, dying))
    starts = yield from _solve(search, wards, _starts(wards, ward, fates))
    tally = yield from _tally(search, starts)
    unaided = _search(resting, turns)
    left_alone = _starts(resting, ward, {frozenset(patient.id for patient in dying): 1})
    by_rest = yield from _tally(unaided, (yield from _solve(unaided, resting, left_alone)))

    first = rescue.this_round(scene, dying) if dying else []
    likeliest = [start for chance, start in starts if chance == starts[0][0]]
    most = STEPS_SHOWN + STEPS_IN_BRIEF + 1
    first += islice(
        steps.in_words(scene, tables, cases, steps.typical_deeds(search, likeliest)), max(most - len(first), 0)
    )
    first = first or list(islice(steps.last_steps(scene, tables, cases), most))
    if any(character.poisons for character in whole.party()):  # No time may pass.
        first = list(takewhile(lambda step: not isinstance(step.action, int), first))
    return Triage(
        tuple(first),
        tuple(Row(patient, tally.outlooks[patient.id], by_rest.outlooks[patient.id]) for patient in patients),
        (("medpacs", tally.packs), (CREDITS, tally.credits)),
        (*too_large, *_notes(whole, patients, tally)),
        tuple(_warnings(whole, patients, tally)),
        is_best=not any(isinstance(start, Queue) for _, start in starts)
        and not any(skills.has_force_point(scene, c) for c in scene.medics()),
    )
