"""Reading a pack of history from formats 1 and 2 that is too long to parse at once.

Such a pack is one long entry, of up to 100 MB, and then a few short ones. Parsed whole, it would take several times
as much memory, or over a gigabyte if it is junk. So the long entry is cut between its events while it is unpacked.
This relies on the layout that those releases wrote. With any other, some piece isn't valid JSON and is refused.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator

from data.formats.parts import Json
from rules.values.refusal import Refusal

LONGEST_EVENT = 10_000_000
"""In bytes. The longest that format 1 is known to write is 3.5 MB, for three years of daily care by a full team."""
TOO_LONG = "its packed history has an entry that is longer than any that Medbay writes."

# Quotation marks inside a JSON string are escaped, and so are line breaks, so these never match inside text.
BEFORE_THE_EVENTS = re.compile(rb'\[\{.*?"events":\[')
BETWEEN_EVENTS = re.compile(rb',(?=\{"(?:about|secret|witness|at)":)')
AFTER_THE_EVENTS = re.compile(rb'\}(\](?:,"(?:time|user|name|command|undone)":|\},\n|\}\]$).*)', re.DOTALL)


def entries(unpack: Callable[[], Iterator[bytes]], parse: Callable[[bytes], Json]) -> list[Json]:
    """The pack's entries. The first one's `events` is an iterator, which unpacks and parses them one at a time.

    `unpack` gives the pack from its start, in chunks that are each longer than all the short entries together.
    """
    before = BEFORE_THE_EVENTS.match(next(unpack()))
    after = AFTER_THE_EVENTS.search(b"".join(deque(unpack(), maxlen=2)))
    if not (before and after):
        raise Refusal(TOO_LONG)
    opening, closing = before[0], after[1]
    long_entry, *short_entries = parse(opening + closing)
    events = (parse(piece.removeprefix(opening).removesuffix(closing)) for piece in _cut(unpack()))
    return [long_entry | {"events": events}, *short_entries]


def _cut(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Cut the first line between its events. The last piece includes the other lines, which are the short entries."""
    rest = b""
    for chunk in chunks:
        line, line_break, later_lines = (rest + chunk).partition(b"\n")
        *pieces, rest = BETWEEN_EVENTS.split(line)
        rest += line_break + later_lines
        if any(len(piece) > LONGEST_EVENT for piece in (*pieces, rest)):
            raise Refusal(TOO_LONG)
        yield from pieces
    yield rest
