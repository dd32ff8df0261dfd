"""How stored JSON changes from one format to the next, written once for the database and the export.

This is the only code that knows an old shape, so it names each game's fields as they were, and imports no rule.
"""

import json
from collections.abc import Callable
from typing import Any

Json = Any

OWN_SETTINGS = {"d6": ("rest_rolls", "wild_die", "difficulties", "bacta", "poison"), "rangers": ("natural_saves",)}
LASTING_BUTTONS = {"d6.natural_healing.roll": "d6.rest.roll", "dying.save": "save"}


def _settings_2(rules: str, old: Json) -> Json:
    """Format 1 kept both games' settings in every campaign."""
    others = {key for game, keys in OWN_SETTINGS.items() if game != rules for key in keys}
    return {key: value for key, value in old.items() if key not in others}


def _sheet_2(rules: str, old: Json) -> Json:
    return old | {"armor_energy": old.get("armor")} if rules == "d6" else old


def _offer_2(rules: str, old: Json) -> Json:
    """Format 1 kept a button's inputs by position. An owed roll's goes on working, and any other is dropped."""
    rule, inputs = json.loads(old["action"])
    if rule not in LASTING_BUTTONS or inputs[2] is None:
        return None
    action = {"rule": LASTING_BUTTONS[rule], "inputs": {"who": inputs[0]}}
    return old | {"action": json.dumps(action), "stamp": str(inputs[2])}


STEPS: dict[int, dict[str, Callable[[str, Json], Json]]] = {
    2: {"settings": _settings_2, "sheet": _sheet_2, "offer": _offer_2},
}
"""For each format, how each kind of value comes into it from the one before."""

FORMAT = max(STEPS)


def reshape(written_in: int, kind: str, rules: str, value: Json) -> Json:
    """A value from an export, in today's format. What isn't an object is left for the reader to refuse."""
    for number in range(written_in + 1, FORMAT + 1):
        if isinstance(value, dict) and kind in STEPS[number]:
            value = STEPS[number][kind](rules, value)
    return value


def reshape_json(into: int, kind: str, rules: str, text: str | None) -> str | None:
    """The `reshape` function of the migration scripts."""
    value = text and STEPS[into][kind](rules, json.loads(text))
    return json.dumps(value, ensure_ascii=False) if value else None
