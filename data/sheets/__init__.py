"""Reading sheets as people bring them: a party's CSV, or a file that the campaign's game can read."""

import re
from typing import Any

from data.sheets import d6, rangers
from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.games import GAMES
from rules.values import dice
from rules.values.copies import replace
from rules.values.refusal import Refusal

READERS = {game.KEY: game.read for game in (d6, rangers)}
MAX_BYTES = 2_000_000
CHAT_MARKUP = re.compile(r"```(?:[a-z]{1,12}(?=[\r\n]))?|\x1b\[[0-9;]{0,20}m")
"""The fences and colours of a code block that was copied out of a message."""
MAX_MARKUP = 20_000


def read(source: str, rules: str, name: str | None = None) -> list[Draft]:
    """The sheets in a file or a pasted text. `rules` is a game's key, and `name` names, or renames, a single one."""
    source = CHAT_MARKUP.sub("", source.replace("\0", ""), MAX_MARKUP)
    if not source.strip():
        raise Refusal("That is empty. Give a character's figures, or a party's CSV.")
    drafts = READERS[rules](source, name)
    if name is not None and len(drafts) > 1:
        raise Refusal(f"name is for a single sheet, and that file has {len(drafts)}. Leave it out.")
    return [_with_whole_codes(replace(draft, name=name or draft.name), GAMES[rules]) for draft in drafts]


def _with_whole_codes(draft: Draft, game: Game[Any, Any]) -> Draft:
    """A skill that is written as a bonus is added to its attribute."""
    figures, notes, warnings = dict(draft.figures), [], []
    for key, given in draft.figures.items():
        figure, bonus = game.figures[key], str(given)
        if not (figure.adds_to and bonus.startswith("+")):
            continue
        base = game.figures[figure.adds_to].label
        if start := draft.figures.get(figure.adds_to):
            figures[key] = str(dice.code(dice.parse(str(start))).plus(dice.code(dice.parse(bonus))))
            notes.append(f"Added {figure.label} {bonus} to {base} {start}.")
        else:
            del figures[key]
            warnings.append(f"Not read: “{figure.label} {bonus}”, with no {base} to add it to.")
    return replace(draft, figures=figures, notes=(*notes, *draft.notes), warnings=(*warnings, *draft.warnings))
