"""Finding numbers beside words for armor or medicine in text that wasn't read as a figure.

The reply quotes them, so that a reader never drops in silence something that bears on harm or healing.
"""

import re
from collections.abc import Iterable

WATCHED = (
    r"\barmou?r(?![ -]repair)|\b(?:resist|soak|protect|medic|medi?[ -]?(?:pac|kit)|first[ -]aid|treat injur|surg[ei]"
    r"|heal(?!th)|bacta|stim|antidote)|\b(?:shell|carapace|plating|helmet|vest)\b|\bhide[ :(]{1,3}\+"
)
NUMBER = re.compile(r"(?<![\w.])(?<!\w-)x?[0-9]+(?:d[0-9]*|x)?(?!\w|-[0-9]+[a-z])", re.IGNORECASE)
"""A count, a bonus or a dice code, and not part of a name such as 2-1B."""
ITEM = re.compile(r"(?:\([^()]{0,60}\)|[,.](?=[0-9])|[,|](?= ?[+0-9])|[^,;.|•·\n])+")
REACH = 45
"""A number is beside a word if it's within this many characters."""


def unread(text: str, accounted_for: Iterable[str] = (), words: str = WATCHED) -> list[str]:
    """Quote each number that is beside one of `words`, except in the passages that are `accounted_for`."""
    for quote in sorted(set(accounted_for) - {""}, key=len, reverse=True):
        text = text.replace(quote, ";")
    found = []
    for item in ITEM.findall(text):
        for word in re.finditer(words, item, re.IGNORECASE):
            around = _excerpt(item, word.start() - REACH, word.end() + REACH)
            if NUMBER.search(around):
                found.append(around)
    return found


def _excerpt(text: str, start: int, end: int) -> str:
    """A slice of the text, trimmed so that neither end cuts a word in two."""
    part = text[max(start, 0) : end]
    if start > 0:
        part = part.partition(" ")[2]
    if end < len(text):
        part = part.rpartition(" ")[0]
    return part.strip(" |")
