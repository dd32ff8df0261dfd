"""Being removed from a server, and being invited back. A server in an outage is still in the cache, and goes on."""

import discord
from discord.ext import commands

from cogs.background import Background
from cogs.ui.host import Host, now
from data import removals


class Servers(Background[int]):
    """A job is a server that Medbay may have left or joined."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._in_doubt = False
        """Set after a time off line, and until each change is stored."""

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._in_doubt = True

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_coming_or_going(self, guild: discord.Guild) -> None:
        self.wake(guild.id)

    async def owed(self) -> set[int]:
        if not (self._in_doubt and self.bot.is_ready()):
            return set()
        hosting, removed = await removals.servers(self.store)
        present = {guild.id for guild in self.bot.guilds}
        self._in_doubt = False
        return (hosting - removed - present) | (removed & present)

    async def tend(self, guild: int) -> None:
        try:
            if self.bot.get_guild(guild):
                await removals.invited_to(self.store, guild)
            else:
                await removals.removed_from(self.store, guild, self.bot.dice, now())
        except Exception:
            self._in_doubt = True
            raise
