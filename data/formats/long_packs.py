"""Reading a pack of history from formats 1 and 2 that is too long to parse at once.

One of their entries could be 100 MB. Parsed whole, a pack of that size takes several times as much memory, and one of
junk takes over a gigabyte. So it is cut between events, by the layout that those releases wrote.
"""

import re
from collections.abc import Callable, Iterator

from data.formats.parts import Json

# Quotation marks inside a JSON string are escaped, so these never match inside text.
EVENTS_BEGIN = b'"events":['
BETWEEN_EVENTS = re.compile(rb'\},(?=\{"(?:about|secret|witness|at)":)')
EVENTS_END = re.compile(rb'\}\](?=,"(?:time|user|name|command|undone)":|\}$)')


def entries(source: bytes, parse: Callable[[memoryview], Json]) -> Iterator[Json]:
    """The entry on each line. Its `events` is an iterator, which parses them one at a time."""
    view = memoryview(source)
    # A brace that never closes matches by itself and is refused, so that its line is searched only once.
    for line in re.finditer(rb"\{(?:.*\})?", source):
        begin, end = source.find(EVENTS_BEGIN, *line.span()), EVENTS_END.search(source, *line.span())
        if begin < 0 or not end:
            yield parse(view[line.start() : line.end()])
            continue
        begin, close = begin + len(EVENTS_BEGIN), end.start() + 1
        entry = parse(memoryview(source[line.start() : begin] + source[close : line.end()]))
        yield entry | {"events": map(parse, _events(view, begin, close))}


def _events(source: memoryview, begin: int, end: int) -> Iterator[memoryview]:
    for gap in BETWEEN_EVENTS.finditer(source, begin, end):
        yield source[begin : gap.start() + 1]
        begin = gap.end()
    yield source[begin:end]
