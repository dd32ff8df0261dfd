"""Times a command inside the bot: from its dispatch to the request that carries its reply."""

import asyncio
from time import perf_counter
from typing import Any

from simcord.http import router
from simcord.interactions import base_payload

from bot.simulation import Server

COMMAND, SUBCOMMAND, STRING, INTEGER = 2, 1, 3, 4


class Stopwatch:
    """The time never includes simcord's settling, which can idle for longer than a command takes."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._replies: dict[str, asyncio.Future[float]] = {}
        self._dispatch = router.dispatch

    def __enter__(self) -> "Stopwatch":
        router.dispatch = self._note
        return self

    def __exit__(self, *error: object) -> None:
        router.dispatch = self._dispatch

    def _note(self, backend: Any, method: str, path: str, **request: Any) -> Any:
        if path.endswith("/callback") and (reply := self._replies.pop(path.split("/")[2], None)):
            replied = perf_counter()
            if (words := str(request["json"].get("data", {}).get("content"))).startswith(("⛔", "⚠️")):
                reply.set_exception(RuntimeError(words))
            else:
                reply.set_result(replied)
        return self._dispatch(backend, method, path, **request)

    def prepare(self, channel: int, command: str, options: dict[str, Any]) -> tuple[Any, asyncio.Future[float]]:
        name, *path = command.split()
        values = [
            {"name": k, "type": STRING if isinstance(v, str) else INTEGER, "value": v} for k, v in options.items()
        ]
        values = [{"name": path[0], "type": SUBCOMMAND, "options": values}] if path else values
        record, payload = base_payload(
            self.server.env.backend,
            type=COMMAND,
            channel_id=channel,
            guild_id=self.server.guild.id,
            user_id=self.server.gm.id,
            data={"id": "1", "name": name, "type": 1, "options": values},
        )
        reply = self._replies[str(record.id)] = asyncio.get_running_loop().create_future()
        return payload, reply

    async def burst(self, channels: list[int], command: str, /, **options: Any) -> list[float]:
        """Send the command in every channel at once, and return the seconds that each waited."""
        prepared = [self.prepare(channel, command, options) for channel in channels]
        start = perf_counter()
        for payload, _ in prepared:
            self.server.env.backend.emit("INTERACTION_CREATE", payload)
        waits = [await reply - start for _, reply in prepared]
        # Outside the time. This also clears simcord's list of cancelled timers, which it scans at every callback.
        await self.server.env.settle(idle=0.001)
        return waits

    async def reply_to(self, channel: int, command: str, /, **options: Any) -> float:
        """Without waiting for whatever else the bot is doing."""
        payload, reply = self.prepare(channel, command, options)
        start = perf_counter()
        self.server.env.backend.emit("INTERACTION_CREATE", payload)
        return await reply - start

    async def time(self, command: str, /, channel: int | None = None, **options: Any) -> float:
        return (await self.burst([channel or self.server.channel.id], command, **options))[0]
