"""The parties for which the plan's rules of thumb exist, where a life is at stake."""

import pytest

from benchmarks import parties
from rules import advising
from rules.advice.words.options import Availability
from rules.common import foes, moving, sheets, stock
from rules.d6.harm import illness, poison
from rules.d6.sheet import Delivery, IllnessSeverity, Resist
from rules.d6.treatments import antidotes, force, medicine, medpac, stabilizing
from rules.engine.state import PlaceKind
from rules.rangers import hit_points
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.gametime import DAY
from tests.support.d6 import hit, keep_prisoner, party, wound
from tests.support.play import total


def test_a_sure_rescue_goes_before_a_long_shot_and_before_an_illness():
    game = party(PlaceKind.HOSPITAL, 3, strength="2D", first_aid="6D")
    game.do(stock.set_stock({"credits": 3000}))
    game.do(wound("incapacitated", "Doc"))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    game.do(illness.add("Fever", "Kessa", IllnessSeverity.MODERATE))
    assert game.triage().step.sentence in ("Staff stabilizes Kessa", "Staff uses a medpac on Kessa")
    assert "Stabilize by Brak" not in [option.title for option in game.advice("Kessa").options]


def test_the_only_medic_is_brought_round_by_the_surer_way():
    game = party(PlaceKind.FIELD, 3, strength="2D", first_aid="6D", medicine="3D")
    game.do(stock.set_stock({}, "Stim-shot", 3))
    game.do(hit(10, "Doc", stun=True))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    assert game.triage().step.sentence.startswith("Brak uses a medpac on Doc")


def test_the_risk_of_the_dying_allows_for_waking_the_medic_at_a_second_try():
    """Brak's 2D+1 wake Doc about one time in three, and nobody else has a real chance."""
    game = party(PlaceKind.FIELD, 0, strength="2D", first_aid="9D", medicine="6D")
    game.do(moving.go(PlaceKind.SICKBAY))
    game.do(hit(10, "Doc", stun=True))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    plan = game.triage()
    assert plan.step.sentence == "Brak wakes Doc" and plan.forecasts[0].outlook.dies < 0.4


def test_a_cure_in_hand_goes_before_a_roll_for_a_life():
    game = party(PlaceKind.FIELD, 0, strength="3D", first_aid="6D", medicine="2D")
    game.do(medicine.define("Cure", cures="Fever"))
    game.do(stock.set_stock({}, "Cure", 1))
    game.do(wound("wounded", "Kessa"))
    game.do(illness.add("Fever", "Kessa", IllnessSeverity.MODERATE), faces=(6,))
    assert game.step() == "Kessa gets a dose of Cure (cures Fever, the last dose)"


def test_a_free_try_for_a_life_is_not_put_off():
    """Tace is likely to die of a fever, and is owed a healing roll."""
    plan = advising.for_party(advising.Snapshot(parties.d6(5), parties.GM))
    assert "treats Fever in Tace" in plan.step.sentence


def test_a_lone_medic_at_0_hp_is_brought_round_whatever_the_deadline(rangers):
    rangers.add("Ebb", level=3, constitution=13, max_hp=22)
    rangers.do(moving.go(PlaceKind.SICKBAY))
    for name, hp in (("Doc", 0), ("Vex", 20), ("Ebb", 13)):
        rangers.do(hit_points.set_hp(name, hp, False))
    for days in (0, 2, 3):
        assert "gives first aid to Doc" in rangers.triage(within=days * DAY).step.sentence


@pytest.mark.parametrize("medpacs", [4, 1])
def test_a_poison_that_is_about_to_kill_is_neutralized_however_poor_the_chance(medpacs):
    """With one medpac there is none left for the hour, but then the GM may still let her live."""
    game = party(PlaceKind.FIELD, medpacs, strength="3D", first_aid="5D+1", medicine="1D")
    game.do(poison.define("Venom", Dice(0, 28), "instant", Delivery.INGESTED, Resist.STRENGTH))
    game.do(poison.give("Venom", "Kessa", total(1)))
    game.do(antidotes.identify("Kessa", "Doc", total(30)))
    game.rounds(3)
    plan = game.triage()
    assert game["Kessa"].dying and plan.step.sentence == "Doc neutralizes the poison in Kessa" and not plan.other


def test_a_dying_prisoner_is_stabilized_and_gets_a_medpac_before_a_friends_days_of_rest():
    game = party(PlaceKind.SICKBAY, 2, strength="3D", first_aid="5D")
    game.do(foes.add("Voss", 1, {"strength": "2D+1"}))
    game.do(foes.keep("Voss"))
    game.do(wound("mortally wounded", "Voss", dying=True))
    game.do(wound("wounded twice", "Kessa"))
    plan = game.triage()
    [voss] = [forecast for forecast in plan.forecasts if forecast.patient.prisoner]
    assert plan.step.sentence == "Doc stabilizes Voss" and voss.outlook.dies < 0.2


def test_a_severe_illness_is_treated_before_a_light_wound_and_never_by_surgery():
    game = party(PlaceKind.SICKBAY, 2, strength="3D", first_aid="5D", medicine="1D+2")
    game.do(sheets.edit("Kessa", {"strength": "2D"}))
    game.do(stock.set_stock({}, "Stim-shot", 2))
    game.do(wound("wounded", "Kessa"))
    game.do(illness.add("Fever", "Kessa", IllnessSeverity.SEVERE), faces=(4,))
    assert "treats Fever in Kessa" in game.triage().step.sentence
    assert game.options("Kessa")["Surgery"].availability is Availability.ASIDE


