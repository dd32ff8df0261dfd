"""Step 5. The lines are split into characters. Each is a run of attributes, under the likeliest name above it."""

from dataclasses import dataclass, field

from data.sheets.d6.cleaning import Line
from data.sheets.d6.entries import Entry, Trust
from data.sheets.d6.titles import Style, Title, title_of
from data.sheets.d6.words import ALL
from data.sheets.drafts import require_room

NEVER_A_SUBHEADING = (Style.FIELD, Style.TEMPLATE, Style.OVER_TYPE)
NEAR = 3
"""An unmarked name is within this many lines of its rivals, or of the type below it."""


@dataclass
class Block:
    start: int
    end: int = 0
    limit: int = 0
    """The lines from `end` to here are under another name, which has no attributes."""
    title: Title | None = None
    rivals: list[Title] = field(default_factory=list)
    """Other lines that might be its name."""
    tied: bool = False
    """A rival is just as likely."""


@dataclass
class _Run:
    """Attributes with no possible name between them, and the possible names since the run before."""

    titles: list[Title]
    line: int
    keys: set[str]


def split(lines: list[Line], entries: list[Entry]) -> list[Block]:
    # A sheet with no attribute can still update a character's skills.
    anchors = [e for e in entries if e.is_attribute] or [e for e in entries if e.trust is not Trust.NONE][:1]
    runs, last_titles = _runs(lines, anchors)
    characters = _characters(lines, runs)
    usual = set(Style).intersection(*({title.style for title in run.titles} for run in characters))
    blocks = []
    for run in characters:
        blocks.append(_named(lines, run, usual))
    below = [*(run.titles for run in characters[1:]), last_titles]
    for block, limit, titles in zip(blocks, [*(b.start for b in blocks[1:]), len(lines)], below, strict=False):
        peers = (title.line for title in titles if block.title and _are_peers(lines, block.title, title))
        block.end, block.limit = min(limit, next(peers, limit)), limit
    return blocks


def _runs(lines: list[Line], anchors: list[Entry]) -> tuple[list[_Run], list[Title]]:
    by_line: dict[int, list[Entry]] = {}
    for entry in anchors:
        by_line.setdefault(entry.line, []).append(entry)
    runs: list[_Run] = []
    titles: list[Title] = []
    for at in range(len(lines)):
        here = by_line.get(at, [])
        if title := title_of(lines, at, here[0].column if here else None):
            titles.append(title)
        if here and (titles or not runs):
            runs.append(_Run(titles, at, set()))
            titles = []
        if here:
            runs[-1].keys |= {entry.key for entry in here}
    return runs, titles


def _characters(lines: list[Line], runs: list[_Run]) -> list[_Run]:
    """A run carries on the one before, unless it repeats an attribute or has a name like that one's."""
    found: list[_Run] = []
    best: Title | None = None
    for run in runs:
        named = any(
            title.style in NEVER_A_SUBHEADING
            or (title.style is Style.RUN_IN and ALL in run.keys)
            or _peer_of(lines, best, title)
            for title in run.titles
        )
        if not found or named or run.keys & found[-1].keys:
            found.append(run)
            best = _named(lines, run, set()).title
            require_room(len(found))
        else:
            found[-1].keys |= run.keys
    return found


def _peer_of(lines: list[Line], one: Title | None, other: Title) -> bool:
    """A name set like the last one. If it's unmarked, it must open a paragraph: a bare skill looks the same."""
    if one is None:
        return False
    return _are_peers(lines, one, other) or (
        one.style is other.style and (one.style is Style.RUN_IN or lines[other.line].apart)
    )


def _are_peers(lines: list[Line], one: Title, other: Title) -> bool:
    upper, lower = lines[one.line], lines[other.line]
    if upper.heading or lower.heading:
        return 0 < lower.heading <= (upper.heading or 6) and (bool(upper.heading) or one.style is Style.RUN_IN)
    if one.style is Style.RUN_IN:
        return other.style is Style.OPENING
    return one.style is other.style and one.style in (Style.FIELD, Style.OVER_TYPE, Style.BOLD)


def _named(lines: list[Line], run: _Run, usual: set[Style]) -> Block:
    """The surest style wins, and then the nearest. `usual` has the styles that stand above every character."""
    titles = _beside_a_type(lines, run.titles)
    if not titles:
        return Block(0)
    best, last = min(titles, key=lambda title: (title.style, -title.line)), titles[-1]
    own_heading = Style.HEADING in usual and (last.style is not Style.BOLD or last.whole == last.name)
    if best.style is Style.HEADING and not own_heading and last.style in usual & {Style.BOLD, Style.ALONE}:
        best = last  # The heading is the whole group's.
    block = Block(best.line, title=best)
    block.rivals = [title for title in titles if _is_rival(title, best)]
    if best.style in (Style.ALONE, Style.DESCRIPTION) and not lines[best.line].apart:
        block.tied = any(rival.style is best.style and rival.line == best.line - 1 for rival in block.rivals)
    return block


def _is_rival(title: Title, best: Title) -> bool:
    """`Stormtroopers` is no rival to `Imperial Stormtrooper`, and a box for the name has none."""
    one, other = (name.casefold().removesuffix("s") for name in (title.name, best.name))
    if best.style in (Style.FIELD, Style.TEMPLATE) or one in other or other in one:
        return False
    if best.style is Style.OVER_TYPE:
        return title.style is Style.ALONE and title.line == best.line - 1
    likely = Style.ALONE if best.style < Style.ALONE else Style.DESCRIPTION
    return title.style <= likely and abs(title.line - best.line) < NEAR


def _beside_a_type(lines: list[Line], titles: list[Title]) -> list[Title]:
    """A name stands close above its type. What runs on below is the rest of the type, and further up is prose."""
    at = max((title.line for title in titles if title.style is Style.TYPE), default=None)
    return [
        title
        for title in titles
        if at is None
        or title.style in (*NEVER_A_SUBHEADING, Style.HEADING, Style.BOLD)
        or title.line == at
        or (at - NEAR < title.line < at and title.style <= Style.ALONE)
        or (title.line > at and lines[title.line].apart)
    ]
