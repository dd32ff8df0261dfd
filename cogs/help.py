"""Getting started, and the rules in our own words."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.messages import BLUE, Message, card
from cogs.ui.options import choices, described, scene_here
from cogs.ui.reply import Reply
from cogs.ui.text import plain
from rules.common import manual
from rules.engine.reports import Topic
from rules.games import FIRST_GAME, GAMES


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


class Guide(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Get started, and see what Medbay can do."""
        async with Reply(interaction) as reply:
            scene = await scene_here(interaction)
            game = scene.game if scene else FIRST_GAME
            body = [
                "**From nothing to a first reminder**",
                f"1. `/campaign create name:Outer Rim rules:{game.key}`" + (" (done here)" if scene else ""),
                f"2. `{game.help.first_sheet}`",
                f"3. `{game.help.first_hurt}`",
                "4. `/treat` shows the options and their odds",
                "5. `/time advance by:3 days`, and Medbay pings the player",
                "",
                *(
                    f"**{shown.short_title}:** " + " ".join(f"`{command}`" for command in shown.help.commands)
                    for shown in ([game] if scene else GAMES.values())
                ),
                "**In a fight:** `/damage` `/check` `/save` `/round` `/foes`",
                "**How things stand:** `/party` `/due` `/sheet show` `/treat` `/prognosis` `/history`",
                "**For the GM:** `/time` `/undo` `/redo` `/campaign`",
                "",
                "`/rules` explains each mechanic, and `/sheet import` reads a stat block or a spreadsheet.",
            ]
            reply.add(Message(card("Medbay", body, colour=BLUE), private=True))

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
