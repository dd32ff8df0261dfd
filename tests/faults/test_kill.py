"""The process is killed at random points in play. `KILLS=200` makes the longer run."""

import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from data.history import journal
from data.store import Store
from rules.values.gametime import DAY, day_of

KILLS = int(os.environ.get("KILLS", "4"))


def play_until_killed(database, seconds):
    command = [sys.executable, "-m", "tests.faults.doomed", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as bot:
        lines = []
        try:
            while lines[-1:] != ["ready\n"]:
                lines.append(bot.stdout.readline())
                assert lines[-1], "the bot stopped by itself"
            time.sleep(seconds)
        finally:
            bot.kill()
        return [line.split() for line in [*lines, *bot.stdout] if line != "ready\n"]


async def test_every_answered_action_is_there_none_is_half_applied_and_no_reminder_is_lost(tmp_path):
    random, seen = Random(7), defaultdict(list)
    for _ in range(KILLS):
        for kind, number in play_until_killed(tmp_path / "medbay.db", random.uniform(0.02, 0.4)):
            seen[kind].append(int(number))
        store = Store(tmp_path / "medbay.db")
        await store.open()
        try:
            campaign = (await store.peek(1)).campaign
            entries = [entry async for entry in journal.scan(store.reader, 1)]
            owed = await store.reader.rows("SELECT json_extract(notice, '$.events[0].at') FROM reminders")
        finally:
            await store.close()
        doc, thannik = campaign.characters.values()
        done = Counter(entry.command for entry in entries)

        assert doc.medpacs <= min(seen["medpacs"], default=9999)
        assert day_of(campaign.head.clock) >= max(seen["day"], default=1)

        assert doc.medpacs == 9999 - done["/medpac"]
        assert campaign.head.clock == 8 * 3600 + 3 * DAY * done["/time advance"]
        assert thannik.rest.since == 8 * 3600 + 3 * DAY * done["/rest roll"]
        used = [entry.events[0].at for entry in entries if entry.command == "/medpac"]
        assert thannik.medpac_uses[-1:] == tuple(used[:1])

        fell_due = {day_of(event.at) for entry in entries for event in entry.events if event.kind == "due"}
        assert len(fell_due) == done["/time advance"]
        assert fell_due == {*seen["reminded"], *(day_of(at) for (at,) in owed)}
    assert seen["medpacs"] and seen["day"] and seen["reminded"]
