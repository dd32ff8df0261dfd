"""Short ways to bring a Star Rangers character to a state."""

from rules.common import rest
from rules.common.damage import take
from rules.engine.state import Pace
from rules.rangers.hit_points import set_hp
from rules.values.checks import PLAIN


def damage(amount, who="Vex"):
    return take(who, str(amount), {}, PLAIN)


def stable_at(hp, who="Vex"):
    return set_hp(who, hp, True)


def bed_rest(resting=True, who="Vex"):
    return rest.set_pace(who, Pace.NORMAL if resting else Pace.ACTIVE)
