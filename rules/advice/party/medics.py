"""Finding the hurt medics whom each patient needs, and how those are likely to recover.

A patient counts only on what rest would do for a medic. Anything quicker is a step, after which the plan is made again.
"""

from collections.abc import Iterator
from dataclasses import fields
from itertools import accumulate
from typing import Any

from rules.advice import rehearsal
from rules.advice.adviser import Use
from rules.advice.model.case import Attempt
from rules.advice.model.hurt_medics import HurtMedic, Stage
from rules.advice.model.transitions import WAIT, WORTH_TRYING
from rules.advice.patient import solving
from rules.advice.patient.chain import Node
from rules.advice.patient.patient import SURER, Patient
from rules.advice.patient.solving import Arrival
from rules.common.rest import owed_rolls
from rules.engine.scene import Scene
from rules.engine.state import Character

MOST_STAGES = 3
SURE_ROLLS = (99, 99)
"""Totals with which any treatment works."""


def needed_by(patients: list[Patient]) -> dict[Patient, list[HurtMedic]]:
    """For each of the patients in one place, the others whose recovery would improve their odds."""
    needed: dict[Patient, list[HurtMedic]] = {patient: [] for patient in patients}
    for hurt in (one for one in patients if one.sheet.id in one.case.medics):
        medic, well = HurtMedic(hurt.case), _with_fresh_sheet(hurt.scene, hurt.sheet)
        if medic.fitness(well) == medic.fitness(hurt.scene):
            continue
        if dependents := [one for one in patients if one is not hurt and _is_surer_with(one, well, hurt.sheet.id)]:
            medic.stages = list(_stages(hurt, medic))
            medic.treatments = [] if hurt.sheet.in_peril else list(_treatments(hurt, medic))
        for patient in dependents:
            needed[patient].append(medic)
    return needed


def _with_fresh_sheet(scene: Scene[Any], character: Character) -> Scene[Any]:
    """The scene in which this character has their figures and none of their troubles."""
    kept = [field.name for field in fields(Character) if field.name != "dying_state"] + [*scene.game.figures]
    fresh, sheet = rehearsal.Scratch(scene), type(character)(**{key: getattr(character, key) for key in kept})
    fresh.characters[character.id] = scene.game.edited(fresh, None, sheet)
    return fresh


def _is_surer_with(patient: Patient, scene: Scene[Any], medic: int) -> bool:
    """Whether this medic, as they are in this scene, would beat the best chance of any of the patient's remedies."""
    case = patient.case
    remedies = (remedy for remedy in case.remedies(patient.scene) if remedy.needs_a_medic)
    theirs = (attempt for remedy in remedies for attempt in case.by_each_medic(scene, remedy, [medic])[0])
    return any(attempt.chance > case.best_chance(patient.scene, attempt.remedy) + SURER for attempt in theirs)


def _stages(hurt: Patient, medic: HurtMedic) -> Iterator[Stage]:
    """Each change in fitness that rest alone brings, at the time by which it's as likely as not."""
    node, clock = hurt.untended_chain.root, hurt.scene.clock
    for _ in range(MOST_STAGES if hurt.untended.recovery else 0):
        fitness = medic.fitness(node.state.scene)

        def is_fitter(later: Node, fitness: object = fitness, burden: float = node.state.burden) -> bool:
            state = later.state
            return medic.fitness(state.scene) != fitness and state.burden <= burden and medic.can_act(state.scene)

        # What an owed roll does at once is one of the medic's treatments.
        ends = [end for end in solving.spread([Arrival(1, 0, node, 0)], is_fitter) if end.seconds]
        changes = sorted((end for end in ends if is_fitter(end.node)), key=lambda end: end.seconds)
        half, so_far = sum(end.chance for end in ends) / 2, accumulate(end.chance for end in changes)
        if not (median := next((end for end, chance in zip(changes, so_far, strict=True) if chance >= half), None)):
            return
        node, clock = median.node, clock + median.seconds
        yield Stage(clock, fitness, node.state.scene.characters[hurt.sheet.id])


def _treatments(hurt: Patient, medic: HurtMedic) -> Iterator[Attempt]:
    """Their owed roll, and the surest try at each treatment that would leave them fitter to treat others."""
    scene, case = hurt.scene, hurt.case
    if (owed := owed_rolls(scene, hurt.sheet)) and owed.can_help:
        yield Attempt(WAIT, (owed.first,))
    for remedy in (one for one in case.remedies(scene) if one.use is Use.TREATMENT and one.needs_a_medic):
        for attempt in (one for one in case.by_each_medic(scene, remedy)[0][:1] if one.chance >= WORTH_TRYING):
            after = rehearsal.played(scene, attempt.play, SURE_ROLLS)
            medic.take_effect(after)
            if medic.can_act(after) and medic.fitness(after) != medic.fitness(scene):
                yield attempt
