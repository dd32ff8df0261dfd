"""Reading sheets as people bring them: a party's CSV, or a file that the campaign's game can read."""

import re
from dataclasses import replace
from typing import Any

from data.sheets import party_csv
from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.values.refusal import Refusal

MAX_BYTES = 2_000_000
CODE_FENCE = re.compile(r"^```[a-z]*(?=\r?$)", re.MULTILINE)


def read(source: str, game: Game[Any, Any], name: str | None = None) -> list[Draft]:
    """The sheets in a file or a pasted text. `name` names, or renames, a single one."""
    source = CODE_FENCE.sub("", source)  # Text that was copied out of a chat message.
    if not source.strip():
        raise Refusal("That is empty. Give a character's figures, or a party's CSV.")
    drafts = None if source.lstrip().startswith(("{", "[{")) else party_csv.read(source, game)
    for reader in game.readers:
        drafts = drafts or reader(source, name)
    if drafts is None:
        columns = ", ".join(["name", *(figure.label for figure in game.figures.values() if figure.required)])
        raise Refusal(f"{game.title} sheets import from a CSV whose header row has these columns: {columns}.")
    if name is not None and len(drafts) > 1:
        raise Refusal(f"name is for a single sheet, and that file has {len(drafts)}. Leave it out.")
    return drafts if name is None else [replace(drafts[0], name=name)]
