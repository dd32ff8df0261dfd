"""Which step is advised, and what is said of it."""

import pytest

from benchmarks import parties
from rules import advising
from rules.advice import rehearsal
from rules.advice.adviser import Use
from rules.advice.party.plan import Plan
from rules.advice.words.options import Availability
from rules.common import moving, rest, sheets, stock
from rules.d6.harm import illness, poison
from rules.d6.sheet import Delivery, IllnessSeverity, Resist
from rules.d6.treatments import antidotes, droids, medpac
from rules.engine.actions import Action
from rules.engine.state import Pace, PlaceKind
from rules.games import ADVISERS
from rules.rangers import hit_points
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR
from tests.support.d6 import wound
from tests.support.play import total


def test_a_wait_stops_at_the_first_bout_that_does_harm(field):
    field.do(sheets.edit("Kessa", {"strength": "3D"}))
    field.do(illness.add("Plague", "Kessa", IllnessSeverity.SEVERE), faces=(4,))
    field.do(illness.treat("Plague", "Kessa", "Doc", total(1)))
    step, start = field.triage().step, field.clock
    assert step.sentence == "Let up to 1 day pass"
    field.do(Action.load(step.action), faces=(1, 1, 1, 6, 6, 6, 4, 4, 4, 2, 2, 2))  # The second bout wounds.
    assert (field["Kessa"].wound, field.clock - start) == ("wounded", 6 * HOUR)


def test_a_treatment_that_changes_nothing_is_not_advised(field):
    field.do(sheets.edit("Doc", {"first_aid": "9D"}))
    field.do(stock.set_stock({"medpacs": 1}))
    field.do(wound("mortally wounded", "Kessa"))
    field.do(medpac.use("Kessa", "Doc", total(20)))
    assert field["Kessa"].knocked_out and "wakes" not in field.triage().step.sentence


def test_a_patient_who_cannot_be_saved_is_told_what_is_lacking(field):
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(wound("mortally wounded", "Kessa", dying=True))
    assert "no medpacs left" in " ".join(field.triage().remarks)
    field.do(moving.send("Kessa", PlaceKind.FIELD))
    assert "Nobody is with Kessa" in " ".join(field.triage().remarks)


def test_one_wait_covers_all_who_only_have_to_get_well(rangers):
    rangers.add("Kit", level=1, constitution=10, max_hp=14)
    rangers.do(sheets.delete("Doc"), confirm=True)
    for name, hp in (("Vex", 30), ("Kit", 4)):
        rangers.do(hit_points.set_hp(name, hp, False))
    while not (step := rangers.triage().step).sentence.startswith("Let "):
        rangers.do(Action.load(step.action), confirm=True)
    start = rangers.clock
    rangers.do(Action.load(step.action))
    assert rangers.clock - start > 4 * DAY and not rangers.triage().forecasts


def test_a_force_point_is_offered_for_a_life_and_never_advised(field):
    field.do(sheets.set_figure("Doc", "force_points", "2"))
    field.do(sheets.edit("Kessa", {"strength": "2D"}))
    field.do(wound("wounded twice", "Kessa"))
    assert "Force Point" not in repr((field.triage().step, field.triage().other))
    field.do(illness.add("Plague", "Kessa", IllnessSeverity.VERY_SEVERE))
    plan = field.triage()
    assert (
        "Force Point" not in plan.step.sentence
        and plan.other.sentence == "Doc treats Plague in Kessa, with a Force Point"
    )
    field.do(Action.load(plan.other.action), confirm=True)
    assert field["Doc"].force_points == 1


def test_a_line_promises_no_medpac_that_would_be_kept_back(field):
    """The second of two costs 4, and a wound that 9D is sure to rest off in three days costs 3."""
    field.do(sheets.edit("Doc", {"first_aid": "9D"}))
    field.do(stock.set_stock({"medpacs": 2}))
    for name in ("Kessa", "Brak"):
        field.do(wound("wounded", name))
    assert sorted(forecast.gets for forecast in field.triage().forecasts) == ["Medpac now", "Rest"]


def test_a_poison_is_neutralized_though_its_work_could_be_mended(field):
    field.do(sheets.edit("Doc", {"first_aid": "6D", "medicine": "2D"}))
    field.do(sheets.edit("Kessa", {"strength": "2D+2"}))
    field.do(stock.set_stock({"medpacs": 2}))
    field.do(poison.define("Venom", Dice(0, 20), "instant", Delivery.INGESTED, Resist.STRENGTH))
    field.do(poison.give("Venom", "Kessa", total(5)))
    field.do(antidotes.identify("Kessa", "Doc", total(30)))
    field.rounds()
    assert field.triage().step.sentence.startswith("Doc neutralizes the poison in Kessa")


def test_the_work_is_capped_where_a_dozen_owed_rolls_meet_three_illnesses():
    scene = advising.Snapshot(parties.worst_case(0, 8), parties.GM).scene()
    plan = Plan(scene, ADVISERS["d6"])
    assert sum(patient.case.work for patient in plan.patients.values()) < 3 * ADVISERS["d6"].budget


@pytest.mark.parametrize(("pace", "other"), [(Pace.EASY, "Rest"), (Pace.NORMAL, "Take it easy")])
def test_a_new_pace_is_listed_but_not_advised_until_an_illness_is_over(field, pace, other):
    field.do(sheets.edit("Kessa", {"strength": "2D+2"}))
    field.do(wound("wounded", "Kessa"))
    field.do(illness.add("Fever", "Kessa", IllnessSeverity.SEVERE), faces=(2,))
    field.do(rest.set_pace("Kessa", pace))
    assert field.options("Kessa")[other].availability is Availability.NEEDLESS


def test_no_aid_has_a_roll_of_its_own():
    """A treatment's odds are read from the first roll, so an aid's roll would be shown in their place."""
    aids = 0
    for seed in range(12):
        scene = advising.Snapshot(parties.d6(seed), None).scene()
        for patient in scene.party():
            for aid in (one for one in ADVISERS["d6"].remedies(scene, patient) if one.use is Use.AID):
                action = aid.attempt if isinstance(aid.attempt, Action) else aid.attempt(patient.id)
                if not rehearsal.refusal_of(scene, action):
                    aids += 1
                    assert not rehearsal.played(scene, action.play).rolls, aid.name
    assert aids


def test_a_remedy_that_can_be_tried_again_is_waited_for_where_time_heals_nothing(field):
    field.add("R4", strength="2D", droid=True)
    field.do(sheets.edit("Doc", {"technical": "4D"}))
    field.do(wound("incapacitated", "R4"))
    field.do(droids.repair("R4", "Doc", total(1)), confirm=True)
    plan = field.triage()
    assert plan.step.sentence == "Let 1 hour pass" and not plan.forecasts[0].outlook.left
