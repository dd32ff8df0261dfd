"""Plain dice, and skill rolls."""

from discord import app_commands
from discord.ext import commands

from cogs.ui.options import DiceCode, Difficulty, Own, described
from cogs.ui.sending import host
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply, play
from data.delivery.notices import Notice
from rules.common import campaigns, rolls
from rules.games import FIRST_GAME, stage
from rules.values.checks import Throw


class Rolling(commands.Cog):
    @app_commands.command()
    @described(dice="Such as 4D+2 or 1d20+5", difficulty="The number to reach")
    async def roll(
        self,
        interaction: Interaction,
        dice: DiceCode,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """Roll dice. Nothing from a sheet is added."""
        action = rolls.roll(dice, Throw(modifier, total), difficulty)
        if await host.campaign_here(interaction):
            await play(interaction, action)
            return
        async with Reply(interaction) as reply:
            scene = stage(
                campaigns.new(FIRST_GAME, "No campaign", reply.actor.id), interaction.client.dice, reply.actor
            )
            action.play(scene)
            reply.tell(Notice(tuple(scene.events.told)), scene.campaign)

    @app_commands.command()
    @described(dice="The skill's whole code, such as 5D+1 or 1d20+4", difficulty="The number to reach")
    async def check(
        self,
        interaction: Interaction,
        dice: DiceCode,
        character: Own | None = None,
        modifier: DiceCode | None = None,
        total: int | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        """Roll a skill, less whatever the character's wounds, stuns and ailments cost."""
        await play(interaction, rolls.check(character, dice, Throw(modifier, total), difficulty))
