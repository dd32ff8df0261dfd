"""Resident memory after some play, each bot in a process of its own. Linux only."""

import asyncio
import importlib
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord.ext import commands

from benchmarks import bare
from benchmarks.figures import Figure, mb, ratio


def _resident() -> int:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) * 1024


async def _bare_bot(folder: Path) -> int:
    import simcord

    db = await bare.connect(folder / "bare.db")

    class Bare(commands.AutoShardedBot):
        async def setup_hook(self) -> None:
            self.tree.add_command(bare.command(db))
            await self.tree.sync()

    async with simcord.run(Bare(commands.when_mentioned, intents=discord.Intents(guilds=True)), shard_count=1) as env:
        guild = env.create_guild()
        channel, user = guild.create_text_channel("table"), guild.add_member(env.create_user("GM"))
        for number in range(30):
            await user.slash(channel, "bare", level="wounded", character=f"Hero {number}")
        size = _resident()
    await db.close()
    return size


async def _medbay(folder: Path) -> int:
    from bot.parties import PARTIES
    from bot.simulation import simulated

    async with simulated(1, folder / "medbay.db") as server:
        for party in PARTIES.values():
            server.channel = server.guild.create_text_channel("table")
            await server.play(party)
            for command in ("party", "due", "history"):
                await server.slash(server.gm, command)
            await server.slash(server.players[0], "treat")
            await server.slash(server.gm, "time advance", by="2 weeks")
        return _resident()


def measure() -> Figure:
    medbay, yardstick = (
        int(subprocess.check_output([sys.executable, "-m", __name__, bot])) for bot in ("medbay", "bare")
    )
    return ratio("Memory before the first chart, against the bare bot", medbay, yardstick, 1.5, mb)


if __name__ == "__main__":
    # A hosted bot doesn't load the simulator, and counting it on both sides would flatter the ratio.
    before = _resident()
    importlib.import_module("simcord")
    simulator = _resident() - before
    with TemporaryDirectory() as scratch:
        print(asyncio.run((_medbay if sys.argv[1] == "medbay" else _bare_bot)(Path(scratch))) - simulator)
