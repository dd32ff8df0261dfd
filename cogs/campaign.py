"""Campaigns: making, setting up, moving and deleting them."""

import io
import re
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui import host
from cogs.ui.host import Interaction
from cogs.ui.messages import BLUE, Message, card
from cogs.ui.options import MAX_CHOICES, Pick, contents, described, given
from cogs.ui.reply import Reply, play
from cogs.ui.text import plain
from data import campaigns, journal, transfer
from data.journal import Entry
from data.notices import Notice
from rules.common import campaigns as administration
from rules.common import clock
from rules.engine.events import Event, Kind
from rules.engine.state import Campaign, Head, RestRolls
from rules.games import GAMES
from rules.values import names
from rules.values.checks import WildDie
from rules.values.gametime import day_of
from rules.values.refusal import Refusal


def _require_manage_channels(interaction: Interaction) -> None:
    host.guild_id(interaction)
    if not interaction.permissions.manage_channels:
        raise Refusal(
            "Starting a campaign needs the Manage Channels permission. Ask someone who has it to name you as gm."
        )


async def _settle_here(reply: Reply, campaign: Campaign[Any], history: list[journal.Row], opening: Event) -> None:
    interaction = reply.interaction
    assert interaction.channel_id
    where = host.guild_id(interaction), host.home_channel(interaction), interaction.channel_id
    await interaction.client.store.add(*where, campaign, history)
    reply.tell(Notice((opening,)), campaign)


async def _stewarded(interaction: Interaction) -> dict[int, Head]:
    """This server's campaigns that the caller may bind a channel to."""
    found = await campaigns.in_guild(interaction.client.store.reader, host.guild_id(interaction))
    caller = host.actor(interaction)
    return {key: head for key, head in found.items() if caller.manages_server or caller.id in head.gms}


async def _campaign_to_bind(interaction: Interaction, typed: str | None) -> int:
    if typed is None and (here := await host.campaign_here(interaction)):
        return here
    heads = await _stewarded(interaction)
    if not heads:
        raise Refusal("You aren't the GM of a campaign in this server. Start one with /campaign create.")
    matches = [
        key for key, head in heads.items() if typed is None or names.key(typed) in (f"#{key}", names.key(head.name))
    ]
    if len(matches) != 1:
        yours = names.listed(f"{head.name} (#{key})" for key, head in heads.items())
        raise Refusal(f"Say which campaign, by its name or its number. Yours are {yours}.")
    return matches[0]


