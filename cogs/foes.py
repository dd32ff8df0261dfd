"""Foes."""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.cards import forms
from cogs.ui.declared import with_each_games_options
from cogs.ui.options import Anyone, Suggest, described, given
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.common import foes

FoeName = Transform[str, Suggest(foes.on_the_field)]
GroupName = Transform[str, Suggest(lambda scene: [*foes.groups(scene), *(c for c in scene.visible() if c.hidden)])]


class Foes(commands.Cog):
    group = app_commands.Group(name="foes", description="Those who are there to be fought")

    @group.command()
    @described(
        name="Such as Trooper. A hidden character's name brings them in",
        count="1 if left out",
        like="A sheet to copy the figures from",
    )
    @with_each_games_options(forms.foe_figures, after="count")
    async def add(
        self, interaction: Interaction, name: GroupName, count: int = 1, like: Anyone | None = None, **figures: Any
    ) -> None:
        """GM: bring on foes, whom anyone can damage. Their figures stay private."""
        await play(interaction, foes.add(name, count, given(**figures), like))

    @group.command()
    @described(name="Which foe")
    async def keep(self, interaction: Interaction, name: FoeName) -> None:
        """GM: make a foe an ordinary NPC, wounds and all."""
        await play(interaction, foes.keep(name))

    @group.command()
    async def clear(self, interaction: Interaction) -> None:
        """GM: end the fight, and remove every foe."""
        await play(interaction, foes.clear())
