"""Star Rangers first aid, and its gear."""

from typing import Any

from discord.app_commands import Transform

from cogs.ui.cards.listing import listing
from cogs.ui.declared import command, group
from cogs.ui.options import Anyone, Medic, Suggest
from cogs.ui.sending.reply import Reply
from rules.common import catalogue
from rules.engine.actions import require_game
from rules.engine.game import Need
from rules.engine.scene import Scene
from rules.rangers import first_aid
from rules.rangers.first_aid import PROPER_DC, QUICK_DC
from rules.rangers.sheet import KEY, Gear
from rules.values.checks import Throw

group("gear", "Star Rangers: first aid gear")

GearName = Transform[str, Suggest(lambda scene: catalogue.defined(scene, Gear))]


@command(
    "gear define",
    name="What it's called",
    roll_bonus="Added to the roll",
    hp_bonus="Added to the HP healed",
    extra_checks="How many more successful checks it allows on the same damage",
)
async def define(reply: Reply, name: GearName, roll_bonus: int = 0, hp_bonus: int = 0, extra_checks: int = 0) -> None:
    """GM, Star Rangers: add first aid gear to the campaign, or redefine it."""
    await reply.play(first_aid.define_gear(name, roll_bonus, hp_bonus, extra_checks))


@command("gear list")
@listing("First aid gear", "None yet. A GM adds some with /gear define.")
def all_gear(scene: Scene[Any]) -> list[tuple[str, str]]:
    """Star Rangers: list the campaign's first aid gear."""
    require_game(scene, KEY, Need.LIST_KIT)
    return [(entry.name, first_aid.describe(entry)) for entry in catalogue.defined(scene, Gear)]


@command("gear remove", name="Which gear")
async def remove(reply: Reply, name: GearName) -> None:
    """GM, Star Rangers: take gear out of the campaign."""
    await reply.play(first_aid.remove_gear(name))


@command(
    "firstaid",
    quick=f"{first_aid.takes(True)} at DC {QUICK_DC}, instead of {first_aid.takes(False)} at DC {PROPER_DC}",
    modifier="Added to the roll, such as +2",
    gear="What the medic uses",
)
async def give(
    reply: Reply,
    patient: Anyone,
    medic: Medic | None = None,
    quick: bool = False,
    gear: GearName | None = None,
    *,
    throw: Throw,
) -> None:
    """Star Rangers: give someone first aid."""
    await reply.play(first_aid.give(patient, medic, quick, gear, throw))
