"""Finishing an erasure that had to wait, as for another program to stop reading the database."""

from cogs.background import Background


class Erasures(Background[str]):
    async def find_jobs(self) -> list[str]:
        return ["log"] if self.store.log_needs_emptying else []

    async def run_job(self, job: str) -> None:
        await self.store.empty_the_log()
