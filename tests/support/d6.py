"""Short ways to bring a D6 character to a state."""

from rules.common import rest as common
from rules.d6 import wounds
from rules.d6.sheet import Wound
from rules.engine.state import Pace
from rules.values import dice
from rules.values.checks import PLAIN
from tests.support.play import total


def wound(level, who="Thannik", dying=False, conscious=None, stuns=None):
    return wounds.set_wound(who, Wound(level), dying, conscious, stuns)


def hit(margin, who="Thannik", stun=False):
    return common.damage(who, dice.Dice(0, 10 + margin), stun, total(10))


def shot(amount, who="Thannik", throw=PLAIN):
    return common.damage(who, dice.parse(amount), False, throw)


def pace(name, who="Thannik"):
    return common.set_pace(who, Pace(name))
