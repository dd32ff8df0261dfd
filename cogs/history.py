"""The history."""

import asyncio
import io
import zipfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui import lines
from cogs.ui.buttons import pages, turn
from cogs.ui.host import Interaction
from cogs.ui.lines import MARKDOWN, TEXT, Style
from cogs.ui.messages import Message, card
from cogs.ui.options import Anyone, described
from cogs.ui.reply import Reply
from cogs.ui.text import clip, real_time
from data import journal
from data.journal import Entry
from data.table import Table
from rules.engine.state import Actor
from rules.values.gametime import moment
from rules.values.refusal import Refusal

ENTRIES_A_PAGE = 6
ROOM_FOR_EACH = 750  # With their headings, this keeps a page under 6,000.
CUT_SHORT = "…and more, which /history download:True has."


def _entries(
    table: Table, actor: Actor, about: int | None, start: int, backwards: bool
) -> AsyncIterator[tuple[int, Entry]]:
    scan = journal.scan(table.store.reader, table.record.id, start, backwards)
    return journal.seen_by(scan, actor.id, table.campaign, about)


def _heading(entry: Entry, style: Style) -> str:
    who = f"{entry.name}, {entry.command}" if entry.user else "the running clock"
    heading = f"{moment(max(event.at for event in entry.events)).capitalize()} · {style.plain(who)}"
    return heading + (" · undone" if entry.undone else "")


def _field(entry: Entry) -> tuple[str, str]:
    block, room = [], ROOM_FOR_EACH - len(CUT_SHORT)
    clock = max(event.at for event in entry.events)
    for line in (line for event in entry.events for line in lines.in_full(event, MARKDOWN, clock)):
        if (room := room - len(line) - 1) < 0:
            block.append(CUT_SHORT)
            break
        block.append(line)
    return clip(_heading(entry, MARKDOWN), 200), "\n".join([*block, real_time(entry.time)])


@pages
async def history(table: Table, actor: Actor, which: str, page: int) -> Message:
    """`page` is an entry's number: show those before it, or if it's negative, those after."""
    about, older = int(which) if which else None, page >= 0
    found: list[tuple[int, Entry]] = []
    async for item in _entries(table, actor, about, abs(page) or journal.NEWEST, older):
        found.append(item)
        if len(found) > ENTRIES_A_PAGE:
            break
    more, shown = len(found) > ENTRIES_A_PAGE, sorted(found[:ENTRIES_A_PAGE], key=lambda item: -item[0])
    controls = [turn(history, which, -shown[0][0], "Newer")] if shown and (page > 0 if older else more) else []
    controls += [turn(history, which, shown[-1][0], "Older")] if shown and (more or not older) else []
    body = [] if shown else ["Nothing has happened yet."]
    embed = card("History, newest first", body, table.campaign.head, fields=[_field(entry) for _, entry in shown])
    return Message(embed, controls=controls, private=True)


async def _as_text(table: Table, actor: Actor, about: int | None) -> bytes:
    blocks = []
    async for _, entry in _entries(table, actor, about, 0, backwards=False):
        heading = f"{_heading(entry, TEXT)} · {datetime.fromtimestamp(entry.time, UTC):%Y-%m-%d %H:%M} UTC"
        blocks.append("\n  ".join([heading, *(line for event in entry.events for line in lines.in_full(event, TEXT))]))
    return ("\n\n".join(blocks) or "Nothing has happened yet.").encode() + b"\n"


def _zipped(content: bytes) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr("history.txt", content)
    return archive.getvalue()


class History(commands.Cog):
    @app_commands.command()
    @described(character="Only what concerns this character", download="Get all of it as a text file")
    async def history(self, interaction: Interaction, character: Anyone | None = None, download: bool = False) -> None:
        """See who did what and when, with the dice."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            about = None if character is None else table.scene(reply.actor).find(character).id
            if not download:
                reply.add(await history(table, reply.actor, "" if about is None else str(about), 0))
                return
            content, name = await _as_text(table, reply.actor, about), "history.txt"
            if len(content) > interaction.filesize_limit:
                content, name = await asyncio.to_thread(_zipped, content), "history.zip"
            if len(content) > interaction.filesize_limit:
                raise Refusal("The history is too large to send, even zipped. Download it one character at a time.")
            reply.add(Message(file=discord.File(io.BytesIO(content), name), private=True))
