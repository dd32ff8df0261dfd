"""The exact chances of a whole story, by playing the real rules with every total that the dice can make.

The totals' chances come from icepool, so this shares nothing with the advice that it checks.
"""

from contextlib import suppress
from functools import cache

import icepool

from rules.engine.scene import Scene
from rules.games import GAMES
from rules.values.checks import Roll, WildDie
from tests.support.play import GM


class Undecided(Exception):
    pass


class Scripted(Scene):
    def roll(self, check, total=None):
        if total is not None or not check.pool.count:
            return super().roll(check, total)
        if check.label == "Minutes unconscious":
            return Roll(check, check.pool.count)
        with suppress(StopIteration):
            total = next(self.totals)
            return Roll(check, total, (total - check.pool.pips,))
        raise Undecided(check)


@cache
def totals(pool, wild):
    die = icepool.d(pool.faces)
    if wild is WildDie.OFF:
        summed = pool.count @ die
    else:
        others = (pool.count - 1) @ die
        on_a_one = (
            die.pool(pool.count - 1).lowest(max(pool.count - 2, 0)).sum() if wild is WildDie.SUBTRACT else others + 1
        )
        summed = die.explode(depth=5).map(lambda first: on_a_one if first == 1 else others + first)
    return [(total + pool.pips, ways / summed.denominator()) for total, ways in summed.items()]


def ways(campaign, action, script=(), chance=1.0):
    """Each campaign that the action can leave, with its chance."""
    scene = Scripted(GAMES[campaign.head.rules], campaign, None, GM)
    scene.consent.settled, scene.totals = True, iter(script)
    try:
        action.play(scene)
    except Undecided as undecided:
        [check] = undecided.args
        for total, share in totals(check.pool, check.wild):
            yield from ways(campaign, action, (*script, total), chance * share)
    else:
        yield scene.campaign, chance


def endings(start, next_action, floor=1e-5):
    """Follow every way until `next_action` has none for it. What falls under `floor` is dropped, and returned."""
    going, ended, dropped = {None: [start, 1.0]}, [], 0
    while going:
        key = min(going, key=lambda key: going[key][0].head.clock)
        campaign, chance = going.pop(key)
        if (action := next_action(campaign)) is None:
            ended.append((campaign, chance))
        elif chance < floor:
            dropped += chance
        else:
            for after, share in ways(campaign, action):
                going.setdefault((after.head.clock, *after.characters.values()), [after, 0])[1] += chance * share
    return ended, dropped
