"""Playing the real rules on a scratch scene, with the totals of the dice chosen instead of thrown."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, Generic

from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import C, S
from rules.values import odds
from rules.values.checks import Check, Roll, WildDie
from rules.values.copies import replace
from rules.values.refusal import NotAllowed, OutOfDate, Refusal
from rules.values.steps import Steps, at_once

BEYOND = 60
"""How far past its target, or its highest plain total, the Wild Die is followed. No rule reads further."""
NO_ODDS = "none"
"""The digest of an offer that showed none. It stands for as long as its rule accepts it."""

Play = Callable[[Scene[Any]], Steps | None]


class Scratch(Scene[C, S]):
    """A copy of a scene, in which everything is agreed to.

    Its rolls make the `totals` given, and then their average.
    """

    def __init__(self, scene: Scene[C, S], totals: tuple[int, ...] = ()) -> None:
        super().__init__(scene.game, scene.campaign, scene.dice, scene.actor, scene.now)
        self.consent.settled, self.totals = True, totals
        self.rolls: list[Roll] = []

    def roll(self, check: Check, total: int | None = None) -> Roll:
        pool, entered = check.pool, total is not None
        if total is None:
            total = self.totals[len(self.rolls)] if len(self.rolls) < len(self.totals) else int(pool.mean)
        self.rolls.append(
            Roll(check, total, (total - pool.pips,) if pool.count and not entered else (), entered=entered)
        )
        return self.rolls[-1]


def in_the_open(scene: Scene[C, S], subject: C, among: Iterable[C] | None = None) -> Scratch[C, S]:
    """The scene as advice about `subject` may know it. Only advice about someone hidden is the GM's alone."""
    scratch = Scratch(scene)
    sheets = scene.characters.values() if among is None else among
    scratch.characters = {c.id: c.without_secrets() for c in sheets if subject.hidden or not c.hidden}
    return scratch


def as_gm(scene: Scene[C, S]) -> Scratch[C, S]:
    """With the clock's powers: it acts for anyone, and isn't held to one attempt a round."""
    scratch = Scratch(scene)
    scratch.actor = None
    return scratch


def played(scene: Scene[C, S], play: Play, totals: tuple[int, ...] = ()) -> Scratch[C, S]:
    """One short rehearsal. It raises whatever refusal the real thing would."""
    scratch = Scratch(scene, totals)
    if steps := play(scratch):
        at_once(steps)
    return scratch


@dataclass(frozen=True)
class Branch(Generic[C, S]):
    chance: Fraction
    scene: Scratch[C, S]


def branches(scene: Scene[C, S], play: Play, outcome: Callable[[Scratch[C, S]], Hashable]) -> Steps[list[Branch[C, S]]]:
    """Every way that the dice can fall, with its exact chance. Ways with the same `outcome` are one.

    A rule's outcome changes at a few totals and never changes back, so bisection finds them all. That holds
    for rolls that each decide something, and not for two that are set against each other.
    """
    ended: dict[Hashable, Branch[C, S]] = {}
    going, made = [Branch(odds.CERTAIN, played(scene, play))], 0
    while going:

        def course(scratch: Scratch[C, S], made: int = made) -> Hashable:
            return outcome(scratch), tuple(roll.check for roll in scratch.rolls[made + 1 :])

        following: dict[Hashable, Branch[C, S]] = {}
        for branch in going:
            if len(branch.scene.rolls) == made:
                _merge(ended, outcome(branch.scene), branch)
                continue
            for split in _splits(scene, play, branch.scene.rolls[: made + 1], course):
                _merge(following, course(split.scene), replace(split, chance=split.chance * branch.chance))
                yield
        going, made = list(following.values()), made + 1
    return list(ended.values())


def _merge(found: dict[Hashable, Branch[C, S]], key: Hashable, branch: Branch[C, S]) -> None:
    found[key] = replace(branch, chance=branch.chance + found[key].chance) if key in found else branch


def _splits(
    scene: Scene[C, S], play: Play, rolls: list[Roll], course: Callable[[Scratch[C, S]], Hashable]
) -> Iterator[Branch[C, S]]:
    """A branch for each stretch of totals of the last of `rolls` that leads the same way."""
    check, earlier = rolls[-1].check, tuple(roll.total for roll in rolls[:-1])
    pool, tried = check.pool, dict[int, tuple[Hashable, Scratch[C, S]]]()

    def leads(total: int) -> Hashable:
        if total not in tried:
            scratch = played(scene, play, (*earlier, total))
            tried[total] = course(scratch), scratch
        return tried[total][0]

    def edges(low: int, high: int) -> list[int]:
        if leads(low) == leads(high):
            return []
        middle = (low + high) // 2
        return [high] if middle == low else edges(low, middle) + edges(middle, high)

    needs = check.target.number if check.target else None
    low, high = pool.pips + pool.count, pool.highest
    if rolls[-1].entered:
        low = high = rolls[-1].total
    elif pool.count and check.wild is not WildDie.OFF:
        low, high = pool.pips, max(high, needs or 0) + BEYOND
    # Most rules turn at the target, so looking there first saves most of the search.
    marks = [low, needs - 1, needs, high] if needs and low < needs <= high else [low, high]
    starts = [edge for below, above in pairwise(marks) for edge in edges(below, above)]
    reached = [odds.CERTAIN, *(odds.at_least(check, start) for start in starts), odds.NEVER]
    for index, start in enumerate([low, *starts]):
        if chance := reached[index] - reached[index + 1]:
            yield Branch(chance, tried[start][1])


def refusal_of(scene: Scene[Any], action: Action) -> Refusal | None:
    """What this scene's actor would be told. A rule refuses before its first step, so long work isn't played out."""
    try:
        next(action.play(Scratch(scene)) or iter(()), None)
    except Refusal as refusal:
        return refusal
    return None


def accepted(scene: Scene[Any], offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if not refusal_of(scene, Action.load(offer.action))]


def odds_digest(scratch: Scratch[Any, Any]) -> str:
    """What advice has shown of an action that it rehearsed: its roll."""
    shown = [(roll.check.pool, roll.check.wild, roll.check.target) for roll in scratch.rolls[:1]]
    return hashlib.blake2b(repr(shown).encode(), digest_size=8).hexdigest()


def require_same_odds(scene: Scene[Any], action: Action, offer: Offer) -> None:
    try:
        same = odds_digest(played(scene, action.play)) == offer.odds
    except (NotAllowed, OutOfDate):
        raise
    except Refusal as refusal:
        raise OutOfDate(str(refusal), renew="/treat") from None
    if not same and offer.odds != NO_ODDS:
        raise OutOfDate("the odds have changed.", renew="/treat")
