"""Why each step is advised, and the alternative beside it."""

import pytest

from rules.advice.party.plan import Plan
from rules.advice.words import steps
from rules.common import moving, sheets, stock
from rules.d6.harm import illness
from rules.d6.sheet import IllnessSeverity
from rules.d6.treatments import force, medpac, stabilizing
from rules.engine.actions import Action
from rules.engine.state import PlaceKind
from rules.games import ADVISERS
from rules.rangers import daily_care, first_aid, hit_points, natural_healing
from rules.rangers.sheet import Method
from rules.values.gametime import DAY
from tests.support.d6 import hit, pace, party, wound
from tests.support.play import total


def test_a_wait_for_the_medic_gives_the_odds_then_and_now_and_or_acts_now(field):
    """Against 15, 5D succeed in 6,054 throws of 7,776, and a wounded Doc's 4D in 575 of 1,296."""
    field.do(stock.set_stock({"medpacs": 1}))
    field.do(wound("incapacitated", "Brak"))
    field.do(sheets.edit("Doc", {"first_aid": "5D", "strength": "5D"}))
    field.do(wound("wounded", "Doc"))
    plan = field.triage()
    assert field.step() == "Let 3 days pass for Doc's healing roll"
    assert plan.why == "Once Doc is better, a medpac has 78% for Brak, against 44% now."
    assert (plan.other.label, plan.other.figures) == ("Medpac for Brak by Doc", "44%")
    assert (
        plan.forecasts[0].gets == "waiting for a medpac"
        and field.advice("Brak").options[0].waits_for == "a medpac, in about 3 days"
    )


def test_a_wait_for_an_easier_medpac_says_so(field):
    """A second medpac in a day needs 20, which 4D make in 70 throws of 1,296."""
    field.do(wound("incapacitated", "Brak"))
    field.do(medpac.use("Brak", "Doc", total(14)))
    assert field.step() == "Let 1 day pass until a medpac has better odds for Brak"
    assert field.triage().why == "Later, a medpac has 44% for Brak, against 5% now."


def test_a_treatment_is_set_against_rest_and_or_keeps_what_it_spends(field):
    field.do(sheets.edit("Doc", {"first_aid": "9D"}))
    field.do(wound("incapacitated", "Brak"))
    plan = field.triage()
    assert plan.why == "Without more help, Brak would be well in about 20 days."
    assert plan.other.label == "keep the medpacs · wait 14 days"
    field.do(Action.load(plan.other.action))
    assert field.campaign.head.stock["medpacs"] == 12 and field.clock > 14 * DAY


def test_someone_gravely_ill_is_made_stronger_at_once_and_or_does_not_wait(field):
    field.do(sheets.edit("Kessa", {"strength": "2D"}))
    field.do(illness.add("Plague", "Kessa", IllnessSeverity.SEVERE), faces=(4,))
    field.do(wound("wounded twice", "Kessa"))
    plan = field.triage()
    assert plan.step.sentence == "Doc uses a medpac on Kessa" and not (
        plan.other and plan.other.sentence.startswith("Let ")
    )


def test_or_gives_the_last_medpac_to_the_other_who_needs_it(field):
    field.do(sheets.edit("Doc", {"first_aid": "9D"}))
    field.do(stock.set_stock({"medpacs": 1}))
    for name in ("Kessa", "Brak"):
        field.do(wound("incapacitated", name))
    plan = field.triage()
    assert {plan.step.sentence, plan.other.sentence} == {"Doc uses a medpac on Kessa", "Doc uses a medpac on Brak"}
    assert plan.step.details.endswith("the last medpac)")


def test_a_medic_who_is_away_is_named_and_can_be_fetched(field):
    field.do(moving.send("Doc", PlaceKind.FIELD))
    field.do(wound("incapacitated", "Brak"))
    plan = field.triage()
    assert plan.remarks == ("If Doc is fetched, a medpac has 44% for Brak.",)
    field.do(Action.load(plan.other.action))
    assert field.triage().step.sentence == "Doc uses a medpac on Brak"


