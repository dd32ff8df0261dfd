"""Finding the hurt medics whom each patient needs, and how those are likely to recover.

A patient counts only on what rest would do for a medic. Anything quicker is a step, after which the plan is made again.
"""

from collections.abc import Iterator
from dataclasses import fields
from functools import partial

from rules.advice import rehearsal
from rules.advice.adviser import Use
from rules.advice.model.case import Attempt
from rules.advice.model.hurt_medics import HurtMedic, Stage
from rules.advice.model.transitions import WAIT, WORTH_TRYING
from rules.advice.patient import solving
from rules.advice.patient.patient import SURER, Patient
from rules.common.rest import owed_rolls
from rules.engine.state import Character

SURE_ROLLS = (99, 99, 99)
"""Totals with which any treatment works."""


def link(patients: list[Patient]) -> None:
    """Give each of the patients in one place the others whose recovery would improve their odds."""
    for hurt in (one for one in patients if one.sheet.id in one.case.medics):
        medic = HurtMedic(hurt.case)
        if dependents := list(_dependents(hurt, medic, patients)):
            medic.stages = list(_stages(hurt, medic))
            medic.treatments = [] if hurt.sheet.in_peril else list(_treatments(hurt, medic))
        for patient in dependents:
            patient.share.medics.append(medic)


def _dependents(hurt: Patient, medic: HurtMedic, patients: list[Patient]) -> Iterator[Patient]:
    """Those for whom this medic would beat the best chance of some remedy, given a fresh sheet with their figures."""
    scene, sheet, well = hurt.scene, hurt.sheet, rehearsal.Scratch(hurt.scene)
    kept = [field.name for field in fields(Character) if field.name != "dying_state"] + [*scene.game.figures]
    well.characters[sheet.id] = scene.game.edited(well, None, type(sheet)(**{key: getattr(sheet, key) for key in kept}))
    for patient in (one for one in patients if one is not hurt and medic.fitness(well) != medic.fitness(scene)):
        if patient.case.surer(scene, well, [sheet.id], SURER):
            yield patient


def _stages(hurt: Patient, medic: HurtMedic) -> Iterator[Stage]:
    """Each change in fitness on their likeliest path if they only rest. An owed roll counts as a treatment instead."""
    clock, before = hurt.scene.clock, medic.fitness(hurt.scene)
    for _, outcome in solving.likeliest_path(hurt.untended_chain.root, 0) if hurt.untended.recovery else ():
        clock += outcome.seconds
        if (fitness := medic.fitness(outcome.scene)) != before and clock > hurt.scene.clock:
            yield Stage(clock, before, outcome.scene.characters[hurt.sheet.id])
        before = fitness


def _treatments(hurt: Patient, medic: HurtMedic) -> Iterator[Attempt]:
    """Their owed roll, and the surest try at each treatment that would leave them fitter to treat others."""
    scene, case = hurt.scene, hurt.case
    if (owed := owed_rolls(scene, hurt.sheet)) and owed.can_help:
        yield Attempt(WAIT, (owed.first,))
    for attempt in case.surest(scene, (one for one in case.remedies(scene) if one.use is Use.TREATMENT)):
        after = rehearsal.played(scene, partial(medic.treat, attempt), SURE_ROLLS)
        if attempt.chance >= WORTH_TRYING and medic.fitness(after) not in (None, medic.fitness(scene)):
            yield attempt
