"""From the party's sheets to the search, and from its best moves to words and buttons."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rules.advice import triage
from rules.advice.rehearsal import Scratch
from rules.advice.search import Search, TooLarge
from rules.advice.triage import STEPS_SHOWN, Horizon, Outlook, Row, Step, Triage
from rules.common import rest
from rules.common.stock import CREDITS
from rules.d6 import fees, illness, medpac, natural_healing
from rules.d6.periods import period, recovery_ends
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.d6.triage import rescue
from rules.d6.triage.cases import THE_PARTY, Case, Deed, Do, Ending, Means, Medic, Queue, State, Ward
from rules.d6.triage.medics import Medics
from rules.d6.triage.tables import RULES, Tables
from rules.d6.triage.turns import Turns
from rules.d6.triage.ward import Choice, Wards
from rules.engine.state import Pace
from rules.values.gametime import DAY
from rules.values.names import listed
from rules.values.odds import percent
from rules.values.steps import Steps

FEW_PATIENTS, FEW_MEDPACS = 3, 3
"""A party within both is searched whole. Tanks and surgery multiply its states, so with those there is a limit."""
STATES_ALLOWED, IN_A_HOSPITAL = 40_000, 10_000
"""A hospital leaves little to gain by it."""
MOST_MEDICS = 8
PLENTY = 10_000
"""The credits that one patient is taken never to need more than."""
DEEDS = {Do.MEDPAC: "uses a medpac on {}", Do.BACTA: "puts {} in bacta", Do.SURGERY: "operates on {}"}

Starts = list[tuple[float, State]]


def _is_hurt(character: D6Character) -> bool:
    return not character.dead and (character.wound is not Wound.HEALTHY or character.needs_surgery)


def _left_out(character: D6Character) -> str:
    """Why their course is more than the plan follows, if it is."""
    if character.poisons:
        return "is poisoned, which can't wait"
    if character.dying or character.dead:
        return ""
    if character.droid:
        return "needs a repair" * _is_hurt(character)
    return "is ill" if illness.illnesses(character) else "has accelerated rolls to come" * bool(character.hastened)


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
        Medic(c.id, c.wound, until=scene.clock) if _is_hurt(c) or _left_out(c) else Medic(c.id) for c in others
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


def _tally(search: Search[State, Deed], starts: Starts) -> Steps[tuple[dict[int, Outlook], float, float]]:
    """Each patient's outlook, and the medpacs and credits that the plan can be expected to use."""
    outlooks: dict[int, Outlook] = defaultdict(Outlook)
    packs = credits = 0.0
    for count, (chance, state, deed) in enumerate(search.reached(starts), 1):
        if isinstance(state, Ending):
            so_far = outlooks[state.who]
            outlooks[state.who] = Outlook(so_far.well + chance * state.well, so_far.dies + chance * state.dies)
        elif deed:
            packs, credits = packs + chance * deed.packs, credits + chance * deed.credits
        if count % 50 == 0:
            yield
    return outlooks, packs, credits


def _likeliest(search: Search[State, Deed], parts: Sequence[State]) -> Iterator[tuple[Ward, Deed]]:
    """The plan's deeds in order of time, if each roll goes its likeliest way."""
    while going := [part for part in parts if not isinstance(part, Ending)]:
        # Among equals the last goes first, so that a medic sees to the others before they are treated themselves.
        state = min(reversed(going), key=lambda part: (part.time, 1) if isinstance(part, Ward) else (0, 0))
        move = search.best(state)
        assert move
        if move.deed.do is not Do.WAIT:
            yield state.ward if isinstance(state, Queue) else state, move.deed
        at = going.index(state)
        parts = [*going[:at], *max(move.ways, key=lambda way: way[0])[1], *going[at + 1 :]]


def _set_pace(patient: D6Character, pace: Pace) -> Step:
    words = "takes it easy" if pace is Pace.EASY else "rests at the normal pace"
    return Step(f"{patient.name} {words}", rest.set_pace(patient.id, pace), (patient,))


def _steps(scene: D6Scene, tables: Tables, cases: Iterable[Case], deeds: Iterable[tuple[Ward, Deed]]) -> Iterator[Step]:
    sheets, clock = scene.characters, scene.clock
    paces = {case.who: sheets[case.who].pace for case in cases if tables.period(case)}
    easy = {case.who for case in cases if case.easy}
    for ward, deed in deeds:
        patient, [case] = sheets[deed.patient], [case for case in ward.cases if case.who == deed.patient]
        if ward.time > clock:
            for who in [who for who, pace in paces.items() if pace is not Pace.NORMAL and who not in easy]:
                paces[who] = Pace.NORMAL
                yield _set_pace(sheets[who], Pace.NORMAL)
            yield triage.wait(ward.time, clock)
            clock = ward.time
        if deed.do is Do.TAKE_IT_EASY:
            easy.add(patient.id)
            if paces.get(patient.id) is not Pace.EASY:
                paces[patient.id] = Pace.EASY
                yield _set_pace(patient, Pace.EASY)
        elif deed.do is Do.ROLL:
            if clock == scene.clock and tables.period(case) != period(patient, scene.settings) and case.since < 0:
                yield _set_pace(patient, Pace.NORMAL)
            easy.discard(patient.id)
            yield Step(f"{patient.name} makes a healing roll", natural_healing.roll(patient.id), (patient,))
        else:
            medic = sheets[deed.medic]
            words = f"{medic.name} {DEEDS[deed.do].format(patient.name)} ({percent(deed.works)})"
            yield Step(words, RULES[deed.do](patient.id, medic.id), (patient, medic))


def make(whole: D6Scene, horizon: Horizon) -> Steps[Triage]:
    apart = {c.name: why for c in whole.party() if (why := _left_out(c))}
    hurt = [c for c in whole.party() if _is_hurt(c) and c.name not in apart]
    hurt.sort(key=lambda c: (-(c.dying_state.round if c.dying_state else 0), not c.hour, -c.wound.rank))
    planned, notes = triage.worst_hurt(hurt)
    if apart:
        notes.insert(0, f"Not in the plan: {listed((f'{n} {why}' for n, why in apart.items()), most=6)}. See /treat.")
    if not (patients := [whole.characters[who] for who in planned]):
        return Triage(notes=tuple(notes))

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
    outlooks, packs, credits = yield from _tally(search, starts)
    unaided = _search(resting, turns)
    left_alone = _starts(resting, ward, {frozenset(patient.id for patient in dying): 1})
    by_rest, _, _ = yield from _tally(unaided, (yield from _solve(unaided, resting, left_alone)))

    steps = [rescue.first_step(scene, dying)] if dying else []
    likeliest = [start for chance, start in starts if chance == starts[0][0]]
    steps += islice(_steps(scene, tables, cases, _likeliest(search, likeliest)), STEPS_SHOWN - len(steps))
    if not steps and (ends := [end for patient in patients if (end := recovery_ends(patient))]):
        steps = [triage.wait(max(ends), scene.clock, "until the treatment is over")]
    if any(case.hour for case in cases):
        notes.append("The stabilized need a medpac or bacta within the hour. These chances take it that they live on.")
    if any(outlook.dies >= 0.0005 for outlook in outlooks.values()):
        notes.append("Anyone still hurt afterwards is safest taking it easy.")
    if not scene.head.place:
        notes.append(scene.game.places.describe(scene))
    return Triage(
        tuple(steps),
        tuple(Row(patient, outlooks[patient.id], by_rest[patient.id]) for patient in patients),
        (("medpacs", packs), (CREDITS, credits)),
        tuple(notes),
        is_best=not any(isinstance(start, Queue) for _, start in starts),
    )
