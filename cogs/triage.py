"""The best plan for the whole party."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui.cards.parts import MARKS
from cogs.ui.format.messages import BLUE, Message, card, controls_for
from cogs.ui.format.text import clip, plain, small, strong
from cogs.ui.options import described
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.table import finish
from rules import triage
from rules.advice.triage import STEPS_IN_BRIEF, STEPS_SHOWN, Horizon, Outlook, Row, Step, Triage
from rules.common import places
from rules.engine.scene import Scene
from rules.values.gametime import moment, span
from rules.values.odds import percent

NOT_THE_BEST = "This plan may not be the best, and Do it can do better than it promises."


def _chances(outlook: Outlook) -> str:
    return f"well {percent(round(outlook.well, 9))} · dies {percent(round(outlook.dies, 9))}"


def _row(scene: Scene[Any], row: Row) -> list[str]:
    status = scene.game.status(scene, row.patient)
    return [
        f"{MARKS[status.severity][0]} {strong(row.patient.name)}: {plain(_chances(row.planned))}",
        small(plain(f"{status.state} · rest alone: {_chances(row.resting)}")),
    ]


def _steps(scene: Scene[Any], steps: Sequence[Step]) -> list[str]:
    first, *others = (step.words for step in steps[:STEPS_SHOWN])
    whose, later = triage.whose_step(scene, steps[0]), [step.words for step in steps[STEPS_SHOWN:]]
    lines = [f"1. {strong(first)}{plain(whose) and f' · for {plain(whose)} to press'}"]
    lines += [f"{number}. {plain(words)}" for number, words in enumerate(others, 2)]
    brief = " · ".join(later[:STEPS_IN_BRIEF] + ["and so on"] * (len(later) > STEPS_IN_BRIEF))
    return lines + [small(clip(plain(f"Then: {brief}"), 500))] * bool(later)


def _card(scene: Scene[Any], plan: Triage, horizon: Horizon) -> discord.Embed:
    body = [f"⚠️ {plain(warning)}" for warning in plan.warnings]
    notes = [*plan.notes, *[NOT_THE_BEST] * (not plan.is_best)]
    if plan.steps:
        body += _steps(scene, plan.steps)
        notes = ["Later steps assume middling dice."] * (len(plan.steps) > 1) + notes
    elif not plan.warnings:
        body.append("There is nothing to do but rest." if plan.rows else "Nobody needs a plan.")
    if plan.rows:
        costs = [f"{amount:,.{int(amount < 100)}f} {kind}" for kind, amount in plan.spends if amount >= 0.05]
        body += ["", *(line for row in plan.rows for line in _row(scene, row))]
        body.append(f"Expected cost: {' · '.join(costs) or 'next to nothing'}")
    body += [small(plain(words)) for words in (places.summary(scene), " ".join(notes)) if words]
    within = f"within {span(horizon.deadline - horizon.start)}" if horizon.deadline > horizon.start else "at once"
    footer = f"well means by {moment(horizon.deadline)}"
    return card(f"Triage: well {within}", body, scene.head, BLUE, footer)


async def show(reply: Reply, within: str | None = None) -> None:
    async with reply.at_table() as table:
        scene = table.scene(reply.actor)
        horizon = triage.horizon_of(scene, within)
        plan = await finish(triage.plan(scene, horizon))
        buttons = await table.offer(triage.first_step(scene, plan, horizon))
        reply.add(Message(_card(scene, plan, horizon), controls=controls_for(buttons)))


class Triaging(commands.Cog):
    @app_commands.command()
    @described(within="How long the party has, such as 9 days. A week, if left out")
    async def triage(self, interaction: Interaction, within: str | None = None) -> None:
        """Plan who gets what, so that the most of the party is well in time."""
        async with Reply(interaction) as reply:
            await show(reply, within)
