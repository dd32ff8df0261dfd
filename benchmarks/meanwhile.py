"""What a command takes while the bot has long work in hand, against the same command when it's idle."""

import asyncio
from collections.abc import AsyncIterator, Callable
from statistics import median
from time import sleep
from typing import Any

from benchmarks.figures import Figure, ms, ratio
from benchmarks.sheet_files import worst_cases
from benchmarks.stopwatch import Stopwatch
from bot.simulation import Server, simulated
from data.sheets import read

IDLE_REPEATS, ROUNDS, BETWEEN_COMMANDS = 100, 5, 0.02


async def _d6_table(server: Server, levels: list[str]) -> int:
    server.channel = server.guild.create_text_channel("d6")
    await server.slash(server.gm, "campaign create", name=f"Table {server.channel.id}", rules="d6")
    await server.slash(server.gm, "stock", medpacs="10")
    for number, level in enumerate(levels):
        await server.slash(server.gm, "sheet d6", name=f"Hero {number}", strength="3D", first_aid="4D")
        await server.slash(server.gm, "wound", level=level, character=f"Hero {number}")
    return server.channel.id


async def _hurt_rangers(server: Server, count: int) -> int:
    """Raising their maximum leaves them at 1 HP, so every day of a jump has work."""
    server.channel = server.guild.create_text_channel("rangers")
    await server.slash(server.gm, "campaign create", name="Crowd", rules="rangers")
    for most in (1, 999):
        party = "name,level,con,max hp\n" + "".join(f"Ranger {number},1,10,{most}\n" for number in range(count))
        await server.slash(server.gm, "sheet import", file=("party.csv", party.encode()))
    return server.channel.id


async def measure() -> AsyncIterator[Figure]:
    async with simulated(1) as server:
        hurt = await _d6_table(server, ["wounded", "wounded twice", "incapacitated"] * 2)
        other, crowd = await _d6_table(server, ["healthy"]), await _hurt_rangers(server, 500)
        with Stopwatch(server) as watch:

            async def roll(channel: int) -> float:
                return await watch.reply_to(channel, "check", dice="3D", character="Hero 0")

            async def beside(channel: int, work: Any) -> list[float]:
                going, times = asyncio.ensure_future(work), []
                while not going.done():
                    times.append(await roll(channel))
                    await asyncio.to_thread(sleep, BETWEEN_COMMANDS)
                await going
                await server.env.settle()
                return times

            idle = median(
                [await watch.time("check", other, dice="3D", character="Hero 0") for _ in range(IDLE_REPEATS)]
            )
            file = next(worst_cases())
            cases: dict[str, tuple[int, Callable[[], Any]]] = {
                "`/triage` at that table": (hurt, lambda: watch.reply_to(hurt, "triage")),
                "`/triage` at another": (other, lambda: watch.reply_to(hurt, "triage")),
                "the reading of 500 stat blocks": (other, lambda: server.bot.workers.run(0, 0, read, file, "d6")),
                "a jump of a month for 500 hurt": (other, lambda: watch.reply_to(crowd, "time advance", by="1 month")),
            }
            for name, (channel, work) in cases.items():
                times = [time for _ in range(ROUNDS) for time in await beside(channel, work())]
                yield ratio(f"`/check` during {name}, against idle", median(times), idle, 10)
            yield Figure("That jump itself", ms(await watch.time("time advance", crowd, by="1 month")))
