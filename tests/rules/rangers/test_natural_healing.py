import pytest

from rules.common import rest, sheets
from rules.engine.state import Pace
from rules.rangers.natural_healing import set_conditions
from tests.support.rangers import bed_rest, stable_at

ONE_SHORTAGE = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
BOTH = (1, 1, 1, 1, 1, 2, 2, 2, 2, 3)


@pytest.mark.parametrize("full", range(1, 11))
def test_the_rounding_table(rangers, full):
    rangers.do(sheets.edit("Vex", {"constitution": 8 + 2 * full}))
    rows = [
        (True, True, full),
        (False, True, ONE_SHORTAGE[full - 1]),
        (True, False, ONE_SHORTAGE[full - 1]),
        (False, False, BOTH[full - 1]),
    ]
    for sleep, food, healing in rows:
        rangers.do(stable_at(1))
        rangers.do(set_conditions("Vex", sleep, food))
        rangers.wait("1 day")
        assert rangers["Vex"].hp == 1 + healing


@pytest.mark.parametrize(("constitution", "healing"), [(3, 1), (9, 1), (11, 1), (12, 2), (13, 2)])
def test_a_healing_is_at_least_1_and_comes_at_six(rangers, constitution, healing):
    rangers.do(sheets.edit("Vex", {"constitution": constitution}))
    rangers.do(stable_at(10))
    rangers.wait("79199 s")
    assert rangers["Vex"].hp == 10
    rangers.wait("1 s")
    assert rangers["Vex"].hp == 10 + healing


@pytest.mark.parametrize(("lies_down_after", "hp"), [("22 hours", 16), ("79201 s", 13)])
def test_bedtime_heals_only_after_rest_from_waking(rangers, lies_down_after, hp):
    rangers.do(stable_at(10))
    rangers.wait(lies_down_after)
    rangers.do(bed_rest())
    rangers.wait("16 hours")
    assert rangers["Vex"].hp == hp


def test_getting_up_breaks_the_day_of_rest(rangers):
    rangers.do(stable_at(10))
    rangers.do(bed_rest())
    rangers.wait("1 day")
    rangers.do(bed_rest(False))
    rangers.wait("1 min")
    rangers.do(bed_rest())
    rangers.wait("15 hours")
    assert rangers["Vex"].hp == 13


@pytest.mark.parametrize(("start", "end"), [(-3, 0), (-2, 4)])
def test_bedtime_heals_only_above_zero(rangers, start, end):
    rangers.do(stable_at(start))
    rangers.do(bed_rest())
    rangers.wait("38 hours")
    assert rangers["Vex"].hp == end


def test_a_long_jump_sums_the_healing_and_calls_out_waking_and_recovery(rangers):
    rangers.do(stable_at(-4))
    gain, woke, well, _ = rangers.wait("1 month")
    assert (gain.gain.before, gain.gain.after, gain.gain.sources, gain.ping) == (-4, 38, (("sleep", 42),), False)
    assert [(event.at // 86400 + 1, event.ping) for event in (woke, well)] == [(3, True), (15, True)]


def test_there_is_no_easy_pace(rangers):
    rangers.refuses(rest.set_pace("Vex", Pace.EASY), "no easy pace")
