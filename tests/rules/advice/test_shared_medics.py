"""Patients who depend on one medic."""

import pytest

from benchmarks import parties
from rules import advising
from rules.advice.party.plan import Plan
from rules.advice.patient import chain
from rules.common import moving, sheets, stock
from rules.engine.state import PlaceKind
from rules.games import ADVISERS
from rules.rangers import first_aid, hit_points
from rules.values.copies import replace
from rules.values.gametime import DAY
from tests.support import dying_together
from tests.support.d6 import wound
from tests.support.play import Play


def risks(game):
    return {forecast.patient.name: forecast.outlook.dies for forecast in game.triage().forecasts}


def test_the_second_of_two_who_are_dying_waits_for_the_one_medic(field):
    field.do(wound("mortally wounded", "Kessa", dying=True))
    alone = risks(field)["Kessa"]
    field.do(wound("mortally wounded", "Brak", dying=True))
    assert max(risks(field).values()) > alone + 0.02
    first = field.triage().step.sentence.split()[-1]
    [second] = {"Kessa", "Brak"} - {first}
    option = field.advice(second).options[0]
    assert option.title == f"See to {first} first" and option.offers[0].label.startswith(f"Stabilize for {first}: Doc")


def test_a_medic_who_may_not_recover_leaves_that_much_risk(field):
    """Doc's 3D make the 9 that gets them up in 160 throws of 216. Nobody else can save Kessa within her hour."""
    field.do(sheets.edit("Doc", {"first_aid": "12D"}))
    field.do(wound("incapacitated", "Doc"))
    field.wait("14 days")
    field.do(wound("mortally wounded", "Kessa", dying=True))
    assert field.triage().step.sentence == "Doc makes a healing roll"
    assert risks(field)["Kessa"] == pytest.approx(56 / 216, abs=0.02)


def test_the_partys_medpacs_are_not_promised_to_someone_who_is_away(field):
    field.do(sheets.edit("Doc", {"first_aid": "5D", "medpacs": 1}))
    field.do(wound("mortally wounded", "Kessa"))
    for name in ("Doc", "Kessa"):
        field.do(moving.send(name, PlaceKind.FIELD))
    plenty = field.triage().forecasts[0].outlook
    field.do(stock.set_stock({"medpacs": 0}))
    assert field.triage().forecasts[0].outlook == plenty


def test_slow_aid_is_left_to_finish_while_another_medic_tries(rangers):
    rangers.add("Kit", level=2, constitution=10, max_hp=14, healing=2)
    rangers.do(hit_points.set_hp("Vex", -6, False))
    rangers.do(first_aid.give("Vex", "Doc"))
    rangers.rounds(faces=(1,))
    assert rangers.triage().step.sentence.startswith("Kit gives")


def test_a_medic_at_0_hp_is_brought_round_for_the_dying(rangers):
    rangers.add("Rook", level=4, constitution=12, max_hp=30)
    rangers.do(hit_points.set_hp("Doc", 0, False))
    rangers.do(hit_points.set_hp("Vex", -12, False))
    assert rangers.step() == "Rook gives first aid to Doc (55%)"


def test_a_hurt_medic_who_waits_for_the_dying_is_treated_afterwards():
    """In this party Brak is mortally wounded, Kessa is dying, and Doc has 96% with each of four medpacs."""
    plan = advising.for_party(advising.Snapshot(parties.d6(21), parties.GM))
    [brak] = [forecast for forecast in plan.forecasts if forecast.patient.name == "Brak"]
    assert plan.step.sentence != "End the round" and brak.outlook.dies < 0.01


def dying_rangers(healing, *patients):
    """Each patient is given as their HP and their Constitution."""
    game = Play("rangers")
    for number, bonus in enumerate(healing):
        game.add(f"Medic {number}", level=3, constitution=12, max_hp=30, healing=bonus)
    for number, (hp, constitution) in enumerate(patients):
        game.add(f"Patient {number}", level=1, constitution=constitution, max_hp=30)
        game.do(hit_points.set_hp(f"Patient {number}", hp, False))
    return game


@pytest.mark.parametrize(
    ("healing", "patients"),
    [([3, 1], [(-6, 10), (-4, 8)]), ([4], [(-6, 10), (-6, 10)]), ([4], [(-8, 10), (-4, 10)])],
)
def test_two_who_are_dying_have_the_risks_of_the_best_use_of_their_medics(healing, patients):
    game = dying_rangers(healing, *patients)
    shown = risks(game)
    best = dying_together.deaths(healing, patients)
    assert (shown["Patient 0"], shown["Patient 1"]) == pytest.approx(best, abs=0.03)


