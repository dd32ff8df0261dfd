"""What advice needs to know about D6, gathered from its mechanics."""

from collections.abc import Hashable

from rules.advice.adviser import Adviser, Remedy, Trouble, roughly
from rules.d6.core import skills
from rules.d6.mechanic import Mechanic
from rules.d6.mechanics import MECHANICS
from rules.d6.sheet import D6Character, D6Scene
from rules.values.gametime import HOUR


def _troubles(scene: D6Scene, patient: D6Character) -> list[Trouble]:
    return [trouble for mechanic in MECHANICS if mechanic.troubles for trouble in mechanic.troubles(scene, patient)]


def _remedies(scene: D6Scene, patient: D6Character) -> list[Remedy]:
    return [remedy for mechanic in MECHANICS for remedy in mechanic.remedies(scene, patient)]


def _as_shown(mechanic: Mechanic, scene: D6Scene, patient: D6Character) -> Hashable:
    """The particulars of a mechanic that declares none: its details on the board, and roughly its timers."""
    timers = (roughly((item.at - scene.clock) / HOUR) for item in mechanic.timers(scene, patient))
    return (*mechanic.details(scene, patient), *timers)


def _particulars(scene: D6Scene, patient: D6Character) -> tuple[Hashable, ...]:
    return tuple(
        mechanic.particulars(scene, patient) if mechanic.particulars else _as_shown(mechanic, scene, patient)
        for mechanic in MECHANICS
        if mechanic.has_state
    )


def _fitness(scene: D6Scene, medic: D6Character) -> Hashable:
    """The dice that a medic loses."""
    return None if skills.why_unfit(medic) else sum(penalty.amount.mean for penalty in skills.penalties(scene, medic))


ADVISER = Adviser(
    troubles=_troubles,
    remedies=_remedies,
    particulars=_particulars,
    fitness=_fitness,
    hardiness=lambda character: character.strength.mean,
    prices={"medpacs": 4, "force_points": 30},
    budget=5600,
    personal=("force_points",),
    rationed="medpacs",
)
