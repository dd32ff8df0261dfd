"""D6 injuries and illnesses."""

from discord.app_commands import Transform

from cogs.ui.declared import command, group
from cogs.ui.options import Anyone, Medic, Suggest
from cogs.ui.sending.reply import Reply
from rules.d6.core import ailments
from rules.d6.harm import illness
from rules.d6.sheet import IllnessSeverity
from rules.values.checks import Throw

group("ailment", "D6: named injuries and diseases")

AilmentName = Transform[str, Suggest(ailments.known)]


@command(
    "ailment add",
    name="Such as Infection or Internal bleeding",
    character="Who has it",
    penalty="Dice lost on skill rolls, such as 1D",
    needs_surgery="Nothing but surgery heals them past wounded",
    severity="Makes it an illness, which does damage as time passes",
)
async def add(
    reply: Reply,
    name: AilmentName,
    character: Anyone,
    penalty: str | None = None,
    needs_surgery: bool = False,
    severity: IllnessSeverity | None = None,
) -> None:
    """GM, D6: put an injury or disease on a sheet."""
    if severity:
        await reply.play(illness.add(name, character, severity, penalty, needs_surgery))
    else:
        await reply.play(ailments.add(name, character, penalty, needs_surgery))


@command("ailment remove", name="Which ailment", character="Who has it")
async def remove(reply: Reply, name: AilmentName, character: Anyone) -> None:
    """GM, D6: take an injury or disease off a sheet."""
    await reply.play(ailments.remove(name, character))


@command("ailment treat", name="Which illness")
async def treat(reply: Reply, name: AilmentName, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: try to end an illness, once a day."""
    await reply.play(illness.treat(name, patient, medic, throw))
