"""One patient's options: the best two and the one under way, or with More, all of them."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from cogs.ui.cards import sheet_card
from cogs.ui.cards.parts import MARKS
from cogs.ui.format import console
from cogs.ui.format.messages import Control, Message, card, controls_for
from cogs.ui.format.text import clip, plain, small, strong
from cogs.ui.sending.buttons import handle, on_press, with_handle
from cogs.ui.sending.reply import Reply
from rules import advising
from rules.advice import rehearsal
from rules.advice.model.moves import SAFE
from rules.advice.words import estimates
from rules.advice.words.options import Advice, Availability, Option
from rules.engine.scene import Scene
from rules.engine.state import Character, Who
from rules.values.copies import replace
from rules.values.names import listed
from rules.values.odds import percent

BEST_SHOWN = 2
"""How many options the short card has."""
WORTH_A_CLAUSE = 0.02
"""A row gives the later risk of death only if that is this much more than the attempt's own."""


async def consult(reply: Reply, who: Who) -> tuple[Scene[Any], Character, Advice]:
    """The scene as the advice's readers may know it, the patient in it, and the advice."""
    async with reply.at_table() as table:
        scene = table.scene(reply.actor)
        patient = scene.find(who)
        if not patient.is_machine or patient.foe:
            patient.require_patient()
        known = advising.snapshot(scene, patient)
    reply.public = reply.public or not (patient.hidden or reply.interaction.message)
    advice = await reply.in_worker(advising.for_patient, known, patient.id)
    return known.scene(), known.campaign.characters[patient.id], advice


async def named_by(reply: Reply, button: str) -> int:
    async with reply.at_table() as table:
        return with_handle(button, table.scene(reply.actor).visible()).id


def heading(scene: Scene[Any], patient: Character, advice: Advice) -> str:
    status, risk = scene.game.status(scene, patient), estimates.risk(advice.untended.dies)
    words = filter(None, [status.state, *status.details, risk and f"unaided, {risk}"])
    return f"{MARKS[status.severity][0]} {strong(patient.name)}: {clip(plain(' · '.join(words)), 400)}"


def _row(option: Option, starred: bool) -> str:
    brings = ", ".join(filter(None, [option.brings, option.assumes]))
    facts = [brings]
    if option.works is not None:
        facts = [f"{brings} ({percent(option.works)})" if brings else f"works {percent(option.works)}"]
    harms = ("worse", option.worse), ("dies", option.dies)
    facts += [*(f"{word} {percent(chance)}" for word, chance in harms if chance), option.price]
    if option.availability is not Availability.UNDER_WAY and option.outlook.dies - option.dies >= WORTH_A_CLAUSE:
        facts.append(f"with further care, {estimates.risk(option.outlook.dies)}")
    title = strong(option.title) + (", under way" if option.availability is Availability.UNDER_WAY else "")
    if starred and option.waits_for:
        title = strong(f"Wait for {option.waits_for}") + plain(f". {option.title} meanwhile" if option.brings else "")
    return f"{'⭐ ' if starred else ''}{title}: {clip(plain(' · '.join(filter(None, facts))), 250)}".removesuffix(": ")


def _is_safe(option: Option) -> bool:
    """Whether it's unlikely to do harm, and doesn't leave the patient to die."""
    return option.worse + option.dies < SAFE and option.outlook.dies <= estimates.NEARLY_SURE


def _foremost(advice: Advice, private: bool) -> list[Option]:
    """The options for the short card: the best few that are safe, and any course under way that is worth a row.

    Those that the plan can't count on are added if they are better. A try at a pinch is only on a `private` card.
    """
    best = advice.options[0]
    safe = [o for o in advice.options if o.availability is Availability.OPEN and (o is best or _is_safe(o))]
    aside = [option for option in advice.options if option.availability is Availability.ASIDE and _is_safe(option)]
    chosen = [*safe, *aside][:BEST_SHOWN] + [option for option in aside if option.beats_the_plan][:BEST_SHOWN]
    chosen += [o for o in advice.options if o.availability is Availability.UNDER_WAY and (o is best or o.brings)]
    own = [Availability.THEIR_OWN, Availability.AT_A_PINCH] if private else [Availability.THEIR_OWN]
    chosen += [again for option, again in pairwise(advice.options) if option in chosen and again.availability in own]
    return [option for option in advice.options if option in chosen]


def _the_rest(advice: Advice) -> list[str]:
    """Small print for the options that are hopeless or closed."""
    hopeless = [
        f"{o.title} ({percent(o.works or 0)})" for o in advice.options if o.availability is Availability.HOPELESS
    ]
    by_cause = defaultdict[str, list[str]](list)
    for option in (o for o in advice.options if o.availability is Availability.CLOSED):
        by_cause[option.brings].append(option.title)
    closed = [f"🔒 {listed(titles)}: {cause}" for cause, titles in by_cause.items()]
    lines = [f"Long odds: {' · '.join(hopeless)}", *closed] if hopeless else closed
    return [small(clip(plain(line), 240)) for line in lines]


async def show(reply: Reply, who: Who, private: bool = False, more: bool = False) -> None:
    """Reply with the patient's card. A `private` one has only the buttons that its reader can press."""
    scene, patient, advice = await consult(reply, who)
    options = [
        option for option in advice.options if option.availability not in (Availability.HOPELESS, Availability.CLOSED)
    ]
    listable = len(options)
    if advice.is_well:
        options = [option for option in options if option.availability is not Availability.UNDER_WAY]
    elif not more:
        options = _foremost(advice, private)
    body = [heading(scene, patient, advice)]
    body += [_row(option, option is advice.options[0] and bool(option.offers or options[1:])) for option in options]
    body += [small(plain(advice.remark))] if advice.remark else []
    own_first = sorted(options, key=lambda option: option.availability is not Availability.THEIR_OWN)
    offers = list(dict.fromkeys(offer for option in own_first for offer in option.offers))
    if more or not (offers or advice.is_well) or (options and options[0].outlook.dies > estimates.NEARLY_SURE):
        body += _the_rest(advice)
        more = more or len(options) == listable
    async with reply.at_table() as table:
        controls = controls_for(await table.offer(rehearsal.accepted(scene, offers) if private else offers))
        controls += await sheet_card.stop_buttons(table, reply.actor, patient)
    if patient.in_peril and not offers:
        controls.append(console.this_round(scene))
    if not advice.is_well:
        controls += [] if more else [Control("More", f"more:{handle(patient)}")]
        controls.append(Control("Chart", f"chart:{handle(patient)}"))
    controls.append(sheet_card.sheet_button(patient))
    if patient.away and scene.is_gm:
        controls.append(sheet_card.fetch_button(patient))
    colour = MARKS[scene.game.status(scene, patient).severity][1]
    reply.add(Message(card("", body, scene.head, colour), controls=controls, private=private or patient.hidden))


@on_press("(card|more):([0-9a-f]+)")
async def _open(reply: Reply, kind: str, button: str) -> None:
    async with reply.at_table() as table:
        patient = with_handle(button, table.scene(reply.actor).visible())
        if patient.dead_for_good:
            reply.messages += [
                replace(one, private=True) for one in await sheet_card.sheet(table, reply.actor, patient)
            ]
            return
    await show(reply, patient.id, private=True, more=kind == "more")
