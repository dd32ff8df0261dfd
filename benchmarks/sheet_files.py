"""How long /sheet import keeps other tables waiting, and the memory it takes, on the worst files that it allows.

Run alone, it prints every case: python -m benchmarks.sheet_files
"""

import asyncio
import gc
import json
import tracemalloc
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from random import Random
from time import thread_time

from benchmarks.figures import Figure, mb, ms, ratio
from bot.simulation import simulated
from data import sheets
from data.sheets import MAX_BYTES, rows
from rules.games import GAMES
from rules.values.limits import MAX_CHARACTERS
from rules.values.refusal import Refusal
from rules.values.steps import Steps

LONGEST_HOLD, MOST_MEMORY = 0.1, 100e6
TEXT, LINE, LINES, VALUES = 300_000, 10_000, 15_000, 150_000
"""The limits of a stat block's text, of one line, of its lines and of JSON, as the readers state them."""
FUZZED = 150

BLOCK = (
    "### Guard {0} — sentry\nKNOWLEDGE 2D, alien species 3D\nSTRENGTH 3D\nTECHNICAL 2D\n"
    "First aid +1D, first aid: Hutts 5D\n"
    "CP/FP: 5/1\nEquipment: vest (+1D physical, +1 energy), 2 medpacs\n\n"
)
ACTOR = {"name": "A", "type": "npc", "system": {"attributes": {"str": {"base": 9}}}}
PIECES = [
    *("STR", "Strength 3D", "first aid", "(A)", "medicine", "CP", "CP/FP", "all stats", "Name:", "Type:", "Equipment:"),
    *(
        "armor",
        "medpac",
        "physical",
        "energy",
        "to",
        "and",
        "damage",
        "Vex",
        "tecnical",
        "3D",
        "+1D",
        "+2",
        "5",
        "2D/4D",
    ),
    *"()[]|,;:./-—*_#<>='&\"\\\t\n\u0301\u00ad",
    *(" ", " ", " ", "**", "[[", "<b", "&amp", "{{"),
]


