"""Reading the history in an export, whatever the file holds."""

import asyncio
import base64
import gzip
import io
import zlib
from collections.abc import AsyncIterator, Iterator

from data.export import packed_history
from data.formats import reshaping
from data.history import journal
from data.history.entries import SHORT, Entry, LongEntry, Told
from data.history.journal import NewRow
from data.history.json_reader import CHUNK, NotJson, Place, Reader, chunks, load
from data.storage import codec
from rules.engine.events import Event
from rules.values.refusal import Refusal
from rules.values.text import NotText

MAX_PACKS = 10_000
BATCH_BYTES = 250_000


class _Spool:
    """Lines of text, compressed."""

    def __init__(self) -> None:
        self._kept = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._kept, mode="wb", compresslevel=1)

    def write(self, *parts: str) -> None:
        self._file.write("".join(parts).encode())

    async def lines(self) -> AsyncIterator[bytearray]:
        """Each grows a batch at a time, since copying one of 100 MB whole would hold up other tables."""
        self._file.close()
        self._kept.seek(0)
        line = bytearray()
        with gzip.GzipFile(fileobj=self._kept, mode="rb") as file:
            while batch := await asyncio.to_thread(file.read, BATCH_BYTES):
                *ended, unfinished = batch.split(b"\n")
                for end in ended:
                    line += end
                    yield line
                    line = bytearray()
                line += unfinished


class Incoming:
    """The history of a file that is being imported. It is kept compressed until the whole file has proved sound."""

    def __init__(self) -> None:
        self.last_id = 0
        """The highest character id in it, which a deleted character may hold."""
        self.deleted_hidden: set[int] = set()
        """As format 1 tells of them."""
        self._plain, self._packed = _Spool(), _Spool()
        self._entries, self._room = 0, packed_history.MAX_UNPACKED

    async def read_plain(self, reader: Reader, place: Place) -> None:
        await self._read(reader, place, self._plain)

    async def read_packs(self, reader: Reader, place: Place) -> None:
        async for where in reader.items(place, MAX_PACKS):
            inside = Reader(self._unpacked(await reader.base64(where)))
            try:
                await self._read(inside, where, self._packed)
                await inside.end()
            except (ValueError, zlib.error, NotJson, NotText):
                raise Refusal("its packed history can't be unpacked.") from None

    async def rows(self) -> list[NewRow]:
        spools = self._packed, self._plain
        return [(line, line.endswith(journal.UNDONE)) for spool in spools async for line in spool.lines()]

    def _unpacked(self, pack: str) -> Iterator[bytes]:
        unpacker = zlib.decompressobj()
        for chunk in chunks(base64.b64decode(pack, validate=True)):
            while not unpacker.eof:
                piece = unpacker.decompress(chunk, CHUNK)
                self._room -= len(piece)
                if self._room < 0:
                    raise Refusal(f"its history unpacks to more than {packed_history.MAX_UNPACKED // 10**6} MB.")
                yield piece
                if not (chunk := unpacker.unconsumed_tail) and len(piece) < CHUNK:
                    break
        if not unpacker.eof:
            raise zlib.error("The pack is cut short")

    async def _read(self, reader: Reader, place: Place, spool: _Spool) -> None:
        async for where in reader.items(place):
            self._entries += 1
            if self._entries > packed_history.MAX_ENTRIES:
                raise Refusal(f"its history has more than {packed_history.MAX_ENTRIES:,} entries.")
            deleted = set[int]()
            if source := await reader.whole(SHORT):
                entry = load(source, Entry, where)
                for event in entry.events:
                    self._note(event, deleted)
                spool.write(codec.dump_brief(entry), "\n")
            else:
                entry = await self._read_long(LongEntry(reader, where), spool, deleted)
            if not entry.undone:
                self.deleted_hidden |= deleted

    async def _read_long(self, reading: LongEntry, spool: _Spool, deleted: set[int]) -> Entry:
        async for place, told in reading.events():
            self._note(told.event, deleted)
            spool.write("," if place[-1] else '{"events":[')
            await _write_event(told, place, spool)
        rest = codec.dump_brief(reading.rest, without="events")
        spool.write("],", rest.removeprefix("{"), "\n")
        return reading.rest

    def _note(self, event: Event, deleted: set[int]) -> None:
        self.last_id = max(self.last_id, *event.about, 0)
        if len(self.deleted_hidden) + len(deleted) <= packed_history.MAX_DELETED:  # One more is refused.
            deleted.update(
                reshaping.deleted_while_hidden({"about": event.about, "secret": event.secret, "text": event.text})
            )


async def _write_event(told: Told, place: Place, spool: _Spool) -> None:
    event = codec.dump_brief(told.event)
    if not told.unread_rolls:
        spool.write(event)
        return
    opening = f'{event.removesuffix("}")},"rolls":['
    async for roll in told.rolls(place):
        spool.write(opening, codec.dump_brief(roll))
        opening = ","
    spool.write("]}")
