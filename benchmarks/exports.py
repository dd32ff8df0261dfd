"""Exports at their limits, sound and damaged, each made from a small real one."""

import base64
import json
import zlib
from collections.abc import Iterator
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random
from typing import Any

from data.export.packed_history import MAX_UNPACKED
from data.export.transfer import MAX_BYTES
from data.history.json_reader import LONGEST

Json = Any
Path = tuple[str | int, ...]

FULL = MAX_BYTES - 100_000
MARKS = "\u0301\u0316"
HOLE = "a hole to fill"


def written(export: Json) -> bytes:
    return json.dumps(export, ensure_ascii=False, separators=(",", ":")).encode()


def with_json(export: Json, path: Path, source: bytes) -> bytes:
    copy = deepcopy(export)
    reduce(getitem, path[:-1], copy)[path[-1]] = HOLE
    return written(copy).replace(written(HOLE), source)


def many(item: bytes, size: int) -> bytes:
    return b"[" + b",".join([item] * (size // (len(item) + 1))) + b"]"


def packed(export: Json, *packs: bytes) -> bytes:
    texts = [base64.b64encode(zlib.compress(pack)).decode() for pack in packs]
    return written(export | {"packed_history": texts, "history": []})


def paths(value: Json, path: Path = ()) -> Iterator[Path]:
    """To every value, through the last item of each list."""
    steps = list(value) if isinstance(value, dict) else [len(value) - 1] if isinstance(value, list) and value else []
    for step in steps:
        yield (*path, step)
        yield from paths(value[step], (*path, step))


def junk(size: int) -> Iterator[bytes]:
    yield many(b"{}", size)
    yield b"{" + b",".join(b'"%x":0' % number for number in range(size // 11)) + b"}"
    yield written("😀" + "x" * size)
    yield written("a" + MARKS * (size // 4))
    yield b"[" * (size // 2) + b"]" * (size // 2)
    yield b"9" * size


def stuffed(export: Json) -> Iterator[bytes]:
    """Each kind of junk in each place: as large as a file allows, and just short of what is read in one go."""
    for size in (FULL, LONGEST - 5000, LONGEST // 2 - 1000):
        for source in junk(size):
            for path in paths(export):
                yield with_json(export, path, source)


def bad_packs(export: Json) -> Iterator[bytes]:
    entry = export["history"][-1]
    for size in (1_500_000, MAX_UNPACKED - 1000):
        empties = many(b"{}", size)
        yield packed(export, empties)
        for path in (("events",), ("events", 0, "rolls"), ("events", 0, "notes"), ("name",)):
            yield packed(export, b"[%s]" % with_json(entry, path, empties))
    yield packed(export, b"[" + b" " * MAX_UNPACKED + b"]")
    yield packed(export, Random(1).randbytes(FULL * 3 // 4))
    yield packed(export, *[b"[]"] * 20_000)


def bad_at_the_end(export: Json) -> Iterator[bytes]:
    """All is sound until the last value."""
    yield packed(export, many(written(export["history"][-1]), MAX_UNPACKED - 1000), b"[{}]")
    sheet = export["characters"][-1]
    medicine = [{"name": f"{n}{MARKS * 30}", "cures": f"{n}c", "only_for": f"{n}o"} for n in range(100)]
    doses = [{"medicine": one, "start": 0, "end": 10**9} for one in medicine]
    sheets = [sheet | {"id": n, "name": f"Clone {n}", "doses": doses} for n in range(440)]
    yield written(export | {"format": 1, "characters": [*sheets, {}]})


def with_every_roll(export: Json, size: int) -> bytes:
    """In format 1, whose events kept every roll: the export, with its last entry grown to `size`."""
    entry = export["history"][-1]
    rolls = sum(len(written(event.get("rolls", []))) for event in entry["events"])
    events = [event | {"rolls": event.get("rolls", []) * round(size / rolls)} for event in entry["events"]]
    return written(export | {"format": 1, "history": [*export["history"][:-1], entry | {"events": events}]})
