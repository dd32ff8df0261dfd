"""A long entry of the history is kept in parts, so that nothing ever has to read much JSON at once."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

Json = Any

PART_BYTES = 50_000
"""A part ends with the event that takes it past this size."""


def split(entry: Json) -> Iterator[Json]:
    """Split an entry into entries that each have some of its events. All but the first are marked `continues`."""
    events = iter(entry["events"])
    yield entry | {"events": _take_a_part(events)}
    while more := _take_a_part(events):
        yield entry | {"events": more, "continues": True}


def _take_a_part(events: Iterator[Json]) -> list[Json]:
    """Take the next part's events and no more, so that an import checks one long event before it parses another."""
    taken, size = [], 0
    for event in events:
        taken.append(event)
        size += len(to_json(event))
        if size > PART_BYTES:
            break
    return taken
