"""Forecasts and odds, against the rules that they describe."""

from fractions import Fraction

import pytest

from rules.common import clock, places, sheets, stock
from rules.engine.actions import Action
from rules.engine.state import PlaceKind
from rules.rangers import daily_care, first_aid, hit_points, routine
from rules.rangers.sheet import Method, Ward
from rules.values.gametime import DAY, moment
from rules.values.odds import percent
from tests.support import exact
from tests.support.play import ANA, BEN, total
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
    care = plans["Present care" if standing else "Daily care by Doc"]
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


def test_first_aid_that_is_under_way_keeps_its_odds(rangers):
    rangers.do(damage(53))
    before = rangers.options("Vex", BEN)["First aid"].chances
    rangers.do(first_aid.give("Vex", "Doc"), BEN)
    rangers.rounds()
    found = rangers.options("Vex", BEN)
    aid = found["First aid"]
    assert aid.under_way and not aid.offer and aid.chances == before and before.better == Fraction(19, 20)
    assert "cancels" in found["Quick first aid"].takes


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
    deaths = pytest.approx(sum(chance for end, chance in ended if end.characters[1].dead), abs=dropped + 1e-4)
    first, second, *_ = rangers.options("Vex", BEN).values()
    assert (first.name, first.dies_with_help) == (best, deaths) and first.dies_with_help < second.dies_with_help
    plan = rangers.triage()
    assert plan.rows[0].planned.dies == deaths and ("quick" in plan.steps[0].words) == quick


@pytest.fixture
def stalled(rangers):
    """A team that used the last of the supplies three days ago."""
    for name in ("Nurse", "Intern"):
        rangers.add(name, level=1, constitution=10, max_hp=8, healing=5)
    rangers.do(places.go(PlaceKind.SICKBAY))
    rangers.do(stock.set_stock({"supplies": 20}))
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Doc", Method.TAKE_20, "Nurse, Intern", daily=True))
    assert "takes 10 alone, so the check can't succeed" in rangers.said
    rangers.wait("3 days")
    return rangers


def test_standing_care_has_the_odds_of_its_next_check_and_better_care_beside_it(stalled):
    found = stalled.options("Vex", BEN)
    standing, other = found["Daily care"], found["Other daily care"]
    assert standing.chances.better == 0 and standing.worthwhile and "can't succeed" in standing.detail
    assert other.chances.better == Fraction(9, 20) and other.plan.cost < standing.plan.cost  # 1d20+8 against 20.
    assert list(stalled.plans("Vex")) == ["Stay active", "Present care", "Daily care by Doc"]
    assert "which would end" in stalled.asks(Action.load(other.offer.action), BEN).terms


def test_care_that_is_the_best_there_is_has_no_other_beside_it(rangers):
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Doc", daily=True))
    assert "Other daily care" not in rangers.options("Vex")


def test_a_team_that_has_stopped_is_free_for_the_dying_and_its_patient_gets_other_care(stalled):
    stalled.do(damage(12, "Intern"))
    words = [step.words for step in stalled.triage("2 days").steps]
    assert words[0] == "Doc gives Intern quick first aid (70.0%)"
    assert "Doc gives Vex daily care, without supplies" in words
    assert not any("Vex daily care" in step.words for step in stalled.triage("9 days").steps)  # Bed rest is enough.


def test_a_hidden_medics_care_is_in_the_gms_date_and_said_to_be_missing_from_the_tables(rangers):
    figures = {"level": 1, "constitution": 10, "max_hp": 8, "healing": 20}
    rangers.do(sheets.create("rangers", "Spy", figures, None, True))
    rangers.do(stable_at(1))
    rangers.do(daily_care.give("Vex", "Spy", **take_10))
    true, public = rangers.agenda("Vex")
    assert true.secret and not public.secret and "without their outside care" in public.text
    assert true.at in [event.at for event in rangers.wait("30 days") if "fully recovered" in event.text]


def test_a_hospital_that_may_not_be_there_does_not_lead(rangers):
    rangers.do(stable_at(1))
    advised = [name for name, option in rangers.options("Vex").items() if option.worthwhile]
    assert advised == ["First aid", "Daily care", "Bed rest", "Hospital"]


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


@pytest.fixture
def two_medics(rangers):
    rangers.add("Rook", level=2, constitution=12, max_hp=25, healing=8)
    return rangers


@pytest.mark.parametrize("hp", [(-18,), (-17, -12)])
def test_every_medic_is_used_on_the_dying_and_the_chances_are_those_of_the_real_rounds(two_medics, hp):
    table, patients = two_medics, ["Vex", "Kit"][: len(hp)]
    table.add("Kit", level=2, constitution=12, max_hp=25)
    for name, points in zip(patients, hp, strict=True):
        table.do(hit_points.set_hp(name, points, False))
    table.do(first_aid.give("Vex", "Doc", True, throw=total(1)))
    plan = table.triage("0 hours")
    order = [row.patient.id for row in plan.rows]
    assert plan.steps[0].words == f"Rook gives {plan.rows[0].patient.name} quick first aid (70.0%)"

    def next_step(campaign):
        sheets = campaign.characters
        if not (dying := [who for who in order if sheets[who].dying]):
            return None
        idle = [c.id for c in sheets.values() if c.conscious and c.busy_until <= campaign.head.clock]
        return first_aid.give(dying[0], idle[0], True) if idle else clock.end_rounds(1)

    ended, dropped = exact.endings(table.campaign, next_step, floor=1e-6)
    for row in plan.rows:
        deaths = sum(chance for end, chance in ended if end.characters[row.patient.id].dead)
        assert 0.001 < deaths == pytest.approx(row.planned.dies, abs=dropped + 1e-4)
    if len(hp) == 1:
        assert table.options("Vex", ANA)["Quick first aid"].dies_with_help == pytest.approx(deaths, abs=1e-4)


def test_slow_first_aid_is_broken_off_for_someone_nearer_to_death(rangers):
    rangers.add("Rook", level=2, constitution=12, max_hp=25)
    rangers.do(hit_points.set_hp("Vex", -6, False))
    rangers.do(hit_points.set_hp("Rook", -12, False))
    rangers.do(first_aid.give("Vex", "Doc"))
    rangers.rounds(faces=(1, 1))
    plan = rangers.triage()
    assert plan.steps[0].words.startswith("Doc gives Rook quick first aid") and plan.rows[0].planned.dies < 0.5
    assert "Daily care by Doc" in rangers.plans("Vex", BEN)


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
    assert "That puts Vex's full HP back, from day 7 to day 12" in rangers.said
    rangers.do(sheets.set_figure("Vex", "level", "4"))
    assert "back" not in rangers.said


def test_a_death_that_is_merely_unlikely_is_never_nil_and_a_tie_goes_the_same_way_in_treat_and_triage(two_medics):
    two_medics.do(hit_points.set_hp("Vex", -2, False))
    best, plan = next(iter(two_medics.options("Vex").values())), two_medics.triage()
    assert best.name == "Quick first aid" and "quick" in plan.steps[0].words
    assert 0 < best.dies_with_help < 1e-4 and 0 < round(plan.rows[0].planned.dies, 9) < 1e-4


def test_someone_whom_nobody_can_help_this_round_is_given_the_chance_with_help(rangers):
    rangers.do(hit_points.set_hp("Vex", -17, False))
    rangers.do(first_aid.give("Vex", "Doc", True, throw=total(1)))
    dies = percent(rangers.triage().rows[0].planned.dies)
    assert f"they die {dies}." in " ".join(rangers.prognosis("Vex", BEN).notes)
