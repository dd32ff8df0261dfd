"""What Medbay may do in a channel, and what Discord's errors mean."""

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
"""The permissions that Medbay asks for, as Discord's settings name them. Replies to commands need none of them."""
INVITE = discord.Permissions(**dict.fromkeys(NAMES, True))

# Discord's error codes.
UNKNOWN_CHANNEL, PINS_FULL, ARCHIVED, LOCKED = 10003, 30003, 50083, 160005
AUTOMOD = (200000, 200001)
NOT_FOR_MESSAGES = (40058, 50008)

CAUSES = {
    UNKNOWN_CHANNEL: "the channel has been deleted",
    ARCHIVED: "the thread is archived. Any message there reopens it",
    LOCKED: "the thread is locked. Unlock it",
}


def invite_link(client: Host) -> str:
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=INVITE)


def code_of(error: BaseException | None) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_refusal(error: BaseException) -> bool:
    """Whether Discord rejected a request. After any other failure, the request may still have taken effect."""
    return isinstance(error, discord.HTTPException) and error.status < 500


def refuses_content(error: BaseException) -> bool:
    """Whether Discord refused a message for its content. Sending it again won't help, but other messages will go."""
    if not isinstance(error, discord.HTTPException) or error.code in (ARCHIVED, LOCKED, *NOT_FOR_MESSAGES):
        return False
    return error.status in (400, 413) or error.code in AUTOMOD


@dataclass(frozen=True)
class Access:
    obstacle: str = ""
    """Why Medbay can't post or edit in the channel, and what to do about it. Empty if nothing is in the way."""
    can_pin: bool = False
    archived: bool = False


def _granted(channel: object, permissions: discord.Permissions) -> Access:
    in_threads = isinstance(channel, discord.Thread | discord.ForumChannel)
    needed = ("view_channel", "send_messages_in_threads" if in_threads else "send_messages", "embed_links")
    if missing := [NAMES[name] for name in needed if not getattr(permissions, name)]:
        return Access(f"Medbay lacks {listed(missing)}. Allow that under Edit Channel, Permissions")
    if isinstance(channel, discord.Thread) and channel.locked and not permissions.manage_threads:
        return Access(CAUSES[LOCKED])
    return Access(can_pin=permissions.pin_messages, archived=isinstance(channel, discord.Thread) and channel.archived)


async def here(interaction: Interaction) -> Access:
    """What Medbay may do in the channel that an interaction came from."""
    client, channel = interaction.client, interaction.channel
    if not client.get_guild(guild_id(interaction)):
        return Access(f"this server has Medbay's commands but not its bot. Invite it with <{invite_link(client)}>")
    access = _granted(channel, interaction.app_permissions)
    if not access.obstacle and isinstance(channel, discord.Thread) and channel.is_private():
        # A thread's permissions are its parent's, so only fetching it shows whether Medbay has been let in.
        try:
            await client.fetch_channel(channel.id)
        except discord.Forbidden:
            return Access("Medbay isn't in that private thread. @mention Medbay there to let it in")
        except DISCORD_ERRORS:
            pass  # Assume that Medbay is in the thread. If it isn't, the GM is told when a post fails.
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
        return Access(CAUSES[UNKNOWN_CHANNEL])
    except (discord.Forbidden, discord.ClientException):
        return Access("Medbay can't see it. Allow View Channel, or in a private thread @mention Medbay")
    except DISCORD_ERRORS:
        return Access("Discord isn't answering. Try again in a while")


async def home_of(client: Host, channel_id: int) -> int | None:
    """The id of a thread's parent channel, or an ordinary channel's own id. None if it has been deleted."""
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except discord.NotFound:
        return None
    return channel.parent_id if isinstance(channel, discord.Thread) else channel.id


def cause(error: BaseException) -> str:
    """Why a message wasn't posted or edited, in words for the user."""
    if refuses_content(error):
        return "Discord refuses what it says, as AutoMod or the link filter may do for a name"
    if (code := code_of(error)) in CAUSES:
        return CAUSES[code]
    if isinstance(error, discord.Forbidden):
        return "Medbay has no permission there. /campaign check names what is missing"
    return "Discord isn't taking messages"
