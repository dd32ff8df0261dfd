"""Getting started, and the rules in our own words."""

from functools import cache

from discord import app_commands
from discord.ext import commands

from cogs.ui.cards import next_step, sheet_card
from cogs.ui.cards.next_step import Step
from cogs.ui.format.messages import BLUE, Message, card, controls_for
from cogs.ui.format.text import plain
from cogs.ui.options import choices, described, scene_here
from cogs.ui.sending import host
from cogs.ui.sending.buttons import pages, turn
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.table import Table
from rules.common import looking_up, manual
from rules.engine.game import Need
from rules.engine.reports import Topic
from rules.engine.state import Actor
from rules.games import GAMES
from rules.values.copies import replace

RULES = "`/rules` explains any mechanic."
CHECK = "`/campaign check` tests the reminders."
FORGET = "`/forget` erases your id and name."


@cache
def _of_every_game() -> dict[str, list[Topic]]:
    return {game.title: game.topics(game.settings()) for game in GAMES.values()}


async def _topics(interaction: Interaction) -> list[Topic]:
    if scene := await scene_here(interaction):
        return scene.game.topics(scene.settings) + manual.topics()
    titled = ((title, topic) for title, topics in _of_every_game().items() for topic in topics)
    return [replace(topic, name=f"{topic.name} ({title})") for title, topic in titled] + manual.topics()


def _table(rows: tuple[tuple[str, ...], ...]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(["```", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows), "```"])


@pages
async def more_commands(table: Table, actor: Actor, which: str, page: int) -> Message:
    """Those that someone in this seat comes to want."""
    scene = table.scene(actor)
    for_gm = ["/time", "/foes", "/place", scene.game.commands[Need.SET_HEALTH], "/undo", "/redo", "/campaign settings"]
    kinds = {
        "How things stand": ["/party", "/sheet show", "/due", "/history", "/stock"],
        "The odds": ["/triage", "/treat", "/prognosis"],
        "In a fight": ["/damage", "/check"],
        f"{scene.game.short_title}, in detail": scene.game.help.commands,
        "For a GM": for_gm * scene.is_gm,
    }
    fields = [(kind, " ".join(f"`{name}`" for name in names)) for kind, names in kinds.items() if names]
    return Message(card("More commands", ["Type `/` for them all."], colour=BLUE, fields=fields), private=True)


def _help(step: Step, *also: str) -> Message:
    return Message(card(step.state, step.advice, colour=BLUE, fields=[("Also", "\n".join(also))]), private=True)


class Guide(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """See what to do next, and what else Medbay can do."""
        async with Reply(interaction) as reply:
            if not await host.campaign_here(interaction):
                step = next_step.without_a_campaign(interaction.permissions.manage_channels)
                reply.add(_help(step, RULES, FORGET))
                return
            async with reply.at_table() as table:
                scene = table.scene(reply.actor)
                confirms = sum(scene.is_gm or asked.approver == scene.user for _, asked in await table.waiting())
                step = next_step.at(scene, confirms)
                message = _help(step, RULES, CHECK, FORGET)
                message.controls = [
                    *controls_for(await table.offer([*step.offers])),
                    *map(sheet_card.opener, step.patients),
                ]
                message.controls.append(turn(more_commands, "", 0, "More commands"))
                reply.add(message)

    @app_commands.command()
    @described(topic="Which mechanic")
    async def rules(self, interaction: Interaction, topic: str) -> None:
        """Explain a mechanic, as this campaign plays it."""
        async with Reply(interaction) as reply:
            found = looking_up.look_up(topic, await _topics(interaction), _of_every_game())
            sections = [*map(plain, found.paragraphs), _table(found.table) if found.table else ""]
            sections.append("\n".join(f"⚖️ **Ruling:** {plain(ruling)}" for ruling in found.rulings))
            title = found.name[0].upper() + found.name[1:]
            reply.add(Message(card(title, ["\n\n".join(filter(None, sections))], colour=BLUE, footer=found.pages)))

    @rules.autocomplete("topic")
    async def _suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        topics = await _topics(interaction)
        return choices(
            typed, [word for topic in topics for word in (looking_up.words_for(topic) if typed else [topic.name])]
        )
