"""Reading sheets as people bring them: a stat block, a party's CSV or a Foundry actor."""

import re
from dataclasses import replace
from typing import Any

from data.sheets import foundry, party_csv, stat_block
from data.text import parse_json
from rules.common.sheets import Draft
from rules.d6.game import D6
from rules.engine.game import Game
from rules.values.refusal import Refusal

MAX_BYTES = 2_000_000
CODE_FENCE = re.compile(r"^```[a-z]*(?=\r?$)", re.MULTILINE)


def read(source: str, game: Game[Any], name: str | None = None) -> list[Draft]:
    """The sheets in a file or a pasted text. `name` names, or renames, a single one."""
    source = CODE_FENCE.sub("", source)  # Text that was copied out of a chat message.
    if not source.strip():
        raise Refusal("That is empty. Give a stat block, a party's CSV or a Foundry actor.")
    if source.lstrip().startswith(("{", "[{")):
        _require_d6(game)
        return [foundry.read(parse_json(source), name)]
    if (drafts := party_csv.read(source, game)) is None:
        _require_d6(game)
        return [stat_block.read(source, name)]
    if name is not None and len(drafts) > 1:
        raise Refusal(f"name is for a single sheet, and that file has {len(drafts)}. Leave it out.")
    return drafts if name is None else [replace(drafts[0], name=name)]


def _require_d6(game: Game[Any]) -> None:
    if game is not D6:
        columns = ", ".join(["name", *(game.figures[key] for key in game.required)])
        raise Refusal(f"{game.title} sheets import from a CSV whose header row has these columns: {columns}.")
