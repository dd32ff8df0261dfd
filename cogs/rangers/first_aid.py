"""Star Rangers first aid, and its gear."""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.cards.listing import listing, show_list
from cogs.ui.declared import with_throw
from cogs.ui.options import Anyone, Medic, Suggest, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.common import catalogue
from rules.engine.actions import require_game
from rules.engine.game import Need
from rules.engine.scene import Scene
from rules.rangers import first_aid
from rules.rangers.first_aid import PROPER_DC, QUICK_DC
from rules.rangers.sheet import KEY, Gear
from rules.values.checks import Throw

GearName = Transform[str, Suggest(lambda scene: catalogue.defined(scene, Gear))]


@listing("First aid gear", "None yet. A GM adds some with /gear define.")
def all_gear(scene: Scene[Any]) -> list[tuple[str, str]]:
    require_game(scene, KEY, Need.LIST_KIT)
    return [(entry.name, first_aid.describe(entry)) for entry in catalogue.defined(scene, Gear)]


class FirstAid(commands.Cog):
    group = app_commands.Group(name="gear", description="Star Rangers: first aid gear")

    @app_commands.command()
    @described(
        quick=f"{first_aid.takes(True)} at DC {QUICK_DC}, instead of {first_aid.takes(False)} at DC {PROPER_DC}",
        modifier="Added to the roll, such as +2",
        gear="What the medic uses",
    )
    @with_throw
    async def firstaid(
        self,
        interaction: Interaction,
        patient: Anyone,
        medic: Medic | None = None,
        quick: bool = False,
        gear: GearName | None = None,
        *,
        throw: Throw,
    ) -> None:
        """Star Rangers: give someone first aid."""
        await play(interaction, first_aid.give(patient, medic, quick, gear, throw))

    @group.command()
    @described(
        name="What it's called",
        roll_bonus="Added to the roll",
        hp_bonus="Added to the HP healed",
        extra_checks="How many more successful checks it allows on the same damage",
    )
    async def define(
        self, interaction: Interaction, name: GearName, roll_bonus: int = 0, hp_bonus: int = 0, extra_checks: int = 0
    ) -> None:
        """GM, Star Rangers: add first aid gear to the campaign, or redefine it."""
        await play(interaction, first_aid.define_gear(name, roll_bonus, hp_bonus, extra_checks))

    @group.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """Star Rangers: list the campaign's first aid gear."""
        await show_list(interaction, all_gear)

    @group.command()
    @described(name="Which gear")
    async def remove(self, interaction: Interaction, name: GearName) -> None:
        """GM, Star Rangers: take gear out of the campaign."""
        await play(interaction, first_aid.remove_gear(name))
