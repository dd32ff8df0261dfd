"""The dying come first. Each round every medic, the best first, tries to stabilize whoever has been dying longest."""

from collections import defaultdict

from rules.advice import rehearsal
from rules.advice.rehearsal import Scratch
from rules.advice.triage import Step
from rules.common import clock
from rules.d6.harm import dying
from rules.d6.sheet import D6Character, D6Scene
from rules.d6.treatments import stabilizing
from rules.values import odds
from rules.values.names import listed
from rules.values.refusal import Refusal
from rules.values.steps import Steps

Fates = dict[frozenset[int], float]
"""The chance that these, and no others, die."""


def _attempts(scene: D6Scene, patient: D6Character, rounds_on: int) -> list[tuple[float, D6Character]]:
    then, found = Scratch(scene), []
    then.clock += rounds_on * scene.game.round_seconds
    for medic in scene.medics():
        if medic.busy_until <= then.clock:
            try:
                [made] = rehearsal.played(then, stabilizing.stabilize(patient.id, medic.id).play).rolls
            except Refusal:
                continue
            found.append((float(odds.success(made.check)), medic))
    return sorted((pair for pair in found if pair[0]), key=lambda pair: -pair[0])


def this_round(scene: D6Scene, patients: list[D6Character]) -> list[Step]:
    """With middling dice."""
    steps, waiting = [], list(patients)
    for _, medic in _attempts(scene, patients[0], 0):
        for patient in waiting[:1]:
            works = next((chance for chance, one in _attempts(scene, patient, 0) if one is medic), 0)
            words = f"{medic.name} stabilizes {patient.name} ({odds.percent(works)})"
            steps.append(Step(words, stabilizing.stabilize(patient.id, medic.id), (patient, medic)))
            waiting = waiting[works >= 0.5 :]
    again = f", and the medics try again for {listed(patient.name for patient in waiting)}" * bool(steps)
    return steps + [Step(f"The GM ends the round{again}", clock.end_rounds(1), (patients[0],))] * bool(waiting)


def fates(scene: D6Scene, patients: list[D6Character]) -> Steps[Fates]:
    survival = {patient.id: dying.survival_by_round(patient) for patient in patients}
    going = {(tuple(survival), frozenset[int]()): 1.0}
    for rounds_on in range(max(map(len, survival.values()), default=0)):
        works = {p.id: {m.id: chance for chance, m in _attempts(scene, p, rounds_on)} for p in patients}
        for medic in works[patients[0].id]:
            going, before = defaultdict(float), going
            for (waiting, dead), chance in before.items():
                saves = works[waiting[0]].get(medic, 0) if waiting else 0
                going[waiting[1:], dead] += chance * saves
                going[waiting, dead] += chance * (1 - saves)
        for who, lives in survival.items():
            going, before = defaultdict(float), going
            for (waiting, dead), chance in before.items():
                falls = 1 - float(lives[rounds_on]) if chance and who in waiting else 0
                going[tuple(other for other in waiting if other != who), dead | {who}] += chance * falls
                going[waiting, dead] += chance * (1 - falls)
        going = {state: chance for state, chance in going.items() if chance}
        yield
    return {dead: chance for (_, dead), chance in going.items()}
