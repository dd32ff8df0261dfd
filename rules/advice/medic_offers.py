"""Buttons that name who acts, with their chance and the price: the best medics, or stand-ins for the presser."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from rules.advice import rehearsal
from rules.common.medics import HOPELESS, has_had_turn
from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import Character, Who
from rules.values import odds
from rules.values.checks import Check
from rules.values.copies import replace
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


def best_medics(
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
        with suppress(Refusal):
            tried = rehearsal.played(as_gm, (action := attempt(medic.id)).play)
            if (chance := odds.success(check(scene, medic) if check else tried.rolls[0].check)) >= least:
                facts = odds.percent(chance), price(scene, tried)
                found.append((chance, button(scene, patient, label, action, tried, medic, facts)))
    return [offer for _, offer in heapq.nlargest(MEDICS_SHOWN, found, key=lambda pair: pair[0])]


def _doer(action: Action) -> str | None:
    """The name of the input that says who does the action.

    A rule's first character is its subject, so that one counts only if it was left empty.
    """
    people = [key for key, kind in action.rule.types.items() if kind is Who]
    return next((key for key in people if action.inputs[key] is None or key != people[0]), None)


def names_someone(offer: Offer) -> bool:
    action = Action.load(offer.action)
    return action.inputs.get(_doer(action) or "") is not None


def lacks_someone(offer: Offer) -> bool:
    """Whether it's done by the presser's own character."""
    return bool(_doer(Action.load(offer.action))) and not names_someone(offer)


def stand_ins(scene: Scene[Any], offer: Offer) -> Iterator[Offer]:
    """The same offer for each character with whom the rule accepts it from this scene's actor, with their chance."""
    action = Action.load(offer.action)
    if not (doer := _doer(action)):
        return
    for character in filter(scene.can_call_on, scene.visible()):
        theirs = replace(action, inputs={**action.inputs, doer: character.id})
        with suppress(Refusal):
            tried = rehearsal.played(scene, theirs.play)
            chances = [odds.success(roll.check) for roll in tried.rolls[:1] if roll.check.target]
            if all(chance >= HOPELESS for chance in chances):
                terms = ", ".join(filter(None, [*map(odds.percent, chances), price(scene, tried)]))
                label, about = fitted(character.name, terms and f": {terms}"), (*offer.about[:1], character.id)
                digest, about = rehearsal.odds_digest(scene, tried, about), tuple(dict.fromkeys(about))
                yield replace(offer, label=label, action=theirs.dump(), odds=digest, about=about)
