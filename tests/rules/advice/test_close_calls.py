"""The parties for which the plan's rules of thumb exist, where there is time."""

import pytest

from benchmarks import parties
from rules import advising
from rules.advice.party.plan import Plan
from rules.common import foes, moving, rest, sheets, stock
from rules.d6.core import ailments
from rules.d6.harm import illness
from rules.d6.sheet import IllnessSeverity
from rules.d6.treatments import medicine, medpac, stabilizing
from rules.engine.actions import Action
from rules.engine.state import Pace, PlaceKind
from rules.games import ADVISERS
from rules.rangers import hit_points
from rules.values.gametime import DAY
from tests.support.d6 import hit, keep_prisoner, pace, party, wound
from tests.support.play import GM, total


def test_the_medic_does_not_take_the_only_tank_on_a_poor_roll():
    game = party(PlaceKind.SICKBAY, 2, strength="2D", first_aid="5D", medicine="2D")
    game.do(wound("wounded twice", "Kessa"))
    game.do(wound("wounded", "Doc"))
    assert "uses a medpac" in game.triage().step.sentence


@pytest.mark.parametrize("level", ["incapacitated", "mortally wounded"])
def test_the_only_doctor_does_not_take_the_only_tank_ahead_of_the_worse_hurt(level):
    game = party(PlaceKind.SICKBAY, 2, strength="3D", first_aid="4D", medicine="3D")
    game.do(wound(level, "Kessa"))
    game.do(wound("wounded", "Doc"))
    assert game.triage().step.sentence != "Doc sets a bacta tank for themselves"


def test_a_medic_is_not_treated_for_someone_whose_odds_would_be_no_better():
    game = party(PlaceKind.FIELD, 3, strength="2D+1", first_aid="5D+1")
    game.do(hit(11, "Doc"))
    game.do(wound("mortally wounded", "Kessa"))
    assert "wakes" not in game.triage().step.sentence


def test_no_medpac_goes_on_a_long_shot_ahead_of_an_owed_roll():
    game = party(PlaceKind.FIELD, 9, strength="3D", first_aid="3D")
    game.do(sheets.edit("Brak", {"technical": "1D"}))
    game.do(wound("wounded", "Doc"))
    game.do(wound("incapacitated", "Kessa"))
    game.wait("3 days")
    assert game.triage().step.sentence == "Doc makes a healing roll"


def test_a_poor_surgeon_is_not_advised_even_where_nothing_else_cures():
    game = party(PlaceKind.SICKBAY, 0, strength="3D", medicine="2D")
    game.do(wound("wounded", "Kessa"))
    game.do(ailments.add("Shrapnel", "Kessa", None, True))
    plan = game.triage()
    assert plan.step is None and plan.remarks == ("For Kessa, surgery is too risky here: it has only 24%.",)


@pytest.mark.parametrize("seed", range(60, 72))
def test_no_plan_has_a_treatment_likelier_to_harm_than_to_work_unless_a_life_cannot_wait(seed):
    plan = Plan(advising.Snapshot(parties.d6(seed), parties.GM).scene(), ADVISERS["d6"])
    for node in (node for patient in plan.patients.values() for node in patient.chain.nodes.values()):
        for move in (move for move in node.moves if not move.waits):
            kills = sum(outcome.chance for outcome in move.outcomes if outcome.to.state.dead)
            if max(kills, move.harm) > move.attempt.chance:
                assert (node.state.in_peril or node.state.time_left) and move.attempt.chance >= 0.25


def test_a_deadline_still_counts_at_its_last_instant():
    game = party(PlaceKind.FIELD, 1, strength="3D", first_aid="9D")
    game.do(wound("wounded", "Brak"))
    known = advising.snapshot(game.scene())
    assert advising.for_party(known).step.sentence == "Let 3 days pass"
    assert advising.for_party(known, game.clock).step.sentence == "Doc uses a medpac on Brak"


def test_a_pace_that_was_chosen_is_not_changed_on_a_close_call():
    game = party(PlaceKind.FIELD, 0, strength="2D+1")
    game.do(wound("wounded", "Doc"))
    game.do(pace("easy", "Doc"))
    assert game.triage().step.sentence == "Let 6 days pass"


