"""The party's plan, and its buttons: Do it, and Or.

Each holds only a digest of its step. A press plans afresh, and takes the step if it's still on the card. So it
outlives other buttons, an undo and a restart, and never does anything but what its card says.
"""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import discord

from cogs.ui.cards.parts import MARKS
from cogs.ui.format import console
from cogs.ui.format.messages import BLUE, Control, Message, buttons_of, card, view_of
from cogs.ui.format.text import clip, plain, small, strong
from cogs.ui.sending.buttons import on_press
from cogs.ui.sending.reply import Reply, explain
from rules import advising
from rules.advice import medic_offers
from rules.advice.model.moves import GRAVE
from rules.advice.patient import solving
from rules.advice.words import estimates
from rules.advice.words.steps import Step
from rules.advice.words.triage import Forecast, Triage
from rules.advising import Snapshot
from rules.common import places
from rules.engine.actions import Action
from rules.engine.events import Kind
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.games import ADVISERS
from rules.values.copies import replace
from rules.values.gametime import DAY, moment
from rules.values.names import listed
from rules.values.refusal import Refusal

IN_TIME = (0.85, "should be well in time"), (0.25, "may be well in time")
FAR_OFF = 1.5
"""A recovery is called too late only if it takes this many times too long. The plan's times are rough."""
GO_ON = "triage:on:([0-9]{1,15})"
"""The Triage button under a question that a step has raised. It keeps the deadline."""


def _digest(step: Step) -> str:
    return hashlib.sha256(step.terms.encode()).hexdigest()[:16]


def _line(scene: Scene[Any], forecast: Forecast, deadline: int) -> str:
    outlook, status = forecast.outlook, scene.game.status(scene, forecast.patient)
    recovery, in_time = estimates.recovery(outlook), solving.reached(outlook.well, (deadline - scene.clock) / DAY)
    if recovery and outlook.left:
        recovery = "no full cure as things stand"
    elif recovery and deadline >= scene.clock:
        is_far_off = (outlook.days() or 0) * DAY > FAR_OFF * (deadline - scene.clock)
        too_late = f"{recovery}, too late as things stand" if is_far_off else f"{recovery}, probably too late"
        recovery = next((words for least, words in IN_TIME if in_time >= least), too_late)
    risk = estimates.risk(outlook.dies)
    if outlook.dies >= GRAVE:  # A date would swing with every roll.
        recovery = ""
    facts = " · ".join(filter(None, [forecast.gets, risk, f"otherwise {recovery}" if risk and recovery else recovery]))
    severity = Severity.GRAVE if status.severity is Severity.HURT and forecast.is_grave else status.severity
    state = clip(plain(", ".join(forecast.troubles)), 100)
    return f"{MARKS[severity][0]} {strong(forecast.patient.name)}, {state}: {clip(plain(facts), 220)}"


def _list_of(severity: Severity, names: Sequence[str]) -> list[str]:
    """A line such as "Well: Doc and Kessa", unless there is nobody to name."""
    return [f"{MARKS[severity][0]} {severity.name.capitalize()}: {plain(listed(names))}"] if names else []


def _the_others(scene: Scene[Any], plan: Triage, severity: Severity) -> list[str]:
    """The names of those in this state who have no line of their own."""
    shown = [forecast.patient.id for forecast in plan.forecasts]
    return [c.name for c in scene.party() if c.id not in shown and scene.game.status(scene, c).severity is severity]


def _unlisted(scene: Scene[Any]) -> list[str]:
    """What the party's stock doesn't show: the credits that are owed, and what characters carry."""
    adviser, promised = ADVISERS[scene.game.key], scene.game.places.promised(scene)
    keys = filter(None, (adviser.rationed, *adviser.drawn_daily))
    carried = [f"carried {key} {count}" for key in keys if (count := sum(getattr(c, key) or 0 for c in scene.party()))]
    return [f"{promised:,} owed", *carried] if promised else carried


def _controls(plan: Triage, campaign: int, deadline: int) -> Iterator[Control]:
    if step := plan.step:
        notes = ", ".join(filter(None, [step.price, step.whose]))
        label = f"Do it ({notes})" if notes else "Do it"
        yield Control(label, f"triage:{campaign}:{_digest(step)}:{deadline}", discord.ButtonStyle.primary)
    if other := plan.other:
        label = f"Or: {other.label}" if step else other.label[0].upper() + other.label[1:]
        figures = (other.figures and f", {other.figures}") + (other.whose and f" ({other.whose})")
        yield Control(medic_offers.fitted(label, figures), f"triage:{campaign}:{_digest(other)}:{deadline}")


