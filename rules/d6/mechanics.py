"""The D6 mechanics, in the order of the manual, and of their effects within one moment."""

from rules.d6.core import character_points, fees, force_points, skill_roll
from rules.d6.harm import damage, dying, illness, poison, poison_course, weapons
from rules.d6.rest import catching_up, natural_healing, orders, pace
from rules.d6.treatments import (
    antidotes,
    bacta,
    droids,
    force,
    medicine,
    medpac,
    recovery,
    stabilizing,
    surgery,
    waking,
)

MECHANICS = tuple(
    module.MECHANIC
    for module in (
        skill_roll,
        damage,
        weapons,
        dying,
        stabilizing,
        waking,
        recovery,
        natural_healing,
        pace,
        catching_up,
        orders,
        medpac,
        bacta,
        surgery,
        medicine,
        poison,
        poison_course,
        antidotes,
        illness,
        droids,
        character_points,
        force_points,
        force,
        fees,
    )
)
