"""Patients who need the same tank, or the last medpac."""

import pytest

from rules.advice.options import Availability
from rules.common import places, sheets, stock
from rules.d6.treatments import medpac, stabilizing
from rules.engine.state import PlaceKind
from tests.support.d6 import wound
from tests.support.play import total


def stabilize(game, *names):
    for name in names:
        game.do(wound("mortally wounded", name, dying=True))
        game.do(stabilizing.stabilize(name, "Doc", total(15)))


@pytest.mark.parametrize("tanks", [1, 2])
def test_a_tank_is_promised_to_one_patient(field, tanks):
    """With no medpac, only a tank can save them within the hour. Surgery would be a gamble."""
    field.do(sheets.edit("Doc", {"medicine": "2D+2"}))
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(places.go(PlaceKind.SICKBAY, tanks))
    stabilize(field, "Kessa", "Brak")
    kessa, brak = field.triage().forecasts
    assert kessa.outlook.dies < 0.05 and ("Bacta" in brak.gets) is (tanks == 2)
    assert (brak.outlook.dies > 0.05) is (tanks == 1)


def test_a_tank_that_is_kept_for_another_is_still_offered_with_what_it_assumes(field):
    field.do(sheets.edit("Doc", {"medicine": "2D+2"}))
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(places.go(PlaceKind.SICKBAY, 1))
    stabilize(field, "Kessa", "Brak")
    [tank] = [option for option in field.advice("Brak").options if option.title == "Bacta by Doc"]
    assert (tank.availability, tank.assumes, len(tank.offers)) == (Availability.ASIDE, "if Kessa waits", 1)
    assert field.triage().forecasts[1].aside.startswith("if Kessa waits, Bacta cuts the risk of death")


def test_within_the_hour_a_medpac_shows_the_chance_of_living(field):
    """Doc's 4D can't make the 25 that a second medpac needs to heal, but make 15 in 575 throws of 1,296."""
    stabilize(field, "Kessa")
    field.do(medpac.use("Kessa", "Doc", total(12)))
    assert field.triage().step.words == "Kessa: Medpac by Doc (44.4%)"
    assert field.offers[0].label == "Medpac for Kessa: Doc, 44.4%"


def test_whoever_goes_without_the_last_medpac_is_told_who_is_first_and_why_they_die(field):
    field.do(stock.set_stock({"medpacs": 1}))
    stabilize(field, "Kessa", "Brak")
    plan = field.triage()
    first = plan.step.words.partition(":")[0]
    [second] = [forecast for forecast in plan.forecasts if forecast.patient.name != first]
    assert second.aside.startswith("there are too few medpacs")
    assert field.advice(second.patient.name).options[0].title == f"{first} first"
