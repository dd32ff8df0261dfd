"""Finding every mention of an attribute, a skill or points, with its value and how far it can be trusted."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from data.sheets.cleaning import Line, pattern
from data.sheets.d6 import words
from data.sheets.d6.leftovers import leftover
from data.sheets.d6.words import (
    ADVANCED,
    ALL,
    ATTRIBUTE,
    ATTRIBUTES,
    CODE,
    FORCE_SKILLS,
    HAS_CODE,
    KEYS,
    NUMBER,
    POINTS,
    SKILLS,
    VALUE,
    spelled,
)
from rules.values.refusal import Refusal
from rules.values.specs import letters

MAX_FINDINGS = 15_000
REACH = 60
"""How many characters on each side of a label are looked at."""


class Section(Enum):
    """The section of a sheet that some words are in."""

    STATS = auto()
    POSSESSIONS = auto()
    STORY = auto()


class Trust(Enum):
    """How surely a mention gives the character's own figure."""

    PLAIN = auto()
    """A label and its value, where a stat block would have them."""
    LOOSE = auto()
    """Amid other words. It's used if nothing plainer gives the figure, and the reply says so."""
    RANGE = auto()
    """More than one value, as a species has."""
    NONE = auto()
    """It only looks like the figure, as a specialization does. The reply quotes it."""


@dataclass(frozen=True)
class Finding:
    """One mention of a figure."""

    column: int
    key: str
    value: str
    trust: Trust
    quote: str
    advanced: bool = False
    """The skill is marked as advanced, as in `(A) medicine`."""
    qualified: bool = False
    """The value comes with more words, such as `(4D in armor)`, which the reply should quote."""

    @property
    def is_attribute(self) -> bool:
        return self.key in (ALL, *ATTRIBUTES) and self.trust in (Trust.PLAIN, Trust.RANGE)


@dataclass(frozen=True, kw_only=True)
class ScannedLine(Line):
    findings: list[Finding]
    story_from: int
    """The column at which a section of story begins, or the line's length if none does."""


MENTION = pattern(
    rf"(?P<all>{words.ALL_ATTRIBUTES})|(?P<mark>{ADVANCED} ?)?(?P<label>{spelled(*ATTRIBUTES, *SKILLS, *POINTS)})"
    rf"(?P<late_mark> ?{ADVANCED})?(?: ?\({ATTRIBUTE}\))?"
)

# A label's value. LINK is what may come between the two. It takes no dash that touches only the value, which is a
# minus sign, and it takes a comma only if the code after it has no label of its own.
STRAY_COMMA = r",(?= ?[0-9]{1,2}d[^ ]{0,3}(?:[,;.]|$))"
LINK = rf"""(?:[ :=|"'(\[…—–]|\.{{1,40}}+|{STRAY_COMMA}|- |-(?<! -)|\b(?:is|are|of|at|skill)\b){{0,8}}+"""
OLD_VALUES = rf"(?P<old_values>(?:{VALUE} ?(?:[-–—=]{{0,2}}>|[→⇒⟶➔➜➡]\ufe0f?) ?|~~{VALUE}~~ ?(?:-?> |→ )?){{0,6}}+)"
"""How players record advancement: `2D → 3D`, or the old value struck out."""
PIPS_IN_WORDS = r"(?<=d) plus [12](?= pips?\b| ?(?:[,;.|)]|$))"
DICE_AFTER = pattern(rf"{LINK}{OLD_VALUES}(?P<value>(?:\+ ?)?{CODE}(?:{PIPS_IN_WORDS})?|\+[0-9]{{1,2}}(?![0-9]))")
NUMBER_AFTER = pattern(rf"(?!-){LINK}{OLD_VALUES}(?P<value>{NUMBER})")
DICE_BEFORE, NUMBER_BEFORE = (
    pattern(rf"(?:^|[,;.:|•·(]|\band|\bhas|\bwith) ?(?P<value>{value}) (?:in )?$") for value in (CODE, NUMBER)
)

# What can follow a value: `/4D`, ` damage`.
SECOND_DICE = pattern(rf"(?: \([^()]{{1,30}}\))? ?(?:[/|–-]|to|or)? ?{CODE}(?! ?[a-z]{{1,20}}:? ?(?:[,;]|$))")
SECOND_NUMBER = pattern(rf" ?(?:[/–+-]|to|or) ?{NUMBER}")
DAMAGE = pattern(r"\)? (?:\w{1,12} )?(?:damage|dmg)\b")

