"""`medbay sandbox`: the real bot and a story to play, in a simulated Discord in the browser."""

import asyncio
import webbrowser
from datetime import UTC, datetime
from pathlib import Path

import simcord

from bot.config import SetupError
from bot.narrator import Narrator
from bot.page import Page
from bot.simulation import GUILD, simulated
from data.storage import database
from data.storage.connection import StoreError

TICK_SECONDS = 1


async def serve(game: str, keep: Path | None, port: int, open_browser: bool) -> None:
    if not 0 <= port <= 65535:
        raise SetupError("--port must be from 0 to 65535.")
    keep = keep and keep.expanduser().absolute()
    try:
        if keep and keep.exists():
            _require_sandbox_database(keep)
        async with simulated(database=keep, now=datetime.now(UTC)) as server:
            narrator = Narrator(server)
            await narrator.welcome(game)
            await _show(Page(narrator, port), keep, open_browser)
    except StoreError as error:
        raise SetupError(f"{keep or 'The sandbox'}: {error}") from None


def _require_sandbox_database(file: Path) -> None:
    """Refuse a hosted bot's database, where the sandbox would record that every real server had removed Medbay."""
    if not file.is_file():
        raise StoreError("That isn't a file. Give --keep a file's name, such as mine.db.")
    with database.for_the_command_line(file) as db:
        if not database.is_empty(db) and db.execute("SELECT 1 FROM campaigns WHERE guild_id != ?", (GUILD,)).fetchone():
            raise StoreError("That database has a real server's campaigns. Give --keep a file of its own.")


async def _show(page: Page, keep: Path | None, open_browser: bool) -> None:
    try:
        async with page.preview:
            kept = f"Its campaign is kept in {keep}." if keep else "Nothing in it is kept without --keep FILE."
            print(f"The sandbox is at {page.preview.url}\n{kept} Ctrl-C ends it.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.preview.url)
            closed = asyncio.ensure_future(page.preview.wait_closed())
            while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
                await page.tick()
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"The sandbox can't be served: {error}") from None
