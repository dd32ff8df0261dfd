"""Whole recoveries: hit points, and the chance of having them all, day by day."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile

from rules.common.medics import those_open
from rules.engine.reports import Plan, Prognosis
from rules.rangers import dying, forecast, hit_points
from rules.rangers.hit_points import RangersScene
from rules.rangers.natural_healing import with_bed_rest
from rules.rangers.options import best_carer, in_hospital
from rules.rangers.sheet import Care, Ranger
from rules.values.gametime import DAY

HORIZON_DAYS = 365


def _plan(name: str, scene: RangersScene, patient: Ranger, care_now: bool = False) -> Plan:
    recovery, averages = [], [(0.0, float(patient.hp))]
    steps = forecast.course(scene, patient, care_now)
    for time, spread in takewhile(lambda step: step[0] <= scene.clock + HORIZON_DAYS * DAY, steps):
        day = (time - scene.clock) / DAY
        recovery.append((day, spread.get(patient.max_hp, 0.0)))
        averages.append((day, sum(hp * chance for hp, chance in spread.items())))
    return Plan(name, tuple(recovery), hit_points=tuple(averages))


def _cared_for(scene: RangersScene, patient: Ranger, in_bed: Ranger) -> Plan:
    care = patient.care or Care(best_carer(scene, patient)[0].id)
    return _plan("Bed rest and care", scene, replace(in_bed, care=care), care_now=not patient.care)


def prognosis(scene: RangersScene, patient: Ranger) -> Prognosis:
    if patient.hp == patient.max_hp:
        return Prognosis((), HORIZON_DAYS)
    note = ""
    if patient.dying:
        note = f"These plans hold once they are stable at this HP. {dying.peril(scene, patient)}"
        patient = hit_points.stable(patient, scene.clock)
    in_bed = with_bed_rest(replace(patient, care=None, hospital=None), True, scene.clock)
    plans: list[Callable[[], Plan]] = [
        partial(_plan, "Stay active", scene, with_bed_rest(in_bed, False, scene.clock)),
        partial(_plan, "Bed rest", scene, in_bed),
        partial(_cared_for, scene, patient, in_bed),
        partial(_plan, "Hospital", scene, in_hospital(scene, patient), not patient.hospital),
    ]
    return Prognosis(tuple(those_open(plans)), HORIZON_DAYS, note)