# A value that is near a label without being its own: `first aid: Hutts 6D`, `+1D to first aid`.
NEAR_AFTER = pattern(rf"[^,;.|•·]{{0,40}}?(?:{CODE})|[ :=|]{{1,4}}(?:[a-z]{{1,12}},? ){{0,2}}[0-9?][^ ,;]{{0,9}}")
NEAR_BEFORE = pattern(rf"(?<![0-9]d)[+-](?:{CODE}|[0-9]) (?:[a-z]{{1,9}} ){{0,2}}$")

# What can come before a label. ITEM finds the last separator or value, after which the label's item of a list begins.
ITEM = pattern(r"(?:[,;.|•·]|[0-9]d6?\b|[0-9]\b)(?!.*(?:[,;.|•·]|[0-9]d?6?\b))")
FILLER = pattern(rf"{words.STATS}|{ATTRIBUTE}|\b(?:and|except(?: for)?|but|plus|including|also)\b|[\W_]")
INTRODUCED = pattern(r"(?:[:(\[—–?]|\s-|\band|\bexcept|\bbut) ?$")
IN_A_SENTENCE = pattern(r"\b(?:with|has|have|in|his|her|their|its|knows|an?) $")
OF_A_MACHINE = pattern(r"\b(?:body|hull|fire|shield|signal) $")
THINGS_BRACKET = pattern(r"[a-z]{2} ?\([^()]*$")

SECTIONS = pattern(
    r"(?:^[| ]{0,2}|(?<=[.;|•)0-9d] ))"
    rf"(?:(?P<STORY>{words.STORY})|(?P<POSSESSIONS>{words.POSSESSIONS})|(?P<STATS>{words.STATS})) ?(?::|$)"
)
LONE_SKILL = pattern(rf"(?!{ATTRIBUTE}|{spelled('first_aid')})[a-z /()]{{3,40}}:? \+?{CODE}")
"""A skill on a line by itself. Whatever is indented under it is its specialization."""
LABELLED_CODE = pattern(rf"(?:^|(?<=[,;.|(] )|(?<=\())([a-z][a-z ]{{4,17}}):? \+?{CODE}")
LONG_LABELS = [word for word, key in KEYS.items() if key in (*words.OUR_ATTRIBUTES, *SKILLS) and len(word) > 6]


def scan(lines: list[Line]) -> list[ScannedLine]:
    """Find the mentions on each line, keeping track of which section of the sheet they are in."""
    scanned, count, section = [], 0, Section.STATS
    outline: list[Line] = []  # The lines that this one is indented under.
    for line in lines:
        while outline and outline[-1].indent >= line.indent:
            outline.pop()
        under_a_skill = bool(outline and LONE_SKILL.fullmatch(outline[-1].text))
        outline.append(line)
        mentions = list(MENTION.finditer(line.text))
        if _gives_attributes(line.text, mentions):
            section = Section.STATS
        sections = {0: section} | {
            found.start(): Section[str(found.lastgroup)] for found in SECTIONS.finditer(line.text)
        }
        section = sections[max(sections)]
        found = (_finding(mention, _section_at(sections, mention.start()), under_a_skill) for mention in mentions)
        findings = [*filter(None, found), *_misspellings(line.text)]
        story_from = next((start for start in sections if sections[start] is Section.STORY), len(line.text))
        scanned.append(ScannedLine(**vars(line), findings=findings, story_from=story_from))
        count += len(findings)
        if count > MAX_FINDINGS:
            raise Refusal(f"That has more than {MAX_FINDINGS:,} figures. Import it in parts.")
    return scanned


def findings_in(lines: list[ScannedLine]) -> list[Finding]:
    return [finding for line in lines for finding in line.findings]


def _section_at(sections: dict[int, Section], column: int) -> Section:
    """`sections` has a line's sections by the column at which each begins."""
    return next(section for start, section in reversed(sections.items()) if start <= column)


def _gives_attributes(text: str, mentions: list[re.Match[str]]) -> bool:
    """Whether a line gives a character's attributes, and so ends any other section. `Bite: Strength 3D` doesn't."""
    given = [
        mention
        for mention in mentions
        if _key(mention) in (ALL, *ATTRIBUTES)
        and (value := DICE_AFTER.match(text, mention.end()))
        and value["value"][0] != "+"
    ]
    return len(given) > 1 or any(m["all"] or m.start() < 3 or (m[0].isupper() and len(m[0]) > 4) for m in given)


def _key(mention: re.Match[str]) -> str:
    return ALL if mention["all"] else KEYS.get(letters(mention["label"]), "")