def test_no_dose_goes_on_a_roll_that_is_all_but_sure():
    game = party(PlaceKind.FIELD, 3, strength="3D", first_aid="9D")
    game.do(stock.set_stock({}, "Stim-shot", 999))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    assert "Stim-shot" not in game.triage().step.sentence


def test_a_free_try_at_an_illness_is_taken_though_its_odds_are_poor():
    game = party(PlaceKind.FIELD, 0, strength="3D", first_aid="5D")
    game.do(illness.add("Fever", "Brak", IllnessSeverity.MODERATE))
    assert game.triage().step.sentence == "Doc treats Fever in Brak"


def test_a_medic_is_treated_first_where_their_own_gain_settles_it():
    """Kessa has 4D+1 but for her wound. Doc's medpac on her has 64%."""
    game = party(PlaceKind.FIELD, 4, strength="3D", first_aid="5D")
    game.do(sheets.edit("Kessa", {"first_aid": "4D+1"}))
    game.do(sheets.edit("Brak", {"strength": "3D+1"}))
    for level, name in (("wounded twice", "Doc"), ("wounded", "Kessa"), ("incapacitated", "Brak")):
        game.do(wound(level, name))
    assert game.triage().step.sentence == "Doc uses a medpac on Kessa"


def test_no_medpac_goes_on_a_long_shot_at_the_medic():
    """Brak's 3D have 17% with a medpac on Doc, and as much to stabilize Kessa."""
    game = party(PlaceKind.FIELD, 2, strength="2D+1", first_aid="5D+2")
    game.do(sheets.edit("Brak", {"first_aid": "3D"}))
    game.do(sheets.edit("Kessa", {"strength": "3D+2"}))
    game.do(wound("incapacitated", "Doc"))
    game.do(wound("mortally wounded", "Kessa", dying=True))
    assert [one.move.for_medic for one in Plan(game.scene(), ADVISERS["d6"]).attended[0].choices] == [None] * 3


def test_no_medpac_goes_on_a_long_shot_for_someone_who_can_rest():
    game = party(PlaceKind.FIELD, 30, strength="3D", first_aid="3D")
    game.do(wound("incapacitated", "Brak"))
    assert game.step() == "Let 14 days pass for Brak's healing roll"


def test_a_long_shot_is_taken_where_time_heals_nothing():
    game = party(PlaceKind.FIELD, 0, strength="3D", technical="4D")
    game.add("K4", strength="2D", droid=True)
    game.do(wound("incapacitated", "K4"))
    assert game.triage().step.sentence == "Doc repairs K4"


def test_a_cure_in_hand_goes_before_a_free_try_at_a_slight_illness():
    game = party(PlaceKind.FIELD, 0, strength="3D", first_aid="6D")
    game.do(medicine.define("Cure", cures="Cough"))
    game.do(stock.set_stock({}, "Cure", 1))
    game.do(illness.add("Cough", "Brak", IllnessSeverity.MILD), faces=(6,))
    assert game.triage().step.sentence == "Brak gets a dose of Cure"


def test_a_new_course_is_not_advised_for_next_to_nothing():
    """A salve would bring Brak's healing roll forward by a few hours."""
    game = party(PlaceKind.FIELD, 0, strength="3D")
    game.do(stock.set_stock({}, "Bacta salve", 100))
    game.do(wound("wounded", "Brak"))
    game.wait("60 hours")
    assert game.step() == "Let 12 hours pass for Brak's healing roll"


def test_a_wait_through_an_illness_ends_when_it_can_be_treated_again():
    game = party(PlaceKind.FIELD, 0, strength="3D", first_aid="5D")
    game.do(sheets.edit("Brak", {"strength": "6D"}))
    game.do(illness.add("Cough", "Brak", IllnessSeverity.MILD), faces=(2,))
    game.do(illness.treat("Cough", "Brak", "Doc", total(1)))
    game.wait("1 hour")
    assert "23 hours pass" in game.step()


def test_a_rich_party_pays_for_what_a_poor_one_rests_off():
    game = party(PlaceKind.HOSPITAL, 0, strength="3D")
    game.do(wound("wounded", "Brak"))
    for credits, step in ((2000, "Let 3 days pass"), (20_000, "Staff uses a medpac on Brak")):
        game.do(stock.set_stock({"credits": credits}))
        assert game.triage().step.sentence == step