def test_an_empty_tank_gets_a_sentence(field):
    field.do(moving.go(PlaceKind.SICKBAY))
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(wound("incapacitated", "Brak"))
    assert field.triage().why == "For Brak, a tank has almost no chance."


def test_the_end_of_a_round_says_who_gets_another_attempt(field):
    field.do(wound("mortally wounded", "Kessa", dying=True))
    field.do(medpac.use("Kessa", "Doc", total(14)))
    assert field.triage().why == "Doc can act again in the next."


def test_first_aid_for_the_dying_shows_the_chance_of_stopping_it(rangers):
    """With +8, quick first aid makes its DC of 15 on a 7, and beats it by 5 on a 12. Slow aid has a DC of 10."""
    rangers.do(hit_points.set_hp("Vex", -12, False))
    assert rangers.step() == "Doc gives quick first aid to Vex (70% to help, 45% to stop the dying)"
    assert rangers.triage().other.figures == "70% to stop the dying, takes 4 rounds"


def test_gear_is_offered_and_never_counted_on(rangers):
    rangers.do(hit_points.set_hp("Vex", 5, False))
    without = rangers.triage().forecasts[0].outlook.days()
    rangers.do(first_aid.define_gear("Kit", 4, 9, 0))
    plan = rangers.triage()
    assert plan.forecasts[0].outlook.days() == without and plan.other.label == "First aid with Kit for Vex"
    assert rangers.options("Vex")["First aid with Kit"].works == 1


def test_the_surest_rescue_that_force_points_could_buy_is_offered_with_their_number(field):
    for figure, value in (("control", "4D"), ("alter", "3D"), ("force_points", "2")):
        field.do(sheets.set_figure("Brak", figure, value))
    field.do(sheets.edit("Doc", {"first_aid": "3D"}))
    field.do(wound("mortally wounded", "Kessa", dying=True))
    plan = field.triage()
    other = plan.other
    assert "would cut the risk of death from" in plan.remarks[0]
    assert other.label.startswith("Transfer Force with a Force Point") and other.figures.endswith("2 points in all")
    better = next(one.title for one in field.advice("Kessa").options if one.beats_the_plan)
    assert better == "Transfer Force by Brak, with a Force Point"


def test_a_step_is_a_sentence(field):
    field.do(sheets.edit("Doc", {"first_aid": "9D"}))
    field.do(wound("wounded twice", "Doc"))
    assert field.triage().step.sentence == "Doc uses a medpac on themselves"
    field.do(stock.set_stock({"medpacs": 0}))
    field.wait("3 days")
    assert field.triage().step.sentence == "Doc makes a healing roll"


def test_a_wait_ends_when_the_supplies_run_out(rangers):
    """Today's care leaves one set, which is used at noon tomorrow."""
    rangers.do(sheets.edit("Doc", {"supplies": 2, "healing": 5}))
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(hit_points.set_hp("Vex", 1, False))
    rangers.do(first_aid.give("Vex", "Doc", throw=total(10)))
    rangers.do(daily_care.nurse("Vex", "Doc", Method.TAKE_10))
    step = steps.wait(Plan(rangers.scene(), ADVISERS["rangers"]), rangers.scene())
    assert (step.sentence, step.details) == ("Let 1 day 4 hours pass", "until the supplies run out")


def test_the_unhurt_have_no_options(rangers):
    assert not [option for option in rangers.advice("Vex").options if option.offers]


def test_control_pain_says_first_what_it_does_to_the_healing_roll(field):
    """Incapacitated, 3D get worse on 6 or less, in 20 throws of 216. Active, 2D do in 15 of 36."""
    field.do(sheets.edit("Brak", {"strength": "3D"}))
    field.do(sheets.set_figure("Kessa", "control", "6D"))
    field.do(sheets.set_figure("Kessa", "alter", "6D"))
    field.do(wound("incapacitated", "Brak"))
    row = field.options("Brak")["Control pain"]
    assert row.brings.startswith("the healing roll would go worse 41.7% of the time, not 9.3%")


