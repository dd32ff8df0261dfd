"""The search's best moves, as steps that the table can take."""

from collections.abc import Iterable, Iterator, Sequence

from rules.advice import triage
from rules.advice.search import Search
from rules.advice.triage import Step
from rules.common import rest
from rules.d6.core.periods import recovery_ends
from rules.d6.rest import natural_healing
from rules.d6.sheet import D6Character, D6Scene
from rules.d6.triage.cases import Case, Deed, Do, Ending, Queue, State, Ward
from rules.d6.triage.tables import RULES, Tables
from rules.engine.state import Pace
from rules.values.odds import percent

NOTICEABLE = 0.0005
DEEDS = {Do.MEDPAC: "uses a medpac on {}", Do.BACTA: "puts {} in bacta", Do.SURGERY: "operates on {}"}


def typical_deeds(search: Search[State, Deed], parts: Sequence[State]) -> Iterator[tuple[Ward, Deed]]:
    """The plan's deeds in order of time, with middling luck."""
    while going := [part for part in parts if not isinstance(part, Ending)]:
        # Among equals the last goes first, so that a medic sees to the others before they are treated themselves.
        state = min(reversed(going), key=lambda part: (part.time, 1) if isinstance(part, Ward) else (0, 0))
        move = search.best(state)
        assert move
        if move.deed.do is not Do.WAIT:
            yield state.ward if isinstance(state, Queue) else state, move.deed
        at = going.index(state)
        parts = [*going[:at], *search.typical(move), *going[at + 1 :]]


def _set_pace(patient: D6Character, pace: Pace) -> Step:
    words = "takes it easy" if pace is Pace.EASY else "rests at the normal pace"
    return Step(f"{patient.name} {words}", rest.set_pace(patient.id, pace), (patient,))


def in_words(
    scene: D6Scene, tables: Tables, cases: Iterable[Case], deeds: Iterable[tuple[Ward, Deed]]
) -> Iterator[Step]:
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
            if paces.get(patient.id) is Pace.EASY and tables.period(case) != tables.period(case, easy=True):
                paces[patient.id] = Pace.NORMAL
                yield _set_pace(patient, Pace.NORMAL)
            easy.discard(patient.id)
            yield Step(f"{patient.name} makes a healing roll", natural_healing.roll(patient.id), (patient,))
        else:
            medic, harms = sheets[deed.medic], ", or else it does harm" * (deed.do is Do.SURGERY and deed.works < 1)
            words = f"{medic.name} {DEEDS[deed.do].format(patient.name)} ({percent(deed.works)}{harms})"
            yield Step(words, RULES[deed.do](patient.id, medic.id), (patient, medic))


def last_steps(scene: D6Scene, tables: Tables, cases: Iterable[Case]) -> Iterator[Step]:
    """When no treatment or roll is left to plan."""
    patients = {case: scene.characters[case.who] for case in cases}
    for case, patient in patients.items():
        safer = tables.death_by_rest(case, easy=False) - tables.death_by_rest(case, easy=True)
        if safer >= NOTICEABLE and patient.pace is not Pace.EASY:
            yield _set_pace(patient, Pace.EASY)
    if ends := [end for patient in patients.values() if (end := recovery_ends(patient))]:
        yield triage.wait(max(ends), scene.clock, "until the treatment is over")
