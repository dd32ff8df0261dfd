"""An entry of the history, and how to read one of any size. One long jump can tell megabytes."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from data.history.json_reader import CHUNK, LONGEST, Place, Reader, load, named
from data.storage import codec
from rules.engine.events import Event
from rules.values.checks import Roll, Words
from rules.values.copies import replace
from rules.values.limits import DiscordId, Value
from rules.values.refusal import Refusal

SHORT = CHUNK
"""An entry or an event of at most this length is read in one go."""
MAX_ROLLS = 100_000
MAX_ROLL_BYTES = 20_000_000
"""Format 1 kept every roll of a series in one event. Ten years of daily ones are a tenth of these limits."""


@dataclass(frozen=True)
class Entry(Value):
    time: Annotated[int, Field(ge=0, lt=2**33)]
    """Unix time."""
    events: Annotated[tuple[Event, ...], Field(min_length=1)]
    user: DiscordId | None = None
    """None for what a running clock did."""
    name: Words = ""
    command: Words = ""
    undone: bool = False


@dataclass(frozen=True)
class Told:
    """An event. A long one has no `rolls` of its own: they are left as JSON until someone wants them."""

    event: Event
    unread_rolls: Sequence[bytes] = ()

    async def rolls(self, place: Place = (), most: int | None = None) -> AsyncIterator[Roll]:
        """Those that are unread."""
        since_pause = 0
        for index, source in enumerate(self.unread_rolls[:most]):
            if (since_pause := since_pause + len(source)) > CHUNK:
                since_pause = len(source)
                await asyncio.sleep(0)
            yield load(source, Roll, (*place, "rolls", index))

    async def with_rolls(self, most: int | None = None) -> Event:
        rolls = [roll async for roll in self.rolls(most=most)]
        return replace(self.event, rolls=tuple(rolls)) if rolls else self.event


class LongEntry:
    """An entry that is read an event at a time."""

    rest: Entry
    """Once the events are read: the entry, with the last of them alone."""

    def __init__(self, reader: Reader, place: Place = ()) -> None:
        self._reader, self._place = reader, place

    async def events(self) -> AsyncIterator[tuple[Place, Told]]:
        reader, others, last = self._reader, _Members(self._reader, self._place), None
        async for key in reader.members(self._place):
            if key != "events":
                await others.keep(key)
                continue
            async for place in reader.items((*self._place, key)):
                last = await _event(reader, place)
                yield place, last
        self.rest = load(others.json(events=[last.event] if last else []), Entry, self._place)


async def _event(reader: Reader, place: Place) -> Told:
    if source := await reader.whole(SHORT):
        return Told(load(source, Event, place))
    others, rolls, size = _Members(reader, place), list[bytes](), 0
    async for key in reader.members(place):
        if key != "rolls":
            await others.keep(key)
            continue
        async for where in reader.items((*place, key), MAX_ROLLS):
            rolls.append((await reader.value(where, LONGEST // 2)).encode())
            if (size := size + len(rolls[-1])) > MAX_ROLL_BYTES:
                raise Refusal(f"{named((*place, key))} can hold at most {MAX_ROLL_BYTES // 10**6} MB.")
    return Told(load(others.json(), Event, place), rolls)


class _Members:
    """An object apart from its one long list."""

    def __init__(self, reader: Reader, place: Place) -> None:
        self._reader, self._place, self._kept = reader, place, list[str]()

    async def keep(self, key: str) -> None:
        room = max(LONGEST - sum(map(len, self._kept)), 0)
        self._kept.append(f"{json.dumps(key)}:{await self._reader.value((*self._place, key), room)}")

    def json(self, events: list[Event] | None = None) -> str:
        more = [] if events is None else [f'"events":[{",".join(map(codec.dump_brief, events))}]']
        return "{" + ",".join(self._kept + more) + "}"