@pytest.mark.parametrize(("skill", "medpacs"), [("5D+2", 3), ("4D", 1)])
def test_a_hurt_medic_does_not_take_a_fair_chance_or_the_last_medpac_from_the_dying(skill, medpacs):
    game = party(PlaceKind.FIELD, medpacs, strength="3D", first_aid=skill)
    game.do(wound("wounded", "Doc"))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    assert "stabilizes Kessa" in game.triage().step.sentence


def test_the_last_medpac_is_kept_for_the_dying_and_not_their_medic():
    """Doc is a Jedi, whose power could get Kessa past the hour without one."""
    game = party(PlaceKind.FIELD, 1, strength="2D+2", first_aid="3D", control="4D", alter="3D")
    game.do(sheets.edit("Brak", {"first_aid": "2D+2"}))
    game.do(wound("wounded", "Doc"))
    game.do(force.accelerate("Doc", "Doc", throw=total(1)))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    assert "medpac" not in game.triage().step.sentence


def test_a_medic_is_not_treated_first_on_a_close_call_for_a_life():
    game = party(PlaceKind.FIELD, 2, strength="3D", first_aid="4D")
    game.add("K4", strength="2D", first_aid="5D", droid=True)
    game.do(sheets.edit("Doc", {"droid_repair": "5D"}))
    game.do(wound("wounded twice", "K4"))
    keep_prisoner(game, "Voss", "mortally wounded", dying=True)
    assert game.triage().step.sentence == "Doc stabilizes Voss"


def test_a_fair_chance_is_taken_for_a_life_though_it_is_likelier_to_kill():
    """With no medpac, only surgery gets Kessa past the hour."""
    game = party(PlaceKind.SICKBAY, 0, strength="3D", first_aid="3D", medicine="2D+2")
    game.set(bacta=False)
    game.do(wound("mortally wounded", "Kessa", dying=True))
    game.do(stabilizing.stabilize("Kessa", "Doc", total(20)))
    assert game.step().startswith("Doc operates on Kessa (44%, 56% to die")


def test_in_peril_nothing_is_planned_but_against_the_danger():
    game = party(PlaceKind.SICKBAY, 2, strength="3D", first_aid="5D", medicine="2D")
    game.do(poison.define("Venom", Dice(0, 22), "instant", Delivery.INGESTED, Resist.STRENGTH))
    game.do(poison.give("Venom", "Kessa", total(5)))
    options = game.options("Kessa")
    assert options["Bacta"].availability is options["Medpac"].availability is Availability.NEEDLESS


def test_of_two_ways_to_stop_the_dying_the_quicker_wins_where_both_are_safe(rangers):
    rangers.do(hit_points.set_hp("Vex", -3, False))
    assert rangers.triage().step.sentence == "Doc gives quick first aid to Vex"


def test_a_medic_at_0_hp_is_brought_round_before_a_poor_one_starts_slow_aid(rangers):
    rangers.add("Kord", level=4, constitution=12, max_hp=30, healing=2)
    rangers.do(hit_points.set_hp("Doc", 0, False))
    rangers.do(hit_points.set_hp("Vex", -4, False))
    assert rangers.triage().step.sentence == "Kord gives first aid to Doc"


def test_a_cure_that_is_barred_for_one_more_round_does_not_hide_the_way_to_live():
    """After two medpacs in a day, a third needs 31 to heal a level, and stabilizing needs 15."""
    game = party(PlaceKind.FIELD, 4, strength="2D+1", first_aid="6D")
    game.do(illness.add("Fever", "Kessa", IllnessSeverity.SEVERE), faces=[3])
    game.do(illness.treat("Fever", "Kessa", "Doc", total(20)))
    [(ailment, fever)] = illness.illnesses(game["Kessa"])
    game.campaign.characters[game["Kessa"].id] = illness.changed(
        game["Kessa"], ailment, replace(fever, barred_until=game.clock + 5)
    )
    for _ in range(2):
        game.do(wound("wounded", "Kessa"))
        game.do(medpac.use("Kessa", "Doc", total(20)))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    assert game.triage().step.sentence == "Doc stabilizes Kessa"


@pytest.mark.parametrize(("strength", "step"), [("3D", "Kessa takes it easy"), ("2D", "Doc uses a medpac on Kessa")])
def test_a_long_shot_is_for_a_life_only_if_an_easy_pace_would_not_save_it(strength, step):
    """The roll kills under 7: one time in 86 with 4D, and 9% of the time with 3D. The medpac has about 22%."""
    game = party(PlaceKind.FIELD, 4, strength="3D", first_aid="4D")
    game.do(sheets.edit("Kessa", {"strength": strength}))
    game.do(wound("mortally wounded", "Kessa"))
    assert game.triage().step.sentence == step


def test_a_force_point_is_offered_where_the_step_only_buys_time():
    game = party(PlaceKind.FIELD, 0, strength="3D", first_aid="5D")
    game.add("Oru", strength="3D", control="3D", alter="2D", force_points=1)
    game.do(poison.define("Venom", Dice(0, 28), "instant", Delivery.INGESTED, Resist.STRENGTH))
    game.do(poison.give("Venom", "Kessa", total(1)))
    game.rounds(3)
    assert game.triage().other.label.startswith("Detoxify poison with a Force Point for Kessa")


def test_the_party_goes_into_debt_for_a_life_that_an_easy_pace_would_probably_save():
    game = party(PlaceKind.HOSPITAL, 0, strength="3D")
    game.do(stock.set_stock({"credits": 0}))
    game.do(wound("mortally wounded", "Kessa"))
    assert game.triage().total == "About 300 credits in all, all of it debt."
