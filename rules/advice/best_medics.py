"""Buttons for a treatment that can't wait. Each names its medic, their chance and its price."""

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
LONGEST_LABEL = 80


def price(before: Scene[Any], after: Scene[Any]) -> str:
    """The credits that were paid or promised, in words. A bill that depends on time is rough."""
    if (credits := rehearsal.credits_spent(before, after)) <= 0:
        return ""
    is_rough = after.clock > before.clock or after.game.places.promised(after) > before.game.places.promised(before)
    return f"about {credits:,} credits" if is_rough else f"{credits:,} credits"


def fitted(names: str, figures: str) -> str:
    """A label that fits a button. If it's too long, the names are cut short and the figures are kept."""
    room = max(LONGEST_LABEL - len(figures), 1)
    return (names if len(names) <= room else f"{names[: room - 1]}…") + figures


def button(
    scene: Scene[Any],
    patient: Character,
    label: str,
    action: Action,
    tried: rehearsal.Scratch[Any, Any],
    medic: Character | None,
    facts: Iterable[str],
) -> Offer:
    """A button with its medic, odds and price. It lapses if the action would no longer go as it did in `tried`."""
    about = tuple(dict.fromkeys(one.id for one in (patient, medic) if one))
    figures = ", ".join(filter(None, facts))
    if medic:
        label = fitted(f"{label}: {medic.name}", figures and f", {figures}")
    elif figures:
        label = fitted(label, f": {figures}")
    return action.offer(scene, label, patient, about=about, odds=rehearsal.odds_digest(scene, tried, about))


def offers(
    scene: Scene[Any],
    patient: Character,
    label: str,
    attempt: Callable[[int], Action],
    medics: Iterable[Character],
    check: Callable[[Any, Any], Check] | None = None,
    least: Fraction = HOPELESS,
) -> list[Offer]:
    """Buttons for the best of `medics`, who come likeliest first, if they have an attempt and the `least` chance.

    The chance shown is that of the attempt's first roll, unless there is a `check`, as in a `Remedy`.
    """
    as_gm, found = rehearsal.as_gm(scene), []
    for medic in islice((medic for medic in medics if not has_had_turn(scene, medic)), MEDICS_TRIED):
        try:
            action = attempt(medic.id)
            tried = rehearsal.played(as_gm, action.play)
        except Refusal:
            continue
        if (chance := odds.success(check(scene, medic) if check else tried.rolls[0].check)) >= least:
            facts = odds.percent(chance), price(scene, tried)
            found.append((chance, button(scene, patient, label, action, tried, medic, facts)))
    return [offer for _, offer in heapq.nlargest(MEDICS_SHOWN, found, key=lambda pair: pair[0])]
