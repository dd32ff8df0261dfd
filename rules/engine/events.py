"""What happened. The same events make the reply, the digest and the history.

Their text is plain: whoever shows it escapes all of it, so no name or imported file can carry markup.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypedDict

from rules.engine.state import Campaign
from rules.values.checks import Number, Roll, Words
from rules.values.limits import DiscordId, Moment, Serial, Value


class Kind(StrEnum):
    NOTE = "note"
    TIME = "time"
    ROLL = "roll"
    OVERRIDE = "override"
    HARM = "harm"
    DEATH = "death"
    HEALING = "healing"
    FAILURE = "failure"
    DUE = "due"
    UNDO = "undo"
    QUESTION = "question"
    WARNING = "warning"


class Audience(TypedDict):
    about: tuple[int, ...]
    secret: bool
    witness: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Addressed(Value):
    """Anything with an audience."""

    about: tuple[Serial, ...] = ()
    """The characters that it names, its subject first."""
    secret: bool = False
    witness: DiscordId | None = None
    """The one player who may see it although it's secret."""

    @property
    def audience(self) -> Audience:
        """To address something else to the same people."""
        return {"about": self.about, "secret": self.secret, "witness": self.witness}

    def shown_to(self, user: int | None, campaign: Campaign[Any]) -> bool:
        """The one secrecy filter. A `user` of None is the whole channel."""
        if user in campaign.head.gms:
            return True
        if self.secret and (user is None or user != self.witness):
            return False
        known = campaign.characters
        return not any(known[who].hidden for who in self.about if who in known)


@dataclass(frozen=True, slots=True)
class Gain(Value):
    """Routine healing, summed by where it came from."""

    before: Number
    after: Number
    sources: tuple[tuple[Words, Number], ...]

    def then(self, later: Gain) -> Gain:
        sources = dict(self.sources)
        # Something else can change the score between two healings that share a digest.
        between = (("other changes", later.before - self.after),) if later.before != self.after else ()
        for source, points in between + later.sources:
            sources[source] = sources.get(source, 0) + points
        return Gain(self.before, later.after, tuple(sources.items()))


@dataclass(frozen=True, slots=True, kw_only=True)
class Event(Addressed):
    at: Moment
    kind: Kind
    text: Words
    rolls: tuple[Roll, ...] = ()
    change: tuple[Words, Words] | None = None
    notes: tuple[Words, ...] = ()
    gain: Gain | None = None
    timed: bool = False
    """The clock brought it, not a command."""
    ping: bool = False
    """Its subject's owner should be called to see it."""


class Events:
    """Events in order. Each character's routine gains fold into one, so a long jump stays small."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.told: list[Event] = []
        self._gains: dict[int, int] = {}
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        if event.gain:
            index = self._gains.setdefault(event.about[0], len(self.told))
            if index < len(self.told) and (earlier := self.told[index]).gain:
                gain, rolls = earlier.gain.then(event.gain), earlier.rolls + event.rolls
                self.told[index] = replace(event, gain=gain, rolls=rolls)
                return
        self.told.append(event)