def _finding(mention: re.Match[str], section: Section, under_a_skill: bool) -> Finding | None:
    key, start = _key(mention), mention.start()
    before, after = mention.string[max(start - REACH, 0) : start], mention.string[mention.end() : mention.end() + REACH]
    lead = before[item.end() :] if (item := ITEM.search(before)) else before
    if OF_A_MACHINE.search(before):
        return None
    given = (NUMBER_AFTER if key in POINTS else DICE_AFTER).match(after)
    if not given:
        return _without_value_after(mention, section, before, lead, after)

    end = mention.end() + given.end()
    value, rest = re.sub("(?i)plus", "+", given["value"]).replace(" ", ""), mention.string[end : end + REACH]
    if key == "strength" and start and (value[0] == "+" or DAMAGE.match(rest)):
        return None  # A weapon's damage.
    second = (SECOND_NUMBER if key in POINTS else SECOND_DICE).match(rest)
    more = second[0] if second else leftover(rest, key in (ALL, *ATTRIBUTES))
    advanced = bool(mention["mark"] or mention["late_mark"] or mention[0].lower().startswith("adv"))
    if key in SKILLS and ((under_a_skill and not advanced) or (value[0] == "+" and THINGS_BRACKET.search(before))):
        trust = Trust.NONE
    else:
        trust = _trust(mention, value, section, lead, after)
    if second and trust is Trust.PLAIN:
        trust = Trust.RANGE
    quote = _quote(lead, mention[0], given[0], more)
    return Finding(start, key, value, trust, quote, advanced, qualified=bool(more or given["old_values"]))


def _trust(mention: re.Match[str], value: str, section: Section, lead: str, after: str) -> Trust:
    """How far to trust a label that has a value after it. `lead` is the text before the label, within its item."""
    key, alone = _key(mention), not FILLER.sub("", lead)
    if key in POINTS:
        if alone or after.startswith(":"):
            return Trust.PLAIN
        return Trust.NONE if section is Section.STORY else Trust.LOOSE
    if key in (ALL, *ATTRIBUTES):
        if value[0] == "+":
            return Trust.NONE
        set_off = alone or key == ALL or INTRODUCED.search(lead) or mention[0].isupper()
        return Trust.PLAIN if set_off and section is Section.STATS else Trust.LOOSE
    if section is Section.STATS or (key in FORCE_SKILLS and section is Section.POSSESSIONS):
        if alone:
            return Trust.PLAIN
        return Trust.LOOSE if IN_A_SENTENCE.search(lead) else Trust.NONE
    opens_a_line = not mention.start() and mention[0][0].isupper() and value[0] != "+"
    return Trust.LOOSE if section is Section.POSSESSIONS and opens_a_line else Trust.NONE


def _without_value_after(
    mention: re.Match[str], section: Section, before: str, lead: str, after: str
) -> Finding | None:
    """A label with its value before it, as in `3D Strength`, or with only some number nearby to quote."""
    key, start = _key(mention), mention.start()
    given = (NUMBER_BEFORE if key in POINTS else DICE_BEFORE).search(before)
    if given and after[:1] in ",;.)| " and (section is Section.STATS or key != "strength"):
        ends_its_item = not after[:2].strip().isalpha() or after.startswith(" and")
        in_its_place = section is Section.STATS or (section is Section.POSSESSIONS and key in POINTS)
        trust = Trust.PLAIN if ends_its_item and in_its_place else Trust.NONE
        more = leftover(after, key in ATTRIBUTES)
        quote = _quote(given["value"], " ", mention[0], more)
        return Finding(start, key, given["value"], trust, quote, qualified=bool(more))
    near_after, near_before = NEAR_AFTER.match(after), NEAR_BEFORE.search(before)
    if key == "strength" and (near_before or HAS_CODE.search(after[:6])):
        return None  # Damage, or armor.
    if near_after and not MENTION.search(near_after[0]):
        return Finding(start, key, "", Trust.NONE, _quote(lead, mention[0], near_after[0]))
    return Finding(start, key, "", Trust.NONE, _quote(near_before[0], mention[0])) if near_before else None


def _quote(lead: str, *rest: str) -> str:
    """Join the pieces of a mention for the reply, with at most four words of what leads up to it."""
    return "".join([" ".join(lead.split(" ")[-4:]), *rest]).lstrip(" ,;:|—–-()").rstrip(" ,;:|")


def _misspellings(text: str) -> Iterator[Finding]:
    """Codes whose labels are nearly one of ours, as in `frist aid 4D`. They are quoted and never used."""
    for found in LABELLED_CODE.finditer(text):
        near = not MENTION.search(found[1]) and difflib.get_close_matches(letters(found[1]), LONG_LABELS, 1, 0.85)
        if near:
            yield Finding(found.start(), KEYS[near[0]], "", Trust.NONE, found[0])
