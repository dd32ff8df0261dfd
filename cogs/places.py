"""Where the party is, and what it shares."""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui.declared import merged, only_if, with_options
from cogs.ui.options import Pick, SuggestList, described, given
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import play
from rules.common import places, stock
from rules.engine.state import PlaceKind
from rules.values.specs import Spec

COUNTED = merged(lambda game: {key: Spec(key, str, None, words, key) for key, words in game.places.stock.items()})
Uncount = Transform[str, SuggestList(lambda scene: scene.head.stock)]


class Places(commands.Cog):
    @app_commands.command()
    @described(kind="GM: where the party now is", tanks="GM: how many tanks it has", fees="GM: whether it charges")
    @only_if(lambda game, option: option in game.places.options, "tanks", "fees")
    async def place(
        self,
        interaction: Interaction,
        kind: Transform[PlaceKind, Pick(PlaceKind)] | None = None,
        tanks: str | None = None,
        fees: bool | None = None,
    ) -> None:
        """Show where the party is. A GM changes it."""
        await play(interaction, places.go(kind, tanks, fees))

    @app_commands.command()
    @described(clear="What to stop counting, with commas between them")
    @with_options(COUNTED)
    async def stock(self, interaction: Interaction, clear: Uncount | None = None, **counts: Any) -> None:
        """Show what the party shares. A number sets a count, and +2 or -1 changes it."""
        cleared = dict.fromkeys(key.strip().casefold()[:40] for key in (clear or "").split(",") if key.strip())
        await play(interaction, stock.set_stock(cleared | given(**counts)))
