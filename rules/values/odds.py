"""The exact chances of a check."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.values.checks import Check, WildDie

CERTAIN, NEVER = Fraction(1), Fraction(0)


@lru_cache(maxsize=16384)
def _ways(count: int, faces: int, total: int) -> int:
    """How many throws of these dice make `total` or more, by inclusion and exclusion."""
    if not faces or total > count * faces:
        return 0
    terms = range((total - 1 - count) // faces + 1)
    below = sum((-1) ** k * comb(count, k) * comb(total - 1 - k * faces, count) for k in terms)
    return int(faces**count - below)


def _sum_reaches(count: int, faces: int, total: int) -> Fraction:
    if total <= count:
        return CERTAIN
    return Fraction(_ways(count, faces, total), faces**count)


def _reaches_without_highest(count: int, total: int) -> Fraction:
    """The chance that six-sided dice make `total` or more once the highest is dropped."""
    if not count:
        return CERTAIN if total <= 0 else NEVER
    # The throws whose highest die shows `top` are those with no die above `top`, less those with all below it.
    ways = sum(_ways(count, top, total + top) - _ways(count, top - 1, total + top) for top in range(1, 7))
    return Fraction(ways, 6**count)


@lru_cache(maxsize=4096)
def _reaches(count: int, faces: int, wild: WildDie, total: int) -> Fraction:
    if not count or wild is WildDie.OFF:
        return _sum_reaches(count, faces, total)
    others = count - 1
    if total < others:
        return CERTAIN
    if wild is WildDie.SUBTRACT:
        chance = _reaches_without_highest(others, total) / 6
    else:
        chance = _sum_reaches(others, 6, total - 1) / 6
    # Add the chance for each length of the Wild Die's run of sixes, until the run is long enough to make it certain.
    sixes = max((total - 6 * others - 5) // 6, 0)  # With fewer, the other dice can't make up the rest.
    weight = Fraction(1, 6 ** (sixes + 1))
    while True:
        last_faces = range(1 if sixes else 2, 6)
        chance += weight * sum(_sum_reaches(others, 6, total - 6 * sixes - face) for face in last_faces)
        sixes += 1
        if total - 6 * sixes <= others:
            return chance + weight
        weight /= 6


def at_least(check: Check, total: int) -> Fraction:
    pool = check.pool
    return _reaches(pool.count, pool.faces, check.wild, total - pool.pips)


def success(check: Check) -> Fraction:
    """The chance that this roll succeeds, and so does any that has to follow it."""
    chance = at_least(check, check.needs)
    if check.naturals:
        one_face = Fraction(1, check.base.faces)
        chance = min(max(chance, one_face), 1 - one_face)
    return chance * success(check.then) if check.then else chance


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal place. It's never rounded to 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:.1f}%"
