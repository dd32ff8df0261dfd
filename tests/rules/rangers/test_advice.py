"""Forecasts and odds, against the rules that they describe."""

from fractions import Fraction

import pytest

from rules.common import clock, sheets
from rules.rangers import daily_care, first_aid, routine
from rules.rangers.sheet import Method, Ward
from rules.values.gametime import DAY, moment
from tests.support import exact
from tests.support.play import ANA, BEN
from tests.support.rangers import bed_rest, damage, stable_at

take_10 = {"method": Method.TAKE_10, "place": Ward.PROPER, "daily": True}


def test_a_date_counts_on_a_medic_who_is_about_to_wake(rangers):
    rangers.do(sheets.edit("Vex", {"constitution": 10, "max_hp": 60}))
    rangers.do(sheets.edit("Doc", {"healing": 15}))
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Doc", **take_10))
    rangers.do(stable_at(0, "Doc"))
    assert moment(rangers.agenda("Vex")[-1].at) == "day 20, 12:00"  # 3 HP after today's care, and then 3 a day.


def test_a_whole_recovery_under_care_matches_every_throw_of_the_real_rules(rangers):
    rangers.do(sheets.edit("Doc", {"supplies": 3}))
    rangers.do(stable_at(-5))
    plan = rangers.plans("Vex")["Daily care by Doc"]
    start = rangers.campaign

    def next_step(campaign):
        if campaign is start:
            return daily_care.nurse("Vex", "Doc")
        now = campaign.head.clock
        return None if campaign.characters[1].hp == 38 else clock.advance(f"{routine.after(now) - now} s")

    ended, _ = exact.endings(start, next_step, floor=0)
    assert len(plan.recovery) > 3
    for day, predicted in plan.recovery:
        last = start.head.clock + round(day * DAY)
        assert sum(chance for end, chance in ended if end.head.clock <= last) == pytest.approx(predicted)


def test_the_options_have_exact_odds(rangers):
    rangers.do(damage(10))
    found = rangers.options("Vex")
    assert {name: option.chances.better for name, option in found.items()} == {
        "First aid": Fraction(19, 20),
        "Quick first aid": Fraction(14, 20),
        "Bed rest": 1,
        "Daily care": Fraction(14, 20),
        "Hospital": 1,
    }
    assert found["Hospital"].takes == "full HP in 1 day 4 hours"


@pytest.mark.parametrize("standing", [False, True])
def test_treat_and_prognosis_give_the_same_times_and_care_is_never_slower_than_none(rangers, standing):
    rangers.do(stable_at(2))
    if standing:
        rangers.do(daily_care.give("Vex", "Doc", daily=True))
    options, plans = rangers.options("Vex"), rangers.plans("Vex")
    care = plans["Daily care" if standing else "Daily care by Doc"]
    assert options["Daily care"].plan.recovery == care.recovery
    assert options["Bed rest"].plan.recovery == (care if standing else plans["Bed rest"]).recovery
    assert care.days_until(1) <= options["Bed rest"].plan.days_until(1) < plans["Stay active"].days_until(1)


@pytest.mark.parametrize(("row", "quick"), [("First aid", False), ("Quick first aid", True)])
@pytest.mark.parametrize("hp", [-17, -19])
def test_every_row_counts_the_deaths_that_follow_it(rangers, row, quick, hp):
    rangers.do(sheets.edit("Vex", {"fortitude": 17}))
    rangers.do(damage(38 - hp))
    start = rangers.campaign

    def next_step(campaign):
        if campaign is start:
            return first_aid.give("Vex", "Doc", quick)
        vex, doc = campaign.characters.values()
        return clock.end_rounds(1) if vex.dying or doc.giving_aid else None

    ended, _ = exact.endings(start, next_step, floor=0)
    deaths = sum(chance for end, chance in ended if end.characters[1].dead)
    assert 0 < deaths == pytest.approx(float(rangers.options("Vex")[row].chances.dies))


def test_first_aid_that_is_under_way_keeps_its_odds_and_the_lead(rangers):
    rangers.do(damage(53))
    before = rangers.options("Vex", BEN)["First aid"].chances
    rangers.do(first_aid.give("Vex", "Doc"), BEN)
    rangers.rounds()
    aid, quick, *_ = rangers.options("Vex", BEN).values()
    assert aid.under_way and not aid.offer and aid.chances == before and before.better == Fraction(19, 20)
    assert "cancels" in quick.takes


def test_both_buttons_of_one_card_work(rangers):
    rangers.add("Nurse", ANA, level=1, constitution=10, max_hp=8, healing=9)
    rangers.do(damage(20))
    card = [option.offer for option in rangers.options("Vex", ANA).values() if option.offer]
    for label in ("First aid", "Bed rest", "Daily care"):
        rangers.offers = card
        rangers.press(label, ANA)
    assert rangers["Vex"].bed_rest and rangers["Vex"].care and not rangers["Vex"].hospital


def test_a_player_gets_the_hospitals_date_but_no_button(rangers):
    rangers.do(damage(10))
    rangers.do(bed_rest())
    hospital = rangers.options("Vex", ANA)["Hospital"]
    assert (hospital.takes, hospital.offer) == ("full HP in 1 day 4 hours", None)
