"""Star Wars D6, as the shared code sees it."""

from rules.advice.adviser import Adviser
from rules.common.dying import END_OF_ROUND
from rules.d6 import advice, damage, dying, manual, medicine, natural_healing, pace, poison, recovery, sheet, status
from rules.d6.reading import READERS
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene
from rules.engine.game import Game
from rules.values import dice
from rules.values.checks import Check, WildDie
from rules.values.dice import Dice


def _free_check(settings: D6Settings, pool: Dice) -> Check:
    return Check("Dice", pool, wild=settings.wild_die if pool.faces == 6 else WildDie.OFF)


GAME: Game[D6Scene, D6Character] = Game(
    key=sheet.KEY,
    title="Star Wars D6",
    short_title="D6",
    round_seconds=sheet.ROUND_SECONDS,
    commands=manual.COMMANDS,
    help=manual.HELP,
    topics=manual.topics,
    settings=D6Settings,
    sheet=sheet.D6Character,
    readers=READERS,
    edited=lambda scene, before, after: after,
    removed=recovery.forget_medic,
    flaw=sheet.flaw,
    definitions=sheet.Medicine | sheet.Poison,
    examples=medicine.EXAMPLES,
    effects=(END_OF_ROUND, damage.WAKES, recovery.RECOVERY_ENDS, natural_healing.PERIOD_ENDS, poison.STRIKES),
    modifier=dice.code,
    free_check=_free_check,
    weapon=damage.Weapon,
    damage=damage.damage,
    death_check=dying.death_check,
    peril=dying.peril,
    set_pace=pace.set_pace,
    status=status.status,
    timers=status.timers,
    owed=natural_healing.owed,
)

ADVISER = Adviser(options=advice.advise, prognosis=advice.prognosis)
