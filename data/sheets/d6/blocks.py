"""Splitting the lines into characters. Each is a run of attributes, and is named by the likeliest name above it."""

from dataclasses import dataclass, field

from data.sheets.d6.findings import ScannedLine, Trust, findings_in
from data.sheets.d6.titles import Style, Title, title_of
from data.sheets.d6.words import ALL
from data.sheets.drafts import require_room

NEVER_A_SUBHEADING = (Style.FIELD, Style.TEMPLATE, Style.OVER_TYPE)
MARKED = (Style.OVER_TYPE, Style.HEADING, Style.BOLD)
NEAR = 3
"""A name is within this many lines of its rivals, or of the type below it."""


@dataclass
class Block:
    start: int
    end: int = 0
    limit: int = 0
    """The lines from `end` to here are under another name, which has no attributes."""
    title: Title | None = None
    rivals: list[Title] = field(default_factory=list)
    """Other lines that might be its name."""


@dataclass
class _Run:
    """Attributes with no possible name between them, and the possible names since the run before."""

    titles: list[Title]
    keys: set[str]


def split(lines: list[ScannedLine]) -> list[Block]:
    runs, last_titles = _runs(lines)
    characters = _characters(lines, runs)
    styles = [{title.style for title in run.titles} for run in characters]
    usual = set.intersection(*styles) if len(styles) > 1 else set()
    blocks = [_named(lines, run, usual) for run in characters]
    below = [*(run.titles for run in characters[1:]), last_titles]
    for block, limit, titles in zip(blocks, [*(b.start for b in blocks[1:]), len(lines)], below, strict=False):
        peers = (title.line for title in titles if block.title and _are_peers(lines, block.title, title))
        block.end, block.limit = min(limit, next(peers, limit)), limit
    return blocks


def _runs(lines: list[ScannedLine]) -> tuple[list[_Run], list[Title]]:
    """The runs, and the possible names below the last one."""
    trusted = [finding for finding in findings_in(lines) if finding.trust is not Trust.NONE]
    # A sheet with no attribute can still update a character's skills, so its first figure starts a run.
    stand_in = None if any(finding.is_attribute for finding in trusted) else next(iter(trusted), None)
    runs: list[_Run] = []
    titles: list[Title] = []
    for at, line in enumerate(lines):
        here = [finding for finding in line.findings if finding.is_attribute or finding is stand_in]
        if title := title_of(lines, at, here[0].column if here else None):
            titles.append(title)
        if here and (titles or not runs):
            runs.append(_Run(titles, set()))
            titles = []
        if here:
            runs[-1].keys |= {finding.key for finding in here}
    return runs, titles


def _characters(lines: list[ScannedLine], runs: list[_Run]) -> list[_Run]:
    """One run for each character. A run joins the one before, unless it repeats an attribute or has its own name."""
    found: list[_Run] = []
    best: Title | None = None
    for run in runs:
        named = any(
            title.style in NEVER_A_SUBHEADING
            or (title.style is Style.RUN_IN and ALL in run.keys)
            or (best and _is_formatted_alike(lines, best, title))
            for title in run.titles
        )
        if not found or named or run.keys & found[-1].keys:
            found.append(run)
            best = _named(lines, run, set()).title
            require_room(len(found))
        else:
            found[-1].keys |= run.keys
    return found


def _is_formatted_alike(lines: list[ScannedLine], one: Title, other: Title) -> bool:
    """A plain line must open a paragraph, or it could be a skill."""
    return _are_peers(lines, one, other) or (
        one.style is other.style and (one.style is Style.RUN_IN or lines[other.line].apart)
    )


def _are_peers(lines: list[ScannedLine], one: Title, other: Title) -> bool:
    """Whether `other` ranks as high as `one` in the document, and so ends its block."""
    upper, lower = lines[one.line], lines[other.line]
    if upper.heading or lower.heading:
        return lower.heading > 0 and (lower.heading <= upper.section_level or one.style is Style.RUN_IN)
    if one.style is Style.RUN_IN:
        return other.style is Style.OPENING
    return one.style is other.style and one.style in (Style.FIELD, Style.OVER_TYPE, Style.BOLD)


def _named(lines: list[ScannedLine], run: _Run, usual: set[Style]) -> Block:
    """`usual` has the styles that stand above every one of several characters."""
    titles = _beside_a_type(lines, run.titles)
    if not titles:
        return Block(0)
    best, last = min(titles, key=lambda title: (title.style, -title.line)), titles[-1]
    if best.style in MARKED:
        # The nearest name wins over a document's title, unless every character has such a title.
        nearest = [title for title in titles if title.style in MARKED][-1]
        if (
            nearest.style is Style.HEADING
            and last.style is Style.ALONE
            and (lines[last.line].apart or last.style in usual)
        ):
            nearest = last
        if best.style not in usual or (nearest.style is Style.BOLD and nearest.name != nearest.whole):
            best = nearest
    if best.style in (Style.FIELD, Style.TEMPLATE) or (best.style in usual and best.style in MARKED):
        return Block(best.line, title=best)
    return Block(best.line, title=best, rivals=[title for title in titles if _is_rival(title, best)])


def _is_rival(title: Title, best: Title) -> bool:
    """`Stormtroopers` is no rival to `Imperial Stormtrooper`."""
    one, other = (name.casefold().removesuffix("s") for name in (title.name, best.name))
    is_likely = title.style <= Style.ALONE or best.style >= Style.ALONE
    return is_likely and abs(title.line - best.line) < NEAR and one not in other and other not in one


def _beside_a_type(lines: list[ScannedLine], titles: list[Title]) -> list[Title]:
    """If there is a line `Type:`, a plain name must be just above it. Plain lines below only continue the type."""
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
