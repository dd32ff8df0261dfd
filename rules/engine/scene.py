"""A scene is one action's working copy of a campaign. If the rule refuses, it is thrown away."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Generic

from rules.engine.actions import Offer, Who
from rules.engine.consent import Consent
from rules.engine.events import Event, Events, Gain, Kind
from rules.engine.game import Game
from rules.engine.state import Actor, C, Campaign, Character
from rules.values import checks, names
from rules.values.checks import Check, Roll, Throw
from rules.values.gametime import DAY, Calendar
from rules.values.limits import checked
from rules.values.refusal import OutOfDate, Refusal


class Scene(Generic[C]):
    def __init__(
        self, game: Game[C], campaign: Campaign[C], dice: Random, actor: Actor | None = None, now: float = 0
    ) -> None:
        self.game, self.dice = game, dice
        self.actor = actor
        """None while the clock acts, with a GM's powers."""
        self.now = now
        """Unix time, for tying the game clock to."""
        self.head, self.catalogue, self.clock = campaign.head, campaign.catalogue, campaign.head.clock
        self.characters = dict(campaign.characters)
        self.settings = campaign.head.settings
        self.events = Events()
        self.offers: list[Offer] = []
        self.consent = Consent()
        self.replaced: list[C] = []
        """Each sheet that `put` has replaced, in order."""
        self.kept_rolls: Sequence[Roll] = ()
        """Dice already thrown, when an action is settled again."""
        self.timed = False
        self.ended = False
        """The campaign is to be deleted."""

    @property
    def campaign(self) -> Campaign[C]:
        head = self.head
        if head.clock != self.clock or head.settings is not self.settings:
            head = replace(head, clock=self.clock, settings=self.settings)
        return Campaign(head, self.characters, self.catalogue)

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.settings.week_days * DAY, self.game.round_seconds)

    @property
    def user(self) -> int:
        assert self.actor is not None
        return self.actor.id

    @property
    def is_gm(self) -> bool:
        return self.actor is None or self.actor.id in self.head.gms

    def require_gm(self, deed: str, instead: str = "Ask your GM.") -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {deed}. {instead}")

    def visible(self) -> list[C]:
        return [c for c in self.characters.values() if not c.hidden or self.is_gm]

    def acts_for(self, character: C) -> bool:
        return self.is_gm or character.owner == self.user

    def playable(self) -> list[C]:
        return [c for c in self.visible() if self.acts_for(c)]

    def party(self) -> list[C]:
        return [c for c in self.characters.values() if not c.hidden]

    def the_dying(self) -> list[C]:
        return [c for c in self.characters.values() if c.dying_state]

    def active(self, user: int) -> C | None:
        return max((c for c in self.visible() if c.owner == user), key=lambda c: c.chosen, default=None)

    def find(self, who: Who) -> C:
        """Any character that the actor may know of."""
        if isinstance(who, int):
            character = self.characters.get(who)
            if character is None or (character.hidden and not self.is_gm):
                raise OutOfDate
            return character
        advice = f"Make one with /sheet {self.game.key}."
        if who is not None:
            return names.find(who, self.visible(), "character", advice)
        if character := self.active(self.user):
            return character
        others = " Or name one in the command." if self.is_gm and self.characters else ""
        raise Refusal(f"You have no character in this campaign. {advice}{others}")

    def own(self, who: Who) -> C:
        """A character that the actor may act for."""
        character = self.find(who)
        if not self.acts_for(character):
            raise Refusal(f"{character.name} is someone else's character. Ask their player or a GM.")
        return character

    def put(self, character: C) -> C:
        self.replaced.append(self.characters.get(character.id, character))
        self.characters[character.id] = character
        return character

    def stamp(self, about: Iterable[int]) -> str:
        """Changes whenever these characters or the settings do."""
        state = repr([self.settings, *map(self.characters.get, about)])
        return hashlib.blake2b(state.encode(), digest_size=12).hexdigest()

    def stands(self, offer: Offer) -> bool:
        return offer.stamp is None or offer.stamp == self.stamp(offer.about)

    def permit(self, throw: Throw) -> Throw:
        if throw == checks.PLAIN:
            return throw
        checked(throw)
        if throw.total is not None and not self.settings.table_dice:
            self.require_gm("enter a total", "Leave it out to roll here, or ask for the setting table_dice.")
        if throw.difficulty is not None:
            self.require_gm("set a difficulty", "Leave it out to use the book's.")
        if throw.modifier is None:
            return throw
        modifier = self.game.modifier(throw.modifier)
        self.claim(f"a modifier of {modifier.signed()}")
        return replace(throw, modifier=modifier)

    def claim(self, claim: str) -> None:
        """Something that the actor declares. It's trusted, unless the table wants the GM's word."""
        if self.settings.gm_approval and not self.is_gm:
            self.consent.claims.append(claim)

    def roll(self, check: Check, total: int | None = None) -> Roll:
        kept = next((made for made in self.kept_rolls if made.check == check), None)
        return kept or checks.roll(check, self.dice, total)

    def tell(
        self,
        kind: Kind,
        text: str,
        *about: Character,
        rolls: Iterable[Roll] = (),
        change: tuple[str, str] | None = None,
        notes: Iterable[str] = (),
        gain: Gain | None = None,
        ping: bool = False,
        secret: bool = False,
        witness: int | None = None,
    ) -> None:
        """Record an event. Every character that it names must be in `about`, its subject first."""
        hidden = any(character.hidden for character in about)
        event = Event(
            at=self.clock,
            kind=kind,
            text=text,
            about=tuple(dict.fromkeys(character.id for character in about)),
            rolls=tuple(rolls),
            change=change if change and change[0] != change[1] else None,
            notes=tuple(filter(None, notes)),
            gain=gain,
            timed=self.timed,
            ping=ping and self.timed,
            secret=secret or hidden,
            witness=None if hidden else witness,
        )
        self.events.add(event)


def require_alive(character: Character) -> None:
    if character.dead:
        raise Refusal(f"{character.name} is dead. If that's a mistake, a GM can /undo it.")
