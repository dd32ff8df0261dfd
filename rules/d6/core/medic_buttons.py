"""Buttons for a treatment that can't wait. Each names its medic and their chance."""

import heapq
from collections.abc import Callable

from rules.advice import rehearsal
from rules.common import places
from rules.common.medics import HOPELESS
from rules.d6.core import skills
from rules.d6.sheet import D6Character, D6Scene
from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.values import odds
from rules.values.refusal import Refusal

MEDICS_TRIED, MEDICS_SHOWN = 4, 2


def skill(medic: D6Character) -> float:
    advanced = medic.medicine.mean if medic.medicine else 0
    return (medic.first_aid or medic.technical).mean + advanced


def for_best_medics(
    scene: D6Scene,
    patient: D6Character,
    label: str,
    attempt: Callable[[int], Action],
    among: list[D6Character] | None = None,
) -> list[Offer]:
    """A medic who has had this round's attempt still gets one, since it works again after the round ends.

    The best at first aid are tried, unless `among` says who.
    """
    fit = [medic for medic in scene.medics() if places.can_reach(scene, medic, patient) and not skills.why_unfit(medic)]
    medics = heapq.nlargest(MEDICS_TRIED, fit, key=skill) if among is None else among[:MEDICS_TRIED]
    as_gm, found = rehearsal.as_gm(scene), []
    for medic in medics:
        try:
            tried = rehearsal.played(as_gm, attempt(medic.id).play)
        except Refusal:
            continue
        if (chance := odds.success(tried.rolls[0].check)) >= HOPELESS:
            words = f"{label}: {medic.name}, {odds.percent(chance)}"
            about, shown = tuple(dict.fromkeys((patient.id, medic.id))), rehearsal.odds_digest(tried)
            found.append((chance, attempt(medic.id).offer(scene, words, patient, about=about, odds=shown)))
    return [offer for _, offer in heapq.nlargest(MEDICS_SHOWN, found, key=lambda pair: pair[0])]
