"""The odds of each treatment, and of a whole recovery."""

import asyncio
import io
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui.cards import treatments
from cogs.ui.format.messages import BLUE, Message, card, controls_for
from cogs.ui.format.text import clip, plain
from cogs.ui.options import Anyone, described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.table import finish
from rules.advice import options, rehearsal
from rules.advice.plans import Prognosis
from rules.engine.reports import Severity
from rules.engine.scene import Scene, require_patient
from rules.engine.state import Character
from rules.games import ADVISERS

EASEL = ThreadPoolExecutor(1)  # matplotlib isn't safe in two threads at once.


def _card(
    scene: Scene[Any], patient: Character, notes: Iterable[str], fields: Iterable[tuple[str, str]]
) -> discord.Embed:
    status = scene.game.status(scene, patient)
    stuns_and_such = status.details if status.severity is Severity.WELL else ()
    title = f"{patient.name}: {', '.join([status.state, *stuns_and_such])}"
    return card(title, [clip("\n".join(map(plain, notes)), 1000)], scene.head, BLUE, fields=fields)


def _outlooks(prognosis: Prognosis) -> list[tuple[str, str]]:
    """Plans that come to the same thing are one row."""
    alike: dict[str, list[str]] = {}
    for plan in prognosis.plans:
        alike.setdefault(plan.outlook, []).append(plan.name)
    return [(clip(plain(" · ".join(names)), 256), plain(words)) for words, names in alike.items()]


def _case(scene: Scene[Any], name: str | None) -> tuple[Scene[Any], Character]:
    """The patient, in a scene that holds nothing that the reply's readers may not know."""
    patient = scene.find(name)
    if patient.heals or patient.foe:
        require_patient(patient)
    known = rehearsal.in_the_open(scene, patient)
    return known, known.characters[patient.id]


def _draw(prognosis: Prognosis) -> bytes:
    from cogs.ui.cards import chart  # matplotlib is large, and many hosts never draw a chart.

    return chart.draw(prognosis)


class Advice(commands.Cog):
    @app_commands.command()
    @described()
    async def treat(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """List the treatments open now, the best first, with their exact odds."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            scene, patient = _case(table.scene(reply.actor), character)
            advice = await finish(ADVISERS[scene.game.key].options(scene, patient))
            worthwhile = [option for option in advice.options if option.worthwhile]
            buttons = await table.offer([option.offer for option in worthwhile if option.offer])
            notes = (*advice.notes, *options.about_the_medics(advice.options))
            fields = treatments.fields(advice.options, notes)
            peril = [f"⚠️ {scene.game.peril(scene, patient)}"] if patient.in_peril else []
            embed = _card(scene, patient, peril if fields else notes, fields)
            reply.add(Message(embed, controls=controls_for(buttons), private=patient.hidden))

    @app_commands.command()
    @described()
    async def prognosis(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Chart the whole recovery under each plan."""
        async with Reply(interaction) as reply:
            async with reply.at_table() as table:
                scene, patient = _case(table.scene(reply.actor), character)
            prognosis = await finish(ADVISERS[scene.game.key].prognosis(scene, patient))
            outlooks = _outlooks(prognosis)
            notes = prognosis.notes or ([] if outlooks else ["There is nothing to recover from."])
            embed = _card(scene, patient, notes, outlooks)
            message = Message(embed, private=patient.hidden)
            if outlooks:
                picture = await asyncio.get_running_loop().run_in_executor(EASEL, _draw, prognosis)
                plans = (f"{plan.name}: {plan.outlook}" for plan in prognosis.plans)
                alt_text = " ".join(["A chart of recovery against game days.", *plans])
                message.file = discord.File(io.BytesIO(picture), "prognosis.png", description=clip(alt_text, 1024))
                embed.set_image(url="attachment://prognosis.png")
            reply.add(message)
