"""The search: how near it comes within its budget, and what it holds on to."""

import gc

import pytest

from benchmarks import parties
from rules import advising
from rules.advice.model import costs
from rules.advice.party.plan import Plan
from rules.advice.rehearsal import Silent
from rules.engine.state import PlaceKind
from rules.games import ADVISERS
from rules.values.copies import replace
from tests.support.d6 import party, wound


def test_the_total_follows_the_likeliest_path_to_its_end():
    """In a hospital, three patients have six levels of wounds between them, and a medpac costs 300."""
    assert advising.for_party(advising.Snapshot(parties.d6(23), parties.GM)).total == "About 1,800 credits in all."


@pytest.mark.parametrize(
    ("seed", "name", "within"),
    [
        pytest.param(30, "Tace", 0.045, id="a likely wait"),
        pytest.param(7, "Doc", 0.07, id="days of illness"),
        pytest.param(49, "Kessa", 0.045, id="no failure is wiped out"),
        pytest.param(26, "Brak", 0.045, id="a life at stake"),
        pytest.param(4, "Brak", 0.07, id="no hurried second search"),
    ],
)
def test_a_risk_is_close_to_that_of_a_much_longer_search(seed, name, within):
    def risk(adviser):
        plan = Plan(advising.Snapshot(parties.d6(seed), parties.GM).scene(), adviser)
        return next(one.best.outlook.dies for one in plan.patients.values() if one.sheet.name == name)

    usual = ADVISERS["d6"]
    assert risk(usual) == pytest.approx(risk(replace(usual, budget=5 * usual.budget)), abs=within)


@pytest.mark.parametrize("seed", [6, 34, 38])
def test_no_state_is_caught_in_a_loop_of_borrowed_waits(seed):
    plan = Plan(advising.Snapshot(parties.d6(seed), parties.GM).scene(), ADVISERS["d6"])
    values = [node.values[0] for patient in plan.patients.values() for node in patient.chain.nodes.values()]
    assert max(values) < 1.9 * costs.DEATH


def test_a_finished_rehearsal_is_freed_without_the_garbage_collector():
    def scratches():
        return sum(1 for one in gc.get_objects() if type(one) is Silent)

    gc.collect()
    gc.disable()
    try:
        plan = Plan(advising.Snapshot(parties.d6(1), parties.GM).scene(), ADVISERS["d6"])
        held = scratches()
    finally:
        gc.enable()
    gc.collect()
    assert plan.step and scratches() > 0.9 * held


def test_a_tank_that_can_be_tried_again_in_an_hour_is_counted_on():
    """4D hours in the tank are 14 on average. With a medpac first it would be 3, but the plan keeps the last one."""
    game = party(PlaceKind.SICKBAY, 2, strength="2D+1", first_aid="5D+1", medicine="2D")
    for level, name in (("wounded", "Doc"), ("incapacitated", "Brak"), ("incapacitated", "Kessa")):
        game.do(wound(level, name))
    plan = game.triage()
    assert plan.step.sentence == "Doc uses a medpac on themselves"
    assert round(24 * plan.forecasts[0].outlook.days()) == 14
