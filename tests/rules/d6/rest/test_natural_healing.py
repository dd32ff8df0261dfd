import pytest

from rules.d6.core import ailments
from rules.d6.rest.natural_healing import roll
from rules.d6.rest.pace import restart
from rules.d6.settings import RestRolls
from rules.values.checks import PLAIN, Throw
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR
from tests.support.d6 import hit, pace, wound
from tests.support.play import ANA, total

ROW_EDGES = [
    ("wounded", 3, {1: "wounded twice", 4: "wounded twice", 5: "wounded", 6: "wounded", 7: "healthy"}),
    (
        "wounded twice",
        3,
        {2: "incapacitated", 4: "incapacitated", 5: "wounded twice", 6: "wounded twice", 7: "wounded"},
    ),
    (
        "incapacitated",
        14,
        {2: "mortally wounded", 6: "mortally wounded", 7: "incapacitated", 8: "incapacitated", 9: "wounded twice"},
    ),
    ("mortally wounded", 35, {-1: "dead", 6: "dead", 7: "mortally wounded", 8: "mortally wounded", 9: "incapacitated"}),
]


@pytest.mark.parametrize(
    ("level", "days", "rolled", "expected"),
    [(level, days, rolled, result) for level, days, edges in ROW_EDGES for rolled, result in edges.items()],
)
def test_both_edges_of_every_row(d6, level, days, rolled, expected):
    d6.do(wound(level))
    d6.wait(f"{days * DAY - 1} s")
    d6.refuses(roll("Thannik", total(rolled)), "still resting")
    assert any(event.ping for event in d6.wait("1 s"))
    d6.do(roll("Thannik", total(rolled)))
    assert (d6["Thannik"].wound, d6["Thannik"].dying) == (expected, False)


def test_a_late_roll_belongs_to_the_moment_that_it_fell_due(d6):
    d6.do(wound("incapacitated"))
    d6.wait("20 days")
    for day, rolled in ((15, 9), (18, 7), (21, 5)):
        events = d6.do(roll("Thannik", total(rolled)))
        assert f"day {day}, 08:00" in d6.said and not any(event.ping for event in events)
        assert bool(d6.offers) == (day < 21)
    assert d6["Thannik"].wound == "wounded"
    d6.refuses(roll("Thannik", total(7)), "day 24, 08:00")


def test_the_roll_is_full_strength_whatever_the_penalties(d6):
    d6.do(wound("wounded twice"))
    d6.do(ailments.add("Fever", "Thannik", "1D", False))
    d6.wait("3 days")
    d6.do(roll(None), ANA)
    assert d6.roll.check.pool == Dice(3)


def test_easy_can_be_chosen_until_the_roll_and_time_rested_counts(d6):
    d6.do(wound("wounded"))
    d6.wait("4 days")
    d6.do(pace("easy"))
    d6.refuses(roll("Thannik"), "day 7, 08:00")
    assert any(event.ping for event in d6.wait("2 days"))
    d6.do(roll("Thannik"))
    assert d6.roll.check.pool == Dice(4)


def test_giving_up_the_easy_pace_makes_the_roll_due_at_once(d6):
    d6.do(wound("wounded"))
    d6.do(pace("easy"))
    d6.wait("4 days")
    d6.do(pace("normal"))
    d6.press("Roll")
    assert d6.roll.check.pool == Dice(3)


def test_any_active_time_costs_a_die_and_bars_the_bonus_until_a_restart(d6):
    d6.do(wound("wounded"))
    d6.do(pace("active"))
    d6.wait("1 s")
    d6.do(pace("easy"))
    assert "takes -1D" in d6.said
    d6.wait("3 days")
    d6.do(roll("Thannik", total(5)))
    assert d6.roll.check.pool == Dice(2)

    d6.do(pace("active"))
    d6.wait("1 hour")
    d6.do(pace("easy"))
    d6.do(restart("Thannik"))
    d6.wait("6 days")
    d6.do(roll("Thannik"))
    assert d6.roll.check.pool == Dice(4)


