"""A long entry of the history is kept in parts, so that nothing ever has to read much JSON at once."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

Json = Any

PART_BYTES = 50_000
"""A part ends with the event that takes it past this size."""


def split(entry: Json) -> Iterator[Json]:
    """Split an entry into entries that each have some of its events. All but the first are marked `continues`."""
    events, size = list[Json](), 0
    for event in entry["events"]:
        if size > PART_BYTES:
            yield entry | {"events": events}
            entry, events, size = entry | {"continues": True}, [], 0
        events.append(event)
        size += len(to_json(event))
    yield entry | {"events": events}
