"""How a jump's cost grows with the party and with its length, and what deadlines and heavy commands take."""

import asyncio
import gc
import math
import sqlite3
import tracemalloc
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figures import Figure, mb, ms, ratio
from benchmarks.stopwatch import Stopwatch
from bot.simulation import Server, simulated
from cogs.reminders import Reminders
from cogs.ui.sending import host
from data.delivery import outbox
from data.storage import database
from data.store import Store

REPEATS, PASSES = 7, 2000
FEW, MANY = 10, 100_000


async def _rangers(server: Server, count: int, hurt: bool) -> int:
    """A party in a channel of its own. At 1 HP a day, the hurt are healing for the whole of any jump here."""
    server.channel = server.guild.create_text_channel("rangers")
    await server.slash(server.gm, "campaign create", name="Growth", rules="rangers")
    party = "name,level,con,max hp\n" + "".join(f"Ranger {n},1,10,{1 if hurt else 20}\n" for n in range(count))
    await server.slash(server.gm, "sheet import", file=("party.csv", party.encode()))
    if hurt:  # Raising the maximum leaves HP where they were.
        await server.slash(
            server.gm, "sheet import", file=("party.csv", party.replace(",10,1\n", ",10,999\n").encode())
        )
    return server.channel.id


async def _jumps(watch: Stopwatch, cases: list[tuple[int, str]], repeats: int = REPEATS) -> list[tuple[float, float]]:
    """The median seconds and the peak bytes of each (channel, duration). Each jump is undone."""
    times: list[list[float]] = [[] for _ in cases]
    peaks = []
    for turn in range(repeats + 1):
        for index, (channel, by) in enumerate(cases):
            gc.collect()
            if turn == repeats:  # Tracing slows the run, so memory has a turn of its own.
                tracemalloc.start()
            times[index].append(await watch.time("time advance", channel, by=by))
            if turn == repeats:
                peaks.append(tracemalloc.get_traced_memory()[1])
                tracemalloc.stop()
            await watch.time("undo", channel)
    return [(median(seconds[:-1]), peak) for seconds, peak in zip(times, peaks, strict=True)]


async def _longest_stall(work: "asyncio.Future[float]") -> float:
    longest, last = 0.0, perf_counter()
    while not work.done():
        await asyncio.sleep(0.001)
        longest, last = max(longest, perf_counter() - last), perf_counter()
    return longest


def _multiplied(source: Path, target: Path, count: int) -> None:
    """Copy the one campaign's row and its buttons. One copy in ten keeps the deadline, and what waits for it."""
    database.backup(source, target)
    with closing(sqlite3.connect(target)) as db, db:
        db.executescript(f"""
            -- The simulator's calendar isn't the one that the passes here read.
            UPDATE campaigns SET due_at = due_at + 4e9;
            UPDATE buttons SET chase_at = chase_at + 4e9;
            WITH RECURSIVE n (id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM n WHERE id < {count})
            INSERT INTO campaigns (id, guild_id, head, settings, due_at)
                SELECT n.id, n.id, iif(n.id % 10 = 1, head, json_remove(head, '$.waits')),
                       iif(n.id % 10 = 1, settings, json_remove(settings, '$.deadline')),
                       iif(n.id % 10 = 1, due_at + n.id, NULL) FROM n, campaigns;
            INSERT INTO buttons (token, campaign_id, entry, offer, question, asked_at, chase_at)
                SELECT token || id, id, entry, offer, question, asked_at, iif(id % 10 = 1, chase_at + id, NULL)
                FROM campaigns, buttons WHERE id > 1;
        """)


async def idle_deadlines() -> Figure:
    """Each campaign has a roll that is owed and a Confirm that is waiting, and no deadline has come."""
    with TemporaryDirectory() as folder:
        async with simulated(1, Path(folder, "one.db")) as server:
            gm, player, own = server.gm, server.players[0], server.bot.store
            await server.slash(gm, "campaign create", name="By post", rules="d6")
            await server.slash(gm, "campaign settings", deadline="2 days")
            await server.slash(player, "sheet d6", name="Hero", strength="3D")
            await server.slash(gm, "wound", level="mortally wounded", character="Hero")
            await server.slash(gm, "time advance", by="next")
            await server.slash(player, "rest roll")
            stores = {count: Store(Path(folder, f"{count}.db")) for count in (FEW, MANY)}
            times: dict[int, list[float]] = {count: [] for count in stores}
            try:
                for count, store in stores.items():
                    _multiplied(own.path, store.path, count)
                    await store.open()
                    ever, idle = [await outbox.with_work(store.reader, time) for time in (math.inf, host.now())]
                    if idle or len(ever) != count // 10:
                        raise RuntimeError("These campaigns aren't idle, with a deadline running in one of ten")
                for _ in range(PASSES):
                    for count, store in stores.items():
                        server.bot.store = store
                        background, start = Reminders(server.bot), perf_counter()
                        await background.sweep()
                        times[count].append(perf_counter() - start)
            finally:
                server.bot.store = own
                for store in stores.values():
                    await store.close()
    name = f"An idle pass, {MANY:,} campaigns against {FEW}, a tenth with deadlines running"
    return ratio(name, median(times[MANY]), median(times[FEW]), 1.1)


async def measure() -> AsyncIterator[Figure]:
    yield await idle_deadlines()
    async with simulated(1) as server:
        gm, d6 = server.gm, server.channel.id
        await server.slash(gm, "campaign create", name="Big pools", rules="d6")
        await server.slash(gm, "campaign settings", wild_die="subtract")
        await server.slash(gm, "sheet d6", name="Doc", strength="2D", first_aid="30D")
        await server.slash(gm, "sheet d6", name="Giant", strength="30D")
        await server.slash(gm, "wound", level="mortally wounded", character="Giant")
        healthy, six, fifty, most = [
            await _rangers(server, *p) for p in ((6, False), (6, True), (50, True), (500, True))
        ]
        with Stopwatch(server) as watch:
            for name, cases in (
                ("500 hurt characters against 50, over a week", [(most, "7d"), (fifty, "7d")]),
                ("A jump of 900 days against 90, six healing throughout", [(six, "900d"), (six, "90d")]),
            ):
                (time, memory), (base_time, base_memory) = await _jumps(watch, cases)
                yield ratio(f"{name}: time", time, base_time, 12)
                yield ratio(f"{name}: memory", memory, base_memory, 12, mb)
            (year, _), (hour, _) = await _jumps(watch, [(healthy, "1 year"), (healthy, "1 hour")], 50)
            yield ratio("A year's jump against an hour's, healthy party", year, hour, 2)

            jump = asyncio.ensure_future(watch.time("time advance", most, by="1 month"))
            stall = await _longest_stall(jump)
            yield Figure(
                "A month for 500 hurt characters, and its longest hold on other tables",
                f"{ms(await jump)}, {ms(stall)}",
            )
            first = await watch.time("treat", d6, character="Giant")
            yield Figure("The first `/treat`, with pools of 30 dice", ms(first), "3 s", first < 3)
            charts = [await watch.time("prognosis", d6, character="Giant") for _ in range(2)]
            yield Figure("The first `/prognosis`, which loads matplotlib, and the next", ", ".join(map(ms, charts)))