def message(scene: Scene[Any], plan: Triage, deadline: int, opening: str = "Now", died: Sequence[str] = ()) -> Message:
    if step := plan.step:
        now = " ".join(filter(None, [strong(step.sentence), plain(step.details)]))
        body = [f"{opening}: {now}. {plain(plan.why)}".strip()]
    elif plan.forecasts:
        body = [f"Nothing more is advised. {plain(plan.why)}" if plan.other else "Nothing more can be done here."]
    else:
        body = ["Nobody needs treatment."]
    body += [_line(scene, forecast, deadline) for forecast in plan.forecasts]
    body += [small(clip(plain(remark), 200)) for remark in (plan.total, *plan.remarks) if remark]
    if not step:
        body += _list_of(Severity.WELL, _the_others(scene, plan, Severity.WELL))
        died = _the_others(scene, plan, Severity.DEAD)
    body += _list_of(Severity.DEAD, died)
    if plan.unplanned:
        body.append(small(f"{plan.unplanned} more are less badly hurt, and come next."))
    title = f"Triage · deadline {moment(deadline)}" if deadline >= scene.clock else "Triage"
    return Message(
        card(
            clip(" · ".join(filter(None, [title, places.summary(scene), *_unlisted(scene)])), 120),
            body,
            scene.head,
            BLUE,
        )
    )


async def _snapshot(reply: Reply) -> tuple[int, Snapshot]:
    async with reply.at_table() as table:
        return table.record.id, advising.snapshot(table.scene(reply.actor))


async def _add_card(reply: Reply, deadline: int, opening: str = "Now", living: Collection[int] = ()) -> None:
    """Add the card to the reply. It names any of those who were `living` who have since died."""
    campaign, known = await _snapshot(reply)
    plan, scene = await reply.in_worker(advising.for_party, known, deadline), known.scene()
    died = [c.name for c in scene.party() if c.dead and c.id in living]
    reply.add(
        replace(message(scene, plan, deadline, opening, died), controls=list(_controls(plan, campaign, deadline)))
    )


async def _go_on(reply: Reply, deadline: int, opening: str = "Next", living: Collection[int] = ()) -> None:
    try:
        await _add_card(reply, deadline, opening, living)
    except Refusal as refusal:  # A step has been taken, and must still be reported.
        reply.add(explain(refusal))


async def show(reply: Reply, within: str | None = None) -> None:
    scene = (await _snapshot(reply))[1].scene()
    await _add_card(reply, 0 if within is None else scene.clock + scene.calendar.parse(within))


@on_press(console.TRIAGE.custom_id)
async def _open(reply: Reply) -> None:
    await show(reply)


@on_press(GO_ON)
async def _reopen(reply: Reply, deadline: str) -> None:
    await _add_card(reply, int(deadline))


async def go_on_after_confirm(reply: Reply) -> None:
    """Follow an answer with the next card, if the question came from a step of the plan."""
    assert reply.interaction.message
    buttons = buttons_of(reply.interaction.message)
    if match := next(filter(None, (re.fullmatch(GO_ON, button.custom_id) for button in buttons)), None):
        await _go_on(reply, int(match[1]))


@on_press("triage:([0-9]{1,19}):([0-9a-f]+):([0-9]{1,15})")
async def _take_the_step(reply: Reply, made_for: str, shown: str, deadline: str) -> None:
    campaign, known = await _snapshot(reply)
    if int(made_for) != campaign:
        reply.edit = {"view": view_of()}
        reply.add(Message(content="That button is out of date: its campaign was deleted.", private=True))
        await _go_on(reply, 0, "Now")
        return
    living = {character.id for character in known.scene().party() if not character.dead}
    plan, notice = await reply.in_worker(advising.for_party, known, int(deadline)), None
    step = next((step for step in (plan.step, plan.other) if step and _digest(step) == shown), None)
    async with reply.at_table() as table:
        if step and advising.snapshot(table.scene(reply.actor)).is_as(known):
            button = "Do it" if step is plan.step else "Or"
            notice = await table.play(Action.load(step.action), reply.actor, f"the button “{button}”")
            reply.tell(notice, table.campaign)
    reply.edit = {"view": view_of()}
    if notice and any(event.kind is Kind.QUESTION for event in notice.events):
        reply.messages[0].controls.append(console.TRIAGE._replace(custom_id=f"triage:on:{deadline}"))
    else:
        await _go_on(reply, int(deadline), "Next" if notice else "Things have changed. Now", living)
