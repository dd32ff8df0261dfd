"""The history inside an export: plain entries if they fit, and otherwise compressed packs of them."""

import asyncio
import base64
import zlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field

from data import codec
from data.journal import Entry
from rules.values.refusal import Refusal

PACK_BYTES = 250_000
MAX_UNPACKED = 100_000_000
"""Stops a small file from unpacking into a vast one. An export keeps within it, so it always imports."""


@dataclass(slots=True)
class Fitted:
    """Each list is JSON values, oldest first. One of them is empty."""

    plain: list[str] = field(default_factory=list)
    packs: list[str] = field(default_factory=list)
    entries: int = 0


async def _batches(newest_first: AsyncIterator[tuple[int, Entry]], most: int) -> AsyncIterator[list[bytes]]:
    batch, size = [], 0
    async for _, entry in newest_first:
        batch.append(codec.dump_brief(entry).encode())
        size += len(batch[-1])
        if size >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


async def fit(newest_first: AsyncIterator[tuple[int, Entry]], room: int) -> Fitted:
    """As much of the newest history as `room` bytes can hold."""
    fitted, unpacked, packed = Fitted(), 0, 0
    async for batch in _batches(newest_first, min(PACK_BYTES, room)):
        array = b"[" + b",\n".join(reversed(batch)) + b"]"
        pack = f'"{base64.b64encode(zlib.compress(array)).decode()}"'
        unpacked, packed = unpacked + len(array), packed + len(pack) + 2
        fitted.plain = [*(line.decode() for line in reversed(batch)), *fitted.plain] if unpacked <= room else []
        if not fitted.plain and (packed > room or unpacked > MAX_UNPACKED):
            break
        fitted.packs.insert(0, pack)
        fitted.entries += len(batch)
    return Fitted(fitted.plain, [], fitted.entries) if fitted.plain else fitted


async def unpack(packs: Sequence[str]) -> AsyncIterator[tuple[Entry, ...]]:
    room = MAX_UNPACKED
    for pack in packs:
        reader = zlib.decompressobj()
        try:
            array = reader.decompress(base64.b64decode(pack, validate=True), room + 1)
        except (ValueError, zlib.error):
            raise Refusal("its packed history can't be unpacked.") from None
        if (room := room - len(array)) < 0:
            raise Refusal(f"its history unpacks to more than {MAX_UNPACKED // 10**6} MB.")
        yield codec.load(array, codec.many(Entry))
        await asyncio.sleep(0)
