"""The best plan for the whole party."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui.host import Interaction
from cogs.ui.messages import BLUE, Message, card, controls_for
from cogs.ui.options import described
from cogs.ui.reply import Reply
from cogs.ui.standing import MARKS
from cogs.ui.text import clip, plain, small, strong
from data.table import finish
from rules import triage
from rules.advice.triage import Horizon, Outlook, Row, Triage
from rules.common import places
from rules.engine.scene import Scene
from rules.values.gametime import moment, span
from rules.values.odds import percent

NOT_THE_BEST = "This plan may not be the best, and Do it can do better than it promises."


def _chances(outlook: Outlook) -> str:
    return f"well {percent(round(outlook.well, 9))} · dies {percent(round(outlook.dies, 9))}"


def _field(scene: Scene[Any], row: Row) -> tuple[str, str]:
    status = scene.game.status(scene, row.patient)
    name = f"{MARKS[status.severity][0]} {plain(row.patient.name)}: {plain(status.state)}"
    return name, f"{strong(_chances(row.planned))}\nRest alone: {_chances(row.resting)}"


def _card(scene: Scene[Any], plan: Triage, horizon: Horizon) -> discord.Embed:
    body = [small(plain(where))] if (where := places.summary(scene)) else []
    body += [f"⚠️ {plain(warning)}" for warning in plan.warnings]
    if plan.steps:
        first, *others = (step.words for step in plan.steps)
        body += [f"1. {strong(first)}", *(f"{n}. {plain(words)}" for n, words in enumerate(others, 2))]
        body += [small("After the first, the steps assume middling dice.")] * bool(others)
    elif not plan.warnings:
        body.append("There is nothing to do but rest." if plan.rows else "Nobody needs a plan.")
    fields = [_field(scene, row) for row in plan.rows]
    if plan.rows:
        costs = [f"{amount:,.{int(amount < 100)}f} {kind}" for kind, amount in plan.spends if amount >= 0.05]
        fields.append(("Expected cost", " · ".join(costs) or "Next to nothing"))
    notes = [*plan.notes, *[NOT_THE_BEST] * (not plan.is_best)]
    if notes:
        fields.append(("Bear in mind", clip(plain(" ".join(notes)), 1000)))
    within = f"within {span(horizon.deadline - horizon.start)}" if horizon.deadline > horizon.start else "at once"
    footer = f"well means by {moment(horizon.deadline)}"
    return card(f"Triage: well {within}", body, scene.head, BLUE, footer, fields)


class Triaging(commands.Cog):
    @app_commands.command()
    @described(within="How long the party has, such as 9 days. A week, if left out")
    async def triage(self, interaction: Interaction, within: str | None = None) -> None:
        """Plan who gets what, so that the most of the party is well in time."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            scene = table.scene(reply.actor)
            horizon = triage.horizon_of(scene, within)
            plan = await finish(triage.plan(scene, horizon))
            buttons = await table.offer(triage.first_step(scene, plan, horizon))
            reply.add(Message(_card(scene, plan, horizon), controls=controls_for(buttons)))
