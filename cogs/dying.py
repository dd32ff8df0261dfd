"""Saves for the dying, and stabilizing."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.options import Anyone, DiceCode, Own, described
from cogs.ui.reply import play
from rules.common import dying
from rules.d6.dying import stabilize
from rules.values.checks import Throw


class Dying(commands.Cog):
    @app_commands.command()
    @described()
    async def save(
        self,
        interaction: Interaction,
        character: Own | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: int | None = None,
    ) -> None:
        """Make a dying character's roll for this round."""
        await play(interaction, dying.save(character, Throw(modifier, total, difficulty)))

    @app_commands.command()
    @described()
    async def stabilize(
        self,
        interaction: Interaction,
        patient: Anyone,
        medic: Own | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: int | None = None,
    ) -> None:
        """D6: stop someone dying with first aid."""
        await play(interaction, stabilize(patient, medic, Throw(modifier, total, difficulty)))
