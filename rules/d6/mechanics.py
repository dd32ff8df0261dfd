"""The D6 mechanics, in the order of the manual, and of their effects within one moment."""

from rules.d6 import (
    bacta,
    character_points,
    damage,
    droids,
    dying,
    fees,
    force,
    illness,
    medicine,
    medpac,
    natural_healing,
    poison,
    poison_course,
    recovery,
    skill_roll,
    stabilizing,
    surgery,
    waking,
)

MECHANICS = tuple(
    module.MECHANIC
    for module in (
        skill_roll,
        damage,
        dying,
        stabilizing,
        waking,
        recovery,
        natural_healing,
        medpac,
        bacta,
        surgery,
        medicine,
        poison,
        poison_course,
        illness,
        droids,
        character_points,
        force,
        fees,
    )
)
