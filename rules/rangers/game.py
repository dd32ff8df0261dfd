"""Star Rangers, as the shared code sees it."""

from rules.common.dying import END_OF_ROUND
from rules.engine.game import Game
from rules.rangers import dying, first_aid, hit_points, hospital, medics, natural_healing, options, sheet, status
from rules.rangers.prognosis import prognosis
from rules.rangers.topics import topics
from rules.values.checks import Check
from rules.values.dice import Dice
from rules.values.refusal import Refusal


def _modifier(modifier: Dice) -> Dice:
    if modifier.count or abs(modifier.pips) > 100:
        raise Refusal(f"A Star Rangers modifier is a whole number from -100 to +100, not {modifier}.")
    return modifier


RANGERS = Game(
    key=sheet.KEY,
    title="Star Rangers",
    round_seconds=6,
    settings=("natural_saves", "week_days", "table_dice", "gm_approval"),
    sheet=sheet.Ranger,
    figures=sheet.FIGURES,
    required=("level", "constitution", "max_hp"),
    figure=sheet.figure,
    edited=hit_points.edited,
    removed=medics.forget,
    fault=sheet.fault,
    entries=sheet.Gear,
    effects=(END_OF_ROUND, first_aid.AID_ENDS, natural_healing.ROUTINE, hospital.DISCHARGE),
    modifier=_modifier,
    free_check=lambda settings, pool: Check("Dice", hit_points.with_sides(pool)),
    damage=hit_points.damage,
    death_check=dying.death_check,
    peril=dying.peril,
    set_pace=natural_healing.set_pace,
    status=status.status,
    agenda=status.agenda,
    options=options.options,
    prognosis=prognosis,
    topics=topics,
)
