"""Buttons for a treatment that can't wait. Each names its medic and their chance."""

import heapq
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import islice
from typing import Any

from rules.advice import rehearsal
from rules.common.medics import HOPELESS, has_had_turn
from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values import odds
from rules.values.checks import Check
from rules.values.refusal import Refusal

MEDICS_TRIED, MEDICS_SHOWN = 4, 2
"""How many medics' attempts are rehearsed, and how many of the best get a button."""


def button(
    scene: Scene[Any],
    patient: Character,
    label: str,
    action: Action,
    tried: rehearsal.Scratch[Any, Any],
    medic: Character | None,
    chance: Fraction | float,
) -> Offer:
    """A button for the action, which lapses if its roll is no longer the one that was rehearsed in `tried`."""
    about = [patient.id]
    if medic:
        label = f"{label}: {medic.name}, {odds.percent(chance)}"
        about.append(medic.id)
    return action.offer(scene, label, patient, about=tuple(dict.fromkeys(about)), odds=rehearsal.odds_digest(tried))


def offers(
    scene: Scene[Any],
    patient: Character,
    label: str,
    attempt: Callable[[int], Action],
    medics: Iterable[Character],
    check: Callable[[Any, Any], Check] | None = None,
) -> list[Offer]:
    """Buttons for the best of `medics`, who come likeliest first. Any who have had this round's attempt are skipped.

    The chance shown is that of the attempt's first roll, unless there is a `check`, as in a `Remedy`.
    """
    as_gm, found = rehearsal.as_gm(scene), []
    for medic in islice((medic for medic in medics if not has_had_turn(scene, medic)), MEDICS_TRIED):
        try:
            action = attempt(medic.id)
            tried = rehearsal.played(as_gm, action.play)
        except Refusal:
            continue
        if (chance := odds.success(check(scene, medic) if check else tried.rolls[0].check)) >= HOPELESS:
            found.append((chance, button(scene, patient, label, action, tried, medic, chance)))
    return [offer for _, offer in heapq.nlargest(MEDICS_SHOWN, found, key=lambda pair: pair[0])]
