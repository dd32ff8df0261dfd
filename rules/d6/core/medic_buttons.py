"""Which D6 medics get a button for a treatment that can't wait."""

from collections.abc import Callable
from fractions import Fraction

from rules.advice import medic_offers
from rules.common import places
from rules.common.medics import HOPELESS
from rules.d6.core import skills
from rules.d6.sheet import D6Character, D6Scene
from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.values.checks import Check


def skill(medic: D6Character) -> float:
    """A medic's average first aid roll, for ranking medics."""
    advanced = medic.medicine.mean if medic.medicine else 0
    return (medic.first_aid or medic.technical).mean + advanced


def for_best_medics(
    scene: D6Scene,
    patient: D6Character,
    label: str,
    attempt: Callable[[int], Action],
    among: list[D6Character] | None = None,
    check: Callable[[D6Scene, D6Character], Check] | None = None,
    least: Fraction = HOPELESS,
) -> list[Offer]:
    """Buttons for the medics with the best chances. It tries the best at first aid, or else those in `among`."""
    fit = [medic for medic in scene.medics() if places.can_reach(scene, medic, patient) and not skills.why_unfit(medic)]
    medics = sorted(fit, key=skill, reverse=True) if among is None else among
    return medic_offers.best_medics(scene, patient, label, attempt, medics, check, least)
