"""Erasing a person's id and name, at their own request."""

from contextlib import suppress

import discord

from cogs.ui.declared import command
from cogs.ui.format.messages import AMBER, Control, Message, card, view_of
from cogs.ui.sending import host
from cogs.ui.sending.buttons import on_press
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.storage import campaigns
from data.storage.connection import StoreError
from data.table import CampaignGone
from data.upkeep import forgetting

# Everyone gets the same words, since naming their campaigns or sheets could give away a hidden character.
TERMS = [
    "Your Discord id and display name are erased from every campaign on this server, and from their histories.",
    "Any characters of yours pass to a GM, and you stop being a GM. This can't be undone.",
    "Messages already in Discord stay, as do exports and the host's backups.",
]


async def _campaigns(interaction: Interaction) -> list[int]:
    """The ids of this server's campaigns. Refuses the only GM of a campaign, since nobody could take it over."""
    heads = await campaigns.in_guild(interaction.client.store.reader, host.guild_id(interaction))
    for head in heads.values():
        forgetting.remaining_gms(head, interaction.user.id)
    return list(heads)


@on_press("forget:(yes|no)")
async def _answer(reply: Reply, answer: str) -> None:
    """Handle Confirm or Cancel. Anyone may press them, because Confirm erases only the person who presses it."""
    client, words = reply.interaction.client, "Cancelled. Nothing has changed."
    if answer == "yes":
        for campaign_id in await _campaigns(reply.interaction):
            with suppress(CampaignGone):
                async with client.table(campaign_id) as table:
                    await forgetting.forget(table, reply.actor.id, reply.actor.name)
        with suppress(StoreError):  # The rows are already deleted, and cogs/erasures.py will retry this.
            await client.store.finish_erasure()
        words = "You are forgotten on this server. If you play again, Medbay records you afresh."
    reply.edit = {"embed": card("", [words]), "view": view_of()}


@command("forget")
async def forget(reply: Reply) -> None:
    """Erase your id and name from every campaign on this server, after Confirm."""
    await _campaigns(reply.interaction)
    controls = [
        Control(label="Confirm", style=discord.ButtonStyle.danger, custom_id="forget:yes"),
        Control(label="Cancel", custom_id="forget:no"),
    ]
    reply.add(Message(card("Forget you on this server?", TERMS, colour=AMBER), controls=controls, private=True))
