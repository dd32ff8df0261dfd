"""Whether Medbay can do its work in a campaign's channels."""

import asyncio

from cogs.syncing import Syncing
from cogs.ui.declared import command
from cogs.ui.format.messages import AMBER, GREEN, Message, card
from cogs.ui.sending import access, host
from cogs.ui.sending.access import Access
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.upkeep import posting

FINE = "✅ Medbay can post, pin and edit"


def _verdict(found: Access) -> str:
    if found.obstacle:
        return f"⚠️ Medbay can't post, pin or edit: {found.obstacle}"
    if found.archived:
        return "⚠️ Medbay can post, but not pin or edit until a message reopens the thread"
    return FINE if found.can_pin else "⚠️ Medbay can post and edit, but lacks Pin Messages"


def _sync_failure(interaction: Interaction) -> str | None:
    """Start a new sync of this server's commands, and return why the last one failed, if it did."""
    syncing, guild = interaction.client.get_cog(Syncing.__name__), host.guild_id(interaction)
    assert isinstance(syncing, Syncing)
    interaction.client.dispatch("commands_in_doubt", guild)
    return syncing.failures[guild].words if guild in syncing.failures else None


@command("campaign check")
async def check(reply: Reply) -> None:
    """See whether Medbay can post, pin and edit in the campaign's channels, and get a test reminder."""
    async with reply.at_table() as table:
        head, board = table.campaign.head, table.record.board
        await posting.test_reminder(table, reply.actor.id)
    board_channel = [board[0]] if board else []
    channels = dict.fromkeys([head.reminder_channel, *board_channel, *head.channels])
    found = await asyncio.gather(*(access.to(reply.interaction, channel) for channel in channels))
    verdicts: dict[str, list[str]] = {}
    for channel, verdict in zip(channels, map(_verdict, found), strict=True):
        verdicts.setdefault(verdict, []).append(f"<#{channel}>")
    body = [f"{' '.join(places)}\n{verdict}." for verdict, places in verdicts.items()]
    if failure := _sync_failure(reply.interaction):
        body.append(f"⚠️ {failure}.")
    when = "once Medbay can post there" if found[0].obstacle else "now"
    body.append(f"\nA test reminder should ping you in <#{head.reminder_channel}> {when}.")
    colour = GREEN if list(verdicts) == [FINE] and not failure else AMBER
    reply.add(Message(card("Channel check", body, head, colour), private=True))
