"""The history."""

import asyncio
import io
import re
import zipfile
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui.format import lines
from cogs.ui.format.lines import MARKDOWN, TEXT, Style
from cogs.ui.format.messages import Message, card
from cogs.ui.format.text import clip, real_time
from cogs.ui.options import Anyone, described
from cogs.ui.sending.buttons import handle, pages, turn
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.history import journal
from data.history.journal import Excerpt
from data.table import Table
from rules.engine.events import Event
from rules.engine.state import Actor, Character
from rules.values.copies import replace
from rules.values.gametime import moment
from rules.values.refusal import OutOfDate, Refusal

ENTRIES_A_PAGE = 6
ROOM_FOR_EACH = 750  # With their headings, this keeps a page under 6,000.
CUT_SHORT = "…and more, which /history download:True has."
NOTHING_YET = "Nothing has happened yet."
LISTING = re.compile(r"(?P<until>[0-9]{1,10})_(?P<handle>[0-9a-f]*)")
ZIPPED_AT_ONCE = 250_000
LARGEST_DOWNLOAD = 25_000_000
"""Discord takes up to 500 MB from some people, which is more than one request should hold in memory."""


def _entries(table: Table, actor: Actor, about: Character | None, backwards: bool) -> AsyncIterator[Excerpt]:
    """All that `actor` is shown comes from these, which have no numbers: a number would count secret entries."""

    def shown(event: Event) -> bool:
        return event.shown_to(actor.id, table.campaign)

    return journal.excerpts(table.store.reader, table.record.id, shown, about.id if about else None, backwards)


def _heading(entry: Excerpt, style: Style) -> str:
    who = f"{entry.name}, {entry.command}" if entry.user else entry.command or "the running clock"
    return f"{moment(entry.clock).capitalize()} · {style.plain(who)}" + (" · undone" if entry.undone else "")


def _style(style: Style, table: Table, actor: Actor) -> Style:
    return replace(style, for_gm=actor.id in table.campaign.head.gms)


def _field(entry: Excerpt, style: Style) -> tuple[str, str]:
    block, room = [], ROOM_FOR_EACH - len(CUT_SHORT)
    for line in (line for event in entry.events for line in lines.in_full(event, style, entry.clock)):
        if (room := room - len(line) - 1) < 0:
            block += [*([clip(line, len(line) + room)] if len(line) + room > len(CUT_SHORT) else []), CUT_SHORT]
            break
        block.append(line)
    return clip(_heading(entry, MARKDOWN), 200), "\n".join([*block, real_time(entry.time)])


@pages
async def history(table: Table, actor: Actor, which: str, page: int) -> Message:
    """`which` is the real time of the first page's newest entry, and the handle of any character that it is about."""
    listing = LISTING.fullmatch(which)
    choices = {handle(one): one for one in (None, *table.scene(actor).visible())}
    if not listing or listing["handle"] not in choices:
        raise OutOfDate(renew="/history")
    return await _page(table, actor, choices[listing["handle"]], max(page, 0), int(listing["until"]))


async def _page(table: Table, actor: Actor, about: Character | None, page: int = 0, until: int = 0) -> Message:
    """Later pages are counted from the newest entry that isn't after `until`, so that play doesn't shift them."""
    fields, passed, more = list[tuple[str, str]](), 0, False
    async for entry in _entries(table, actor, about, backwards=True):
        if not passed and not page:
            until = entry.time
        if not passed and entry.time > until:
            continue
        if more := len(fields) == ENTRIES_A_PAGE:
            break
        if passed >= page * ENTRIES_A_PAGE:
            fields.append(_field(entry, _style(MARKDOWN, table, actor)))
        passed += 1
    which = f"{until}_{handle(about)}"
    controls = [turn(history, which, page - 1, "Newer")] if page else []
    controls += [turn(history, which, page + 1, "Older")] if more else []
    body = [] if fields else ["There is nothing older." if page else NOTHING_YET]
    embed = card("History, newest first", body, table.campaign.head, fields=fields)
    return Message(embed, controls=controls, private=True)


async def _lines(entries: AsyncIterator[Excerpt], style: Style) -> AsyncIterator[str]:
    """The history as text, a little at a time."""
    gap = ""
    async for entry in entries:
        yield f"{gap}{_heading(entry, TEXT)} · {datetime.fromtimestamp(entry.time, UTC):%Y-%m-%d %H:%M} UTC\n"
        gap = "\n"
        async for told in entry.in_full():
            headline, *rest = lines.in_full(told.event, style)
            yield _indented([headline])
            async for roll in told.rolls():
                yield _indented([style.plain(lines.arithmetic(roll, style))])
            yield _indented(rest)
    if not gap:
        yield f"{NOTHING_YET}\n"


def _indented(block: Iterable[str]) -> str:
    return "".join(f"  {line}\n" for line in block if line)


async def _download(text: AsyncIterator[str], limit: int) -> discord.File:
    """Plain text if it fits. Otherwise it is zipped as it comes, so that no more than the limit is ever held."""
    waiting, archive = io.BytesIO(), io.BytesIO()

    async def gather(size: int) -> bool:
        """Whether there is more than `size` waiting."""
        async for piece in text:
            waiting.write(piece.encode())
            if waiting.tell() > size:
                return True
        return False

    if not await gather(limit):
        return discord.File(io.BytesIO(waiting.getvalue()), "history.txt")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer, writer.open("history.txt", "w") as member:
        while waiting.tell() and archive.tell() <= limit:
            # Compressing lets go of the interpreter, so a thread does free the loop.
            await asyncio.to_thread(member.write, waiting.getvalue())
            waiting = io.BytesIO()
            await gather(ZIPPED_AT_ONCE)
    if archive.tell() > limit:
        raise Refusal("The history is too large to send, even zipped. Download it one character at a time.")
    return discord.File(io.BytesIO(archive.getvalue()), "history.zip")


class History(commands.Cog):
    @app_commands.command()
    @described(character="Only what concerns this character", download="Get all of it as a text file")
    async def history(self, interaction: Interaction, character: Anyone | None = None, download: bool = False) -> None:
        """See who did what and when, with the dice."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            about = None if character is None else table.scene(reply.actor).find(character)
            if download:
                text = _lines(_entries(table, reply.actor, about, backwards=False), _style(TEXT, table, reply.actor))
                file = await _download(text, min(interaction.filesize_limit, LARGEST_DOWNLOAD))
                reply.add(Message(file=file, private=True))
            else:
                reply.add(await _page(table, reply.actor, about))
