"""JSON of any size, a small value at a time, with other tables served in between.

The standard library finds where each value ends. This only steps into the lists and objects that are too long for it.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

from pydantic import ValidationError

from rules.values import text
from rules.values.limits import adapter, complaint
from rules.values.refusal import Refusal

CHUNK = 16_000
"""How much is read between two pauses. What a caller does with that much is short too."""
LONGEST = 128_000
"""The most characters in a value that is read whole. The fullest sheet that play can make has half as many."""
ITEMS_AT_ONCE = 100
"""Tiny items need pauses of their own, since `LONGEST` characters of them may have been read ahead."""
MAX_KEYS = 50
LONGEST_TOKEN = len("-Infinity")
SPACE = re.compile(r"[ \t\r\n]*")
DECODER = json.JSONDecoder()

Place = tuple[str | int, ...]
"""The keys and positions that lead to a value."""


class NotJson(Refusal):
    pass


def named(place: Place) -> str:
    return ".".join(str(step)[:40] for step in place) or "the file"


def chunks(content: bytes) -> Iterator[bytes]:
    return (content[start : start + CHUNK] for start in range(0, len(content), CHUNK))


def load(source: str | bytes, kind: Any, place: Place) -> Any:
    try:
        return adapter(kind).validate_json(source)
    except ValidationError as error:
        raise Refusal(complaint(error, place)) from None


class Reader:
    """A cursor. Whoever is handed a key or a position reads its value before asking for the next."""

    def __init__(self, content: Iterable[bytes]) -> None:
        self._chunks = text.decode_chunks(content)
        self._text, self._at, self._lines_passed, self._ended = "", 0, 0, False

    async def whole(self, longest: int) -> str | None:
        """The next value's JSON. If it is longer than `longest`, None, and the cursor stays."""
        await self._next()
        await self._fill(longest + 2 * LONGEST_TOKEN)
        start = self._at
        try:
            _, end = DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            cut_short = error.pos > start + longest or error.msg.startswith("Unterminated")
            if cut_short and len(self._text) - start > longest:
                return None
            raise self._fault(error.msg.removesuffix(" at").removesuffix(" starting"), error.pos) from None
        except RecursionError:
            raise self._fault("Too deeply nested", start) from None
        except ValueError:
            raise self._fault("Too long a number", start) from None
        if end - start > longest:
            return None
        self._at = end
        return self._text[start:end]

    async def value(self, place: Place, longest: int = LONGEST) -> str:
        if source := await self.whole(longest):
            return source
        raise Refusal(f"{named(place)} is longer than any that Medbay writes.")

    async def items(self, place: Place, most: int | None = None) -> AsyncIterator[Place]:
        async for index in self._inside("[]", place, "a list", most):
            yield (*place, index)

    async def members(self, place: Place) -> AsyncIterator[str]:
        seen = set()
        async for _ in self._inside("{}", place, "an object", MAX_KEYS):
            if await self._next() != '"':
                raise self._fault("Expecting property name enclosed in double quotes", self._at)
            key: str = load(await self.value(place), str, place)
            if key in seen:
                raise Refusal(f"{named((*place, key))} is given twice.")
            seen.add(key)
            await self._pass(":")
            yield key

    async def base64(self, place: Place) -> str:
        """Text of any length that has no quotation mark in it."""
        wrong = Refusal(f"{named(place)} must be text in base64.")
        if await self._next() != '"':
            raise wrong
        parts, self._at = list[str](), self._at + 1
        while True:
            part, closed, _ = self._text[self._at :].partition('"')
            self._at += len(part) + len(closed)
            if not part.isascii() or "\\ud" in part.lower():
                raise wrong
            parts.append(part)
            if closed:
                return str(load("".join(['"', *parts, '"']), str, place))
            if self._ended:
                raise self._fault("Unterminated string", self._at)
            await self._fill(1)

    async def end(self) -> None:
        if await self._next():
            raise self._fault("Extra data", self._at)

    async def _inside(self, brackets: str, place: Place, noun: str, most: int | None) -> AsyncIterator[int]:
        if await self._next() != brackets[0]:
            await self.whole(CHUNK)  # What isn't JSON at all is told so.
            raise Refusal(f"{named(place)} must be {noun}.")
        self._at += 1
        count = 0
        while await self._next() != brackets[1]:
            if count:
                await self._pass(",")
            if count == most:
                raise Refusal(f"{named(place)} can hold at most {most}.")
            yield count
            count += 1
            if not count % ITEMS_AT_ONCE:
                await asyncio.sleep(0)
        self._at += 1

    async def _pass(self, mark: str) -> None:
        if await self._next() != mark:
            raise self._fault(f"Expecting '{mark}'", self._at)
        self._at += 1

    async def _next(self) -> str:
        """Go to the next character that isn't space, and return it. At the end there is none."""
        while True:
            space = SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            await self._fill(1)

    async def _fill(self, ahead: int) -> None:
        while len(self._text) - self._at < ahead and not self._ended:
            await asyncio.sleep(0)
            chunk = next(self._chunks, None)
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._text, self._at, self._ended = self._text[self._at :] + (chunk or ""), 0, chunk is None

    def _fault(self, cause: str, at: int) -> NotJson:
        line = self._lines_passed + self._text.count("\n", 0, at) + 1
        return NotJson(f"{cause}, on line {line}.")
