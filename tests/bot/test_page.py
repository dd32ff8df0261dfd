from datetime import UTC, datetime, timedelta

from bot.narrator import Narrator
from bot.page import Page
from bot.simulation import simulated
from tests.support.desk import Desk


async def test_a_kept_clock_gains_nothing_from_the_time_that_the_sandbox_sat_idle(tmp_path):
    file = tmp_path / "mine.db"
    async with simulated(database=file, now=datetime.now(UTC) - timedelta(minutes=5)) as server:
        page, desk = Page(Narrator(server), port=0), Desk(server)
        await desk.gm("campaign create", name="Ours", rules="d6")
        await page.tick()
        await desk.gm("time run", game="1 day", real="3 minutes")
    async with simulated(database=file, now=datetime.now(UTC)) as server:
        assert "Day 1," in (await Desk(server).gm("time show")).public
