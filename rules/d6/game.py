"""Star Wars D6, as the shared code sees it."""

from rules.common.dying import END_OF_ROUND
from rules.d6 import damage, dying, medicine, natural_healing, poison, recovery, sheet, status
from rules.d6.options import options
from rules.d6.prognosis import prognosis
from rules.d6.topics import topics
from rules.engine.game import Game
from rules.engine.state import Settings
from rules.values import dice
from rules.values.checks import Check, WildDie
from rules.values.dice import Dice


def _free_check(settings: Settings, pool: Dice) -> Check:
    return Check("Dice", pool, wild=settings.wild_die if pool.faces == 6 else WildDie.OFF)


D6 = Game(
    key=sheet.KEY,
    title="Star Wars D6",
    round_seconds=5,
    settings=("rest_rolls", "wild_die", "week_days", "difficulties", "bacta", "poison", "table_dice", "gm_approval"),
    sheet=sheet.D6Character,
    figures=sheet.FIGURES,
    required=("strength",),
    figure=sheet.figure,
    edited=lambda scene, before, after: after,
    removed=recovery.forget_medic,
    fault=sheet.fault,
    entries=sheet.Medicine | sheet.Poison,
    examples=medicine.EXAMPLES,
    effects=(END_OF_ROUND, damage.WAKES, recovery.RECOVERY_ENDS, natural_healing.PERIOD_ENDS, poison.STRIKES),
    modifier=dice.code,
    free_check=_free_check,
    damage=damage.damage,
    death_check=dying.death_check,
    peril=dying.peril,
    set_pace=natural_healing.set_pace,
    status=status.status,
    agenda=status.agenda,
    owed=natural_healing.owed,
    options=options,
    prognosis=prognosis,
    topics=topics,
)
