"""Star Rangers long-term care."""

from cogs.ui.declared import command, group
from cogs.ui.options import Anyone, Medic, Several
from cogs.ui.sending.reply import Reply
from rules.rangers import daily_care
from rules.rangers.care_check import EACH_HANDICAP
from rules.rangers.sheet import Method, Ward
from rules.values.checks import Throw

group("care", "Star Rangers: long-term care")


@command(
    "care give",
    method="Taking 10 or 20 needs a proper place. roll, if left out",
    team="For taking 20: the other staff, with commas between them",
    place="As /place says, if left out",
    supplies=f"False to do without, at +{EACH_HANDICAP} DC",
    modifier="Added to the roll, such as +2",
    daily="Repeat each day until the patient is well",
)
async def give(
    reply: Reply,
    patient: Anyone,
    medic: Medic | None = None,
    method: Method = Method.ROLL,
    team: Several = "",
    place: Ward | None = None,
    supplies: bool = True,
    daily: bool = False,
    *,
    throw: Throw,
) -> None:
    """Star Rangers: give someone a day's care."""
    await reply.play(daily_care.give(patient, medic, method, team, place, supplies, daily, throw))


@command("care stop")
async def stop(reply: Reply, patient: Anyone) -> None:
    """Star Rangers: end someone's daily care."""
    await reply.play(daily_care.stop(patient))