def test_a_pace_held_for_no_time_costs_nothing(d6):
    d6.do(wound("wounded"))
    d6.do(pace("active"))
    d6.do(pace("normal"))
    d6.wait("3 days")
    d6.do(roll("Thannik"))
    assert d6.roll.check.pool == Dice(3)


def test_each_owed_roll_uses_the_pace_of_its_own_period(d6):
    d6.do(wound("wounded"))
    for name, duration in (("normal", "3 days"), ("active", "3 days"), ("easy", "6 days"), ("normal", "3 days")):
        d6.do(pace(name))
        d6.wait(duration)
    pools = [d6.do(roll("Thannik", total(5)))[0].rolls[0].check.pool.count for _ in range(4)]
    assert pools == [3, 2, 4, 3]
    d6.refuses(roll("Thannik"), "still resting")


def test_a_hit_comes_after_the_rolls_that_were_earned(d6):
    d6.do(wound("wounded twice"))
    d6.wait("10 days")
    d6.do(hit(4), faces=(2, 2, 1, 3, 3, 3, 3, 3, 3))
    assert [(event.times, event.change) for event in d6.events] == [
        (3, ("wounded twice", "healthy")),
        (1, ("healthy", "wounded")),
    ]
    d6.refuses(roll("Thannik"), "day 14, 08:00")


def test_a_hit_leaves_an_earned_roll_that_could_kill_and_a_player_cannot_wipe_it_out(d6):
    d6.do(wound("mortally wounded"))
    d6.wait("35 days")
    d6.do(hit(0))
    d6.refuses(restart("Thannik"), "Make it first", ANA)
    assert "can kill" in d6.asks(roll("Thannik")).terms
    d6.do(restart("Thannik"))
    assert "has lapsed" in d6.said


@pytest.mark.parametrize(("into", "dice"), [("1 hour", 3), ("3601 s", 2)])
def test_a_hit_more_than_an_hour_into_a_period_is_active_time_whatever_its_result(d6, into, dice):
    d6.do(wound("wounded"))
    d6.wait(into)
    d6.do(hit(-5))
    assert ("counts as active time" in d6.said) == (dice == 2)
    d6.do(pace("normal"))
    d6.wait("6 days")
    d6.do(roll("Thannik", total(5)))
    assert d6.roll.check.pool == Dice(dice)
    d6.do(roll("Thannik", total(5)))
    assert d6.roll.check.pool == Dice(3)


def test_the_galactic_week_shortens_the_table_and_the_jump(d6):
    d6.set(week_days=5)
    d6.do(wound("incapacitated"))
    assert any(event.ping for event in d6.wait("2 weeks"))
    assert d6.clock == 10 * DAY + 8 * HOUR


def test_auto_rolls_in_order_and_leaves_a_roll_that_could_kill(d6):
    d6.set(rest_rolls=RestRolls.AUTO)
    d6.do(wound("wounded twice"))
    d6.wait("1 year", faces=(2, 1, 1, 2, 2, 2))
    assert [(event.at // DAY, event.times) for event in d6.events if event.timed] == [(17, 2), (52, 1)]
    assert d6["Thannik"].wound == "mortally wounded"
    assert "dies 9.3%" in d6.asks(roll("Thannik")).terms


def test_a_roll_that_cannot_kill_needs_no_confirm(d6):
    d6.do(wound("mortally wounded"))
    d6.wait("35 days")
    assert d6.asks(roll(None, Throw(Dice(0, 3))), ANA).approver == ANA.id
    d6.do(roll(None, Throw(Dice(0, 4))), ANA)
    assert not d6["Thannik"].dead


def test_turning_auto_on_makes_the_rolls_that_are_owed(d6):
    d6.do(wound("wounded", "Grunt"))
    d6.wait("3 days")
    d6.set(rest_rolls=RestRolls.AUTO)
    assert "Grunt's healing roll" in d6.said


@pytest.mark.parametrize(
    ("state", "cause"),
    [(wound("healthy"), "healthy"), (wound("dead"), "dead"), (wound("mortally wounded", dying=True), "dying")],
)
def test_there_is_no_roll_without_a_period(d6, state, cause):
    d6.do(state)
    d6.refuses(roll("Thannik", PLAIN), cause)
