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
from data.table import finish
from rules.advice import rehearsal
from rules.advice.options import Option
from rules.advice.plans import Prognosis
from rules.engine.scene import Scene, require_patient
from rules.engine.state import Character
from rules.games import ADVISERS
from rules.values.odds import percent

EASEL = ThreadPoolExecutor(1)  # matplotlib isn't safe in two threads at once.


def _odds(option: Option) -> str:
    assert option.chances
    if option.rescue or (option.urgent and not option.chances.worse):
        return f"works {percent(option.chances.better)} · dies {percent(option.chances.dies)}"
    return str(option.chances)


def _field(option: Option, best: bool) -> tuple[str, str]:
    lines = [
        strong(_odds(option)),
        plain(" · ".join(filter(None, [f"⏱ {option.takes}", option.price]))),
        plain(option.detail),
    ]
    if (better := option.better) and better.medic and better.chances:
        lines.append(plain(f"{better.medic.name} would do better: {percent(better.chances.better)}"))
    name = f"{'⭐ ' * best}{plain(option.name)}{' · under way' * option.under_way}"
    return name, "\n".join(clip(line, 250) for line in lines)


def _rest_in_brief(closed: list[Option], hopeless: list[Option]) -> list[tuple[str, str]]:
    """What isn't worth a button, in a line for each reason."""
    reasons: dict[str, list[str]] = {}
    for option in closed:
        reasons.setdefault(option.detail, []).append(option.name)
    lines = [clip(plain(f"{', '.join(names)}: {reason}"), 240) for reason, names in reasons.items()]
    worst = [
        f"{option.name} (dies {percent(chances.dies)})"
        if chances.dies
        else f"{option.name} (works {percent(chances.better)})"
        for option in hopeless
        if (chances := option.chances)
    ]
    fields = [("Hopeless", plain(" · ".join(worst))), ("🔒 Not open", clip("\n".join(lines), 1024))]
    return [(name, words) for name, words in fields if words]


def _card(
    scene: Scene[Any], patient: Character, notes: Iterable[str], fields: Iterable[tuple[str, str]]
) -> discord.Embed:
    title = f"{patient.name}: {scene.game.status(scene, patient).state}"
    return card(title, [clip("\n".join(map(plain, notes)), 1000)], scene.head, BLUE, fields=fields)


def _case(scene: Scene[Any], name: str | None) -> tuple[Scene[Any], Character]:
    """The patient, in a scene that holds nothing that the reply's readers may not know."""
    patient = scene.find(name)
    if patient.heals or patient.foe:
        require_patient(patient)
    known = rehearsal.in_the_open(scene, patient)
    return known, known.characters[patient.id]


def _draw(prognosis: Prognosis) -> bytes:
    from cogs.ui import chart  # matplotlib is large, and many hosts never draw a chart.

    return chart.draw(prognosis)


class Advice(commands.Cog):
    @app_commands.command()
    @described()
    async def treat(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """List the treatments open now, the best first, with their exact odds."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            scene, patient = _case(table.scene(reply.actor), character)
            advice = await finish(ADVISERS[scene.game.key].options(scene, patient))
            worthwhile = [option for option in advice.options if option.chances and not option.hopeless]
            fields = [_field(option, best=not index and len(worthwhile) > 1) for index, option in enumerate(worthwhile)]
            closed = [option for option in advice.options if not option.chances]
            fields += _rest_in_brief(closed, [option for option in advice.options if option.hopeless])
            peril = (
                [
                    f"⚠️ {scene.game.peril(scene, patient)}"
                    + " Each row counts deaths if no more help follows it." * patient.dying
                ]
                if patient.in_peril
                else []
            )
            buttons = await table.offer([option.offer for option in worthwhile if option.offer])
            small_print = [("Bear in mind", clip(plain(" ".join(advice.notes)), 1000))] if advice.notes else []
            embed = (
                _card(scene, patient, peril, fields + small_print)
                if fields
                else _card(scene, patient, advice.notes, [])
            )
            reply.add(Message(embed, controls=controls_for(buttons), private=patient.hidden))

    @app_commands.command()
    @described()
    async def prognosis(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Chart the whole recovery under each plan."""
        async with Reply(interaction) as reply:
            async with reply.at_table() as table:
                scene, patient = _case(table.scene(reply.actor), character)
            prognosis = await finish(ADVISERS[scene.game.key].prognosis(scene, patient))
            outlooks = [(plan.name, plan.outlook) for plan in prognosis.plans]
            notes = prognosis.notes or ([] if outlooks else ["There is nothing to recover from."])
            embed = _card(scene, patient, notes, [(plain(name), plain(words)) for name, words in outlooks])
            message = Message(embed, private=patient.hidden)
            if outlooks:
                picture = await asyncio.get_running_loop().run_in_executor(EASEL, _draw, prognosis)
                alt_text = " ".join(["A chart of recovery against game days.", *(f"{n}: {w}" for n, w in outlooks)])
                message.file = discord.File(io.BytesIO(picture), "prognosis.png", description=clip(alt_text, 1024))
                embed.set_image(url="attachment://prognosis.png")
            reply.add(message)
