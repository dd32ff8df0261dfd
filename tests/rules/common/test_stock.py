"""Medpacs are at hand, and medicines run out."""

import pytest

from rules.advice.words.options import Availability
from rules.common import moving, sheets, stock
from rules.d6.core import ailments
from rules.d6.treatments import doses, medicine, medpac
from rules.engine.state import PlaceKind
from rules.rangers import daily_care, hit_points
from tests.support.d6 import stock_the_examples, wound
from tests.support.play import Play, total


@pytest.fixture
def d6(d6):
    stock_the_examples(d6)
    return d6


def in_stock(game):
    return stock.doses(game.scene())


@pytest.fixture
def fallen(d6):
    """Doc is down, and Grunt can treat Thannik. Each of them has one medpac, and so has the party."""
    for name in ("Thannik", "Doc", "Grunt"):
        d6.do(sheets.edit(name, {"medpacs": 1}))
    for action in (stock.set_stock({"medpacs": 1}), wound("incapacitated", "Doc"), wound("wounded")):
        d6.do(action)
    return d6


def test_medpacs_go_in_order_the_medics_the_partys_the_patients_and_the_fallens(fallen):
    for whose in ("Grunt has 0 medpacs", "the party's", "Thannik's", "Doc's"):
        fallen.do(medpac.use("Thannik", "Grunt", total(9)))
        assert whose in fallen.said
        fallen.wait("1 day")
    assert fallen.campaign.head.stock["medpacs"] == 0
    assert [character.medpacs for character in fallen.campaign.characters.values()] == [0, 0, 0]
    fallen.refuses(medpac.use("Thannik", "Grunt"), "none is at hand")


@pytest.mark.parametrize(
    "change",
    [wound("wounded", "Doc", conscious=True), moving.send("Doc", PlaceKind.FIELD), sheets.edit("Doc", {}, hidden=True)],
)
def test_nobody_takes_the_medpacs_of_someone_who_is_up_away_or_hidden(fallen, change):
    for action in (stock.set_stock({"medpacs": 0}), *(sheets.edit(n, {"medpacs": 0}) for n in ("Thannik", "Grunt"))):
        fallen.do(action)
    fallen.do(change)
    fallen.refuses(medpac.use("Thannik", "Grunt"), "none is at hand")


def test_a_character_point_uses_no_second_medpac_and_the_lender_is_still_named(d6):
    d6.do(sheets.edit("Grunt", {"medpacs": 0, "character_points": 1}))
    for action in (wound("dead", "Doc"), wound("wounded")):
        d6.do(action)
    d6.do(medpac.use("Thannik", "Grunt"), faces=[4, 4])
    events = d6.press("Spend a Character Point", faces=[3])
    assert (d6["Thannik"].condition, d6["Doc"].medpacs) == ("healthy", 8)
    assert any(d6["Doc"].id in event.about for event in events)


def test_a_fallen_medic_is_advised_their_own_medpacs(d6):
    d6.do(moving.go(PlaceKind.FIELD))
    d6.do(sheets.edit("Grunt", {"first_aid": "5D"}))
    for action in (stock.set_stock({"medpacs": 0}), wound("incapacitated", "Doc")):
        d6.do(action)
    assert "uses a medpac on Doc" in d6.triage().step.sentence


def test_a_new_campaign_has_the_examples_and_none_in_stock():
    game = Play("d6")
    game.add("Thannik", strength="3D")
    assert in_stock(game) == {"Stim-shot": 0, "Bacta salve": 0, "Antibiotic": 0}
    game.refuses(doses.give("Stim-shot", "Thannik"), "no Stim-shot")


def test_counted_doses_run_out(d6):
    for name in ("Thannik", "Grunt", "Doc"):
        d6.do(doses.give("Bacta salve", name))
    assert "the last dose" in d6.said
    d6.wait("1 day")
    d6.refuses(doses.give("Bacta salve", "Doc"), "no Bacta salve left")


def test_a_count_outlasts_a_new_definition_and_goes_with_its_medicine(d6):
    d6.do(medicine.define("BACTA salve", speed=3))
    assert in_stock(d6)["BACTA salve"] == 3
    d6.do(medicine.remove("Bacta salve"))
    d6.do(medicine.define("Bacta salve", speed=2))
    for _ in range(4):
        d6.do(doses.give("Bacta salve", "Thannik"))
        d6.wait("1 day")
    assert "Bacta salve" not in in_stock(d6)


