"""What one D6 mechanic adds to the game. Its own file declares it, and mechanics.py lists it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.advice.adviser import Remedy, Trouble
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.engine.game import Effect
from rules.engine.offers import Offer
from rules.engine.reports import Topic, Upcoming

AGAIN = "can be tried again"


def _nothing(scene: D6Scene, character: D6Character) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Mechanic:
    topics: Callable[[D6Settings], Iterable[Topic]] = lambda settings: ()
    effects: tuple[Effect[D6Scene, D6Character], ...] = ()
    details: Callable[[D6Scene, D6Character], Iterable[str]] = _nothing
    """Short notes on a character's state, for their sheet."""
    marks: Callable[[D6Scene, D6Character], Iterable[str]] = _nothing
    """Those that belong on the board too, in a word or two each."""
    timers: Callable[[D6Scene, D6Character], Iterable[Upcoming]] = _nothing
    offers: Callable[[D6Scene, D6Character], Iterable[Offer]] = _nothing
    """Buttons for what a character needs now. They go on every reply about that character, and on /due."""
    removed: Callable[[D6Scene, D6Character], None] = lambda scene, character: None
    """End whatever depended on a character who is deleted."""
    remedies: Callable[[D6Scene, D6Character], Iterable[Remedy]] = _nothing
    """The treatments to list in /treat for this patient, even those that are refused now. Advice rehearses each."""
    troubles: Callable[[D6Scene, D6Character], Iterable[Trouble]] | None = None
    """What advice should try to end."""
    particulars: Callable[[D6Scene, D6Character], Hashable] | None = None
    """A summary of the mechanic's state, with no dates in it. Advice treats patients with equal summaries as alike.

    If it's None, advice compares the details and timers instead, which is slower.
    """

    @cached_property
    def has_state(self) -> bool:
        return bool(self.particulars) or self.details is not _nothing or self.timers is not _nothing


def retry_timer(
    what: str, barred_until: Callable[[D6Character], int]
) -> Callable[[D6Scene, D6Character], Iterator[Upcoming]]:
    """Make the `timers` of a treatment that is barred for a while. It's shown only to those who need the treatment."""

    def timers(scene: D6Scene, patient: D6Character) -> Iterator[Upcoming]:
        until = barred_until(patient)
        if scene.clock < until and not (patient.wound is Wound.HEALTHY or patient.recovery or patient.dead_for_good):
            yield Upcoming(at=until, text=f"{what} {AGAIN}", about=(patient.id,))

    return timers


def short_levels(*rows: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """A table of the manual with the levels abbreviated, to fit a phone."""
    short = {"wounded twice": "twice", "incapacitated": "incap.", "mortally wounded": "mortal"}
    return tuple(tuple(short.get(cell, cell) for cell in row) for row in rows)
