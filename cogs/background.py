"""The base class of the background tasks."""

import asyncio
import logging
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from discord.ext import commands, tasks

from cogs.ui.sending.host import Host
from data.storage.connection import StoreError
from data.table import CampaignGone

log = logging.getLogger(__name__)

PASS_SECONDS = 10

K = TypeVar("K", bound=Hashable)


class Background(commands.Cog, Generic[K]):
    """A cog that looks for jobs every few seconds, and runs them. `wake` runs one without waiting for the next look.

    Each job has a task of its own, so one that discord.py holds back for a rate limit delays no other. The jobs are
    found from the database, so one that fails or is cut short is found again.
    """

    def __init__(self, bot: Host) -> None:
        self.bot, self.store = bot, bot.store
        self._running: dict[K, asyncio.Task[None]] = {}
        self._wanted: set[K] = set()

    async def find_jobs(self) -> Iterable[K]:
        raise NotImplementedError

    async def run_job(self, job: K, /) -> None:
        raise NotImplementedError

    async def cog_load(self) -> None:
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        if self._running:
            _, unfinished = await asyncio.wait(self._running.values(), timeout=3)
            for task in unfinished:
                task.cancel()

    @tasks.loop(seconds=PASS_SECONDS)
    async def sweep(self) -> None:
        try:
            for job in await self.find_jobs():
                self.wake(job)
        except Exception:  # An ext.tasks loop stops for good on anything that escapes.
            log.exception("A pass of %s failed. The next one will try again", self.qualified_name)

    def wake(self, job: K) -> None:
        """Run a job now. If it's running already, it runs once more afterwards."""
        self._wanted.add(job)
        if job not in self._running:
            self._running[job] = asyncio.create_task(self._run(job))

    async def _run(self, job: K) -> None:
        try:
            while job in self._wanted:
                self._wanted.discard(job)
                await self.run_job(job)
        except CampaignGone:
            pass
        except StoreError as error:
            log.warning("%s %s waits for the database: %s", self.qualified_name, job, error)
        except Exception:
            log.exception("%s %s failed. The next pass will try again", self.qualified_name, job)
        finally:
            self._wanted.discard(job)
            del self._running[job]