@pytest.mark.parametrize("medpacs", [0, 2])
def test_a_hidden_patient_takes_no_medpac_and_no_turn_from_a_visible_medic(d6, medpacs):
    d6.do(sheets.edit("Doc", {"medpacs": medpacs}))
    d6.do(stock.set_stock({"medpacs": medpacs}))
    d6.do(sheets.edit("Thannik", {}, hidden=True))
    d6.do(wound("wounded"))
    d6.do(wound("mortally wounded", "Grunt", dying=True))
    doc, shared = d6["Doc"], d6.campaign.head.stock
    events = d6.do(medpac.use("Thannik", "Doc", total(30)))
    assert d6["Thannik"].condition == "healthy" and (d6["Doc"], d6.campaign.head.stock) == (doc, shared)
    assert all(event.secret for event in events)


def test_a_hidden_patients_daily_care_takes_no_supplies_and_none_of_the_medics_day(rangers):
    rangers.do(stock.set_stock({"supplies": 10}))
    rangers.do(sheets.edit("Vex", {}, hidden=True))
    rangers.do(hit_points.set_hp("Vex", "4", False))
    doc = rangers["Doc"]
    events = [*rangers.do(daily_care.give("Vex", "Doc", daily=True)), *rangers.wait("2 days")]
    assert rangers["Vex"].cared_on_day and (rangers["Doc"], rangers.campaign.head.stock) == (doc, {"supplies": 10})
    assert [event.text for event in events if not event.secret] == ["Time passes: 2 days"]


def test_a_hidden_patient_uses_up_no_dose(d6):
    d6.do(sheets.edit("Thannik", {}, hidden=True))
    d6.do(doses.give("Bacta salve", "Thannik"))
    assert d6["Thannik"].doses and in_stock(d6)["Bacta salve"] == 3


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (stock.set_stock({}, None, "2"), "Doses of what"),
        (stock.set_stock({}, "Antibiotic"), "How many doses"),
        (stock.set_stock({}, "Kolto", "2"), "No medicine here has that name"),
        (stock.set_stock({}, "Antibiotic", "-4"), "more than the 3"),
        (stock.set_stock({}, "Antibiotic", "10000"), "at most 9,999"),
        (stock.set_stock({}, clear=("fuel",)), "has that name"),
    ],
)
def test_a_bad_count_is_refused(d6, action, cause):
    d6.refuses(action, cause)


def test_rangers_have_no_doses(rangers):
    rangers.refuses(stock.set_stock({}, "Antibiotic", "1"), "has no medicines")


@pytest.fixture
def far_from_help(d6):
    for action in (moving.go(PlaceKind.FIELD), sheets.delete("Doc"), stock.set_stock({"medpacs": 0})):
        d6.do(action)
    return d6


@pytest.mark.parametrize(("count", "days"), [(1, 1 + 6), (2, 1 + 6 / 14)])
def test_advice_counts_on_no_more_doses_than_there_are(far_from_help, count, days):
    """One dose covers the 14 days before the first roll, and a second the 6 days before the other two."""
    game = far_from_help
    game.do(sheets.edit("Thannik", {"strength": "12D"}))
    game.do(medicine.define("Kolto", speed=14))
    game.do(stock.set_stock({}, "Kolto", count))
    game.do(medicine.remove("Bacta salve"))
    game.do(wound("incapacitated"))
    assert game.options("Thannik")["Kolto"].outlook.days() == pytest.approx(days, abs=0.01)


def test_the_last_dose_is_advised_for_one_patient_who_needs_it(far_from_help):
    game = far_from_help
    game.add("Kira", strength="3D")
    game.do(stock.set_stock({}, "Antibiotic", 1))
    game.do(wound("incapacitated", "Kira"))
    for name in ("Thannik", "Grunt"):
        game.do(ailments.add("Infection", name, None, False))
    assert sum("Antibiotic" in forecast.gets for forecast in game.triage().forecasts) == 1


def test_advice_turns_to_the_next_best_medicine_when_one_runs_out(far_from_help):
    game = far_from_help
    game.do(medicine.define("Kolto", speed=4))
    game.do(stock.set_stock({}, "Kolto", 0))
    game.do(wound("incapacitated"))
    options = game.options("Thannik")
    assert "Kolto" not in options and options["Bacta salve"].availability is Availability.OPEN
