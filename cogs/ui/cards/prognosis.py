"""The whole recovery after each of a patient's best options, in words and as a chart."""

import io

import discord

from cogs.ui.cards import treatments
from cogs.ui.format.messages import BLUE, Message, card
from cogs.ui.format.text import clip, plain, small, strong
from cogs.ui.sending.buttons import lasting
from cogs.ui.sending.reply import Reply
from rules.advice import estimates
from rules.advice.options import Advice, Availability
from rules.advice.solving import Outlook
from rules.engine.state import Who

MOST_PLANS = 4
UNAIDED = "Unaided"


def plans(advice: Advice) -> dict[str, tuple[Outlook, float]]:
    """Each with its chance of death if nothing more is done after the first step."""
    found = [
        o for o in advice.options if o.availability in (Availability.OPEN, Availability.ASIDE) or o is advice.options[0]
    ]
    charted = {option.title: (option.outlook, option.untended) for option in found[:MOST_PLANS]}
    return charted | {UNAIDED: (advice.untended, 0)}


def _in_words(outlook: Outlook, untended: float) -> str:
    facts, median, most = [estimates.recovery(outlook)], outlook.days(), outlook.days(0.9)
    if facts[0] and not outlook.left and most and estimates.soon(most) != estimates.soon(median or 0):
        facts[0] += f", nine in ten {estimates.soon(most)}"
    facts.append(estimates.deaths(outlook.dies, untended))
    return " · ".join(filter(None, facts)) or "no end in sight"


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
    rows = {name: _in_words(*plan) for name, plan in charted.items()}
    body = [heading, *(f"{strong(name)}: {clip(plain(words), 300)}" for name, words in rows.items())]
    embed = card("", [*body, small("Each first step is followed by what /triage advises.")], scene.head, BLUE)
    picture = await reply.in_worker(_draw, {name: outlook for name, (outlook, _) in charted.items()})
    alt_text = ". ".join(["A chart of recovery against game days", *(f"{n}: {words}" for n, words in rows.items())])
    file = discord.File(io.BytesIO(picture), "prognosis.png", description=clip(alt_text, 1024))
    reply.add(Message(embed.set_image(url="attachment://prognosis.png"), file=file, private=private))


@lasting("chart:([0-9a-f]+)")
async def _open(reply: Reply, button: str) -> None:
    await show(reply, await treatments.named_by(reply, button), private=True)
