"""`python -m tests.data.formats.record` writes today's format's files, from seeded play through the real bot.

Run it for the last time just before a format is released, and never again for that number.
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.simulation import simulated
from tests.support.desk import Desk
from tests.support.random_play import RandomPlay
from tests.support.schema import PIN
from tests.support.undoing import undo

FOLDER = PIN.parent


async def _play(desk, rules):
    """It ends with a Confirm waiting, a step to redo and, since Medbay can't post, any reminders unposted."""
    desk.move_to()
    desk.deny("send_messages")
    play = RandomPlay(desk, rules, 1, ["Thannik", "Doc", "Kessa", "Brakka", "Juno"], avoid={"time run", "redo"})
    await play.seat_the_party()
    for _ in range(120):
        await play.step()
    await desk.gm("campaign gm", user=desk.people["cy"])
    await desk.gm("time advance", by="1 round")
    await undo(desk)
    await desk.gm("campaign delete")
    (FOLDER / f"{rules}.json").write_bytes(await (await desk.gm("campaign export")).file())


async def record():
    with TemporaryDirectory() as folder:
        async with simulated(seed=1, database=Path(folder, "medbay.db")) as server:
            for rules in ("d6", "rangers"):
                await _play(Desk(server), rules)
        (FOLDER / "medbay.sqlite3").unlink(missing_ok=True)
        with closing(sqlite3.connect(Path(folder, "medbay.db"))) as db:
            db.execute("VACUUM INTO ?", [str(FOLDER / "medbay.sqlite3")])


if __name__ == "__main__":
    asyncio.run(record())
