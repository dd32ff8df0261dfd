"""Forecasts and odds, against the rules that they describe."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.common import sheets
from rules.rangers import first_aid, forecast, hospital, long_term_care, options
from rules.rangers.natural_healing import set_conditions
from rules.rangers.prognosis import prognosis
from rules.rangers.sheet import Method, Place
from rules.values.gametime import DAY
from tests.support.play import Play
from tests.support.rangers import bed_rest, damage, stable_at

RUNS = 400
TOLERANCE = 0.08  # Just over three standard errors, at the widest.

PLANS = st.sampled_from(
    [
        bed_rest(),
        set_conditions("Vex", False, None),
        hospital.admit("Vex"),
        hospital.admit("Vex", 7),
        long_term_care.give("Vex", "Doc", Method.TAKE_10, place=Place.PROPER, daily=True),
    ]
)


@given(st.integers(-12, 20), st.integers(8, 18), st.integers(1, 48), PLANS, st.booleans())
def test_where_nothing_is_rolled_the_forecast_is_the_very_moment(hp, constitution, hours, plan, in_bed):
    game = Play("rangers")
    game.add("Vex", level=5, constitution=constitution, max_hp=60)
    game.add("Doc", level=1, constitution=10, max_hp=8, healing=8, supplies=4)
    game.do(stable_at(hp))
    game.do(bed_rest(in_bed))
    game.wait(f"{hours} hours")
    game.do(plan)
    wakes, well = forecast.milestones(game.scene(), game["Vex"])
    calls = [event.at for event in game.wait("1 year") if event.ping and event.about == (game["Vex"].id,)]
    assert calls == [time for time in (wakes, well) if time]


def test_a_whole_recovery_under_care_matches_a_seeded_run_of_the_real_rules(rangers):
    rangers.do(sheets.edit("Doc", {"supplies": 3}))
    rangers.do(stable_at(-5))
    [plan] = [plan for plan in prognosis(rangers.scene(), rangers["Vex"]).plans if "care" in plan.name]
    start, days = rangers.campaign, []
    for _ in range(RUNS):
        rangers.campaign = start
        rangers.do(bed_rest())
        rangers.do(long_term_care.give("Vex", "Doc", daily=True))
        days += [(event.at - start.head.clock) / DAY for event in rangers.wait("1 month") if "fully" in event.text]
    assert len(days) == RUNS and len(set(days)) > 3
    for day, predicted in plan.recovery:
        assert sum(at <= day for at in days) / RUNS == pytest.approx(predicted, abs=TOLERANCE)


def test_the_options_have_exact_odds(rangers):
    rangers.do(damage(10))
    found = {option.name: option for option in options.options(rangers.scene(), rangers["Vex"])}
    better = {name: option.chances.better for name, option in found.items()}
    assert better == {
        "First aid": Fraction(19, 20),
        "Quick first aid": Fraction(14, 20),
        "Bed rest": 1,
        "Daily care": Fraction(14, 20),
        "Hospital": 1,
    }
    assert found["Hospital"].takes == "full HP in 1 day 4 hours"


def test_four_round_aid_counts_the_chance_of_dying_first(rangers):
    rangers.do(sheets.edit("Vex", {"fortitude": 15}))
    rangers.do(damage(56))
    slow, quick, *closed = options.options(rangers.scene(), rangers["Vex"])
    assert quick.chances.dies == 0 and all(option.chances is None for option in closed)
    start, deaths = rangers.campaign, 0
    for _ in range(RUNS):
        rangers.campaign = start
        rangers.do(first_aid.give("Vex", "Doc"))
        rangers.rounds(4)
        deaths += rangers["Vex"].dead
    assert deaths / RUNS == pytest.approx(float(slow.chances.dies), abs=TOLERANCE)
