"""Stat blocks as people paste them.

The text is cleaned, its layouts and wrapped lines are undone, its figures are found, it is split into characters, and
each character's figures are judged. Each step is a module, and this runs them in order.
"""

from collections import Counter
from dataclasses import dataclass

from data.sheets import cleaning
from data.sheets.cleaning import Line
from data.sheets.d6 import blocks, entries, judging, layouts, wrapping
from data.sheets.d6.blocks import Block
from data.sheets.d6.entries import Labelled, Parts
from data.sheets.d6.titles import Style
from data.sheets.d6.words import FIGURES
from data.sheets.drafts import Reading, not_read, with_notes
from rules.engine.drafts import Draft
from rules.values import names
from rules.values.refusal import Refusal, quoted


@dataclass(frozen=True)
class Page:
    """Some lines, with each one's entries and parts."""

    lines: list[Line]
    by_line: list[list[Labelled]]
    parts: list[Parts]

    def cut(self, start: int, end: int) -> "Page":
        return Page(self.lines[start:end], self.by_line[start:end], self.parts[start:end])

    @property
    def entries(self) -> list[Labelled]:
        return [entry for some in self.by_line for entry in some]


def read(source: str, name: str | None) -> list[Draft]:
    page = _page(source)
    characters = blocks.split(page.lines, page.entries)
    if not characters:
        judging.require_no_machine(page.lines, page.entries)
        how = "A stat block has lines like STRENGTH 3D+1, and a CSV has a header row with Name and Strength."
        raise Refusal(" ".join(["Medbay found no stats there.", *not_read(_loose_ends(page)), how]))
    several = len(characters) > 1
    if not several:
        characters[0].start = 0  # What stands above the only name is still that character's.
    namesakes = Counter(block.title.name.casefold() for block in characters if block.title)
    drafts, passed_over, unclaimed = [], [], _loose_ends(page.cut(0, characters[0].start))
    for block in characters:
        title, reading = block.title.whole if block.title else "", Reading(unread=unclaimed)
        try:
            _judge(page.cut(block.start, block.end), title, reading)
        except Refusal as refusal:
            if not several:
                raise
            passed_over.append(f"Passed over {quoted(title) if title else 'a block with no name'}: {refusal}")
            continue
        reading.unread += _loose_ends(page.cut(block.end, block.limit))
        drafts.append(reading.draft(_name(block, namesakes, reading) if name is None else name))
        unclaimed = []
    if not drafts:
        raise Refusal(passed_over[0])
    return with_notes(drafts, passed_over)


def read_lists(text: str, given: dict[str, str]) -> Draft:
    """The figures in a table's cells of skills and equipment, beside those that its other cells have given."""
    reading = Reading(dict(given))
    _judge(_page(text), "", reading)
    return reading.draft("")


def _page(source: str) -> Page:
    lines = wrapping.unwrap(layouts.arrange(cleaning.clean(source)))
    return Page(lines, *entries.find(lines))


def _judge(page: Page, title: str, reading: Reading) -> None:
    reading.notes += [line.note for line in page.lines if line.note]
    judging.require_no_machine(page.lines, page.entries)
    judging.abilities(page.entries, reading)
    judging.possessions(page.lines, page.parts, page.by_line, reading)
    judging.wounds(page.lines, reading)
    judging.droid(title, page.lines, reading)
    reading.unread = [quote for quote in reading.unread if quote != title]


def _loose_ends(page: Page) -> list[str]:
    """What looks like a figure in lines that are no character's."""
    quotes = [entry.quote for entry in page.entries if entry.key in FIGURES]
    for line, its_entries in zip(page.lines, page.by_line, strict=True):
        quotes += judging.loose_ends(line.text, its_entries, [])
    return quotes


def _name(block: Block, namesakes: Counter[str], reading: Reading) -> str:
    title = block.title
    if title is None:
        return ""
    if namesakes[title.name.casefold()] > 1:
        return title.whole  # Such as Guard (novice) and Guard (veteran).
    if block.rivals:
        rivals = names.listed(quoted(rival.name) for rival in block.rivals)
        reading.notes.append(f"Took the name from “{title.whole[:80]}”, and not {rivals}.")
    elif title.name != title.whole or title.joined or title.style is Style.TEMPLATE or title.style >= Style.OPENING:
        reading.notes.append(f"Took the name from “{title.whole[:80]}”.")
    return title.name
