"""D6's help and manual. Each mechanic writes its own topic, from the numbers that it plays by."""

from rules.common.house_rules import marked
from rules.d6 import house_rules
from rules.d6.mechanics import MECHANICS
from rules.d6.settings import D6Settings
from rules.engine.game import Help, Need
from rules.engine.reports import Topic

COMMANDS = {
    Need.NEW_SHEET: "/sheet d6",
    Need.SET_HEALTH: "/wound",
    Need.AFFLICT: "/ailment add",
    Need.FIRST_AID: "/medpac or /stabilize",
    Need.STABILIZE: "/stabilize",
    Need.CARE: "/bacta start or /surgery",
    Need.ADMIT: "/bacta start",
    Need.DISCHARGE: "/bacta stop",
    Need.REST: "/rest pace",
    Need.BOOST: "/medpac or /medicine give",
    Need.DEFINE_KIT: "/medicine define",
    Need.LIST_KIT: "/medicine list",
    Need.REMOVE_KIT: "/medicine remove",
}

HELP = Help(
    figures=("strength", "armor", "first_aid", "character_points"),
    hit="4D",
    commands=(
        "/rest",
        "/medpac",
        "/bacta",
        "/surgery",
        "/stabilize",
        "/revive",
        "/repair",
        "/force",
        "/maim",
        "/medicine",
        "/ailment",
        "/poison",
        "/orders",
    ),
)


def topics(settings: D6Settings) -> list[Topic]:
    written = [topic for mechanic in MECHANICS for topic in mechanic.topics(settings)]
    return marked(written, settings, house_rules.RULINGS)
