"""Stat blocks as people paste them, read in six steps. Each step is a module, and this runs them in order."""

from collections import Counter
from dataclasses import dataclass

from data.sheets.d6 import blocks, cleaning, entries, judging, layouts, wrapping
from data.sheets.d6.blocks import Block
from data.sheets.d6.cleaning import Line
from data.sheets.d6.entries import Entry, Parts
from data.sheets.d6.judging import NotACharacter, Reading
from data.sheets.d6.titles import Style
from data.sheets.d6.words import FIGURES
from data.sheets.drafts import not_read, with_notes
from rules.engine.drafts import Draft
from rules.values import names
from rules.values.refusal import Refusal, quoted


@dataclass(frozen=True)
class Page:
    """Some lines, with each one's entries and parts."""

    lines: list[Line]
    by_line: list[list[Entry]]
    parts: list[Parts]

    def cut(self, start: int, end: int) -> "Page":
        return Page(self.lines[start:end], self.by_line[start:end], self.parts[start:end])

    @property
    def entries(self) -> list[Entry]:
        return [entry for some in self.by_line for entry in some]


def read(source: str, name: str | None) -> list[Draft]:
    lines = cleaning.clean(source)
    lines = layouts.arrange(lines)
    lines = wrapping.unwrap(lines)
    found, parts = entries.find(lines)
    characters = blocks.split(lines, found)
    if not characters:
        judging.require_no_machine(lines, found)
        raise _no_stats(found)
    page = Page(lines, [[] for _ in lines], parts)
    for entry in found:
        page.by_line[entry.line].append(entry)
    return _drafts(page, characters, name)


def _drafts(page: Page, characters: list[Block], name: str | None) -> list[Draft]:
    drafts: list[Draft] = []
    others: dict[str, Refusal] = {}
    several = len(characters) > 1
    namesakes = Counter(block.title.name.casefold() for block in characters if block.title)
    # What stands above the only name is still that character's.
    top = characters[0].start if several else 0
    for block in characters:
        title = block.title.whole if block.title else ""
        try:
            reading = _judge(page.cut(block.start if several else 0, block.end), title)
        except NotACharacter as refusal:
            others[quoted(title) if title else "a block with no name"] = refusal
            continue
        except Refusal as refusal:
            raise Refusal(f"In {quoted(title)}: {refusal}" if title and several else str(refusal)) from None
        reading.unread += _loose_ends(page.cut(block.end, block.limit))
        reading.unread += _loose_ends(page.cut(0, 0 if drafts else top))
        called = _name(block, namesakes, reading) if name is None else name
        drafts.append(reading.draft(called))
    if not drafts:
        raise next(iter(others.values()))
    return with_notes(drafts, [f"Passed over, as species or vehicles: {names.listed(others)}."] if others else [])


def _judge(page: Page, title: str) -> Reading:
    reading = Reading(notes=[line.note for line in page.lines if line.note])
    judging.require_no_machine(page.lines, page.entries)
    judging.abilities(page.entries, reading)
    judging.possessions(page.lines, page.parts, reading)
    judging.wounds(page.lines, reading)
    judging.droid(title, page.lines, reading)
    told = " ".join(reading.notes)
    reading.unread = [quote for quote in reading.unread if f"“{quote}”" not in told]
    return reading


def _loose_ends(page: Page) -> list[str]:
    """What looks like a figure in lines that are no character's."""
    quotes = [entry.quote for entry in page.entries if entry.key in FIGURES]
    return quotes + judging.mentioned_gear(page.lines)


def _no_stats(found: list[Entry]) -> Refusal:
    return Refusal(
        "Medbay found no stats there. "
        + "".join(f"{line} " for line in not_read([entry.quote for entry in found]))
        + "A stat block has lines like STRENGTH 3D+1, and a CSV has a header row with Name and Strength."
    )


def _name(block: Block, namesakes: Counter[str], reading: Reading) -> str:
    title = block.title
    how = "Give it a line such as “Name: Vex”, or fill in name."
    if title is None:
        raise Refusal(f"That stat block has no name. {how}")
    rivals = names.listed(quoted(rival.name) for rival in block.rivals)
    if block.tied:
        raise Refusal(f"Several lines could be that stat block's name: {quoted(title.name)}, or {rivals}. {how}")
    if namesakes[title.name.casefold()] > 1:
        return title.whole  # Such as Guard (novice) and Guard (veteran).
    if (
        rivals
        or title.name != title.whole
        or title.joined
        or title.style is Style.TEMPLATE
        or title.style >= Style.OPENING
    ):
        reading.notes.append(f"Took the name from “{title.whole[:80]}”" + (f", and not {rivals}." if rivals else "."))
    return title.name
