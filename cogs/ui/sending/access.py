"""What Medbay may do in a channel, and what Discord means when it says no."""

from dataclasses import dataclass

import discord

from cogs.ui.sending.host import DISCORD_ERRORS, Host, Interaction, guild_id
from rules.values.names import listed

NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "pin_messages": "Pin Messages",
}
"""All that Medbay asks for, as Discord's settings name it. Replies to commands need none of it."""
INVITE = discord.Permissions(**dict.fromkeys(NAMES, True))

UNKNOWN_CHANNEL, PINS_FULL, ARCHIVED, LOCKED = 10003, 30003, 50083, 160005
AUTOMOD = (200000, 200001)
NOT_FOR_MESSAGES = (40058, 50008)

MENTION_ME = "Medbay isn't in that private thread. @mention Medbay there to let it in"


def invite_link(client: Host) -> str:
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=INVITE)


def code_of(error: BaseException | None) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_refusal(error: BaseException) -> bool:
    """Discord answered no, so the request surely had no effect."""
    return isinstance(error, discord.HTTPException) and error.status < 500


def refuses_content(error: BaseException) -> bool:
    """Whether Discord refused a message for what it holds. Sending it again won't help, but others will be taken."""
    if not isinstance(error, discord.HTTPException) or error.code in (ARCHIVED, LOCKED, *NOT_FOR_MESSAGES):
        return False
    return error.status in (400, 413) or error.code in AUTOMOD


@dataclass(frozen=True)
class Access:
    obstacle: str = ""
    """Why Medbay can't post or edit there, and the remedy. It's empty if it can."""
    can_pin: bool = False
    archived: bool = False


def _granted(channel: object, permissions: discord.Permissions) -> Access:
    in_threads = isinstance(channel, discord.Thread | discord.ForumChannel)
    needed = ("view_channel", "send_messages_in_threads" if in_threads else "send_messages", "embed_links")
    if missing := [NAMES[name] for name in needed if not getattr(permissions, name)]:
        return Access(f"Medbay lacks {listed(missing)}. Allow that under Edit Channel, Permissions")
    if isinstance(channel, discord.Thread) and channel.locked and not permissions.manage_threads:
        return Access("the thread is locked. Unlock it")
    return Access("", permissions.pin_messages, isinstance(channel, discord.Thread) and channel.archived)


async def here(interaction: Interaction) -> Access:
    """What Medbay may do in the channel that an interaction came from."""
    client, channel = interaction.client, interaction.channel
    if not client.get_guild(guild_id(interaction)):
        return Access(f"this server has Medbay's commands but not its bot. Invite it with <{invite_link(client)}>")
    access = _granted(channel, interaction.app_permissions)
    if not access.obstacle and isinstance(channel, discord.Thread) and channel.is_private():
        # Permissions come from the parent, and don't say whether Medbay has been let in.
        try:
            await client.fetch_channel(channel.id)
        except discord.Forbidden:
            return Access(MENTION_ME)
        except DISCORD_ERRORS:
            pass  # If it hasn't, that shows when the first post fails.
    return access


async def to(interaction: Interaction, channel_id: int) -> Access:
    """What Medbay may do in any channel."""
    if channel_id == interaction.channel_id:
        return await here(interaction)  # This is surer, because an interaction comes with Medbay's permissions.
    client = interaction.client
    try:
        channel = client.get_channel(channel_id)
        if channel is None or isinstance(channel, discord.Thread):  # A cached thread may have removed Medbay.
            channel = await client.fetch_channel(channel_id)
        assert isinstance(channel, discord.abc.GuildChannel | discord.Thread)
        return _granted(channel, channel.permissions_for(channel.guild.me))
    except discord.NotFound:
        return Access("the channel has been deleted")
    except (discord.Forbidden, discord.ClientException):
        return Access("Medbay can't see it. Allow View Channel, or in a private thread @mention Medbay")
    except DISCORD_ERRORS:
        return Access("Discord isn't answering. Try again in a while")


async def home_of(client: Host, channel_id: int) -> int | None:
    """A thread's parent, or a channel itself. None if it has been deleted."""
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except discord.NotFound:
        return None
    return channel.parent_id if isinstance(channel, discord.Thread) else channel.id


def cause(error: BaseException) -> str:
    """Why a message wasn't posted or edited, as far as the error alone says."""
    if refuses_content(error):
        return "Discord refuses what it says, as AutoMod or the link filter may do for a name"
    if known := {
        UNKNOWN_CHANNEL: "the channel has been deleted",
        ARCHIVED: "the thread is archived. Any message there reopens it",
        LOCKED: "the thread is locked. Unlock it",
    }.get(code_of(error) or 0):
        return known
    if isinstance(error, discord.Forbidden):
        return "Medbay has no permission there. /campaign check names what is missing"
    return "Discord isn't taking messages"
