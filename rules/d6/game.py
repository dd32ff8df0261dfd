"""Star Wars D6, as the shared code sees it."""

from rules.d6 import editing, house_rules, manual, sheet, status
from rules.d6.core import skill_roll
from rules.d6.harm import damage, dying, weapons
from rules.d6.mechanics import MECHANICS
from rules.d6.places import PLACES
from rules.d6.rest import catching_up, pace
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene
from rules.d6.travel import TRAVEL
from rules.d6.treatments import medicine
from rules.engine.game import Game
from rules.values import dice
from rules.values.checks import Check, WildDie
from rules.values.dice import Dice


def _free_check(settings: D6Settings, pool: Dice) -> Check:
    return Check("Dice", pool, wild=settings.wild_die if pool.faces == 6 and not pool.others else WildDie.OFF)


def _removed(scene: D6Scene, character: D6Character) -> None:
    for mechanic in MECHANICS:
        mechanic.removed(scene, character)


GAME: Game[D6Scene, D6Character] = Game(
    key=sheet.KEY,
    title="Star Wars D6",
    short_title="D6",
    round_seconds=sheet.ROUND_SECONDS,
    commands=manual.COMMANDS,
    help=manual.HELP,
    topics=manual.topics,
    settings=D6Settings,
    settings_changed=house_rules.settings_changed,
    sheet=sheet.D6Character,
    edited=editing.edited,
    removed=_removed,
    flaw=sheet.flaw,
    definitions=sheet.Medicine | sheet.Poison,
    examples=medicine.EXAMPLES,
    effects=tuple(effect for mechanic in MECHANICS for effect in mechanic.effects),
    modifier=dice.code,
    free_check=_free_check,
    skill_check=skill_roll.skill_check,
    weapon=weapons.Weapon,
    roll_damage=weapons.roll_damage,
    take_damage=damage.take_damage,
    foe_figures={"strength": None, "armor": None, "character_points": None},
    save_matters=dying.can_kill,
    death_check=dying.death_check,
    peril=dying.peril,
    set_pace=pace.set_pace,
    places=PLACES,
    travel=TRAVEL,
    status=status.status,
    timers=status.timers,
    rest_timers=catching_up.MECHANIC.timers,
    stops=status.stops,
    offers=status.offers,
)
