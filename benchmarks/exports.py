"""Reading exports at their limits and past them: the CPU time and the memory that a worker spends."""

import base64
import json
import zlib
from collections.abc import AsyncIterator
from pathlib import Path
from time import process_time
from typing import Any

from benchmarks.figures import Figure, mb
from benchmarks.meter import Meter
from data.export import reading
from data.export.layout import MAX_BYTES, MAX_UNPACKED
from data.formats.long_packs import LONGEST_EVENT
from rules.values.refusal import Refusal

SAMPLE = Path(__file__).parents[1] / "tests" / "data" / "formats" / "2" / "d6.json"
FULL, FULL_PACK = MAX_BYTES - 100_000, MAX_UNPACKED - 100_000
HOLE = "a hole to fill"
JUNK = (b'{"a":1.5,"b":2.5}', b"1.5", b'"abc"', b'{"a":999},999,999,999,999,999', b"[999],999,999,999")
"""The last two have as many objects or lists as a file may have."""


def written(export: Any) -> bytes:
    return json.dumps(export, ensure_ascii=False, separators=(",", ":")).encode()


def _with(value: Any, key: str, source: bytes) -> bytes:
    """An object as JSON, with ready-made JSON under one of its keys."""
    return written(value | {key: HOLE}).replace(written(HOLE), source)


def _many(item: bytes, size: int) -> bytes:
    """A JSON list of about `size` bytes, with one item over and over."""
    return b"[" + b",".join([item] * (size // (len(item) + 1))) + b"]"


def _packed(export: Any, pack: bytes) -> bytes:
    return written(export | {"packed_history": [base64.b64encode(zlib.compress(pack)).decode()], "history": []})


def _long_entry(item: bytes) -> bytes:
    """A pack of format 2 with one entry of 100 MB. Each event is junk, and nearly as long as one may be."""
    event = _with({"at": 1}, "notes", _many(item, LONGEST_EVENT - 100))
    return b"[%s]" % _with({"time": 1}, "events", _many(event, FULL_PACK))


def _figure(measure: str, files: list[bytes], refused: bool) -> Figure:
    seconds, memory = [], []
    for content in files:
        start, accepted = process_time(), True
        with Meter() as meter:
            try:
                reading.read(content, 1)
            except Refusal:
                accepted = False
        if accepted == refused:
            raise RuntimeError(f"One of these was {'accepted' if accepted else 'refused'}: {measure}")
        seconds.append(process_time() - start)
        memory.append(meter.memory)
    return Figure(measure, f"{max(seconds):.2f} s of CPU, {mb(max(memory))}")


async def measure() -> AsyncIterator[Figure]:
    export = json.loads(SAMPLE.read_bytes())
    entry = next(entry for entry in export["history"] if entry["events"][0].get("rolls"))
    yield _figure("Reading an export of 10 MB", [_with(export, "history", _many(written(entry), FULL))], False)
    past = [_with(export, key, _many(b"{}", FULL)) for key in ("characters", "history")]
    past.append(_packed(export, b" " * (3 * MAX_UNPACKED)))
    junk = [_with(export, "history", _many(item, FULL)) for item in JUNK]
    junk.append(_packed(export, _many(b"{}", FULL_PACK)))
    yield _figure("Refusing the costliest of nine exports of junk", past + junk, True)
    packs = [_packed(export, _long_entry(item)) for item in JUNK]
    yield _figure("Refusing the costliest of five format 2 packs with 100 MB of junk", packs, True)
