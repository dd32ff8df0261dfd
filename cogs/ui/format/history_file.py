"""The history as a text file. It's made in a worker process, so nothing here imports discord."""

import io
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, groupby

from cogs.ui.format import lines
from cogs.ui.format.lines import TEXT, Style
from data.history.excerpts import Excerpt, Viewer
from data.history.journal import History
from rules.values.copies import replace
from rules.values.gametime import moment
from rules.values.refusal import Refusal

NOTHING_YET = "Nothing has happened yet."


def heading(excerpt: Excerpt, viewer: Viewer, style: Style) -> str:
    words = f"{moment(excerpt.clock).capitalize()} · {style.plain(viewer.cause(excerpt))}"
    return f"{words} · undone" if excerpt.entry.undone else words


def style_for(viewer: Viewer, style: Style) -> Style:
    return replace(style, for_gm=viewer.user in viewer.campaign.head.gms)


def _pieces(history: History, viewer: Viewer) -> Iterator[bytes]:
    """The file's text, piece by piece. A long entry is stored in several parts, which share one heading here."""
    style = style_for(viewer, TEXT)
    is_empty = True
    for _, parts in groupby(history.parts(), key=lambda part: part.number):
        whole, block = None, []
        for part in parts:
            excerpt = viewer.excerpt(part.entry())
            whole = whole.then(excerpt) if whole else excerpt
            block += [f"  {line}\n".encode() for event in excerpt.events for line in lines.in_full(event, style)]
        if whole and block:
            time = datetime.fromtimestamp(whole.entry.time, UTC)
            if not is_empty:
                yield b"\n"
            yield f"{heading(whole, viewer, TEXT)} · {time:%Y-%m-%d %H:%M} UTC\n".encode()
            yield from block
            is_empty = False
    if is_empty:
        yield f"{NOTHING_YET}\n".encode()


def download(history: History, viewer: Viewer, limit: int) -> tuple[str, bytes]:
    """The file's name and content: plain text if that fits in `limit` bytes, and otherwise zipped."""
    pieces, text, archive = _pieces(history, viewer), io.BytesIO(), io.BytesIO()
    for piece in pieces:
        text.write(piece)
        if text.tell() > limit:
            break
    else:
        return "history.txt", text.getvalue()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer, writer.open("history.txt", "w") as member:
        for piece in chain([text.getvalue()], pieces):
            member.write(piece)
            if archive.tell() > limit:
                break
    if archive.tell() > limit:
        raise Refusal("The history is too large to send, even zipped. Download it one character at a time.")
    return "history.zip", archive.getvalue()
