"""Noticing that a server has removed Medbay, or invited it back.

A server's outage doesn't count as a removal: discord.py keeps the server in its cache, and its campaigns go on.
"""

import logging

import discord
from discord.ext import commands

from cogs.background import Background
from cogs.ui.sending.host import DISCORD_ERRORS, Host, Interaction, now
from data.storage import servers
from data.upkeep import removals

log = logging.getLogger(__name__)


class Servers(Background[int]):
    """Records removals and invitations. A job is a server's id, which stays in a set below until it's recorded."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._new_session = False
        self._missing: set[int] = set()
        """Servers that have campaigns, but that Discord didn't list when the session began."""
        self._left: set[int] = set()
        """Servers that removed Medbay. That is stored even if they have invited it back meanwhile."""
        self._back: set[int] = set()
        """Servers that have invited Medbay, or shown that they still have it."""

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._new_session = True

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._back.add(guild.id)
        self.wake(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._back.discard(guild.id)
        self._left.add(guild.id)
        self.wake(guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Notice a server that has added Medbay's commands without its bot user. Discord sends no event for that."""
        guild = interaction.guild_id
        if guild and not self.bot.get_guild(guild) and await servers.has_removed_medbay(self.store.reader, guild):
            self._back.add(guild)
            self.wake(guild)

    async def find_jobs(self) -> set[int]:
        if self._new_session and self.bot.is_ready():
            hosting, removed = await servers.hosting_and_removed(self.store.reader)
            present = {guild.id for guild in self.bot.guilds}
            self._missing |= hosting - removed - present
            self._back |= removed & present
            self._new_session = False
        return self._missing | self._left | self._back

    async def run_job(self, guild: int) -> None:
        if guild in self._missing:
            try:
                if await self._has_lost_access(guild):
                    self._left.add(guild)
            except DISCORD_ERRORS as error:
                log.warning("Discord didn't say whether server %d has removed Medbay: %r", guild, error)
                return
            self._missing.discard(guild)
        if guild in self._left:
            await removals.removed_from(self.store, guild, self.bot.dice, now())
            self._left.discard(guild)
            log.info("Medbay was removed from server %d. Its campaigns stand still", guild)
        if guild in self._back:
            await removals.invited_to(self.store, guild)
            self._back.discard(guild)
            self.bot.dispatch("commands_in_doubt", guild)

    async def _has_lost_access(self, guild: int) -> bool:
        """Whether a server that is missing from the session has really removed Medbay.

        One that has only the commands is in no session either, but Discord still lets Medbay fetch its commands.
        """
        try:
            await self.bot.tree.fetch_commands(guild=discord.Object(guild))
        except (discord.Forbidden, discord.NotFound):
            return not self.bot.get_guild(guild)
        return False
