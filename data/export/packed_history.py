"""The history inside an export: plain entries if they fit, and otherwise compressed packs of them."""

import asyncio
import base64
import zlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from data.history import journal
from data.history.journal import Row

PACK_BYTES = 250_000
MAX_UNPACKED = 100_000_000
MAX_ENTRIES = 500_000
"""These stop a small file from unpacking into a vast one. An export keeps within them, so it always imports."""
MAX_DELETED = 15_000
"""How many characters an import may have that were deleted while hidden."""


@dataclass
class Fitted:
    """Each list is JSON values, oldest first. One of them is empty."""

    plain: list[bytes] = field(default_factory=list)
    packs: list[bytes] = field(default_factory=list)
    entries: int = 0


async def _batches(newest_first: AsyncIterator[tuple[int, Row]], most: int) -> AsyncIterator[list[bytes]]:
    batch, size = [], 0
    async for _, row in newest_first:
        batch.append(journal.as_json(row))
        size += len(batch[-1])
        if size >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _pack(lines: bytes) -> bytes:
    return b'"%s"' % base64.b64encode(zlib.compress(b"".join((b"[", lines, b"]"))))


async def fit(newest_first: AsyncIterator[tuple[int, Row]], room: int) -> Fitted:
    """As much of the newest history as `room` bytes can hold."""
    fitted, unpacked, packed = Fitted(), 0, 0
    async for batch in _batches(newest_first, min(PACK_BYTES, room)):
        # Joining and compressing let go of the interpreter, so a thread does free the loop.
        lines = await asyncio.to_thread(b",\n".join, batch[::-1])
        pack = await asyncio.to_thread(_pack, lines)
        unpacked, packed = unpacked + len(lines) + 2, packed + len(pack) + 2
        fitted.plain = [lines, *fitted.plain] if unpacked <= room else []
        if not fitted.plain and (packed > room or unpacked > MAX_UNPACKED or fitted.entries + len(batch) > MAX_ENTRIES):
            break
        fitted.packs.insert(0, pack)
        fitted.entries += len(batch)
    return Fitted(fitted.plain, [], fitted.entries) if fitted.plain else fitted
