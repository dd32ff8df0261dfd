"""Getting started, and the rules in our own words."""

from dataclasses import replace
from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.ui import cards, host, next_step
from cogs.ui.host import Interaction
from cogs.ui.messages import BLUE, Message, card, controls_for
from cogs.ui.next_step import Step
from cogs.ui.options import choices, described, scene_here
from cogs.ui.reply import Reply
from cogs.ui.text import plain
from rules.common import manual
from rules.engine.reports import Topic
from rules.engine.scene import Scene
from rules.games import GAMES

ANYWHERE = "`/rules` explains any mechanic, and `/forget` erases you from this server's campaigns."


async def _topics(interaction: Interaction) -> list[Topic]:
    if scene := await scene_here(interaction):
        return scene.game.topics(scene.settings) + manual.topics()
    return [
        replace(topic, name=f"{topic.name} ({game.title})")
        for game in GAMES.values()
        for topic in game.topics(game.settings())
    ] + manual.topics()


def _table(rows: tuple[tuple[str, ...], ...]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(["```", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows), "```"])


def _the_rest(scene: Scene[Any]) -> list[str]:
    """The commands that someone in this seat comes to want."""
    own = " ".join(f"`{command}`" for command in scene.game.help.commands)
    for_gm = [
        "**Running the game:** `/time` `/foes` `/place` `/undo` `/redo` `/campaign settings`",
        "If reminders don't come, `/campaign check` says why.",
    ]
    return [
        "**How things stand:** `/party` `/sheet show` `/due` `/history`",
        "**The odds:** `/triage` `/treat` `/prognosis`",
        f"**{scene.game.short_title}, in detail:** {own}",
        *(for_gm if scene.is_gm else ["If pings don't come, `/campaign check` says why."]),
        ANYWHERE,
    ]


def _help(step: Step, the_rest: list[str]) -> Message:
    return Message(card(step.state, [*step.advice, "", *the_rest], colour=BLUE), private=True)


class Guide(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """See what to do next, and what else Medbay can do."""
        async with Reply(interaction) as reply:
            if not await host.campaign_here(interaction):
                step = next_step.without_a_campaign(interaction.permissions.manage_channels)
                reply.add(_help(step, [ANYWHERE]))
                return
            async with reply.at_table() as table:
                scene = table.scene(reply.actor)
                confirms = sum(scene.is_gm or asked.approver == scene.user for _, asked in await table.waiting())
                step = next_step.at(scene, confirms)
                message = _help(step, _the_rest(scene))
                message.controls = [*controls_for(await table.offer([*step.offers])), *map(cards.opener, step.patients)]
                reply.add(message)

    @app_commands.command()
    @described(topic="Which mechanic")
    async def rules(self, interaction: Interaction, topic: str) -> None:
        """Explain a mechanic, as this campaign plays it."""
        async with Reply(interaction) as reply:
            found = manual.look_up(topic, await _topics(interaction))
            sections = [*map(plain, found.paragraphs), _table(found.table) if found.table else ""]
            sections.append("\n".join(f"⚖️ **Ruling:** {plain(ruling)}" for ruling in found.rulings))
            title = found.name[0].upper() + found.name[1:]
            reply.add(Message(card(title, ["\n\n".join(filter(None, sections))], colour=BLUE, footer=found.pages)))

    @rules.autocomplete("topic")
    async def _suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        topics = await _topics(interaction)
        return choices(
            typed, [word for topic in topics for word in (manual.words_for(topic) if typed else [topic.name])]
        )
