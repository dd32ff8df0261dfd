"""Reading sheets as people bring them: a party's CSV, or a file that the campaign's game can read."""

import re
from typing import Any

from data.sheets import labelled, party_csv
from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.values import dice
from rules.values.copies import replace
from rules.values.refusal import Refusal
from rules.values.steps import Steps

MAX_BYTES = 2_000_000
CHAT_MARKUP = re.compile(r"```(?:[a-z]{1,12}(?=[\r\n]))?|\x1b\[[0-9;]{0,20}m")
"""The fences and colours of a code block that was copied out of a message."""
MAX_MARKUP = 20_000


def reading(source: str, game: Game[Any, Any], name: str | None = None) -> Steps[list[Draft]]:
    """The sheets in a file or a pasted text. `name` names, or renames, a single one."""
    source = CHAT_MARKUP.sub("", source.replace("\0", ""), MAX_MARKUP)
    yield
    if not source.strip():
        raise Refusal("That is empty. Give a character's figures, or a party's CSV.")
    drafts = yield from party_csv.read(source, game)
    for reader in game.readers:
        drafts = drafts or (yield from reader(source, name))
    drafts = drafts or (yield from labelled.read(source, game, name))
    if drafts is None:
        needed = ", ".join(figure.label for figure in game.figures.values() if figure.required)
        raise Refusal(
            f"Medbay found no {game.title} sheet there. A sheet needs a name, {needed}. Give them as the header row "
            "of a CSV or a markdown table, or for one character as a short stat block, each number after its label."
        )
    if name is not None and len(drafts) > 1:
        raise Refusal(f"name is for a single sheet, and that file has {len(drafts)}. Leave it out.")
    whole = []
    for draft in drafts:
        yield
        whole.append(_with_whole_codes(replace(draft, name=draft.name if name is None else name), game))
    return whole


def _with_whole_codes(draft: Draft, game: Game[Any, Any]) -> Draft:
    """A skill that is written as a bonus is added to its attribute."""
    figures, notes = dict(draft.figures), []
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
            notes.append(f"Not read: “{figure.label} {bonus}”, with no {base} to add it to.")
    return replace(draft, figures=figures, notes=(*notes, *draft.notes))
