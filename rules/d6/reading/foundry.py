"""An actor exported from Foundry's OpenD6 Space system. Its figures are in pips, three to a die."""

from contextlib import suppress
from typing import Any

from rules.d6.figures import ATTRIBUTE_OF, Figures
from rules.d6.reading.stat_block import SKILLS
from rules.engine.drafts import Draft
from rules.values.dice import Dice
from rules.values.limits import MAX_NUMBER
from rules.values.refusal import Refusal, quoted
from rules.values.specs import ADVANCED, key_for
from rules.values.text import parse_json

ATTRIBUTES = {"strength": "str", "technical": "tec", "knowledge": "kno"}


def _part(holder: Any, *keys: str) -> dict[str, Any]:
    """The first of `keys` that holds an object, or an empty one."""
    parts = [holder.get(key) for key in keys] if isinstance(holder, dict) else []
    return next((part for part in parts if isinstance(part, dict) and part), {})


def _whole(value: Any, place: str) -> int:
    with suppress(TypeError, ValueError, OverflowError):
        number = float(value or 0)
        if number.is_integer() and abs(number) <= MAX_NUMBER:
            return int(number)
    raise Refusal(f"In that actor, {place} is {quoted(str(value))}, where a whole number should be.")


def _pips(figure: dict[str, Any], place: str) -> int:
    # The stored `score` can be 0, so it's never read.
    return _whole(figure.get("base"), place) + _whole(figure.get("mod"), place)


def read(source: str, name: str | None) -> list[Draft] | None:
    if not source.lstrip().startswith(("{", "[{")):
        return None
    actor = parse_json(source)
    actor = actor[0] if isinstance(actor, list) and len(actor) == 1 else actor
    system = _part(actor, "system", "data")
    attributes = _part(system, "attributes")
    if not _part(attributes, "str"):
        raise Refusal("That JSON isn't one Foundry OpenD6 Space actor. For a Medbay export, use /campaign import.")
    pips = {key: _pips(_part(attributes, short), short) for key, short in ATTRIBUTES.items()}
    items = actor.get("items")
    for item in items if isinstance(items, list) else []:
        if not isinstance(item, dict) or item.get("type") != "skill":
            continue
        label, skill = str(item.get("name")), _part(item, "system", "data")
        if (key := key_for(Figures, label)) in SKILLS and (own := _pips(skill, label[:40])):
            advanced = str(skill.get("isAdvancedSkill")).lower() == "true" or ADVANCED.search(label)
            short = str(skill.get("attribute") or ATTRIBUTES[ATTRIBUTE_OF.get(key, "technical")]).lower()
            pips[key] = own if advanced else own + _pips(_part(attributes, short), short[:40])

    # Less than a die can't be rolled, so it counts as not given.
    figures: dict[str, str | int] = {key: str(Dice(*divmod(total, 3))) for key, total in pips.items() if total >= 3}
    if points := _whole(_part(system, "characterpoints").get("value"), "characterpoints"):
        figures["character_points"] = points
    if name is None and not (isinstance(name := actor.get("name"), str) and name.strip()):
        raise Refusal("That actor has no name. Give one with the name option.")
    return [Draft(name, figures)]
