from fractions import Fraction
from itertools import product

import pytest

from rules.values import checks, odds
from rules.values.checks import Check, Target, WildDie
from rules.values.dice import Dice
from tests.support.play import Loaded

SIXES = 6
"""Brute force follows the Wild Die this far. Beyond it, every total that is tested has been reached."""


def brute_force(check):
    """Every throw, put through the real roll."""
    wilds = [((), Fraction(1))]
    if check.wild is not WildDie.OFF:
        wilds = [((6,) * n + (last,), Fraction(1, 6 ** (n + 1))) for n in range(SIXES) for last in range(1, 6)]
        wilds.append(((6,) * SIXES + (1,), Fraction(1, 6**SIXES)))
    others = check.base.count - (check.wild is not WildDie.OFF)
    return [
        (checks.roll(check, Loaded(*wild, *faces)).total, chance / 6**others)
        for wild, chance in wilds
        for faces in product(range(1, 7), repeat=others)
    ]


@pytest.mark.parametrize("wild", WildDie)
@pytest.mark.parametrize("pool", [Dice(1), Dice(2, 1), Dice(3, -1), Dice(4, 2)], ids=str)
def test_the_odds_equal_brute_force(pool, wild):
    check = Check("", pool, wild=wild)
    throws = brute_force(check)
    for target in range(-2, 36):
        assert odds.at_least(check, target) == sum(chance for result, chance in throws if result >= target)


def test_no_total_is_out_of_the_wild_dies_reach():
    assert odds.at_least(Check("", Dice(1), wild=WildDie.COMPLICATION), 181) == Fraction(1, 6**30)


@pytest.mark.parametrize(("needs", "plain", "with_naturals"), [(1, 20, 19), (11, 10, 10), (25, 0, 1)])
def test_naturals_leave_one_face_each_way(needs, plain, with_naturals):
    for naturals, faces in ((False, plain), (True, with_naturals)):
        check = Check("", Dice(1, 0, 20), target=Target(needs), naturals=naturals)
        assert odds.success(check) == Fraction(faces, 20)
        assert sum(checks.roll(check, Loaded(face)).succeeded for face in range(1, 21)) == faces


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**9), "<0.1%"),
        (Fraction(1, 2000), "0.1%"),
        (Fraction(196, 216), "90.7%"),
        (Fraction(1999, 2000), ">99.9%"),
        (1 - Fraction(1, 10**40), ">99.9%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_the_impossible_is_0_and_only_the_certain_is_100(chance, shown):
    assert odds.percent(chance) == shown
