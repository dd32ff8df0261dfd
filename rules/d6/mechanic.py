"""What one D6 mechanic adds to the game. Its own file declares it, and mechanics.py lists it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.engine.actions import Action
from rules.engine.game import Effect
from rules.engine.offers import Offer
from rules.engine.reports import Topic, Upcoming

AGAIN = "can be tried again"


@dataclass(frozen=True)
class Remedy:
    """A row of /treat. Its odds and its result come from rehearsing it."""

    name: str
    attempt: Callable[[int], Action]
    """Given the medic."""
    brings: str = ""
    """What success does, where the patient's state doesn't show it."""
    assumes: str = ""
    instead: tuple[str, Callable[[int], Action]] | None = None
    """The attempt where what it assumes isn't so."""
    by_patient: bool = False
    urgent: bool = False
    """It goes before the others, whatever its odds."""
    charted: bool = True
    """It changes the whole recovery, so /prognosis follows it."""
    then: Callable[[D6Scene, int], None] | None = None
    """For one that only opens the way: what its medic does next, for /prognosis to follow."""


def _nothing(scene: D6Scene, character: D6Character) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Mechanic:
    topics: Callable[[D6Settings], Iterable[Topic]]
    effects: tuple[Effect[D6Scene, D6Character], ...] = ()
    details: Callable[[D6Scene, D6Character], Iterable[str]] = _nothing
    """For the board."""
    timers: Callable[[D6Scene, D6Character], Iterable[Upcoming]] = _nothing
    offers: Callable[[D6Scene, D6Character], Iterable[Offer]] = _nothing
    """Buttons for what a character needs now. Every reply about them has these, and so has /due."""
    remedies: Callable[[D6Scene, D6Character], Iterable[Remedy]] = _nothing
    """Those that are worth a row for this patient, open or not."""


def retry(scene: D6Scene, patient: D6Character, what: str, barred_until: int) -> list[Upcoming]:
    """The timer of a treatment that can't be tried again yet, for someone who still has a wound."""
    waits = scene.clock < barred_until and patient.wound is not Wound.HEALTHY and not patient.recovery
    item = Upcoming(at=barred_until, text=f"{what} {AGAIN}", about=(patient.id,))
    return [item] if waits and not (patient.dead and patient.heals) else []


def narrow(*rows: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """A table of the manual with the levels abbreviated, to fit a phone."""
    short = {"wounded twice": "twice", "incapacitated": "incap.", "mortally wounded": "mortal"}
    return tuple(tuple(short.get(cell, cell) for cell in row) for row in rows)
