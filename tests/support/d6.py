"""Short ways to bring a D6 character to a state."""

from rules.common import damage, foes, moving, rest, stock
from rules.d6.core import wounds
from rules.d6.sheet import Wound
from rules.d6.treatments.medicine import EXAMPLES
from rules.engine.state import Pace
from rules.values.checks import PLAIN
from tests.support.play import Play, total


def wound(level, who="Thannik", dying=False, conscious=None, stuns=None):
    return wounds.set_wound(who, Wound(level), dying, conscious, stuns)


def hit(margin, who="Thannik", stun=False):
    return damage.take(who, str(10 + margin), {"stun": stun}, total(10))


def shot(amount, who="Thannik", throw=PLAIN):
    return damage.take(who, amount, {}, throw)


def pace(name, who="Thannik"):
    return rest.set_pace(who, Pace(name))


def stock_the_examples(game):
    for example in EXAMPLES:
        game.do(stock.set_stock({}, example.name, 3))


def party(place, medpacs, **doc):
    """Doc with these figures, a frail Kessa and a sturdy Brak."""
    game = Play("d6")
    game.add("Doc", **doc)
    game.add("Kessa", strength="2D+2")
    game.add("Brak", strength="4D", technical="2D+1")
    game.do(moving.go(place))
    game.do(stock.set_stock({"medpacs": medpacs}))
    return game


def keep_prisoner(game, name, level, **state):
    game.do(foes.add(name, 1, {"strength": "2D+1"}))
    game.do(foes.keep(name))
    game.do(wound(level, name, **state))
