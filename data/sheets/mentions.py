"""The last check on what a reader has left: a number beside a word for armor or medicine is always quoted."""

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
"""How many characters from a word a number is still beside it."""


def unread(text: str, accounted_for: Iterable[str] = (), words: str = WATCHED) -> list[str]:
    """Each such mention in a text, apart from the quotes that were read or reported already."""
    for quote in sorted(set(accounted_for) - {""}, key=len, reverse=True):
        text = text.replace(quote, ";")
    found = []
    for item in ITEM.findall(text):
        for word in re.finditer(words, item, re.IGNORECASE):
            around = excerpt(item, word.start() - REACH, word.end() + REACH)
            if NUMBER.search(around):
                found.append(around)
    return found


def excerpt(text: str, start: int, end: int) -> str:
    """Without a word that either end would cut in two."""
    part = text[max(start, 0) : end]
    if start > 0:
        part = part.partition(" ")[2]
    if end < len(text):
        part = part.rpartition(" ")[0]
    return part.strip(" |")
