"""Playing the real rules on a scratch scene, with the totals of the dice chosen instead of thrown."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from rules.common.stock import CREDITS
from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import Actor, C, S
from rules.values import checks
from rules.values.checks import Check, Roll
from rules.values.copies import replace
from rules.values.refusal import NotAllowed, OutOfDate, Refusal

Play = Callable[[Scene[Any]], None]


class Scratch(Scene[C, S]):
    """A copy of a scene, in which everything is agreed to.

    Its rolls make the `totals` given. After those they are thrown with `luck`, or without it make their average.
    A total is final: no Character Point can be added to it.
    """

    def __init__(self, scene: Scene[C, S], totals: tuple[int, ...] = (), luck: Random | None = None) -> None:
        super().__init__(scene.game, scene.campaign, scene.dice, scene.actor, scene.now)
        self.consent.settled, self.jumping, self.totals, self.luck = True, scene.jumping, totals, luck
        self.rolls: list[Roll] = []

    def roll(self, check: Check, total: int | None = None) -> Roll:
        chosen, check = self.totals[len(self.rolls) :], replace(check, points=0) if check.points else check
        if total is not None or (self.luck and not chosen):
            made = checks.roll(check, self.luck or self.dice, total)
        else:
            pool = check.pool
            total = chosen[0] if chosen else int(pool.mean)
            made = Roll(check, total, (total - pool.pips,) if pool.count else ())
        self.rolls.append(made)
        return made


class Silent(Scratch[C, S]):
    """A scratch that keeps no events, since making them is much of a rehearsal's time."""

    def tell(self, *event: Any, **details: Any) -> None:
        pass


def as_actor(scene: Scene[C, S], actor: Actor | None) -> Scratch[C, S]:
    scratch = Scratch(scene)
    scratch.actor = actor
    return scratch


def as_gm(scene: Scene[C, S]) -> Scratch[C, S]:
    """A scratch with no actor, as when the clock acts. It may act for anyone, and more than once a round."""
    return as_actor(scene, None)


def played(scene: Scene[C, S], play: Play, totals: tuple[int, ...] = (), luck: Random | None = None) -> Scratch[C, S]:
    """One short rehearsal. It raises whatever refusal the real thing would."""
    scratch = Silent(scene, totals, luck)
    play(scratch)
    return scratch


class _Accepted(Exception):
    pass


class _UntilAccepted(Scratch[C, S]):
    """Stops at the first timed event. Any refusal comes before that, so a long jump needn't be played to its end."""

    def tell(self, *event: Any, **details: Any) -> None:
        if self.timed:
            raise _Accepted
        super().tell(*event, **details)


def refusal_of(scene: Scene[Any], action: Action) -> Refusal | None:
    """The refusal that this scene's actor would get for the action, if any."""
    try:
        with suppress(_Accepted):
            action.play(_UntilAccepted(scene))
    except Refusal as refusal:
        return refusal
    return None


def accepted(scene: Scene[Any], offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if not refusal_of(scene, Action.load(offer.action))]


def credits_spent(before: Scene[Any], after: Scene[Any]) -> int:
    """The credits that were paid or promised between these scenes."""
    one, two = (scene.head.stock.get(CREDITS, 0) - scene.game.places.promised(scene) for scene in (before, after))
    return one - two if CREDITS in before.head.stock else 0


def odds_digest(before: Scene[Any], scratch: Scratch[Any, Any], about: Sequence[int]) -> str:
    """A digest by which a button tells whether its label and its row still hold.

    It covers the rehearsal's first check and its price, and the condition of the patient, who is first in `about`.
    """
    checks = [check for roll in scratch.rolls[:1] for check in (roll.check, roll.check.then) if check]
    shown = [(check.pool, check.wild, check.target) for check in checks]
    price = credits_spent(before, scratch)
    conditions = [before.find(who).condition for who in about[:1]]
    return hashlib.blake2b(repr((shown, price, conditions)).encode(), digest_size=8).hexdigest()


def require_same_odds(scene: Scene[Any], action: Action, offer: Offer) -> None:
    try:
        same = odds_digest(scene, played(scene, action.play), offer.about) == offer.odds
    except (NotAllowed, OutOfDate):
        raise
    except Refusal as refusal:
        raise OutOfDate(str(refusal)) from None
    if not same:
        raise OutOfDate("the patient, the odds or the price have changed.")
