import pytest

from rules.common import sheets
from rules.d6.core import ailments
from rules.d6.rest import natural_healing
from rules.d6.treatments.medpac import use
from rules.values.checks import Throw
from rules.values.dice import Dice
from tests.support.d6 import hit, wound
from tests.support.play import ANA, BEN, total


@pytest.mark.parametrize(
    ("state", "needs", "level"),
    [
        (wound("healthy", stuns=1), 5, "healthy"),
        (wound("healthy", conscious=False), 5, "healthy"),
        (wound("wounded", stuns=1, conscious=False), 10, "healthy"),
        (wound("wounded twice"), 10, "wounded"),
        (wound("incapacitated", conscious=False), 15, "wounded twice"),
        (wound("mortally wounded", dying=True), 20, "incapacitated"),
    ],
)
def test_both_sides_of_every_difficulty(d6, state, needs, level):
    d6.do(state)
    hurt, before = d6.campaign, d6["Thannik"]
    d6.do(use("Thannik", "Doc", total(needs - 1)))
    after = d6["Thannik"]
    assert (after.wound, after.stuns, after.conscious, after.dying) == (
        before.wound,
        before.stuns,
        before.conscious,
        before.dying,
    )
    d6.campaign = hurt
    d6.do(use("Thannik", "Doc", total(needs)))
    after = d6["Thannik"]
    assert (after.wound, after.stuns, after.dying) == (level, (), False)
    assert after.conscious == (level != "incapacitated")


def test_the_pool_takes_the_skill_medicine_wounds_and_self_treatment(d6):
    d6.do(wound("wounded"))
    d6.do(wound("wounded twice", "Doc"))
    pools = [
        d6.do(use(*pair, total(9)))[0].rolls[0].check.pool.count
        for pair in (("Thannik", "Grunt"), ("Thannik", "Doc"), ("Doc", "Doc"))
    ]
    assert pools == [2, 5, 4]
    assert d6["Doc"].medpacs == 7


def test_each_medpac_in_a_day_is_a_level_harder_and_past_heroic_ten_more(d6):
    d6.do(wound("wounded"))
    for needs, following in ((10, 15), (15, 20), (20, 25), (25, 31), (31, 41), (41, 51)):
        d6.do(use("Thannik", "Doc", total(needs - 1)))
        assert d6.roll.check.needs == needs and f"next one today needs {following}" in d6.said


@pytest.mark.parametrize(("gap", "needs"), [("86399 s", 15), ("24 hours", 10)])
def test_a_use_counts_for_less_than_24_hours(d6, gap, needs):
    d6.do(wound("wounded"))
    d6.do(use("Thannik", "Doc", total(9)))
    d6.wait(gap)
    d6.do(use("Thannik", "Grunt", total(9)))
    assert d6.roll.check.needs == needs


def test_missing_by_ten_bars_medpacs_for_24_hours_and_by_nine_does_not(d6):
    d6.do(wound("incapacitated"))
    d6.do(use("Thannik", "Doc", total(6)))
    d6.do(use("Thannik", "Doc", total(10)))
    assert "until day 2, 08:00" in d6.said
    d6.wait("86399 s")
    d6.refuses(use("Thannik", "Grunt", total(40)), "can't help Thannik until")
    d6.wait("1 s")
    d6.do(use("Thannik", "Doc", total(15)))
    assert d6["Thannik"].wound == "wounded twice"


def test_the_campaigns_difficulties_and_a_gms_override_count(d6):
    d6.set(difficulties="3, 8, 13, 18, 23, 30")
    d6.do(wound("wounded twice"))
    d6.do(use("Thannik", "Doc", total(8)))
    d6.do(use("Thannik", "Doc", Throw(total=2, difficulty=2)))
    assert d6["Thannik"].wound == "healthy"


def test_a_medpac_while_a_roll_is_owed_asks_first_and_only_success_lapses_it(d6):
    d6.do(wound("wounded twice"))
    d6.wait("3 days")
    assert "would lapse" in d6.asks(use("Thannik", "Doc"), BEN).terms
    d6.do(use("Thannik", "Doc", total(9)))
    assert [offer.label for offer in d6.offers] == ["Roll for Thannik"]
    d6.do(use("Thannik", "Doc", total(15)))
    assert "lapsed" in d6.said
    d6.refuses(natural_healing.roll("Thannik"), "still resting")


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (wound("healthy"), "nothing for a medpac"),
        (sheets.edit("Doc", {"medpacs": 0}), "no medpacs left"),
        (wound("incapacitated", "Doc"), "Doc is incapacitated"),
        (hit(9, "Doc", stun=True), "Doc is unconscious"),
        (ailments.add("Burns", "Thannik", None, True), "needs /surgery"),
    ],
)
def test_a_medpac_that_cannot_apply_is_refused(d6, setup, cause):
    d6.do(wound("wounded"))
    d6.do(setup)
    d6.refuses(use("Thannik", "Doc"), cause)


def test_totals_and_difficulties_are_the_gms_unless_table_dice_is_on(d6):
    d6.do(wound("wounded"))
    d6.refuses(use("Thannik", "Doc"), "someone else's", ANA)
    d6.refuses(use("Thannik", "Doc", total(10)), "enter a total", BEN)
    d6.set(table_dice=True)
    d6.refuses(use("Thannik", "Doc", Throw(difficulty=1)), "set a difficulty", BEN)
    d6.do(use("Thannik", "Doc", Throw(Dice(0, 5), total=9)), BEN)
    assert (d6.roll.total, d6.roll.entered, d6["Thannik"].wound) == (9, True, "wounded")
