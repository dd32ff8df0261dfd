"""What one person is shown of the history."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from typing import Any

from data.history import journal
from data.history.entries import Entry
from data.storage.connection import Connection
from rules.engine.events import Event, Person, Phrase, spoken
from rules.engine.state import Campaign
from rules.values.copies import replace

EVENTS_KEPT = 80
"""More than a page of /history has room for in one entry."""


@dataclass(frozen=True)
class Excerpt:
    """What one viewer is shown of an entry. It has no number, since gaps in the numbers would reveal secret entries."""

    entry: Entry
    events: tuple[Event, ...]
    clock: int
    """The game time of the latest event."""
    in_the_open: bool
    """Whether the viewer may see an event of the command itself, and not only events of the clock that it moved."""

    def then(self, later: "Excerpt") -> "Excerpt":
        """Join this to a later part of the same entry. Only the first EVENTS_KEPT events are kept."""
        events, in_the_open = (self.events + later.events)[:EVENTS_KEPT], self.in_the_open or later.in_the_open
        return replace(self, events=events, clock=max(self.clock, later.clock), in_the_open=in_the_open)


@dataclass(frozen=True)
class Viewer:
    user: int
    campaign: Campaign[Any]
    names: Mapping[int, str]
    about: int | None = None
    """If they asked about one character, its id."""

    def excerpt(self, entry: Entry) -> Excerpt:
        shown = [event for event in entry.events if event.shown_to(self.user, self.campaign)]
        wanted = tuple(event.with_names(self.names) for event in shown if self.about in (None, *event.about))
        clock = max((event.at for event in wanted), default=0)
        return Excerpt(entry, wanted, clock, in_the_open=any(not event.timed for event in shown))

    def cause(self, excerpt: Excerpt) -> str:
        """Who did it, and with which command. The command is left out if the viewer may see only its effects."""
        entry = excerpt.entry
        if not entry.user:
            return entry.command or "the running clock"
        command: Phrase = entry.cause if excerpt.in_the_open else ("behind the screen",)
        return spoken((Person(entry.user), ", ", *command), self.names)

    async def newest_first(self, db: Connection, campaign_id: int) -> AsyncIterator[Excerpt]:
        """Each entry that has something for this viewer."""
        later = None
        async for entry in journal.scan(db, campaign_id):
            excerpt = self.excerpt(entry).then(later) if later else self.excerpt(entry)
            later = excerpt if entry.continues else None
            if excerpt.events and not entry.continues:
                yield excerpt
