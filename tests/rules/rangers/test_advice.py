"""Forecasts and odds, against the rules that they describe."""

import pytest

from rules.advice.words import estimates
from rules.advice.words.options import Availability
from rules.common import clock, moving, sheets, stock
from rules.engine.actions import Action
from rules.engine.state import PlaceKind
from rules.rangers import daily_care, first_aid, hit_points
from rules.rangers.sheet import Method, Ward
from rules.values.gametime import DAY, moment
from tests.support import exact
from tests.support.play import ANA, BEN, total
from tests.support.rangers import damage, stable_at

take_10 = {"method": Method.TAKE_10, "place": Ward.PROPER, "daily": True}


def test_a_date_counts_on_a_medic_who_is_about_to_wake(rangers):
    rangers.do(sheets.edit("Vex", {"constitution": 10, "max_hp": 60}))
    rangers.do(sheets.edit("Doc", {"healing": 15}))
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Doc", **take_10))
    rangers.do(stable_at(0, "Doc"))
    assert moment(rangers.agenda("Vex")[-1].at) == "day 20, 12:00"  # 3 HP after today's care, and then 3 a day.


@pytest.mark.parametrize(("healing", "best"), [(8, "Quick first aid"), (-5, "First aid")])
def test_the_dying_are_steered_to_the_aid_that_saves_most_if_it_is_kept_up(rangers, healing, best):
    rangers.do(sheets.edit("Doc", {"healing": healing}))
    rangers.do(damage(53))
    start, quick = rangers.campaign, best != "First aid"

    def next_step(campaign):
        vex, doc = campaign.characters.values()
        if not vex.dying:
            return None
        idle = not doc.giving_aid and doc.busy_until <= campaign.head.clock
        return first_aid.give("Vex", "Doc", quick) if idle else clock.end_rounds(1)

    ended, dropped = exact.endings(start, next_step, floor=1e-6)
    deaths = pytest.approx(sum(chance for end, chance in ended if end.characters[1].dead), abs=dropped + 0.005)
    first = rangers.advice("Vex", BEN).options[0]
    assert (first.title, first.outlook.dies) == (f"{best} by Doc", deaths)


@pytest.fixture
def stalled(rangers):
    """A team that used the last of the supplies three days ago."""
    for name in ("Nurse", "Intern"):
        rangers.add(name, level=1, constitution=10, max_hp=8, healing=5)
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(stock.set_stock({"supplies": 20}))
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Doc", Method.TAKE_20, "Nurse, Intern", daily=True))
    assert "takes 10 alone, so the check can't succeed" in rangers.said
    rangers.wait("3 days")
    return rangers


def test_care_that_is_the_best_there_is_has_no_other_beside_it(rangers):
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Doc", daily=True))
    assert "Daily care by Doc" not in [option.title for option in rangers.advice("Vex").options]


def test_care_is_not_replaced_by_poorer_care(rangers):
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Doc", **take_10))
    assert "Daily care by Vex" not in [option.title for option in rangers.advice("Vex").options]


def test_a_hidden_medics_care_is_in_the_gms_date_and_said_to_be_missing_from_the_tables(rangers):
    figures = {"level": 1, "constitution": 10, "max_hp": 8, "healing": 20}
    rangers.do(sheets.create("rangers", "Spy", figures, None, True))
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Spy", **take_10))
    assert "Daily care by Doc" in [option.title for option in rangers.advice("Vex").options]
    true, public = rangers.agenda("Vex")
    assert true.secret and not public.secret and "without their outside care" in public.text
    assert true.at in [event.at for event in rangers.wait("30 days") if "fully recovered" in event.text]


def test_both_buttons_of_one_card_work(rangers):
    rangers.add("Nurse", ANA, level=1, constitution=10, max_hp=8, healing=9)
    rangers.do(damage(20))
    card = [offer for option in rangers.options("Vex", ANA).values() for offer in option.offers]
    for label in ("First aid", "Bed rest", "Daily care"):
        rangers.offers = card
        rangers.press(label, ANA)
    assert rangers["Vex"].bed_rest and rangers["Vex"].care and not rangers["Vex"].hospital


def test_slow_first_aid_is_broken_off_for_someone_nearer_to_death(rangers):
    rangers.add("Rook", level=2, constitution=12, max_hp=25)
    rangers.do(hit_points.set_hp("Vex", -6, False))
    rangers.do(hit_points.set_hp("Rook", -12, False))
    rangers.do(first_aid.give("Vex", "Doc"))
    rangers.rounds(faces=(1, 1))
    plan = rangers.triage()
    assert plan.step.sentence.startswith("Doc gives quick first aid to Rook")


@pytest.mark.parametrize(
    "change",
    [
        sheets.set_figure("Doc", "healing", "2"),
        stock.set_stock({"supplies": 0}),
        damage(50, "Doc"),
        sheets.delete("Doc"),
    ],
)
def test_any_change_that_weakens_standing_care_says_what_it_costs(rangers, change):
    rangers.do(stable_at(2))
    rangers.do(daily_care.give("Vex", "Doc", **take_10))
    rangers.do(change, confirm=True)
    # 5 HP after today's care. Then 6 a day with care, which takes until day 7, or 3 a day without.
    assert "That delays Vex's full HP, from day 7 to day 12" in rangers.said
    rangers.do(sheets.set_figure("Vex", "level", "4"))
    assert "back" not in rangers.said