def test_the_next_attempt_goes_to_whoever_has_just_got_worse():
    game = dying_rangers([4], (-6, 10), (-5, 10))
    assert "gives quick first aid to Patient 0" in game.triage().step.sentence
    game.do(hit_points.set_hp("Patient 1", -9, False))
    assert "gives quick first aid to Patient 1" in game.triage().step.sentence
    assert game.advice("Patient 0").options[0].title == "See to Patient 1 first"


def test_a_step_says_whose_treatment_it_breaks_off():
    game = dying_rangers([4], (-2, 14), (-9, 10))
    game.do(first_aid.give("Patient 0", "Medic 0"))
    game.rounds(faces=(20, 20))
    game.do(hit_points.set_hp("Patient 1", -11, False))
    plan = game.triage()
    assert "gives quick first aid to Patient 1" in plan.step.sentence and plan.why.endswith(
        "off the treatment of Patient 0."
    )


def test_too_few_medics_are_not_called_too_few_medpacs(field):
    field.do(sheets.edit("Doc", {"first_aid": "3D"}))
    field.do(stock.set_stock({"medpacs": 50}))
    for name in "ABCDEF":
        field.add(name, strength="3D", technical="1D")
        field.do(wound("mortally wounded", name, dying=True))
    plan = field.triage()
    assert any(one.outlook.dies > 0.9 for one in plan.forecasts) and "medpacs" not in " ".join(plan.remarks)


def test_in_a_large_party_those_who_are_away_have_their_own_best_medic(field):
    for number in range(10):
        field.add(f"Surgeon {number}", strength="3D", technical="9D", first_aid="9D", medicine="9D")
    field.do(wound("mortally wounded", "Kessa", dying=True))
    for name in ("Doc", "Kessa"):
        field.do(moving.send(name, PlaceKind.FIELD))
    assert field.triage().step.sentence.startswith("Doc stabilizes Kessa")


def test_slow_aid_is_not_broken_off_for_someone_in_little_danger():
    """Lio has two saves, and Doc's aid lands this round. Brak is part of the way through Kessa's."""
    game = Play("rangers")
    game.add("Kessa", level=5, constitution=14, max_hp=38, healing=2)
    game.add("Doc", level=4, constitution=10, max_hp=24, healing=8)
    game.add("Brak", level=5, constitution=16, max_hp=50)
    game.add("Lio", level=3, constitution=12, max_hp=20)
    game.do(hit_points.set_hp("Kessa", -8, False))
    game.do(hit_points.set_hp("Lio", -6, False))
    game.do(first_aid.give("Lio", "Doc"))
    game.rounds(2, faces=(20, 1, 1, 20))
    game.do(first_aid.give("Kessa", "Brak"))
    game.rounds(faces=(1, 20))
    assert game.triage().step.sentence == "End the round"


def test_a_search_that_runs_out_still_shares_the_medics(monkeypatch):
    monkeypatch.setattr(chain, "SPARE", 30)
    monkeypatch.setitem(ADVISERS, "rangers", replace(ADVISERS["rangers"], budget=0))
    assert "Medic 0 gives" in dying_rangers([-1], (-6, 10), (-3, 12)).triage().step.sentence


def test_a_patient_counts_on_the_recovery_of_each_of_two_hurt_medics(field):
    """Kessa is up in 3 days, but only Doc, who needs 6, has a fair chance with the one medpac."""
    field.do(stock.set_stock({"medpacs": 1}))
    field.do(sheets.edit("Doc", {"strength": "9D", "first_aid": "5D"}))
    field.do(sheets.edit("Kessa", {"first_aid": "4D"}))
    for level, name in (("wounded twice", "Doc"), ("wounded", "Kessa"), ("mortally wounded", "Brak")):
        field.do(wound(level, name))
    plan = Plan(field.scene(), ADVISERS["d6"])
    brak = plan.patients[field["Brak"].id]
    [medpac] = [(move.attempt, outcome.scene.clock) for move, outcome in brak.best.path if move.rations]
    assert len(brak.share.medics) == 2 and (medpac[0].medic.name, medpac[1]) == ("Doc", field.clock + 6 * DAY)


def test_on_a_close_call_the_first_attempt_goes_to_the_graver(rangers):
    rangers.add("Juno", level=5, constitution=14, max_hp=40, fortitude=6, healing=1)
    rangers.add("Kit", level=4, constitution=11, max_hp=24, fortitude=2)
    rangers.do(sheets.edit("Vex", {"healing": 3}))
    rangers.do(sheets.edit("Doc", {"healing": 9}))
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(stock.set_stock({"supplies": 10}))
    rangers.do(hit_points.set_hp("Doc", 12, False))
    rangers.do(hit_points.set_hp("Juno", -2, False))
    rangers.do(hit_points.set_hp("Kit", -6, False))
    assert rangers.triage().step.sentence == "Doc gives quick first aid to Kit"
