"""Getting started, and the rules in our own words."""

from collections.abc import Iterator
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.messages import BLUE, Message, card
from cogs.ui.options import choices, described, scene_here
from cogs.ui.reply import Reply
from cogs.ui.text import plain, strong
from rules.common.topics import TABLE_TOPICS
from rules.engine.reports import Topic
from rules.engine.state import Settings
from rules.games import GAMES
from rules.values import names

PHONE_COLUMNS = 36

FIRST_STEPS = {
    "d6": ("`/sheet d6 name:Thannik strength:3D`", "`/wound level:wounded`"),
    "rangers": ("`/sheet rangers name:Vex level:5 constitution:14 max_hp:38`", "`/damage amount:9`"),
}
TREATMENTS = {
    "d6": "**D6:** `/rest` `/medpac` `/bacta` `/surgery` `/stabilize` `/medicine` `/ailment` `/poison` `/wound`",
    "rangers": "**Star Rangers:** `/rest` `/firstaid` `/care` `/hospital` `/gear` `/hp`",
}


async def _topics(interaction: Interaction) -> list[Topic]:
    if scene := await scene_here(interaction):
        return scene.game.topics(scene.settings) + TABLE_TOPICS
    return [
        replace(topic, name=f"{topic.name} ({game.title})")
        for game in GAMES.values()
        for topic in game.topics(Settings())
    ] + TABLE_TOPICS


def _table(rows: tuple[tuple[str, ...], ...]) -> Iterator[str]:
    """Columns where a phone has room for them, and otherwise a line for each row."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * (len(widths) - 1) <= PHONE_COLUMNS:
        yield "\n".join(["```", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows), "```"])
        return
    for first, *cells in rows[1:]:
        yield f"{strong(first)} · " + " · ".join(
            plain(f"{k.lower()}: {v}") for k, v in zip(rows[0][1:], cells, strict=True)
        )


class Help(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Get started, and see what Medbay can do."""
        async with Reply(interaction) as reply:
            scene = await scene_here(interaction)
            key = scene.game.key if scene else "d6"
            sheet, hurt = FIRST_STEPS[key]
            body = [
                "**From nothing to a first reminder**",
                f"1. `/campaign create name:Outer Rim rules:{key}`" + (" (done here)" if scene else ""),
                f"2. {sheet}",
                f"3. {hurt}",
                "4. `/treat` shows the options and their odds",
                "5. `/time advance by:3 days`, and Medbay pings the player",
                "",
                *([TREATMENTS[key]] if scene else TREATMENTS.values()),
                "**In a fight:** `/damage` `/save` `/round` `/roll`",
                "**How things stand:** `/party` `/due` `/sheet show` `/treat` `/prognosis` `/history`",
                "**For the GM:** `/time` `/undo` `/campaign`",
                "",
                "`/rules` explains each mechanic, and `/sheet import` reads a stat block or a spreadsheet.",
            ]
            reply.add(Message(card("Medbay", body, colour=BLUE), private=True))

    @app_commands.command()
    @described(topic="Which mechanic")
    async def rules(self, interaction: Interaction, topic: str) -> None:
        """Explain a mechanic, as this campaign plays it."""
        async with Reply(interaction) as reply:
            found = names.find(topic, await _topics(interaction), "topic", "")
            sections = [*map(plain, found.paragraphs), "\n".join(_table(found.table)) if found.table else ""]
            sections.append("\n".join(f"⚖️ **Ruling:** {plain(ruling)}" for ruling in found.rulings))
            title = found.name[0].upper() + found.name[1:]
            reply.add(Message(card(title, ["\n\n".join(filter(None, sections))], colour=BLUE)))

    @rules.autocomplete("topic")
    async def _suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return choices(typed, [topic.name for topic in await _topics(interaction)])
