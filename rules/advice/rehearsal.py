"""Playing the real rules on a scratch scene, with the totals of the dice chosen instead of thrown."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from rules.engine import secrets
from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import C, S
from rules.values import checks, odds
from rules.values.checks import Check, Roll
from rules.values.dice import Dice
from rules.values.refusal import NotAllowed, OutOfDate, Refusal

BEYOND = 60
"""How far past its target, or its highest plain total, the Wild Die is followed. No rule reads further."""

Play = Callable[[Scene[Any]], None]
Edges = dict[Hashable, list[int]]
"""For each roll, the totals at which its outcome was found to change."""


class Scratch(Scene[C, S]):
    """A copy of a scene, in which everything is agreed to.

    Its rolls make the `totals` given. After those they are thrown with `luck`, or without it make their average.
    """

    def __init__(self, scene: Scene[C, S], totals: tuple[int, ...] = (), luck: Random | None = None) -> None:
        super().__init__(scene.game, scene.campaign, scene.dice, scene.actor, scene.now)
        self.consent.settled, self.jumping, self.totals, self.luck = True, scene.jumping, totals, luck
        self.rolls: list[Roll] = []

    def roll(self, check: Check, total: int | None = None) -> Roll:
        chosen = self.totals[len(self.rolls) :]
        if total is not None or (self.luck and not chosen):
            made = checks.roll(check, self.luck or self.dice, total)
        else:
            pool = check.pool
            total = chosen[0] if chosen else int(pool.mean)
            made = Roll(check, total, (total - pool.pips,) if pool.count else ())
        self.rolls.append(made)
        return made


class Silent(Scratch[C, S]):
    """It keeps no events, since making them is much of a rehearsal's time."""

    def tell(self, *event: Any, **details: Any) -> None:
        pass


def in_the_open(scene: Scene[C, S], subject: C | None = None) -> Scratch[C, S]:
    """The scene as the channel may know it. Advice about a hidden `subject` is the GM's alone, and knows all."""
    scratch = Scratch(scene)
    if not (subject and subject.hidden):
        scratch.characters = secrets.public(scene.characters.values())
    return scratch


def as_gm(scene: Scene[C, S]) -> Scratch[C, S]:
    """With the clock's powers: it acts for anyone, and isn't held to one attempt a round."""
    scratch = Scratch(scene)
    scratch.actor = None
    return scratch


def played(scene: Scene[C, S], play: Play, totals: tuple[int, ...] = (), luck: Random | None = None) -> Scratch[C, S]:
    """One short rehearsal. It raises whatever refusal the real thing would."""
    scratch = Silent(scene, totals, luck)
    play(scratch)
    return scratch


class Branch(NamedTuple):
    chance: Fraction
    scene: Scratch[Any, Any]


def branches(
    scene: Scene[Any], play: Play, outcome: Callable[[Scratch[Any, Any]], Hashable], known: Edges | None = None
) -> list[Branch]:
    """Every way that the deciding rolls can fall, with its exact chance. Other rolls, such as a time, are average.

    A rule's outcome changes at a few totals and never changes back, so bisection finds them all. `known` remembers
    them, for rehearsals that are alike.
    """
    ended, going = list[Branch](), [(0, Branch(odds.CERTAIN, played(scene, play)))]
    while going:
        start, branch = going.pop()
        rolls = branch.scene.rolls
        index = next((i for i in range(start, len(rolls)) if _decides(rolls[i])), None)
        if index is None:
            ended.append(branch)
            continue
        for chance, total in _stretches(scene, play, rolls[: index + 1], outcome, {} if known is None else known):
            after = played(scene, play, (*(made.total for made in rolls[:index]), total))
            going.append((index + 1, Branch(chance * branch.chance, after)))
    return ended


def _decides(made: Roll) -> bool:
    return bool(made.faces and (made.check.target or made.check.roller))


def _stretches(
    scene: Scene[Any], play: Play, rolls: list[Roll], outcome: Callable[[Scratch[Any, Any]], Hashable], known: Edges
) -> Iterator[tuple[Fraction, int]]:
    """For the last of `rolls`, each stretch of totals that leads the same way: its chance, and its lowest total."""
    check, earlier = rolls[-1].check, tuple(made.total for made in rolls[:-1])
    # A roll with no target that follows another, as a roll to resist follows the damage, is set against it.
    opposed = len(rolls) > 1 and not check.target and not _decides(rolls[-2])
    against = rolls[-2].check.pool if opposed else Dice()
    tried: dict[int, Hashable] = {}

    def leads(total: int) -> Hashable:
        if total not in tried:
            after = played(scene, play, (*earlier, total))
            tried[total] = outcome(after), tuple(made.check for made in after.rolls[len(rolls) :])
        return tried[total]

    def edges(low: int, high: int) -> list[int]:
        if leads(low) == leads(high):
            return []
        middle = (low + high) // 2
        return [high] if middle == low else edges(low, middle) + edges(middle, high)

    pool, needs = check.pool, check.target.number if check.target else 0
    low, high = min(pool.pips, 0) - against.highest, max(pool.highest, needs) + BEYOND
    if check.naturals:  # The face matters too, so only totals that can be thrown will do.
        low, high = pool.pips + 1, pool.highest
    if (key := (check if check.naturals else needs, against, earlier)) not in known:
        # Most rules turn at the target, so looking there first saves most of the search.
        marks = [low, needs - 1, needs, high] if low < needs <= high else [low, high]
        known[key] = [edge for below, above in pairwise(marks) for edge in edges(below, above)]
    reached = [odds.CERTAIN, *(_reaches(check, edge, against) for edge in known[key]), odds.NEVER]
    lowest = min([low, *(edge - 1 for edge in known[key])])
    for start, (above, beyond) in zip([lowest, *known[key]], pairwise(reached), strict=True):
        if above != beyond:
            yield above - beyond, start


@lru_cache(maxsize=4096)
def _reaches(check: Check, total: int, against: Dice) -> Fraction:
    """The chance of doing as well against these dice as `total` does against their average."""
    other, chance = Check("", against), odds.NEVER
    for thrown in range(against.count + against.pips, against.highest + 1):
        exactly = odds.at_least(other, thrown) - odds.at_least(other, thrown + 1)
        chance += exactly * odds.at_least(check, total + thrown - int(against.mean))
    return chance


class _Accepted(Exception):
    pass


class _UntilAccepted(Scratch[C, S]):
    """A rule refuses before the clock brings anything, so a long jump needn't be played to its end."""

    def tell(self, *event: Any, **details: Any) -> None:
        if self.timed:
            raise _Accepted
        super().tell(*event, **details)


def refusal_of(scene: Scene[Any], action: Action) -> Refusal | None:
    """What this scene's actor would be told."""
    try:
        with suppress(_Accepted):
            action.play(_UntilAccepted(scene))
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
        raise OutOfDate(str(refusal)) from None
    if not same:
        raise OutOfDate("the odds have changed.")
