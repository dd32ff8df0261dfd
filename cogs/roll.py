"""Plain dice, and skill rolls."""

from cogs.ui.declared import command
from cogs.ui.options import DiceCode, Difficulty, Own
from cogs.ui.sending import host
from cogs.ui.sending.reply import Reply
from data.delivery.notices import Notice
from rules.common import campaigns, rolls
from rules.games import FIRST_GAME, stage
from rules.values.checks import Throw


@command("roll", dice="Such as 4D+2 or 1d20+5", difficulty="The number to reach")
async def roll(
    reply: Reply,
    dice: DiceCode,
    modifier: DiceCode | None = None,
    total: int | None = None,
    difficulty: Difficulty | None = None,
) -> None:
    """Roll dice. Nothing from a sheet is added."""
    action = rolls.roll(dice, Throw(modifier, total), difficulty)
    if await host.campaign_here(reply.interaction):
        await reply.play(action)
        return
    # Dice work in any channel, so roll them in a campaign that is then thrown away.
    campaign = campaigns.new(FIRST_GAME, "No campaign", reply.actor.id)
    scene = stage(campaign, reply.interaction.client.dice, reply.actor)
    action.play(scene)
    reply.tell(Notice(tuple(scene.events.told)), scene.campaign)


@command("check", dice="The skill's whole code, such as 5D+1 or 1d20+4", difficulty="The number to reach")
async def check(
    reply: Reply,
    dice: DiceCode,
    character: Own | None = None,
    modifier: DiceCode | None = None,
    total: int | None = None,
    difficulty: Difficulty | None = None,
) -> None:
    """Roll a skill, less whatever the character's wounds, stuns and ailments cost."""
    await reply.play(rolls.check(character, dice, Throw(modifier, total), difficulty))
