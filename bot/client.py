"""The Discord client."""

import asyncio
import itertools
import logging
from pathlib import Path
from random import Random

import discord
from discord import app_commands
from discord.ext import commands

from cogs import presses, sheet_import, tree
from cogs.pinned import Boards
from cogs.reminders import Reminders
from cogs.servers import Servers
from cogs.ui.sending import access
from cogs.ui.sending.buttons import Lasting
from cogs.ui.sending.host import DISCORD_ERRORS, Host
from cogs.ui.sending.reply import on_command_error
from cogs.ui.sending.workers import Workers
from data.delivery.outbox import delay_after
from data.store import Store

log = logging.getLogger(__name__)

SYNC_SECONDS = 30


class CommandsRejected(Exception):
    """Discord won't take the commands, and trying again won't help."""


class Medbay(Host):
    def __init__(self, database: Path, seed: int | None) -> None:
        # Medbay has no use for voice, so the host needn't hear that its libraries are missing.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.store = Store(database)
        self.workers = Workers()
        self.dice = Random(seed)
        self._syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.store.open()
        self.tree.error(on_command_error)
        for command in tree.top_level():
            self.tree.add_command(command)
        self.add_dynamic_items(*Lasting.__subclasses__())
        sheet_import.listen(self)
        self.add_listener(presses.on_interaction)
        if not await self._sync():
            self._syncing = asyncio.create_task(self._keep_syncing())
        for background in (Reminders, Boards, Servers):
            await self.add_cog(background(self))
        assert self.application_id
        log.info("Invite Medbay with %s", discord.utils.oauth_url(self.application_id, permissions=access.INVITE))

    async def _sync(self) -> bool:
        """Whether it worked. If not, the commands that Discord has from the last start still do."""
        try:
            async with asyncio.timeout(SYNC_SECONDS):
                log.info("Synced %d commands", len(await self.tree.sync()))
        except DISCORD_ERRORS as error:
            if isinstance(error, discord.HTTPException) and access.is_refusal(error) and error.status != 429:
                raise CommandsRejected(str(error)) from error
            log.warning("The commands couldn't be synced. Medbay goes on, and will try again: %r", error)
            return False
        return True

    async def _keep_syncing(self) -> None:
        try:
            for failures in itertools.count():
                await asyncio.sleep(delay_after(failures))
                if await self._sync():
                    return
        except CommandsRejected as rejection:
            log.error("Discord rejects Medbay's commands, and keeps those that it had: %s", rejection)

    async def close(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        try:
            await super().close()
        finally:
            await self.store.close()
            await self.workers.close()


def create_bot(database: str | Path, seed: int | None = None) -> Medbay:
    """The bot, not yet started. `seed` fixes the dice, and `await bot.close()` releases everything."""
    return Medbay(Path(database), seed)
