"""The history."""

import io
import re

import discord

from cogs.ui.declared import command
from cogs.ui.format import history_file, lines
from cogs.ui.format.history_file import NOTHING_YET
from cogs.ui.format.lines import MARKDOWN
from cogs.ui.format.messages import Message, card
from cogs.ui.format.text import clip, real_time
from cogs.ui.options import Anyone
from cogs.ui.sending.buttons import handle, page_button, pages, with_handle
from cogs.ui.sending.reply import Reply
from data.history.excerpts import Excerpt, Viewer
from data.table import Table
from rules.engine.state import Actor, Character
from rules.values.copies import replace
from rules.values.refusal import OutOfDate

ENTRIES_A_PAGE = 6
ROOM_FOR_EACH = 750  # With their headings, this keeps a page under Discord's 6,000 characters.
CUT_SHORT = "…and more, which /history download:True has."
WHICH = re.compile(r"(?P<until>[0-9]{1,10})_(?P<handle>[0-9a-f]*)")
LARGEST_DOWNLOAD = 25_000_000
"""Discord takes up to 500 MB from some people, which is more than one request should hold in memory."""
IN_A_FIELD = replace(MARKDOWN, small=str)
"""Discord has no small print in an embed's fields, and would show its markup."""


def _viewer(table: Table, actor: Actor, about: Character | None) -> Viewer:
    return Viewer(actor.id, table.campaign, table.names, about.id if about else None)


def _field(excerpt: Excerpt, viewer: Viewer) -> tuple[str, str]:
    """One entry as an embed's field: its heading, and as many of its lines as fit."""
    style = history_file.style_for(viewer, IN_A_FIELD)
    block, room = [], ROOM_FOR_EACH - len(CUT_SHORT)
    for line in (line for event in excerpt.events for line in lines.in_full(event, style, excerpt.clock)):
        if len(line) >= room:
            if room > len(CUT_SHORT):
                block.append(clip(line, room - 1))
            block.append(CUT_SHORT)
            break
        block.append(line)
        room -= len(line) + 1
    return clip(history_file.heading(excerpt, viewer, style), 200), "\n".join([*block, real_time(excerpt.entry.time)])


@pages
async def history(table: Table, actor: Actor, which: str, page: int) -> Message:
    """Draw the page that a button asks for. `which` holds `_page`'s `until`, and any character's handle."""
    if not (match := WHICH.fullmatch(which)):
        raise OutOfDate
    about = with_handle(match["handle"], table.scene(actor).visible()) if match["handle"] else None
    return await _page(table, actor, about, max(page, 0), int(match["until"]))


async def _page(table: Table, actor: Actor, about: Character | None, page: int = 0, until: int = 0) -> Message:
    """One page of the history, newest first.

    `until` is the time of the first page's newest entry. Later pages skip newer entries, which would shift them.
    """
    fields, passed, more = list[tuple[str, str]](), 0, False
    viewer = _viewer(table, actor, about)
    async for excerpt in viewer.newest_first(table.store.reader, table.record.id):
        if not passed and not page:
            until = excerpt.entry.time
        if not passed and excerpt.entry.time > until:
            continue
        if len(fields) == ENTRIES_A_PAGE:
            more = True
            break
        if passed >= page * ENTRIES_A_PAGE:
            fields.append(_field(excerpt, viewer))
        passed += 1
    which = f"{until}_{handle(about)}"
    controls = [page_button(history, which, page - 1, "Newer")] if page else []
    if more:
        controls.append(page_button(history, which, page + 1, "Older"))
    body = [] if fields else ["There is nothing older." if page else NOTHING_YET]
    embed = card("History, newest first", body, table.campaign.head, fields=fields)
    return Message(embed, controls=controls, private=True)


@command("history", character="Only what concerns this character", download="Get all of it as a text file")
async def show(reply: Reply, character: Anyone | None = None, download: bool = False) -> None:
    """See who did what and when, with the dice."""
    async with reply.at_table() as table:
        about = None if character is None else table.scene(reply.actor).find(character)
        if not download:
            reply.add(await _page(table, reply.actor, about))
            return
    viewer, limit = _viewer(table, reply.actor, about), min(reply.interaction.filesize_limit, LARGEST_DOWNLOAD)
    name, content = await reply.in_worker(history_file.download, table.history, viewer, limit)
    reply.add(Message(file=discord.File(io.BytesIO(content), name), private=True))
