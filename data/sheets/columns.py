"""What each column of a party's table holds, from its heading."""

from collections.abc import Iterable
from typing import Any

from rules.engine.game import Game
from rules.values.refusal import Refusal, quoted
from rules.values.specs import key_for, letters

NAME, HIDDEN, PLAYER = "name", "hidden", "player"
OTHERS = {
    NAME: ("name", "character", "charactername", "charname", "pc", "pcname", "npc", "npcname"),
    HIDDEN: ("hidden", "secret"),
    PLAYER: ("player", "playername", "owner", "playedby"),
}
LISTS = ("skills", "keyskills", "equipment", "gear", "possessions", "inventory", "items", "specialabilities")
"""Columns whose cells are read as the lines of a stat block."""
LEFT, EITHER = "left of ", "either "
"""Prefixes of a figure's key, for a column that may not hold the figure itself.

`Current HP` is what is LEFT of the maximum. Plain `HP` is EITHER that or the maximum.
"""


def meaning(heading: str, game: Game[Any, Any]) -> tuple[str, ...]:
    """The keys that a heading stands for: none if it's unknown, usually one, and several for one such as `CP/FP`."""
    heading = heading[:60]
    if key := _key(heading, game):
        return (key,)
    keys = tuple(_key(part, game) for part in heading.split("/")) if 0 < heading.count("/") < 4 else ()
    return keys if all(keys) else ()


def _key(heading: str, game: Game[Any, Any]) -> str:
    word = letters(heading)
    for key, figure in game.figures.items():
        if figure.remainder and word in map(letters, figure.remainder.spellings):
            return LEFT + key
        if figure.remainder and word in map(letters, figure.remainder.either):
            return EITHER + key
    return next((key for key, spellings in OTHERS.items() if word in spellings), key_for(game.sheet, heading) or "")


def is_figure(keys: tuple[str, ...]) -> bool:
    return any(key not in OTHERS for key in keys)


def has_a_figure(headings: Iterable[str], game: Game[Any, Any]) -> bool:
    return any(is_figure(meaning(heading, game)) for heading in headings)


def keys_of(header: list[str], game: Game[Any, Any]) -> list[tuple[str, ...]]:
    """Each column's keys. An EITHER column becomes whichever of its two meanings no other column has."""
    meanings = [meaning(heading, game) for heading in header]
    present = {key for keys in meanings for key in keys}

    def resolve(key: str) -> str:
        figure = key.removeprefix(EITHER)
        if key == figure or not {figure, LEFT + figure} & present:
            return key
        return LEFT + figure if figure in present else figure

    columns = [tuple(map(resolve, keys)) for keys in meanings]
    first: dict[str, str] = {}
    for heading, keys in zip(header, columns, strict=True):
        for key in keys:
            if key in first:
                raise Refusal(f"{quoted(first[key])} and {quoted(heading)} are two labels for one thing. Keep one.")
            first[key] = heading
    return columns
