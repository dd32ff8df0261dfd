"""Character sheets."""

import re
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.cards import sheet_card
from cogs.ui.declared import with_each_games_options, with_options
from cogs.ui.options import Anyone, Own, Suggest, described, given
from cogs.ui.sending import host
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply, play
from rules.common import sheets
from rules.engine.game import Game
from rules.games import GAMES
from rules.values.specs import Offered

FigureName = Transform[str, Suggest(lambda scene: [figure.label for figure in scene.game.figures.values()])]


def creating() -> app_commands.Group:
    """A command for each game, named by its key."""
    group = app_commands.Group(name="sheet", description="Character sheets")
    for game in GAMES.values():
        group.add_command(_creating(game))
    return group


def _creating(game: Game[Any, Any]) -> app_commands.Command[Any, ..., None]:
    offered = [figure for figure in game.figures.values() if figure.offered is not Offered.NEVER]

    @described(name="The character's name")
    @with_options(offered, after="name", creating=True)
    async def create(
        interaction: Interaction, name: str, owner: discord.Member | None = None, hidden: bool = False, **figures: Any
    ) -> None:
        player = host.person(owner) if owner else None
        await play(interaction, sheets.create(game.key, name, given(**figures), player, hidden))

    return app_commands.Command(name=game.key, description=f"Make a {game.title} character.", callback=create)


class Sheets(commands.Cog):
    sheet = app_commands.Group(name="sheet", description="Character sheets")

    @sheet.command()
    @described()
    async def show(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Show a character's state and figures."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            reply.messages += await sheet_card.sheet(table, reply.actor, table.scene(reply.actor).find(character))

    @sheet.command()
    @described(name="A new name", clear="Figures to put back to their defaults, with commas between them")
    @with_each_games_options(
        lambda game: [one for one in game.figures.values() if one.offered is Offered.ALWAYS], "name"
    )
    async def edit(
        self,
        interaction: Interaction,
        character: Own | None = None,
        name: str | None = None,
        hidden: bool | None = None,
        clear: str = "",
        **figures: Any,
    ) -> None:
        """Change a sheet's name or its main figures. /sheet set changes any other."""
        cleared = dict.fromkeys(label.strip() for label in re.split("[,;]", clear) if label.strip())
        await play(interaction, sheets.edit(character, cleared | given(**figures), name, hidden))

    @sheet.command(name="set")
    @described(figure="Which figure", value="Its new value, a change such as +2 or -1D, or none for its default")
    async def set_figure(
        self, interaction: Interaction, figure: FigureName, value: str, character: Own | None = None
    ) -> None:
        """Change any one figure of a sheet."""
        await play(interaction, sheets.set_figure(character, figure, value))

    @sheet.command()
    @described(character="The one that your commands will mean")
    async def use(self, interaction: Interaction, character: Own) -> None:
        """Choose your active character."""
        await play(interaction, sheets.use(character))

    @sheet.command()
    @described(owner="Their new player")
    async def give(self, interaction: Interaction, owner: discord.Member, character: Own | None = None) -> None:
        """Hand a character to another player."""
        await play(interaction, sheets.give(character, host.person(owner)))

    @sheet.command()
    @described()
    async def delete(self, interaction: Interaction, character: Own | None = None) -> None:
        """Delete a character."""
        await play(interaction, sheets.delete(character))
