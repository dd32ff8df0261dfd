"""The odds of each treatment, and of a whole recovery."""

import asyncio
import io
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.messages import BLUE, Message, card, controls_for
from cogs.ui.options import Anyone, described
from cogs.ui.reply import Reply
from cogs.ui.text import clip, plain, strong
from rules.advice import words as advice
from rules.engine.reports import Option, Prognosis
from rules.engine.scene import Scene, require_alive
from rules.engine.state import Character


def _field(option: Option) -> tuple[str, str]:
    if option.chances is None:
        return f"🔒 {option.name}", clip(plain(option.detail), 600)
    return option.name, "\n".join([plain(option.detail), strong(str(option.chances)), plain(f"⏱ {option.takes}")])


def _card(scene: Scene[Any], patient: Character, body: list[str], fields: Iterable[tuple[str, str]]) -> discord.Embed:
    return card(f"{patient.name}: {scene.game.status(scene, patient).state}", body, scene.head, BLUE, fields=fields)


def _draw(prognosis: Prognosis) -> bytes:
    from cogs.ui import chart  # matplotlib is large, and many hosts never draw a chart.

    return chart.draw(prognosis)


class Prognoses(commands.Cog):
    def __init__(self) -> None:
        self._easel = ThreadPoolExecutor(1)  # matplotlib isn't safe in two threads at once.

    async def cog_unload(self) -> None:
        self._easel.shutdown(wait=False, cancel_futures=True)

    @app_commands.command()
    @described()
    async def treat(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """List the treatments open now, with their exact odds."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            scene = table.scene(reply.actor)
            patient = scene.find(character)
            require_alive(patient)
            options = scene.game.options(scene, patient)
            peril = [f"⚠️ {plain(scene.game.peril(scene, patient))}"] if patient.dying else []
            embed = _card(scene, patient, peril, map(_field, options))
            buttons = await table.offer(advice.offers(scene, patient, options))
            reply.add(Message(embed, controls=controls_for(buttons), private=patient.hidden))

    @app_commands.command()
    @described()
    async def prognosis(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Chart the whole recovery under each plan."""
        async with Reply(interaction) as reply:
            async with reply.at_table() as table:
                scene = table.scene(reply.actor)
            patient = scene.find(character)
            require_alive(patient)
            prognosis = scene.game.prognosis(scene, patient)
            outlooks = [(plan.name, advice.outlook(plan, prognosis.horizon)) for plan in prognosis.plans]
            note = prognosis.note if outlooks else "There is nothing to recover from."
            embed = _card(scene, patient, [plain(note)], [(name, plain(words)) for name, words in outlooks])
            message = Message(embed, private=patient.hidden)
            if outlooks:
                picture = await asyncio.get_running_loop().run_in_executor(self._easel, _draw, prognosis)
                alt_text = " ".join(["A chart of recovery against game days.", *(f"{n}: {w}" for n, w in outlooks)])
                message.file = discord.File(io.BytesIO(picture), "prognosis.png", description=clip(alt_text, 1024))
                embed.set_image(url="attachment://prognosis.png")
            reply.add(message)
