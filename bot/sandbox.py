"""`medbay sandbox`: the real bot and a sample party in simcord's browser preview."""

import asyncio
import webbrowser
from contextlib import suppress
from typing import Any

import simcord

from bot.config import SetupError
from bot.parties import PARTIES
from bot.simulation import Server, simulated

TICK_SECONDS = 1


async def serve(game: str, port: int, open_browser: bool) -> None:
    if not 0 <= port <= 65535:
        raise SetupError("--port must be from 0 to 65535.")
    async with simulated() as server:
        advice = await PARTIES[game](server)
        await server.slash(server.gm, "party")
        welcome = "Welcome to the sandbox. Switch person with **Viewing as**, and type `/` for commands."
        await server.gm.send(server.channel, f"{welcome}\n{advice}")
        preview = server.env.preview(server.channel, viewers=[server.gm, *server.players], layout="channel", port=port)
        try:
            async with preview:
                print(f"The sandbox is at {preview.url}\nNothing in it is kept. Ctrl-C ends it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await _keep_time(server, preview)
        except (OSError, simcord.SetupError) as error:
            raise SetupError(f"The sandbox can't be served: {error}") from None


async def _keep_time(server: Server, preview: Any) -> None:
    """Simulated time stands still by itself, so move it along for a running clock or a pinned board."""
    closed, behind = asyncio.ensure_future(preview.wait_closed()), 0
    store = server.bot.store
    while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
        record = (campaign_id := await store.campaign_in(server.channel.id)) and await store.peek(campaign_id)
        if not (record and (record.campaign.head.running or record.board)):
            continue
        behind += TICK_SECONDS
        calls = len(server.env.http_requests)
        with suppress(simcord.SetupError):  # A click is being handled. The next tick makes up the time.
            await server.env.advance_time(behind)
            behind = 0
            if len(server.env.http_requests) > calls:
                await preview.refresh()
