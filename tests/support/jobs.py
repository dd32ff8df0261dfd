"""Jobs for workers. Run as a program, it's a bot with a job under way, which closes when its input ends."""

import asyncio
import os
import sys
import threading
import time
from pathlib import Path

from rules.values.refusal import Refusal

PATIENCE = 40


def refuse():
    raise Refusal("Not today.")


def die(*_):
    os._exit(1)


def die_soon():
    threading.Timer(0.2, die).start()


def wait_for(gate):
    """Whether the file appeared."""
    gate.with_suffix(".waiting").touch()
    give_up = time.monotonic() + PATIENCE
    while not gate.exists() and time.monotonic() < give_up:
        time.sleep(0.01)
    return gate.exists()


async def _be_a_bot(gate):
    from bot import create_bot

    bot = create_bot(gate.with_name("medbay.db"))
    async with bot:
        job = asyncio.create_task(bot.workers.run(1, 1, wait_for, gate))
        await asyncio.to_thread(sys.stdin.read)
        job.cancel()
    print("closed")


if __name__ == "__main__":
    asyncio.run(_be_a_bot(Path(sys.argv[1])))
