"""Character sheets."""

import re
from typing import Any

import discord
from discord.app_commands import Transform

from cogs.ui.cards import sheet_card
from cogs.ui.declared import Command, command, group, with_each_games_options, with_options
from cogs.ui.options import Anyone, Own, Suggest, given
from cogs.ui.sending import host
from cogs.ui.sending.reply import Reply
from rules.common import sheets
from rules.engine.game import Game
from rules.values.specs import Offered

group("sheet", "Character sheets")

FigureName = Transform[str, Suggest(lambda scene: [figure.label for figure in scene.game.figures.values()])]


def creation_command(game: Game[Any, Any]) -> Command:
    """The command that makes a character in this game. Its name is /sheet, and then the game's key."""
    offered = [figure for figure in game.figures.values() if figure.offered is not Offered.NEVER]

    @with_options(offered, after="name", creating=True)
    async def create(
        reply: Reply, name: str, owner: discord.Member | None = None, hidden: bool = False, **figures: Any
    ) -> None:
        player = host.person(owner) if owner else None
        await reply.play(sheets.create(game.key, name, given(**figures), player, hidden))

    create.__doc__ = f"Make a {game.title} character."
    return command(f"sheet {game.key}", name="The character's name")(create)


@command("sheet show")
async def show(reply: Reply, character: Anyone | None = None) -> None:
    """Show a character's state and figures."""
    async with reply.at_table() as table:
        reply.messages += await sheet_card.sheet(table, reply.actor, table.scene(reply.actor).find(character))


@command("sheet edit", name="A new name", clear="Figures to put back to their defaults, with commas between them")
@with_each_games_options(lambda game: [one for one in game.figures.values() if one.offered is Offered.ALWAYS], "name")
async def edit(
    reply: Reply,
    character: Own | None = None,
    name: str | None = None,
    hidden: bool | None = None,
    clear: str = "",
    **figures: Any,
) -> None:
    """Change a sheet's name or its main figures. /sheet set changes any other."""
    cleared = {label.strip(): None for label in re.split("[,;]", clear) if label.strip()}
    await reply.play(sheets.edit(character, cleared | given(**figures), name, hidden))


@command("sheet set", figure="Which figure", value="Its new value, a change such as +2 or -1D, or none for its default")
async def set_figure(reply: Reply, figure: FigureName, value: str, character: Own | None = None) -> None:
    """Change any one figure of a sheet."""
    await reply.play(sheets.set_figure(character, figure, value))


@command("sheet use", character="The one that your commands will mean")
async def use(reply: Reply, character: Own) -> None:
    """Choose your active character."""
    await reply.play(sheets.use(character))


@command("sheet give", owner="Their new player")
async def give(reply: Reply, owner: discord.Member, character: Own | None = None) -> None:
    """Hand a character to another player."""
    await reply.play(sheets.give(character, host.person(owner)))


@command("sheet delete")
async def delete(reply: Reply, character: Own | None = None) -> None:
    """Delete a character."""
    await reply.play(sheets.delete(character))
