"""Quick, seeded versions of the advice's benchmark."""

from random import Random

import pytest

from benchmarks import brute_force, parties
from benchmarks.following import advised, follow, worst_first


@pytest.mark.parametrize("seed", [1, 2])
def test_two_patients_cost_what_brute_force_finds(seed):
    best, lost = brute_force.excess(parties.d6(seed, size=2, plain=True), advised(), runs=1)
    assert -1e-3 <= lost / best < 0.03


def test_following_advice_costs_a_quarter_less_than_treating_the_worst_first():
    party, policy = parties.d6(2), advised()
    ours, theirs = (sum(follow(party, one, Random(run)).cost for run in range(6)) for one in (policy, worst_first))
    assert ours < 0.75 * theirs
