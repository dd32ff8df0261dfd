"""The whole recovery after each of a patient's best options, in words and as a chart."""

import io

import discord

from cogs.ui.cards import treatments
from cogs.ui.format.messages import BLUE, Message, card
from cogs.ui.format.text import clip, plain, small, strong
from cogs.ui.sending.buttons import on_press
from cogs.ui.sending.reply import Reply
from rules.advice.patient.solving import Outlook
from rules.advice.words import estimates
from rules.advice.words.options import Advice, Availability, Option
from rules.engine.state import Who

MOST_PLANS = 4
"""How many options are charted."""
UNAIDED = "Unaided"
AFTERWARDS = "A treatment counts on the best care afterwards, and rest on care from when anything next changes."


def plans(advice: Advice) -> dict[str, Option]:
    """The best few by their titles, and then doing nothing."""
    found = [
        o for o in advice.options if o.availability in (Availability.OPEN, Availability.ASIDE) or o is advice.options[0]
    ]
    unaided = Option(Availability.UNDER_WAY, UNAIDED, outlook=advice.untended)
    return {option.title: option for option in [*found[:MOST_PLANS], unaided]}


def _in_words(outlook: Outlook) -> str:
    ends = estimates.risk(outlook.dies), estimates.recovery(outlook)
    return " · otherwise ".join(filter(None, ends)) or "no end in sight"


def _row(option: Option) -> str:
    title = f"Wait for {option.waits_for}" if option.waits_for else option.title
    steps = ", ".join(filter(None, [strong(title), plain(option.assumes), plain(option.price)]))
    return f"{steps}: {clip(plain(_in_words(option.outlook)), 300)}"


def _draw(outlooks: dict[str, Outlook]) -> bytes:
    from cogs.ui.cards import chart  # matplotlib is large, and only a worker needs it.

    return chart.draw(outlooks)


async def show(reply: Reply, who: Who, private: bool = False) -> None:
    scene, patient, advice = await treatments.consult(reply, who)
    heading, private = treatments.heading(scene, patient, advice), private or patient.hidden
    if advice.is_well:
        reply.add(Message(card("", [heading, "There is nothing to recover from."], scene.head, BLUE), private=private))
        return
    charted = plans(advice)
    embed = card(
        "",
        [heading, *map(_row, charted.values()), small(AFTERWARDS)],
        scene.head,
        BLUE,
    )
    picture = await reply.in_worker(_draw, {name: option.outlook for name, option in charted.items()})
    in_words = (f"{name}: {_in_words(option.outlook)}" for name, option in charted.items())
    alt_text = ". ".join(["A chart of recovery against game time", *in_words])
    file = discord.File(io.BytesIO(picture), "prognosis.png", description=clip(alt_text, 1024))
    reply.add(Message(embed.set_image(url="attachment://prognosis.png"), file=file, private=private))


@on_press("chart:([0-9a-f]+)")
async def _open(reply: Reply, button: str) -> None:
    await show(reply, await treatments.named_by(reply, button), private=True)
