"""D6 poison."""

from typing import Any

from discord.app_commands import Transform

from cogs.ui.cards.listing import listing
from cogs.ui.declared import command, group
from cogs.ui.options import Anyone, DiceCode, Medic, Own, Suggest
from cogs.ui.sending.reply import Reply
from rules.common import catalogue
from rules.d6.harm import poison
from rules.d6.sheet import KEY, Delivery, Poison, Resist
from rules.d6.treatments import antidotes
from rules.engine.actions import require_game
from rules.engine.game import Need
from rules.engine.scene import Scene
from rules.values.checks import Throw

group("poison", "D6: poison and its cure")

PoisonName = Transform[str, Suggest(lambda scene: poison.known(scene) if scene.game.key == KEY else [])]


@command(
    "poison mix",
    name="What to call it",
    mixer="Your active character, if left out",
    other_species="For a species other than the mixer's own",
    species_total="The alien species roll, thrown at the table",
    total="The first aid or (A) medicine roll, thrown at the table",
    modifier="Added to the first aid or (A) medicine roll",
)
async def mix(
    reply: Reply,
    name: str,
    mixer: Own | None = None,
    other_species: bool = False,
    species_total: int | None = None,
    *,
    throw: Throw,
) -> None:
    """D6: mix one dose of the book's poison, in secret."""
    await reply.play(poison.mix(name, mixer, Throw(total=species_total), throw, other_species))


@command(
    "poison define",
    name="What it's called",
    damage="A number or dice, such as 15 or 4D",
    onset="How long it takes to strike, such as 10 minutes or 1D hours",
    delivery="ingested, if left out",
    resist="What the victim rolls. Strength, if left out",
)
async def define(
    reply: Reply,
    name: PoisonName,
    damage: DiceCode,
    onset: str,
    delivery: Delivery = Delivery.INGESTED,
    resist: Resist = Resist.STRENGTH,
) -> None:
    """GM, D6: add a poison to the campaign, or redefine one."""
    await reply.play(poison.define(name, damage, onset, delivery, resist))


@command(
    "poison give",
    name="Which poison",
    character="The victim",
    delivery="How it's given, to check that it can be",
    modifier="Added to the victim's roll to resist",
    total="The victim's roll to resist, thrown at the table",
)
async def give(
    reply: Reply,
    name: PoisonName,
    character: Anyone,
    delivery: Delivery | None = None,
    modifier: DiceCode | None = None,
    total: int | None = None,
) -> None:
    """GM, D6: give someone a dose, in secret."""
    await reply.play(poison.give(name, character, Throw(modifier, total), delivery))


@command("poison list")
@listing("Poisons", "None that you know of. /poison mix makes a dose.")
def poisons(scene: Scene[Any]) -> list[tuple[str, str]]:
    """D6: list the poisons that you know of."""
    require_game(scene, KEY, Need.AFFLICT)
    rows = [(entry.name, poison.describe(entry)) for entry in catalogue.defined(scene, Poison) if scene.is_gm]
    for holder, vial in poison.doses_held(scene):
        effect = f" · {poison.describe(vial)}" if scene.is_gm else ""
        rows.append((vial.name, f"one dose, held by {holder.name}{effect}"))
    return rows


@command("poison remove", name="Which poison")
async def remove(reply: Reply, name: PoisonName) -> None:
    """GM, D6: take a defined poison out of the campaign."""
    await reply.play(poison.remove(name))


@command("poison identify")
async def identify(reply: Reply, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: work out which poison has struck someone."""
    await reply.play(antidotes.identify(patient, medic, throw))


@command("poison neutralize")
async def neutralize(reply: Reply, patient: Anyone, medic: Medic | None = None, *, throw: Throw) -> None:
    """D6: stop an identified poison, with a medpac."""
    await reply.play(antidotes.neutralize(patient, medic, throw))
