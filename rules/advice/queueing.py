"""Who depends on whom: patients on a hurt medic, and those in peril on whoever is ahead of them in the queue."""

from dataclasses import fields
from typing import Any

from rules.advice import rehearsal
from rules.advice.adviser import Use
from rules.advice.patient import Patient
from rules.engine.scene import Scene
from rules.engine.state import Character

WORTH_HAVING = 0.02
"""How much better a patient's odds must be with a medic well, for them to depend on that medic."""
AT_RISK = 0.1
"""The queue is in order of how soon this share would die unaided."""


def arrange(patients: list[Patient]) -> list[Patient]:
    """Give these patients, who are in one place, their leaders. It returns them with the leaders first."""
    medic, dependents = _medic_who_matters_most(patients)
    for patient in dependents:
        patient.leader = medic
    if medic:
        medic.leads = True
    return sorted(patients, key=lambda patient: (bool(patient.leader), patient.deadly))


def _medic_who_matters_most(patients: list[Patient]) -> tuple[Patient | None, list[Patient]]:
    """The patient whose recovery would most help the others, and those others."""
    gains: dict[Patient, dict[Patient, float]] = {}
    for medic in (patient for patient in patients if patient.sheet.id in patient.case.medics):
        scene, fitness = rehearsal.Scratch(medic.scene), medic.case.adviser.fitness
        well = scene.characters[medic.sheet.id] = _well(scene, medic.sheet)
        if fitness(scene, well) == fitness(medic.scene, medic.sheet):
            continue
        for patient in patients:
            if patient is not medic and (gain := _gain(patient, scene, well)) > WORTH_HAVING:
                gains.setdefault(medic, {})[patient] = gain * patient.case.need(medic.scene)
    best = max(gains, key=lambda medic: sum(gains[medic].values()), default=None)
    return best, list(gains[best]) if best else []


def _well(scene: Scene[Any], character: Character) -> Character:
    kept = [field.name for field in fields(Character) if field.name != "dying_state"] + [*scene.game.figures]
    well: Character = scene.game.edited(scene, None, type(character)(**{key: getattr(character, key) for key in kept}))
    return well


def _gain(patient: Patient, scene: Scene[Any], medic: Character) -> float:
    """What this medic, who is well in this scene, would add to the best chances of the patient's remedies."""
    gain, case = 0.0, patient.case
    for remedy in case.remedies(patient.scene):
        if callable(remedy.attempt) and remedy.use is not Use.AID:
            for theirs in case.by_each_medic(scene, remedy, [medic.id])[0]:
                best = case.ranked(patient.scene, remedy)[:1]
                now = max((case.attempt(patient.scene, remedy, one.id).chance for one in best if one), default=0)
                gain += max(theirs.chance - now, 0)
    return gain
