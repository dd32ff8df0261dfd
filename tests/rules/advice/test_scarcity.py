"""Patients who need the same tank, or the last medpac."""

import re

import pytest

from rules.advice.words.options import Availability
from rules.common import moving, sheets, stock
from rules.d6.treatments import bacta, medpac, stabilizing
from rules.engine.actions import Action, stands
from rules.engine.state import PlaceKind
from tests.support.d6 import wound
from tests.support.play import ANA, BEN, total


def stabilize(game, *names):
    for name in names:
        game.do(wound("mortally wounded", name, dying=True))
        game.do(stabilizing.stabilize(name, "Doc", total(15)))


@pytest.fixture
def sickbay(field):
    """One tank, no medpacs, and a medic who can set the tank."""
    field.do(sheets.edit("Doc", {"medicine": "4D"}))
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(moving.go(PlaceKind.SICKBAY, {"tanks": 1}))
    return field


@pytest.mark.parametrize("tanks", [1, 2])
def test_a_tank_is_promised_to_one_patient_at_a_time(sickbay, tanks):
    """The mortally wounded stay in it for 1D days, and the incapacitated for 4D hours."""
    sickbay.do(moving.go(PlaceKind.SICKBAY, {"tanks": tanks}))
    sickbay.do(wound("mortally wounded", "Kessa"))
    sickbay.do(wound("incapacitated", "Brak"))
    kessa, brak = sickbay.triage().forecasts
    assert (brak.outlook.days() > kessa.outlook.days()) is (tanks == 1)


def test_a_tank_that_is_kept_for_another_is_still_offered_with_what_it_assumes(sickbay):
    sickbay.do(wound("mortally wounded", "Kessa"))
    sickbay.do(wound("incapacitated", "Brak"))
    [tank] = [option for option in sickbay.advice("Brak").options if option.title == "Bacta by Doc"]
    assert (tank.availability, tank.assumes, len(tank.offers)) == (Availability.ASIDE, "by jumping the queue", 1)
    assert re.fullmatch("For Brak, a tank would save .*, by jumping the queue.", sickbay.triage().remarks[0])


@pytest.mark.parametrize(("occupant", "tanks"), [("Brak", 1), ("Doc", 1), ("Doc", 2)])
def test_a_stay_is_cut_short_to_save_a_life(sickbay, occupant, tanks):
    sickbay.do(moving.go(PlaceKind.SICKBAY, {"tanks": tanks}))
    stabilize(sickbay, "Kessa")
    sickbay.do(wound("wounded", occupant))
    sickbay.do(bacta.start(occupant, "Doc", total(10)), faces=(6,))
    plan = sickbay.triage()
    assert plan.step.sentence.startswith(f"Doc takes {occupant} out of the tank for Kessa")
    assert plan.forecasts[0].outlook.dies < 0.05
    sickbay.do(Action.load(plan.step.action), confirm=True)
    assert not sickbay[occupant].in_tank


def test_a_swap_that_no_one_player_may_make_is_the_gms(sickbay):
    sickbay.add("Vex", ANA, strength="3D", medicine="5D")
    stabilize(sickbay, "Kessa")
    sickbay.add("Rook", BEN, strength="3D")
    sickbay.do(wound("wounded", "Rook"))
    sickbay.do(bacta.start("Rook", "Doc", total(10)), faces=(6,))
    sickbay.do(sheets.delete("Doc"), confirm=True)
    step = sickbay.triage(BEN).step
    assert (step.sentence, step.whose) == ("Vex takes Rook out of the tank for Kessa", "the GM")


def test_a_stay_is_not_cut_short_for_someone_who_can_wait(sickbay):
    sickbay.do(wound("mortally wounded", "Kessa"))
    sickbay.do(wound("wounded", "Brak"))
    sickbay.do(bacta.start("Brak", "Doc", total(10)), faces=(6,))
    assert sickbay.triage().step.sentence == "Let 6 hours pass"


def test_within_the_hour_a_medpac_shows_the_chance_of_living(field):
    """Doc's 4D can't make the 25 that a second medpac needs to heal, but make 15 in 575 throws of 1,296."""
    stabilize(field, "Kessa")
    field.do(medpac.use("Kessa", "Doc", total(12)))
    assert field.step() == "Doc uses a medpac on Kessa (44% to live past the hour, 1 of 11 medpacs)"
    assert field.offers[0].label == "Medpac for Kessa: Doc, 44.4%"


def test_a_button_with_the_chance_of_living_lapses_once_they_will_live(field):
    field.do(sheets.edit("Doc", {"first_aid": "5D"}))
    stabilize(field, "Kessa")
    [button] = field.offers
    field.do(medpac.use("Kessa", "Doc", total(16)))
    assert not stands(field.scene(), button)


def test_whoever_goes_without_the_last_medpac_is_told_who_is_first_and_why_they_die(field):
    field.do(stock.set_stock({"medpacs": 1}))
    stabilize(field, "Kessa", "Brak")
    plan = field.triage()
    first = plan.step.sentence.split()[-1]
    [second] = [forecast for forecast in plan.forecasts if forecast.patient.name != first]
    assert plan.remarks[0].startswith(f"There are too few medpacs. One more for {second.patient.name}")
    assert field.advice(second.patient.name).options[0].title == f"See to {first} first"


def test_two_who_are_dying_queue_for_the_one_tank_once_they_are_out_of_danger(sickbay):
    """Each gets a medpac, and then needs 4D hours in the tank."""
    sickbay.do(sheets.edit("Doc", {"first_aid": "9D"}))
    sickbay.do(stock.set_stock({"medpacs": 2}))
    for name in ("Kessa", "Brak"):
        sickbay.do(wound("mortally wounded", name, dying=True))
    first, second = sorted(forecast.outlook.days() for forecast in sickbay.triage().forecasts)
    assert (first, second) == pytest.approx((14 / 24, 28 / 24), abs=0.05)
