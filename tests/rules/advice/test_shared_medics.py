"""Patients who depend on one medic, and the work that a plan may take."""

import pytest

from benchmarks import parties
from rules import advising
from rules.advice.party import Plan
from rules.common import places, sheets, stock
from rules.d6.harm import illness
from rules.d6.sheet import IllnessSeverity
from rules.d6.treatments import medicine, medpac
from rules.engine.actions import Action
from rules.engine.state import PlaceKind
from rules.games import ADVISERS
from rules.rangers import first_aid, hit_points
from rules.values.gametime import DAY, HOUR
from tests.support.d6 import wound
from tests.support.play import Play, total


@pytest.fixture
def field():
    """No Wild Die and no medicines. Doc's 4D stabilizes on 15 or more, in 575 throws of 1,296."""
    game = Play("d6")
    game.set(wild_die="off")
    game.add("Doc", strength="3D", first_aid="4D")
    for name in ("Kessa", "Brak"):
        game.add(name, strength="9D", technical="1D")
    game.do(places.go(PlaceKind.FIELD))
    game.do(stock.set_stock({"medpacs": 12}))
    for example in medicine.EXAMPLES:
        game.do(medicine.remove(example.name))
    return game


def risks(game):
    return {forecast.patient.name: forecast.outlook.dies for forecast in game.triage().forecasts}


def test_the_second_of_two_who_are_dying_waits_for_the_one_medic(field):
    field.do(wound("mortally wounded", "Kessa", dying=True))
    alone = risks(field)["Kessa"]
    field.do(wound("mortally wounded", "Brak", dying=True))
    assert max(risks(field).values()) > alone + 0.02
    first = field.triage().step.words.partition(":")[0]
    [second] = {"Kessa", "Brak"} - {first}
    option = field.advice(second).options[0]
    assert option.title == f"{first} first" and option.offers[0].label.startswith(f"{first} first: ")


def test_a_medic_who_may_not_recover_leaves_that_much_risk(field):
    """Doc's 3D make the 9 that gets them up in 160 throws of 216. Nobody else can save Kessa within her hour."""
    field.do(sheets.edit("Doc", {"first_aid": "12D"}))
    field.do(wound("incapacitated", "Doc"))
    field.wait("14 days")
    field.do(wound("mortally wounded", "Kessa", dying=True))
    assert field.triage().step.words == "Doc: healing roll"
    assert risks(field)["Kessa"] == pytest.approx(56 / 216, abs=0.02)


def test_the_partys_medpacs_are_not_promised_to_someone_who_is_away(field):
    field.do(sheets.edit("Doc", {"first_aid": "5D", "medpacs": 1}))
    field.do(wound("mortally wounded", "Kessa"))
    for name in ("Doc", "Kessa"):
        field.do(places.send(name, PlaceKind.FIELD))
    plenty = field.triage().forecasts[0].outlook
    field.do(stock.set_stock({"medpacs": 0}))
    assert field.triage().forecasts[0].outlook == plenty


def test_a_wait_stops_at_the_first_bout_that_does_harm(field):
    field.do(sheets.edit("Kessa", {"strength": "3D"}))
    field.do(illness.add("Plague", "Kessa", IllnessSeverity.SEVERE), faces=(4,))
    field.do(illness.treat("Plague", "Kessa", "Doc", total(1)))
    step, start = field.triage().step, field.clock
    assert step.words == "Let up to 1 day pass"
    field.do(Action.load(step.action), faces=(1, 1, 1, 6, 6, 6, 4, 4, 4, 2, 2, 2))  # The second bout wounds.
    assert (field["Kessa"].wound, field.clock - start) == ("wounded", 6 * HOUR)


def test_a_treatment_that_changes_nothing_is_not_advised(field):
    field.do(sheets.edit("Doc", {"first_aid": "9D"}))
    field.do(stock.set_stock({"medpacs": 1}))
    field.do(wound("mortally wounded", "Kessa"))
    field.do(medpac.use("Kessa", "Doc", total(20)))
    assert field["Kessa"].knocked_out and "Wake" not in field.triage().step.words


def test_a_patient_who_cannot_be_saved_is_told_what_is_lacking(field):
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(wound("mortally wounded", "Kessa", dying=True))
    assert "no medpacs left" in field.triage().forecasts[0].aside
    field.do(places.send("Kessa", PlaceKind.FIELD))
    assert "Nobody is with Kessa" in field.triage().forecasts[0].aside


def test_slow_aid_is_left_to_finish_while_another_medic_tries(rangers):
    rangers.add("Kit", level=2, constitution=10, max_hp=14, healing=2)
    rangers.do(hit_points.set_hp("Vex", -6, False))
    rangers.do(first_aid.give("Vex", "Doc"))
    rangers.rounds(faces=(1,))
    assert "by Kit" in rangers.triage().step.words


def test_one_wait_covers_all_who_only_have_to_get_well(rangers):
    rangers.add("Kit", level=1, constitution=10, max_hp=14)
    rangers.do(sheets.delete("Doc"), confirm=True)
    for name, hp in (("Vex", 30), ("Kit", 4)):
        rangers.do(hit_points.set_hp(name, hp, False))
    while not (step := rangers.triage().step).words.startswith("Let "):
        rangers.do(Action.load(step.action), confirm=True)
    start = rangers.clock
    rangers.do(Action.load(step.action))
    assert rangers.clock - start > 4 * DAY and not rangers.triage().forecasts


def test_the_work_is_capped_where_a_dozen_owed_rolls_meet_three_illnesses():
    scene = advising.Snapshot(parties.worst_case(0, 8), parties.GM).scene()
    plan = Plan(scene, ADVISERS["d6"])
    assert sum(patient.case.work for patient in plan.patients.values()) < 3 * ADVISERS["d6"].budget