class Campaigns(commands.Cog):
    campaign = app_commands.Group(name="campaign", description="This channel's campaign")

    @campaign.command()
    @described(
        name="The campaign's name", rules="d6 is Star Wars D6, and rangers is Star Rangers", gm="You, if left out"
    )
    async def create(
        self, interaction: Interaction, name: str, rules: Literal["d6", "rangers"], gm: discord.Member | None = None
    ) -> None:
        """Start a campaign in this channel and its threads."""
        async with Reply(interaction) as reply:
            _require_manage_channels(interaction)
            game, runner = GAMES[rules], gm or interaction.user
            campaign = administration.found(game, name, host.person(runner))
            opening = Event(
                at=campaign.head.clock,
                kind=Kind.NOTE,
                text=f"{campaign.head.name} begins, playing {game.title}",
                notes=(f"Run by {runner.display_name}, with the clock stopped. Next: /sheet {rules}, or /help.",),
            )
            entry = Entry(int(host.now()), (opening,), reply.actor.id, reply.actor.name, "/campaign create")
            await _settle_here(reply, campaign, [journal.encode(entry)], opening)

    @campaign.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the campaign's settings at a glance."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            scene = table.scene(reply.actor)
            head = scene.head
            body = [
                f"{scene.game.title} · {names.counted(len(scene.party()), 'character')}",
                f"The clock is {clock.pace(scene)}.",
                f"GM: {' '.join(f'<@{gm}>' for gm in head.gms)}",
                f"Channels: {' '.join(f'<#{channel}>' for channel in head.channels)}",
                f"Reminders: <#{head.reminder_channel}>",
                "",
                *(plain(f"{key}: {administration.setting(head.settings, key)}") for key in scene.game.settings),
            ]
            reply.add(Message(card(head.name, body, head, BLUE)))

    @campaign.command()
    @described(
        rest_rolls="D6: ask waits for the player, and auto rolls as time passes",
        wild_die="D6: what a 1 on the Wild Die does",
        week_days="Days in a week: 7, or 5 for the galactic week",
        difficulties="D6: six numbers from Very Easy to Heroic, such as 5 10 15 20 25 31",
        bacta="D6: whether a tank is within reach",
        poison="D6: whether the poison rules are used",
        natural_saves="Star Rangers: a natural 1 fails a save, and a 20 passes",
        table_dice="Let players enter totals thrown at the table",
        gm_approval="What players declare waits for a GM's Confirm",
    )
    async def settings(
        self,
        interaction: Interaction,
        rest_rolls: Transform[RestRolls, Pick(RestRolls)] | None = None,
        wild_die: Transform[WildDie, Pick(WildDie)] | None = None,
        week_days: int | None = None,
        difficulties: str | None = None,
        bacta: bool | None = None,
        poison: bool | None = None,
        natural_saves: bool | None = None,
        table_dice: bool | None = None,
        gm_approval: bool | None = None,
    ) -> None:
        """GM: change the campaign's settings."""
        changes = given(
            rest_rolls=rest_rolls,
            wild_die=wild_die,
            week_days=week_days,
            difficulties=difficulties,
            bacta=bacta,
            poison=poison,
            natural_saves=natural_saves,
            table_dice=table_dice,
            gm_approval=gm_approval,
        )
        await play(interaction, administration.configure(changes))

    @campaign.command()
    @described(
        campaign="Which one, if you run several in this server",
        reminders="Post reminders here from now on",
        remove="Take this channel out of the campaign",
    )
    async def bind(
        self, interaction: Interaction, campaign: str | None = None, reminders: bool = False, remove: bool = False
    ) -> None:
        """GM: add this channel to a campaign, or move its reminders here."""
        async with Reply(interaction) as reply, reply.at_table(await _campaign_to_bind(interaction, campaign)) as table:
            channel, here = host.home_channel(interaction), interaction.channel_id
            posts_here = reminders or (remove and table.campaign.head.reminder_channel in (channel, here))
            action = administration.bind(channel, here if posts_here else None, remove)
            reply.tell(await table.play(action, reply.actor, "/campaign bind"), table.campaign)

    @bind.autocomplete("campaign")
    async def _campaigns(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        heads = await _stewarded(interaction) if interaction.guild_id else {}
        return [
            app_commands.Choice(name=f"{head.name} (day {day_of(head.clock)})", value=f"#{key}")
            for key, head in heads.items()
            if names.containing(typed, [head.name])
        ][:MAX_CHOICES]

    @campaign.command()
    @described(user="Who", remove="Take the role away instead")
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """GM, or Manage Server: name a GM, or remove one."""
        await play(interaction, administration.set_gm(host.person(user), user.display_name, remove))

    @campaign.command()
    async def delete(self, interaction: Interaction) -> None:
        """GM, or Manage Server: delete the campaign and all its history, after Confirm."""
        await play(interaction, administration.delete())

    @campaign.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get the whole campaign as one private file."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            table.scene(reply.actor).require_gm("export the campaign, since it holds their secrets")
            export = await transfer.export(table.store.reader, table.record, table.campaign, interaction.filesize_limit)
            head = table.campaign.head
            words = "The campaign, secrets included. /campaign import restores it."
            if export.left_out:
                words += f" Its {export.left_out:,} oldest history entries didn't fit. /history download:True has them."
            stem = "-".join(re.findall("[a-z0-9]+", names.unaccented(head.name))) or "campaign"
            file = discord.File(io.BytesIO(export.content), f"{stem}-day-{day_of(head.clock)}.json")
            reply.add(Message(content=words, file=file, private=True))

    @campaign.command(name="import")
    @described(file="A file from /campaign export")
    async def restore(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Restore an exported campaign in this channel."""
        async with Reply(interaction) as reply:
            _require_manage_channels(interaction)
            campaign, history = await transfer.read(await contents(file, transfer.MAX_BYTES), reply.actor.id)
            notes = (f"{reply.actor.name} is a GM, and the clock is stopped. /party shows how everyone stands.",)
            opening = Event(
                at=campaign.head.clock, kind=Kind.NOTE, text=f"{campaign.head.name} is restored", notes=notes
            )
            await _settle_here(reply, campaign, history, opening)
