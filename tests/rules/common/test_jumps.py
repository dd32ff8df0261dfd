"""Time as a GM says it. A campaign starts on day 1, at 08:00."""

import pytest

from rules.common import clock, sheets
from rules.d6.harm import poison
from rules.d6.sheet import Delivery, Resist
from rules.values.dice import Dice
from rules.values.gametime import moment
from tests.support.d6 import wound
from tests.support.rangers import stable_at


@pytest.mark.parametrize(
    ("typed", "reached"),
    [
        ("until 06:00", "day 2, 06:00"),
        ("Until 9:30", "day 1, 09:30"),
        ("until 08:00", "day 2, 08:00"),
        ("till 1800", "day 1, 18:00"),
        ("until 6 p.m.", "day 1, 18:00"),
        ("12am", "day 2, 00:00"),
        ("midnight", "day 2, 00:00"),
        ("until noon", "day 1, 12:00"),
        ("until day 20", "day 20, 08:00"),
        ("day 20", "day 20, 08:00"),
        ("until day 20, 06:00", "day 20, 06:00"),
        ("until day 2 at midnight", "day 3, 00:00"),
        ("tomorrow 7am", "day 2, 07:00"),
        ("until day 1", "day 1, 08:00"),
        ("1d6h", "day 2, 14:00"),
    ],
)
def test_time_goes_to_the_moment_that_is_named(d6, typed, reached):
    d6.wait(typed)
    assert moment(d6.clock) == reached


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("until day 1, 06:00", "is past.*until day 2"),
        ("until day 0", "past"),
        ("until 25:00", "until 06:00"),
        ("until 13pm", "until 06:00"),
        ("until 6", "until 6pm"),
        ("until dawn", "until 06:00"),
        ("06:00", "until 06:00"),
        ("until day 99999", "10 years"),
        ("2D years", "10 years"),
        ("next", "Nothing that the table can see is coming"),
    ],
)
def test_a_time_that_cannot_be_reached_is_refused_with_what_would_do(d6, typed, cause):
    d6.refuses(clock.advance(typed), cause)


@pytest.mark.parametrize(
    ("typed", "reached"),
    [("1D days", "day 7, 08:00"), ("1d6 hours", "day 1, 14:00"), ("1d8+1 days", "day 8, 08:00")],
)
def test_dice_are_rolled_in_the_open_with_no_wild_die(d6, typed, reached):
    d6.wait(typed, faces=[6])
    assert moment(d6.clock) == reached and d6.roll.faces == (6,)


def test_dice_are_not_thrown_until_a_jump_past_the_dying_is_confirmed(d6):
    d6.do(wound("mortally wounded", dying=True))
    assert d6.asks(clock.advance("1D days")).title.startswith("Let 1D days pass")


def test_next_goes_from_one_roll_to_the_next_and_then_says_what_it_waits_for(d6):
    d6.do(wound("wounded"))
    d6.do(wound("incapacitated", "Grunt"))
    for reached in ("day 4, 08:00", "day 15, 08:00"):
        d6.wait("next")
        assert moment(d6.clock) == reached
    d6.refuses(clock.advance("next"), "owed to Thannik and Grunt")


def test_next_passes_over_routine_healing(rangers):
    rangers.do(stable_at(-4, "Vex"))
    for item in rangers.agenda("Vex"):
        rangers.wait("next")
        assert rangers.clock == item.at
    assert rangers["Vex"].hp == 38


@pytest.mark.parametrize("typed", ["next", "until healed"])
def test_no_secret_decides_where_the_clock_stops(d6, typed):
    d6.do(poison.define("Venom", Dice(5), "9 days", Delivery.INGESTED, Resist.STRENGTH))
    d6.do(poison.give("Venom", "Doc"))
    d6.do(wound("wounded", "Grunt"))
    d6.do(sheets.edit("Grunt", {}, hidden=True))
    d6.refuses(clock.advance("next"), "Nothing that the table can see is coming. ")
    d6.wait("1 day")
    d6.do(wound("wounded"))
    d6.wait(typed)
    assert moment(d6.clock) == "day 5, 08:00"


def test_until_healed_ends_when_the_last_is_well(d6, rangers):
    d6.set(rest_rolls="auto")
    d6.do(wound("wounded twice"))
    d6.wait("until healed", faces=[4] * 6)
    assert moment(d6.clock) == "day 7, 08:00" and "Nobody is left to heal" in d6.said
    rangers.do(stable_at(-4, "Vex"))
    well = rangers.agenda("Vex")[-1].at
    for _ in range(2):
        rangers.wait("until healed")
        assert (rangers.clock, rangers["Vex"].hp) == (well, 38)


def test_until_healed_stops_where_someone_has_to_act(d6):
    d6.do(wound("wounded twice"))
    d6.do(wound("incapacitated", "Grunt"))
    d6.wait("until healed")
    assert moment(d6.clock) == "day 4, 08:00" and "owed to Thannik" in d6.said
    d6.refuses(clock.advance("until healed"), "owed to Thannik")


def test_until_healed_does_not_wait_for_a_droid(d6):
    d6.add("R2", strength="2D", droid=True)
    d6.do(wound("wounded", "R2"))
    d6.refuses(clock.advance("until healed"), "Time alone won't heal R2")
