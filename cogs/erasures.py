"""Removing erased data from the database's files, when that couldn't be done at once.

For example, SQLite can't empty its write-ahead log while another program is reading.
"""

from cogs.background import Background


class Erasures(Background[str]):
    async def find_jobs(self) -> list[str]:
        return ["log"] if self.store.log_needs_emptying else []

    async def run_job(self, job: str) -> None:
        await self.store.finish_erasure()