def test_the_last_medpac_goes_to_a_players_character_before_the_gms():
    game = party(PlaceKind.FIELD, 1, strength="3D", first_aid="7D")
    game.add("Porter", GM, strength="3D")
    game.do(wound("incapacitated", "Porter"))
    game.do(wound("wounded twice", "Kessa"))
    assert game.triage().step.sentence == "Doc uses a medpac on Kessa"


def test_a_deadline_counts_for_the_gms_characters_too():
    game = party(PlaceKind.HOSPITAL, 0, strength="3D")
    game.do(stock.set_stock({"credits": 5000}))
    game.add("Porter", GM, strength="3D")
    game.do(wound("wounded", "Porter"))
    assert game.triage(within=DAY).step.sentence == "Staff uses a medpac on Porter"


def test_of_two_who_are_equally_hurt_the_weaker_gets_the_last_credits():
    game = party(PlaceKind.HOSPITAL, 0, strength="4D")
    game.do(stock.set_stock({"credits": 400}))
    for name in ("Doc", "Kessa"):
        game.do(wound("incapacitated", name))
    assert game.triage().step.sentence == "Staff uses a medpac on Kessa"


def test_a_prisoner_comes_after_a_friends_change_of_pace_unless_they_cannot_wait():
    game = party(PlaceKind.FIELD, 1, strength="3D", first_aid="7D")
    game.do(sheets.edit("Kessa", {"strength": "2D"}))
    game.do(wound("incapacitated", "Kessa"))
    game.do(medpac.use("Kessa", "Doc", total(1)))
    game.do(stock.set_stock({"medpacs": 9}))
    game.do(wound("wounded", "Brak"))
    keep_prisoner(game, "Voss", "mortally wounded")
    assert game.triage().step.sentence == "Doc uses a medpac on Brak"
    game.do(wound("mortally wounded", "Voss", dying=True))
    game.do(stabilizing.stabilize("Voss", "Doc", total(20)))
    assert game.triage().step.sentence == "Doc uses a medpac on Voss"


def test_a_treatment_goes_before_a_change_of_pace():
    game = party(PlaceKind.FIELD, 1, strength="3D", first_aid="4D")
    game.do(sheets.edit("Kessa", {"strength": "2D"}))
    game.do(wound("mortally wounded", "Kessa"))
    game.do(stock.set_stock({"medpacs": 0}))
    game.do(hit(10, "Brak", stun=True))
    assert game.triage().step.sentence == "Doc wakes Brak"


def test_one_wait_covers_wounds_from_one_fight():
    game = party(PlaceKind.FIELD, 0, strength="4D")
    game.do(wound("wounded", "Doc"))
    game.rounds(2)
    game.do(wound("wounded", "Brak"))
    assert game.step() == "Let 3 days pass for Doc and Brak to roll for healing"


def test_a_wait_ends_when_the_party_is_well_and_does_not_run_on_for_a_prisoner(rangers):
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(foes.add("Raider", 1, {"max_hp": 40}))
    rangers.do(foes.keep("Raider"))
    for name, hp in (("Vex", 33), ("Raider", 5)):
        rangers.do(hit_points.set_hp(name, hp, False))
    while not (step := rangers.triage().step).sentence.startswith("Let "):
        rangers.do(Action.load(step.action), confirm=True)
    assert step.details == "for Vex to heal"


def test_a_poor_roll_at_a_free_tank_gives_way_to_a_sure_medpac():
    game = party(PlaceKind.SICKBAY, 3, strength="3D", first_aid="6D", medicine="1D")
    game.do(wound("wounded", "Kessa"))
    game.do(stock.set_stock({"medpacs": 2}))
    assert game.triage().step.sentence == "Doc uses a medpac on Kessa"


def test_a_medpac_is_not_kept_back_from_someone_whose_roll_will_probably_harm_them():
    """On the move, Strength 2D rolls 1D, and worsens under 5."""
    game = party(PlaceKind.FIELD, 1, strength="3D", first_aid="5D")
    game.do(sheets.edit("Kessa", {"strength": "2D"}))
    game.do(wound("wounded twice", "Kessa"))
    game.do(rest.set_every_pace(Pace.ACTIVE))
    plan = game.triage()
    assert plan.step.sentence == "Doc uses a medpac on Kessa"
    assert (plan.other.label, plan.other.figures) == ("Take it easy for Kessa", "if the party halts")


