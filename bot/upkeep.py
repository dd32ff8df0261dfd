"""The host's commands that delete data."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from data.storage import database
from data.storage.connection import StoreError
from data.store import Store
from data.table import sit_at
from data.upkeep import forgetting, removals
from rules.values.gametime import DAY
from rules.values.names import counted


@asynccontextmanager
async def _alone_with(path: Path) -> AsyncIterator[Store]:
    """Open the store for deleting, and afterwards clear what was deleted from its files.

    The bot must be stopped: before 3.51.3, SQLite can damage a file that two processes write at the same instant.
    """
    with database.for_the_command_line(path) as db:
        database.require_current(db)
    store = Store(path)
    await store.open()
    try:
        yield store
        await store.finish_erasure()
        if store.log_needs_emptying:
            raise StoreError(
                "Another program is reading the database, so what was deleted is still in its files. "
                "Close that program, then start Medbay or run this again."
            )
    finally:
        await store.close()


async def prune(path: Path, days: int, delete: bool) -> None:
    now = time.time()
    if delete:
        async with _alone_with(path) as store:
            found = await removals.prune(store, now - days * DAY)
    else:
        found = removals.abandoned(path, now - days * DAY)
    for one in found:
        print(f"{one.name}: server {one.guild}, removed {counted((now - one.since) // DAY, 'day')} ago")
    if not found:
        print(f"No campaign is on a server that removed Medbay more than {counted(days, 'day')} ago.")
    elif delete:
        print(f"Deleted {counted(len(found), 'campaign')}.")
    else:
        print(f"Nothing was deleted. Stop the bot and add --yes to delete {counted(len(found), 'campaign')} for good.")


async def forget(path: Path, user: int) -> None:
    knew_them = 0
    async with _alone_with(path) as store:
        for campaign_id in await store.reader.column("SELECT id FROM campaigns"):
            async with sit_at(store, campaign_id, Random(), time.time()) as table:
                head = table.campaign.head
                if user in (*table.record.names, *head.gms, *(c.owner for c in table.campaign.characters.values())):
                    knew_them += 1
                await forgetting.forget(table, user, even_the_last_gm=True)
                if head.gms == (user,):
                    print(f"{head.name} now has no GM. Anyone there with Manage Server can name one with /campaign gm.")
    if knew_them:
        print(f"Erased user {user} from {counted(knew_them, 'campaign')}. Backups and exports keep what they had.")
    else:
        print(f"No campaign knows user {user}.")
