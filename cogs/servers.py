"""Being removed from a server, and being invited back. A server in an outage is still in the cache, and goes on."""

import logging

import discord
from discord.ext import commands

from cogs.background import Background
from cogs.ui.sending.host import Host, now
from data.upkeep import removals

log = logging.getLogger(__name__)


class Servers(Background[int]):
    """A job is a server that Medbay may have left or joined."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._left: set[int] = set()
        """A removal counts even if an invitation comes before it's stored."""
        self._in_doubt = False
        """The database may not know which servers Medbay is in: it has been off, or a write has failed."""

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._in_doubt = True

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.wake(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._left.add(guild.id)
        self.wake(guild.id)

    async def owed(self) -> set[int]:
        if not (self._in_doubt and self.bot.is_ready()):
            return set()
        hosting, removed = await removals.servers(self.store)
        present = {guild.id for guild in self.bot.guilds}
        self._in_doubt = False
        self._left |= hosting - removed - present
        return self._left | (removed & present)

    async def tend(self, guild: int) -> None:
        try:
            if guild in self._left:
                await removals.removed_from(self.store, guild, self.bot.dice, now())
                self._left.discard(guild)
                log.info("Medbay was removed from server %d. Its campaigns stand still", guild)
            if self.bot.get_guild(guild):
                await removals.invited_to(self.store, guild)
                self.bot.dispatch("commands_in_doubt", guild)
        except Exception:
            self._in_doubt = True
            raise
