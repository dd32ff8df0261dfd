"""Finding the words that follow a figure and may qualify it, as in `Stamina 4D (5D when fed)`. The reply quotes them.

The patterns describe what can harmlessly follow a figure. Anything else is left over.
"""

from data.sheets.cleaning import pattern
from data.sheets.d6.words import CODE, LABEL, VALUE, one_of

ABOUT_THE_LAST = one_of(
    """now, was, were, formerly, previously, originally, current, currently, normally, usually, effectively, base,
    plus, minus, less, raised, improved, increased, reduced, lowered, up, down, then, becomes, to, from, or, not, only,
    when, while, if, unless, until, after, vs, versus, against, for, with, without, in, on, at, as, due, left, but,
    max, total, wounded, injured, enraged, boosted"""
)
"""No skill or possession begins with one of these words, so text that does is about the item before it."""

CARRIES_ON = rf"[,;|] ?(?=[+-] ?[0-9]|{CODE}(?! {LABEL})|{ABOUT_THE_LAST}(?! {LABEL}))"
REST_OF_ITEM = pattern(rf"(?:\([^()]{{0,60}}\)|\.(?=[0-9])|{CARRIES_ON}|[^,;.|•·)]){{0,60}}+")
NEXT_ITEM = pattern(
    rf"[\W_]{{0,6}}+(?:and )?(?:except\b|(?:(?:but|with|plus) )?{LABEL}|"
    rf"(?!{ABOUT_THE_LAST})[^\W\d](?:[^\d,;:]{{0,45}}?[ (]{VALUE}|[^\d,;:]{{0,45}}:))"
)
"""Another label with its value, which needs no separator: `STR 3D brawling 4D`, `TEC 2D (security 3D)`."""
SAYS_SOMETHING = pattern(r"(?!\band\b)\b[^\W_]|\?")


def leftover(rest: str, heads_a_list: bool = False) -> str:
    """The words that qualify a figure, if any, from the text that follows it.

    `heads_a_list` is for an attribute, whose skills may follow in brackets without qualifying it.
    """
    if NEXT_ITEM.match(rest) and (heads_a_list or not rest.lstrip().startswith(("(", "["))):
        return ""
    item = REST_OF_ITEM.match(rest)
    return item[0].rstrip() if item and SAYS_SOMETHING.search(item[0]) else ""