def test_a_dose_in_stock_does_not_hide_that_a_tank_can_be_set_without_it():
    game = party(PlaceKind.SICKBAY, 2, strength="3D", first_aid="5D", medicine="1D+2")
    game.do(stock.set_stock({}, "Stim-shot", 1))
    game.do(wound("incapacitated", "Kessa"))
    game.do(wound("wounded twice", "Brak"))
    assert game.triage().forecasts[1].gets == "waiting for a tank"


def test_a_hopeless_try_at_a_slight_illness_is_not_worth_a_step():
    """4D reach 25 about one time in 50."""
    game = party(PlaceKind.FIELD, 0, strength="3D", first_aid="4D")
    game.do(illness.add("Fever", "Brak", IllnessSeverity.MILD))
    assert game.triage().step.sentence.startswith("Let ")


def test_a_medpac_does_not_go_on_a_poor_roll_ahead_of_a_free_and_likely_power():
    game = party(PlaceKind.FIELD, 2, strength="3D", first_aid="3D+2")
    game.add("Aven", strength="3D", control="4D+1", alter="3D")
    game.do(wound("incapacitated", "Kessa"))
    assert game.triage().step.sentence == "Aven accelerates healing for Kessa"


def test_a_medic_whom_a_droid_needs_has_one_plan_in_every_command():
    game = party(PlaceKind.SICKBAY, 3, strength="3D", first_aid="6D", medicine="9D")
    game.do(moving.go(PlaceKind.SICKBAY, {"tanks": 0}))
    game.do(sheets.edit("Kessa", {"strength": "3D", "droid_repair": "6D"}))
    game.add("R5", strength="2D", droid=True)
    game.do(wound("incapacitated", "R5"))
    game.do(wound("wounded twice", "Kessa"))
    game.do(wound("incapacitated", "Brak"))
    for_the_droid, her_own = (game.advice(name).options[0] for name in ("R5", "Kessa"))
    assert (for_the_droid.title, for_the_droid.brings) == ("See to Kessa first, to get their help", her_own.title)


def test_a_line_allows_for_the_medic_whom_the_step_treats():
    game = party(PlaceKind.SICKBAY, 2, strength="2D+1", first_aid="4D+2", medicine="1D+2")
    game.do(sheets.edit("Kessa", {"strength": "3D"}))
    for level, name in (("wounded", "Doc"), ("incapacitated", "Brak"), ("wounded twice", "Kessa")):
        game.do(wound(level, name))

    def days_for_kessa():
        return next(one.outlook.days() for one in game.triage().forecasts if one.patient.name == "Kessa")

    assert game.triage().step.sentence == "Doc uses a medpac on themselves"
    before = days_for_kessa()
    game.do(medpac.use("Doc", "Doc", total(15)))
    assert days_for_kessa() == pytest.approx(before, abs=0.1)


def test_a_hurt_medic_is_patched_up_before_a_poor_roll_at_the_tank():
    game = party(PlaceKind.SICKBAY, 1, strength="4D", first_aid="5D", medicine="2D")
    for level, name in (("wounded", "Doc"), ("incapacitated", "Brak"), ("incapacitated", "Kessa")):
        game.do(wound(level, name))
    assert game.triage().step.sentence == "Doc uses a medpac on themselves"


def test_a_medic_who_is_to_have_a_medpac_has_it_before_they_give_one():
    game = party(PlaceKind.FIELD, 6, strength="2D+1", first_aid="7D")
    game.do(wound("wounded", "Doc"))
    game.do(wound("incapacitated", "Kessa"))
    assert game.triage().step.sentence == "Doc uses a medpac on themselves"


def test_a_dose_that_the_figures_count_on_is_given():
    game = party(PlaceKind.FIELD, 0, strength="3D")
    game.do(stock.set_stock({}, "Bacta salve", 3))
    game.do(wound("incapacitated", "Brak"))
    assert game.triage().step.sentence == "Brak gets a dose of Bacta salve"