@pytest.mark.parametrize(("first_aid", "has_a_button"), [("3D", False), ("4D", True)])
def test_a_long_shot_that_could_bar_medpacs_gets_no_button_within_the_hour(field, first_aid, has_a_button):
    field.do(sheets.edit("Doc", {"first_aid": first_aid}))
    field.do(wound("mortally wounded", "Kessa", dying=True))
    field.do(stabilizing.stabilize("Kessa", "Doc", total(15)))
    assert any(offer.label.startswith("Medpac") for offer in field.offers) is has_a_button


def test_enough_food_is_offered_to_someone_who_is_short_of_it(rangers):
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(moving.go(PlaceKind.FIELD))
    rangers.do(hit_points.set_hp("Vex", 5, False))
    rangers.do(natural_healing.set_conditions("Vex", None, False))
    while not (plan := rangers.triage()).step.sentence.startswith("Let "):
        rangers.do(Action.load(plan.step.action), confirm=True)
    assert plan.remarks[0].startswith("For Vex, enough food would save")
    rangers.do(Action.load(plan.other.action))
    assert rangers["Vex"].food


def test_a_paid_course_is_set_against_the_best_free_one(rangers):
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(moving.go(PlaceKind.HOSPITAL, {"daily_fee": 20}))
    rangers.do(stock.set_stock({"credits": 5000}))
    rangers.do(hit_points.set_hp("Vex", 1, False))
    rangers.do(first_aid.give("Vex", "Vex", throw=total(10)))
    plan = rangers.triage()
    assert plan.why.startswith("Against daily care alone, it would save about")
    assert plan.other.label == "keep the credits · Bed rest for Vex"


def test_a_change_of_pace_gives_the_healing_roll_both_ways(field):
    """2D reach 7 in 21 throws of 36, and 3D in 196 of 216."""
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(sheets.edit("Kessa", {"strength": "2D"}))
    field.do(wound("wounded twice", "Kessa"))
    plan = field.triage()
    assert plan.step.sentence == "Kessa takes it easy"
    assert plan.why.endswith("then has 91% to improve in about 6 days, against 58% to improve in about 3 days.")


def test_a_wait_says_when_it_is_the_partys_supplies_that_have_run_out(rangers):
    rangers.do(sheets.edit("Doc", {"supplies": None, "healing": 5}))
    rangers.do(stock.set_stock({"supplies": 2}))
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(hit_points.set_hp("Vex", 1, False))
    rangers.do(daily_care.nurse("Vex", "Doc", Method.TAKE_10))
    step = steps.wait(Plan(rangers.scene(), ADVISERS["rangers"]), rangers.scene())
    assert step.details == "until the supplies run out"


def test_everything_that_would_beat_the_plan_is_marked_for_the_short_card(rangers):
    rangers.do(first_aid.define_gear("Trauma kit", 4, 3, 0))
    rangers.do(hit_points.set_hp("Vex", 18, False))
    better = {title for title, option in rangers.options("Vex").items() if option.beats_the_plan}
    assert better == {"Hospital", "First aid with Trauma kit"}


def test_a_wait_gives_the_odds_of_a_risky_roll_at_its_end(field):
    """On the move, Strength 2D rolls 1D, and worsens under 5."""
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(sheets.edit("Kessa", {"strength": "2D"}))
    field.do(wound("wounded", "Kessa"))
    field.do(pace("active", "Kessa"))
    assert field.step() == "Let 3 days pass for Kessa's healing roll (Kessa has 67% to worsen)"


def two_who_need_care(rangers):
    rangers.do(sheets.edit("Doc", {"supplies": None, "healing": 8}))
    rangers.do(stock.set_stock({"supplies": 6}))
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(hit_points.set_hp("Doc", 11, False))
    rangers.do(hit_points.set_hp("Vex", 1, False))
    while not (plan := rangers.triage()).step.sentence.endswith("daily care for themselves"):
        rangers.do(Action.load(plan.step.action), confirm=True)
    return plan


