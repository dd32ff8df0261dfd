"""Star Rangers, as the shared code sees it."""

from rules.common.dying import END_OF_ROUND
from rules.engine.game import Game
from rules.rangers import (
    daily_care,
    damage,
    dates,
    dying,
    first_aid,
    hit_points,
    hospital,
    house_rules,
    manual,
    medics,
    natural_healing,
    sheet,
    status,
)
from rules.rangers.places import PLACES
from rules.rangers.settings import RangersSettings
from rules.rangers.sheet import Ranger, RangersScene
from rules.rangers.travel import TRAVEL
from rules.values.checks import Check
from rules.values.dice import Dice
from rules.values.refusal import Refusal


def _modifier(modifier: Dice) -> Dice:
    if modifier.count or abs(modifier.pips) > 100:
        raise Refusal(f"A Star Rangers modifier is a whole number from -100 to +100, not {modifier}.")
    return modifier


GAME: Game[RangersScene, Ranger] = Game(
    key=sheet.KEY,
    title="Star Rangers",
    short_title="Star Rangers",
    round_seconds=sheet.ROUND_SECONDS,
    commands=manual.COMMANDS,
    help=manual.HELP,
    topics=manual.topics,
    settings=RangersSettings,
    settings_changed=house_rules.settings_changed,
    sheet=sheet.Ranger,
    edited=hit_points.edited,
    removed=medics.forget,
    flaw=sheet.flaw,
    definitions=sheet.Gear,
    effects=(END_OF_ROUND, first_aid.AID_ENDS, natural_healing.ROUTINE, hospital.DISCHARGE, daily_care.MEDIC_DIES),
    modifier=_modifier,
    free_check=lambda settings, pool: Check("Dice", hit_points.with_sides(pool)),
    skill_check=damage.skill_check,
    weapon=damage.Weapon,
    roll_damage=damage.roll_damage,
    take_damage=damage.take_damage,
    foe_figures={"max_hp": None, "level": 1, "constitution": 10},
    death_check=dying.death_check,
    peril=dying.peril,
    set_pace=natural_healing.set_pace,
    places=PLACES,
    travel=TRAVEL,
    status=status.status,
    timers=status.timers,
    dates=dates.ahead,
    watch_for_delays=dates.watch_for_delays,
    stops=status.stops,
    offers=first_aid.offers,
)
