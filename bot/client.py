"""The Discord client."""

import logging
from pathlib import Path
from random import Random

import discord
from discord.ext import commands

from cogs import reminders, tree
from cogs.ui.buttons import ActionButton, PageButton
from cogs.ui.host import Host
from cogs.ui.reply import on_command_error
from data.store import Store

log = logging.getLogger(__name__)

# Replies to commands need no permission. These are for reminders and the pinned board.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)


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
        )
        self.store = Store(database)
        self.dice = Random(seed)

    async def setup_hook(self) -> None:
        await self.store.open()
        self.tree.error(on_command_error)
        self.add_dynamic_items(ActionButton, PageButton)
        for command in tree.top_level():
            self.tree.add_command(command)
        await self.add_cog(reminders.Reminders(self))
        log.info("Synced %d commands", len(await self.tree.sync()))
        assert self.application_id
        log.info("Invite Medbay with %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            await self.store.close()


def create_bot(database: str | Path, seed: int | None = None) -> Medbay:
    """The bot, not yet started. `seed` fixes the dice, and `await bot.close()` releases everything."""
    return Medbay(Path(database), seed)