def test_a_step_says_whose_recovery_it_puts_back(rangers):
    plan = two_who_need_care(rangers)
    rangers.do(Action.load(plan.step.action), confirm=True)
    [warning] = [event.text for event in rangers.events if "delays Vex's full HP" in event.text]
    assert plan.why.endswith(f"{warning}.")


def test_or_does_not_claim_to_keep_the_supplies_that_anothers_care_will_use(rangers):
    assert two_who_need_care(rangers).other.label == "Bed rest for Doc"


def test_a_course_that_is_still_to_start_is_what_a_date_assumes_and_no_promise(field):
    field.do(stock.set_stock({"medpacs": 0}))
    for name in ("Kessa", "Brak"):
        field.do(sheets.edit(name, {"strength": "2D"}))
        field.do(wound("wounded twice", name))
    assert [one.gets for one in field.triage().forecasts] == ["Take it easy now", "with an easy pace"]


def test_a_medics_treatment_is_not_put_down_to_someone_who_is_less_hurt(rangers):
    rangers.do(hit_points.set_hp("Doc", 0, False))
    rangers.do(hit_points.set_hp("Vex", 20, False))
    plan = rangers.triage()
    assert plan.step.sentence == "Vex gives first aid to Doc" and "for Vex" not in plan.why


def test_a_line_promises_nothing_that_only_getting_worse_would_bring(field):
    field.do(stock.set_stock({"medpacs": 0}))
    field.do(sheets.edit("Kessa", {"strength": "2D"}))
    field.do(wound("mortally wounded", "Kessa"))
    field.do(illness.add("Fever", "Kessa", IllnessSeverity.SEVERE), faces=[6])
    field.do(illness.treat("Fever", "Kessa", "Doc", total(20)))
    assert field.triage().forecasts[0].gets == "Rest"


def test_a_line_promises_nothing_to_someone_who_waits_for_the_dying(field):
    field.do(wound("mortally wounded", "Kessa", dying=True))
    field.do(wound("wounded twice", "Brak"))
    assert [forecast.gets for forecast in field.triage().forecasts] == ["Stabilize now", ""]


def test_a_roll_that_heals_someone_who_stays_knocked_out_is_not_called_harm():
    """4D+2 fall short of 9 in 15 throws of 1,296, and short of 7 in one."""
    game = party(PlaceKind.FIELD, 0, strength="3D")
    game.set(wild_die="off")
    game.add("Aven", strength="3D", control="4D", alter="3D")
    game.do(hit(10, "Brak"))
    game.do(force.accelerate("Brak", "Aven", throw=total(30)))
    assert game["Brak"].wakes_at and game.step() == "Brak makes a healing roll (99% to improve)"


def test_or_keeps_the_credits_of_the_gravely_hurt_by_an_easy_pace_and_not_a_long_wait():
    game = party(PlaceKind.HOSPITAL, 0, strength="3D")
    game.do(stock.set_stock({"credits": 2000}))
    game.do(wound("mortally wounded", "Kessa"))
    assert game.triage().other.label == "keep the credits · Take it easy for Kessa"


def test_or_does_not_wait_out_a_deadline(field):
    field.do(wound("wounded", "Kessa"))
    assert field.triage().other.label == "keep the medpacs · wait 3 days"
    assert field.triage(within=DAY).other is None


def test_or_is_the_medpac_that_would_shorten_a_stay_in_the_tank():
    game = party(PlaceKind.SICKBAY, 1, strength="3D", first_aid="6D", medicine="2D")
    game.do(wound("incapacitated", "Brak"))
    plan = game.triage()
    assert (plan.step.sentence, plan.other.label) == ("Doc sets a bacta tank for Brak", "Medpac for Brak")