def _filled(piece: str, size: int) -> str:
    return piece * (size // len(piece.encode()))


def _long_lines(piece: str, size: int = TEXT) -> str:
    line = piece * ((LINE - 1) // len(piece)) + "\n"
    return "Vex\nSTR 3D\n" + line * ((size - 20) // len(line))


def _blocks(count: int) -> str:
    return "".join(map(BLOCK.format, range(count)))


def worst_cases() -> Iterator[tuple[str, str]]:
    everyone = range(MAX_CHARACTERS)
    yield "500 stat blocks", _blocks(MAX_CHARACTERS)
    yield "500 rows", "Name,Player,STR,Armor\n" + "".join(f"Guard {n},ana,3D,+1D/+1\n" for n in everyone)
    yield "500 actors in a pack", "\n".join(json.dumps(ACTOR | {"name": f"Guard {n}"}) for n in everyone)
    wide = ",x" * (rows.MAX_COLUMNS - 2)
    yield "500 of the widest rows", f"Name,STR{wide}\n" + "".join(f"Guard {n},3D{wide}\n" for n in everyone)
    yield "the widest rows, with no header", f"a,b{wide}\n" * 1600
    yield "a header of 2 MB", _filled("Name,Strength,", MAX_BYTES)
    yield "2 MB of separators", _filled(",;\t|", MAX_BYTES)
    yield "2 MB of commas", _filled(",", MAX_BYTES)
    yield "2 MB of empty rows", "Name,STR\n" + _filled("\n", MAX_BYTES - 20) + "Vex,3D"
    yield "2 MB of padding", _filled("\0a", MAX_BYTES)
    yield "2 MB of short cells", _filled("é,", MAX_BYTES)
    yield "2 MB of fences", _filled("```", MAX_BYTES)
    marks = "a" + "\u0301\u0316" * 30_000
    yield "a name of combining marks, in a row", f"Name,STR\n{marks},3D"
    yield "a name of combining marks, in a block", f"Name: {marks[: LINE - 10]}\nSTR 3D"
    yield "a name of combining marks, in JSON", json.dumps(ACTOR | {"name": marks * 16}, ensure_ascii=False)
    yield "the most JSON objects", json.dumps(ACTOR | {"items": [{}] * (VALUES // 2 - 20)})
    yield "the most JSON keys", json.dumps(ACTOR | {f"{n:x}": 0 for n in range(VALUES - 20)})
    yield "the most armor items", json.dumps(ACTOR | {"items": [{"type": "armor"}] * (VALUES // 2 - 20)})
    for piece in ("STR 3D\n", "Vex\n", "3D\nSTR\n", "first aid: x 4D\n", "a (b\n", "# Vex\n", "5\n"):
        yield f"the most lines of {piece!r}", "Vex\nSTR 3D\n" + piece * ((LINES - 3) // piece.count("\n"))
    for piece in (
        "STR 3D ",
        "str ",
        "armor ",
        "+1D physical ",
        "medpac ",
        "CP/",
        "[[",
        "<b",
        "&amp",
        "(",
        "1",
        "a, ",
        "gear:",
    ):
        yield f"the longest lines of {piece!r}", _long_lines(piece)


def fuzzed() -> Iterator[tuple[str, str]]:
    """A few random words and marks, repeated along the longest line. That is what makes a pattern backtrack."""
    dice = Random(1)
    for _ in range(FUZZED):
        piece = "".join(dice.choices(PIECES, k=dice.randint(1, 5)))
        yield f"a line of {piece!r}", _long_lines(piece, LINE + 20)


def _reading(source: str) -> Steps[object]:
    return sheets.reading(source, GAMES["d6"])


def _step_times(source: str) -> list[float]:
    """In processor time, which other programs don't disturb."""
    times, last = [], thread_time()
    with suppress(Refusal):
        for _ in _reading(source):
            times.append((now := thread_time()) - last)
            last = now
    return [*times, thread_time() - last]


def _memory(source: str) -> int:
    tracemalloc.start()
    with suppress(Refusal):
        for _ in _reading(source):
            pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


async def _hold_in_the_bot(source: str) -> float:
    """The longest turn of the event loop, from the command to its reply."""
    longest = 0.0

    async def watch() -> None:
        nonlocal longest
        while True:
            last = thread_time()
            await asyncio.sleep(0)
            longest = max(longest, thread_time() - last)

    async with simulated(1) as server:
        server.env.settle_timeout = 600
        await server.slash(server.gm, "campaign create", name="Outer Rim", rules="d6")
        gc.collect()
        watcher = asyncio.create_task(watch())
        await server.slash(server.gm, "sheet import", file=("sheets.txt", source.encode()))
        watcher.cancel()
        campaign = await server.bot.store.campaign_in(server.channel.id)
        record = campaign and await server.bot.store.peek(campaign)
        assert record and len(record.campaign.characters) == MAX_CHARACTERS
    return longest


async def measure(verbose: bool = False) -> AsyncIterator[Figure]:
    cases = list(worst_cases())
    for title, some in ((f"{len(cases)} files at the limits", cases), (f"{FUZZED} fuzzed lines", list(fuzzed()))):
        holds = []
        for name, source in some:
            times = _step_times(source)
            holds.append((max(times), name))
            if verbose:
                print(f"{ms(max(times)):>9} of {ms(sum(times)):>9}: {name}")
        hold, name = max(holds)
        yield Figure(f"Reading sheets: longest step in {title}", ms(hold), ms(LONGEST_HOLD), hold <= LONGEST_HOLD)

    hold = max([await _hold_in_the_bot(source) for _, source in cases[:3]])
    yield Figure(
        "Importing 500 sheets: longest hold on the event loop", ms(hold), ms(LONGEST_HOLD), hold <= LONGEST_HOLD
    )
    # Tracing is slow, and the repeated lines all take far less than the large files.
    memory = max(_memory(source) for name, source in cases if " lines of " not in name or "Vex" in name)
    yield Figure("Reading sheets: most memory", mb(memory), mb(MOST_MEMORY), memory <= MOST_MEMORY)
    many, few = (min(sum(_step_times(_blocks(count))) for _ in range(3)) for count in (500, 50))
    yield ratio("Reading 500 stat blocks, against 50", many, few, 12)


async def _main() -> None:
    async for figure in measure(verbose=True):
        print(figure)


if __name__ == "__main__":
    asyncio.run(_main())
