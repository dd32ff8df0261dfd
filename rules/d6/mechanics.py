"""The D6 mechanics, in the order of the manual, and of their effects within one moment."""

from rules.d6 import (
    bacta,
    catching_up,
    character_points,
    damage,
    droids,
    dying,
    fees,
    force,
    force_points,
    illness,
    medicine,
    medpac,
    natural_healing,
    orders,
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
        catching_up,
        orders,
        medpac,
        bacta,
        surgery,
        medicine,
        poison,
        poison_course,
        illness,
        droids,
        character_points,
        force_points,
        force,
        fees,
    )
)
