"""Looking into a store's history and files."""

import re
import shutil
from contextlib import asynccontextmanager

from data.history.journal import History
from data.store import Store


@asynccontextmanager
async def copy_opened(database, folder):
    store = Store(shutil.copy(database, folder / "medbay.db"))
    await store.open()
    try:
        yield store
    finally:
        await store.close()


def history_of(store, record):
    return History(store.path, record.id, record.entries)


def told(parts, names):
    """The entries as people read them, whichever ids stand for those who never acted."""
    entries = [part.entry() for part in parts]
    return [(e.time, e.user, e.command, e.undone, [event.with_names(names) for event in e.events]) for e in entries]


def traces(store, user, name):
    """What the database's files hold of a person, in use or not."""
    stored = b"".join(file.read_bytes() for file in store.path.parent.glob("medbay.db*"))
    clues = re.finditer(b"%s|%d|%s" % (name.encode(), user, re.escape(user.to_bytes(8))), stored)
    return [stored[max(clue.start() - 60, 0) : clue.end() + 40] for clue in clues]
