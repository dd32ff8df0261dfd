"""The figures of a D6 sheet that injury and healing need.

Each gets its command options, its spellings in files and its label from here. A new one also changes the stored format.
"""

import re
from abc import ABC
from dataclasses import dataclass
from typing import Any

from rules.engine.state import Character
from rules.values import dice
from rules.values.dice import Ability, Amount, Dice
from rules.values.limits import Count
from rules.values.refusal import Refusal, quoted
from rules.values.specs import Offered, Typed, letters, spec

ATTRIBUTE_OF = {
    "first_aid": "technical",
    "alien_species": "knowledge",
    "stamina": "strength",
    "droid_repair": "technical",
}
"""An untrained skill rolls its attribute."""


def _skill(key: str, **more: Any) -> Any:
    attribute = ATTRIBUTE_OF[key].capitalize()
    return spec(
        f"The skill's whole code. Without it, {attribute} is rolled",
        None,
        shown=lambda sheet: None if getattr(sheet, key) else f"as {attribute}",
        adds_to=ATTRIBUTE_OF[key],
        **more,
    )


PROTECTION = re.compile(
    r"(?P<amount>[-+0-9d ]*[0-9d])(?: \(?(?:vs\.? |against )?(?:(?P<armor>phys(?:ical)?)|(?P<armor_energy>energy))\)?)?"
)


def _both_armors(text: str | None) -> Typed:
    """Split typed armor into its two figures. `+2D/+1D` is physical and then energy, and a single code is both."""
    kinds = ("armor", "armor_energy")
    if text is None:
        return dict.fromkeys(kinds)
    tidy = " ".join(dice.tidy(text).lower().split())
    parts = [PROTECTION.fullmatch(part.strip()) for part in re.split("/|[,;] ", tidy)]
    amounts = [part["amount"] for part in parts if part]
    named = {part.lastgroup: part["amount"] for part in parts if part and part.lastgroup in kinds}
    if len(amounts) != len(parts) or len(parts) > 2 or len(named) not in (0, len(parts)):
        raise Refusal(f"armor: {quoted(text)} can't be read. Write it like +2D/+1D, for physical and then energy.")
    if named:
        return {kind: named.get(kind, "0") for kind in kinds}
    return {"armor": amounts[0], "armor_energy": amounts[-1]}


A_DROID = re.compile(
    r"\b(?:droid|astromech)\b"
    r"(?![ -](?:repair|program|tech|engineer|mechanic|hunter|dealer|merchant|smith|rights|slicer))",
    re.IGNORECASE,
)


def is_droid(description: str) -> bool:
    """Whether a species or a template names a droid. "Medical droid" does, and "droid mechanic" doesn't."""
    return bool(A_DROID.search(description))


def _column_says_droid(heading: str, cell: str) -> bool:
    return letters(heading) in ("species", "race", "type", "template", "model") and is_droid(cell)


ALWAYS = Offered.ALWAYS


@dataclass(frozen=True, kw_only=True)
class Figures(Character, ABC):
    strength: Ability = spec("Such as 3D+1", label="Strength", spellings=("str",), offered=ALWAYS)
    technical: Ability = spec(
        "Such as 3D", Dice(2), "Technical", spellings=("tech", "tec"), treats=True, offered=ALWAYS
    )
    knowledge: Ability = spec("Such as 3D", Dice(2), "Knowledge", spellings=("know", "kno", "knw"), offered=ALWAYS)
    first_aid: Ability | None = _skill("first_aid", spellings=("1st aid",), treats=True, offered=ALWAYS)
    medicine: Ability | None = spec(
        "The dice in (A) medicine",
        None,
        "(A) medicine",
        spellings=("advanced medicine", "adv medicine"),
        treats=True,
        offered=ALWAYS,
    )
    alien_species: Ability | None = _skill("alien_species", spellings=("alien races",), offered=ALWAYS)
    stamina: Ability | None = _skill("stamina", offered=ALWAYS)
    armor: Amount | None = spec(
        "Against physical and energy damage, such as +2D/+1D. One code is both",
        None,
        spellings=("armour", "physical armor", "armor physical"),
        spread=_both_armors,
        offered=ALWAYS,
    )
    armor_energy: Amount | None = spec(
        "Against energy damage alone",
        None,
        "energy armor",
        spellings=("energy armour", "armour energy"),
        bonus=True,
        offered=Offered.NEVER,
    )
    medpacs: Count | None = spec(
        "How many they carry. Without it, they aren't counted",
        None,
        spellings=("medpac", "medpacks", "medpack"),
        shown=lambda sheet: "not counted" if sheet.medpacs is None else None,
        offered=ALWAYS,
    )
    character_points: Count = spec(
        "How many they can spend on rolls",
        0,
        "Character Points",
        spellings=("char points", "character pts", "char pts", "character point", "cp", "cps"),
        offered=ALWAYS,
    )
    force_points: Count = spec(
        "How many they can spend", 0, "Force Points", spellings=("force pts", "force point", "fp", "fps")
    )
    control: Ability | None = spec("The Force skill", None, treats=True)
    alter: Ability | None = spec("The Force skill", None)
    droid: bool = spec("A droid is repaired, and never heals", False, implied=_column_says_droid)
    droid_repair: Ability | None = _skill(
        "droid_repair", treats=True, spellings=("droid prog repair", "droid programming repair")
    )
