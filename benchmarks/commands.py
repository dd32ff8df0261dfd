"""What a command costs: beside the bare one, among 100,000 campaigns, and in a burst."""

import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import bare
from benchmarks.figures import Figure, ratio
from benchmarks.stopwatch import Stopwatch
from bot.simulation import Server, simulated
from cogs.reminders import Reminders
from data.storage import database
from data.store import Store

REPEATS, BURST = 300, 500
FEW, MANY, LONG_HISTORY = 10, 100_000, 50_000
LEVELS = ("wounded", "healthy")


async def _party_of_six(server: Server) -> None:
    await server.slash(server.gm, "campaign create", name="Benchmark", rules="d6")
    for number in range(6):
        await server.slash(server.gm, "sheet d6", name=f"Hero {number}", strength="3D", first_aid="4D", medpacs=3)
    for level in ("wounded", "incapacitated", "wounded twice"):
        await server.slash(server.gm, "wound", level=level, character="Hero 5")


def _multiplied(source: Path, target: Path, count: int, history: int, channels: list[int]) -> None:
    """Copy campaign 1 with its ten journal entries. One in ten has a clock running, with nothing yet due."""
    database.backup(source, target)
    with closing(sqlite3.connect(target)) as db, db:
        db.execute("CREATE TEMP TABLE n (id INTEGER PRIMARY KEY, channel)")
        db.executemany("INSERT INTO n VALUES (?, ?)", [(n, n) for n in range(2, count + 1)])
        step = (count - 1) // max(len(channels), 1)
        db.executemany("UPDATE n SET channel = ? WHERE id = ?", [(c, 2 + i * step) for i, c in enumerate(channels)])
        db.executescript(f"""
            INSERT INTO campaigns (id, guild_id, head, entries, due_at)
                SELECT n.id, n.id, json_set(head, '$.channels', json_array(channel)), entries,
                       iif(n.id % 10 = 0, 4e9 + n.id, NULL) FROM n CROSS JOIN campaigns c WHERE c.id = 1;
            INSERT INTO channels SELECT channel, id FROM n;
            INSERT INTO catalogues SELECT n.id, entries FROM n CROSS JOIN catalogues WHERE campaign_id = 1;
            INSERT INTO characters SELECT n.id, c.id, sheet FROM n CROSS JOIN characters c WHERE campaign_id = 1;
            INSERT INTO journal SELECT n.id, number, 0, NULL, 0, entry FROM n CROSS JOIN journal WHERE campaign_id = 1;
            INSERT INTO journal SELECT 1, n.id + 9, 0, NULL, 0, entry FROM n CROSS JOIN journal
                WHERE campaign_id = 1 AND number = 10 AND n.id <= {history};
            UPDATE campaigns SET entries = (SELECT max(number) FROM journal WHERE campaign_id = 1) WHERE id = 1;
        """)


async def _six_rangers(server: Server) -> int:
    """In a channel of their own, which is returned."""
    channel = server.guild.create_text_channel("rangers")
    await server.gm.slash(channel, "campaign create", name="Benchmark", rules="rangers")
    for number in range(6):
        await server.gm.slash(channel, "sheet rangers", name=f"Hero {number}", level=5, constitution=14, max_hp=38)
    return channel.id


async def _beside_the_bare_command(server: Server, watch: Stopwatch, folder: Path) -> list[Figure]:
    rangers = await _six_rangers(server)
    db = await bare.connect(folder / "bare.db")
    server.bot.tree.add_command(bare.command(db))
    times = defaultdict(list)
    for turn in range(REPEATS):
        # Every command that is timed has something to write: each turn starts with everyone healthy.
        times["bare"].append(await watch.time("bare", level=LEVELS[turn % 2], character="Hero 0"))
        times["wound"].append(await watch.time("wound", level="wounded", character="Hero 0"))
        await watch.time("wound", level="healthy", character="Hero 1")
        times["damage"].append(await watch.time("damage", amount="18", character="Hero 1", total=12))
        await watch.time("hp", rangers, value="38", character="Hero 0")
        times["hp"].append(await watch.time("hp", rangers, value="9", character="Hero 0"))
        await watch.time("hp", rangers, value="38", character="Hero 1")
        times["rangers"].append(await watch.time("damage", rangers, amount="18", character="Hero 1"))
        await watch.time("wound", level="healthy", character="Hero 0")
    await db.close()
    names = {"wound": "`/wound`", "damage": "`/damage` in D6", "rangers": "`/damage` in Star Rangers", "hp": "`/hp`"}
    bare_time = median(times["bare"])
    return [ratio(f"{names[key]} against the bare command", median(times[key]), bare_time, 2) for key in names]


async def _among_many(server: Server, watch: Stopwatch, few: Store, many: Store) -> list[Figure]:
    times = defaultdict(list)
    for turn in range(REPEATS):
        for store in (few, many):
            server.bot.store = store
            times["command", store].append(await watch.time("wound", level=LEVELS[turn % 2], character="Hero 0"))
            background, start = Reminders(server.bot), perf_counter()
            await background.sweep()
            times["pass", store].append(perf_counter() - start)
    return [
        ratio(f"{name}, {MANY:,} campaigns against {FEW}", median(times[key, many]), median(times[key, few]), 1.3)
        for key, name in (("command", "`/wound`"), ("pass", "An idle pass"))
    ]


async def measure(folder: Path) -> AsyncIterator[Figure]:
    async with simulated(1, folder / "one.db") as server:
        await _party_of_six(server)
        channels = [server.guild.create_text_channel(f"table-{number}").id for number in range(BURST)]
        await server.env.settle()
        own, few, many = server.bot.store, Store(folder / "few.db"), Store(folder / "many.db")
        _multiplied(own.path, few.path, FEW, 0, [])
        _multiplied(own.path, many.path, MANY, LONG_HISTORY, channels)
        try:
            await few.open()
            await many.open()
            with Stopwatch(server) as watch:
                for figure in await _beside_the_bare_command(server, watch, folder):
                    yield figure
                for figure in await _among_many(server, watch, few, many):
                    yield figure
                slowest = max(await watch.burst(channels, "wound", level="wounded", character="Hero 0"))
                yield Figure(
                    f"The slowest of {BURST} at once, in {BURST} uncached campaigns",
                    f"{slowest:.2f} s",
                    "3 s",
                    slowest < 3,
                )
        finally:
            server.bot.store = own
            await few.close()
            await many.close()
