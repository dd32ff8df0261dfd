"""What the cogs need from the program that they run in."""

from contextlib import AbstractAsyncContextManager
from random import Random
from typing import Any, TypeAlias

import aiohttp
import discord
from discord.ext import commands

from cogs.ui.sending.workers import Workers
from data.store import Store
from data.table import Table, sit_at
from rules.engine.scene import Scene
from rules.engine.state import Actor
from rules.games import stage
from rules.values.refusal import Refusal

DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way that a call to Discord can fail."""


class Host(commands.AutoShardedBot):
    store: Store
    workers: Workers
    dice: Random

    def table(self, campaign_id: int) -> AbstractAsyncContextManager[Table]:
        """Lock a campaign, and catch up its running clock. Make no call to Discord while it's locked."""
        return sit_at(self.store, campaign_id, self.dice, now())


Interaction: TypeAlias = discord.Interaction[Host]


def now() -> float:
    return discord.utils.utcnow().timestamp()


def actor(interaction: Interaction) -> Actor:
    return Actor(interaction.user.id, interaction.user.display_name, interaction.permissions.manage_guild)


def names_in_options(interaction: Interaction) -> dict[int, str]:
    """The display name of each person in a command's options, by id."""
    people = [value for _, value in interaction.namespace if isinstance(value, discord.Member | discord.User)]
    return {person.id: person.display_name for person in people}


def guild_id(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Campaigns live in a server's channels, not in direct messages. Try it in your game's channel.")
    return interaction.guild_id


def home_channel(interaction: Interaction) -> int:
    """The channel that a campaign would be bound to. For a thread or a forum post, that is its parent."""
    guild_id(interaction)  # Called only to refuse a direct message.
    channel = interaction.channel
    assert channel is not None
    return channel.parent_id if isinstance(channel, discord.Thread) else channel.id


async def campaign_here(interaction: Interaction) -> int | None:
    return interaction.guild_id and await interaction.client.store.campaign_in(home_channel(interaction))


async def require_campaign(interaction: Interaction) -> int:
    if campaign_id := await interaction.client.store.campaign_in(home_channel(interaction)):
        return campaign_id
    raise Refusal("This channel has no campaign. Start one with /campaign create, or add it with /campaign bind.")


async def scene_here(interaction: Interaction) -> Scene[Any] | None:
    """This channel's campaign as it was last committed, without waiting for its lock."""
    campaign_id = await campaign_here(interaction)
    record = await interaction.client.store.peek(campaign_id) if campaign_id else None
    return stage(record.campaign, interaction.client.dice, actor(interaction)) if record else None


def person(user: discord.Member | discord.User) -> int:
    """The id of a user who was chosen in an option. A bot is refused."""
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot. Choose a person.")
    return user.id