def test_the_options_have_exact_odds(rangers):
    rangers.do(damage(10))
    found = rangers.options("Vex")
    assert (found["First aid"].works, found["Daily care"].works) == (pytest.approx(19 / 20), pytest.approx(14 / 20))


@pytest.mark.parametrize("label", ["Bed rest", "Hospital"])
def test_the_time_beside_a_button_comes_true_once_it_is_pressed(rangers, label):
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(stable_at(1))
    option, start = rangers.options("Vex")[label], rangers.clock
    rangers.offers = option.offers
    rangers.press(label)
    [well] = [event.at for event in rangers.wait("60 days") if event.text.startswith("Vex is fully recovered")]
    assert well == start + round(option.outlook.days() * DAY)


def test_first_aid_that_is_under_way_keeps_its_odds(rangers):
    rangers.do(damage(53))
    rangers.do(first_aid.give("Vex", "Doc"), BEN)
    rangers.rounds()
    aid = rangers.options("Vex", BEN)["Doc's first aid"]
    assert aid.availability is Availability.UNDER_WAY and not aid.offers and "works 95.0%" in aid.brings


def test_care_that_cannot_succeed_is_replaced(stalled):
    assert stalled.options("Vex")["Daily care"].title == "Daily care by Doc"


@pytest.mark.parametrize(("place", "advised"), [(None, False), (PlaceKind.HOSPITAL, True)])
def test_a_hospital_is_advised_only_where_there_is_one(rangers, place, advised):
    if place:
        rangers.do(moving.go(place))
    rangers.do(stable_at(1))
    rangers.do(first_aid.give("Vex", "Doc", throw=total(10)))
    assert (rangers.triage().step.sentence == "Vex goes into hospital") == advised


def test_the_dying_come_first(rangers):
    rangers.add("Kit", level=1, constitution=12, max_hp=12)
    rangers.do(hit_points.set_hp("Kit", 1, False))
    rangers.do(hit_points.set_hp("Vex", -12, False))
    plan = rangers.triage()
    assert plan.step.sentence.startswith("Doc gives quick first aid to Vex")
    assert plan.forecasts[0].outlook.dies < rangers.advice("Vex").untended.dies / 10


def test_care_for_one_patient_does_not_move_the_date_of_another(rangers):
    rangers.add("Rook", level=2, constitution=10, max_hp=16)
    rangers.do(sheets.edit("Doc", {"healing": 12}))
    rangers.do(stable_at(-8, "Rook"))
    rangers.do(stable_at(-3))
    rangers.do(daily_care.give("Rook", "Doc", daily=True, throw=total(5)))
    before = rangers.agenda("Rook")
    rangers.do(daily_care.give("Vex", "Doc", daily=True, throw=total(30)))
    assert rangers.agenda("Rook") == before


def test_care_that_is_rolled_has_more_than_one_date(rangers):
    rangers.do(moving.go(PlaceKind.FIELD))
    rangers.do(sheets.edit("Doc", {"healing": 4}))
    rangers.do(stable_at(1))
    outlook = rangers.options("Vex")["Daily care"].outlook
    assert outlook.days(0.1) < outlook.days(0.9)


@pytest.mark.parametrize(("healing", "left"), [(10, 8), (9, 7), (15, 7)])
def test_no_supplies_are_used_where_taking_10_heals_as_much_without_them(rangers, healing, left):
    """Taking 10 needs 15, or 20 with no supplies, and heals twice with 10 to spare."""
    rangers.do(sheets.edit("Doc", {"supplies": 8, "healing": healing}))
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(hit_points.set_hp("Vex", 1, False))
    rangers.do(Action.load(rangers.options("Vex")["Daily care"].offers[0].action))
    assert rangers["Vex"].hp > 1 and rangers["Doc"].supplies == left


def test_a_stay_is_taken_for_as_long_as_the_credits_last(rangers):
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(moving.go(PlaceKind.HOSPITAL, {"daily_fee": 100}))
    rangers.do(stock.set_stock({"credits": 250}))
    rangers.do(hit_points.set_hp("Vex", -5, True))
    assert rangers.triage().total == "About 200 credits in all."
    steps = []
    while step := rangers.triage().step:
        steps.append(f"{step.sentence} {step.details}")
        rangers.do(Action.load(step.action), confirm=True)
    assert "Vex goes into hospital (100 credits a day for 2 days at most)" in steps
    assert "Vex leaves the hospital (another day would mean debt)" in steps
    assert rangers.campaign.head.stock["credits"] == 50


def test_a_starred_rest_gives_the_plans_date_and_not_that_of_rest_alone(rangers):
    """Bed rest makes no difference until Vex wakes, so the plan starts it then."""
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(moving.go(PlaceKind.FIELD))
    rangers.do(hit_points.set_hp("Vex", -5, True))
    advice = rangers.advice("Vex")
    starred = advice.options[0]
    assert starred.title == "Rest" and starred.brings == estimates.recovery(starred.outlook)
    assert starred.brings != estimates.recovery(advice.untended)


def test_care_without_supplies_is_not_swapped_for_care_that_is_no_surer(rangers):
    rangers.do(sheets.edit("Doc", {"supplies": 0, "healing": 7}))
    rangers.do(sheets.edit("Vex", {"healing": 2}))
    rangers.do(moving.go(PlaceKind.FIELD))
    rangers.do(hit_points.set_hp("Vex", 1, False))
    rangers.do(daily_care.nurse("Vex", "Doc"))
    assert rangers["Vex"].care.setback
    assert "Daily care by Vex" not in [option.title for option in rangers.advice("Vex").options]
