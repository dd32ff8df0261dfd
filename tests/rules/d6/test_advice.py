"""D6 advice, against the rules that it describes."""

import pytest

from rules.advice.patient.solving import reached
from rules.advice.words.options import Availability
from rules.common import clock, foes, moving, sheets, stock
from rules.d6.core import ailments
from rules.d6.core.periods import period, recovery_ends
from rules.d6.harm import illness, poison
from rules.d6.rest import natural_healing
from rules.d6.sheet import Delivery, IllnessSeverity, Resist
from rules.d6.treatments import antidotes, bacta, doses, medicine, medpac
from rules.d6.treatments.stabilizing import stabilize
from rules.engine.actions import Action
from rules.engine.state import PlaceKind
from rules.values.checks import WildDie
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR
from tests.support import exact
from tests.support.d6 import hit, pace, wound
from tests.support.play import ANA, BEN, total


@pytest.fixture
def field(d6):
    """No Wild Die, no medicines and no medpacs."""
    d6.set(wild_die=WildDie.OFF)
    d6.do(moving.go(PlaceKind.FIELD))
    d6.do(sheets.edit("Doc", {"medpacs": 0, "medicine": None}))
    d6.do(stock.set_stock({"medpacs": 0}))
    for example in medicine.EXAMPLES:
        d6.do(medicine.remove(example.name))
    return d6


def best(table, who="Thannik", by=BEN):
    return table.advice(who, by).options[0]


def resting(campaign):
    """Thannik makes each roll as it falls due, until he is well or dead."""
    patient, now = campaign.characters[1], campaign.head.clock
    if patient.wound in ("healthy", "dead") or now > 80 * DAY:
        return None
    due = recovery_ends(patient) or period(patient, campaign.settings).due
    return clock.advance(f"{due - now} s") if due > now else natural_healing.roll("Thannik")


@pytest.mark.parametrize(
    ("state", "wild_die", "rules"),
    [
        ([wound("incapacitated")], "complication", {}),
        ([wound("mortally wounded"), pace("easy")], "subtract", {}),
        ([wound("wounded twice")], "off", {"rest_days": "2 1 5 14", "rest_worsens": "off"}),
        ([wound("wounded twice"), doses.give("Brief", "Thannik")], "off", {}),
    ],
    ids=["rest", "easy", "house rules", "a dose that runs out"],
)
def test_an_unaided_recovery_matches_every_throw_of_the_real_rules(d6, state, wild_die, rules):
    d6.set(wild_die=WildDie(wild_die), **rules)
    d6.do(sheets.edit("Thannik", {"strength": "2D"}))
    d6.do(medicine.define("Brief", bonus=Dice(1), lasts="4 days"))
    for action in state:
        d6.do(action)
    outlook, start = d6.advice("Thannik").untended, d6.campaign
    ended, dropped = exact.endings(start, resting)
    for ending, curve in (("healthy", outlook.well), ("dead", outlook.death)):
        for day in (3.5, 7, 22, 60):
            last = start.head.clock + day * DAY
            seen = sum(p for end, p in ended if end.characters[1].wound == ending and end.head.clock <= last)
            assert reached(curve, day) == pytest.approx(seen, abs=dropped + 0.01), (ending, day)


def test_one_rolls_odds_are_exact_and_confirm_shows_the_same(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(sheets.create("d6", "Spy", {"strength": Dice(1), "medicine": Dice(9)}, None, True))
    d6.do(wound("incapacitated"))
    d6.do(medicine.remove("Stim-shot"))
    option = d6.options("Thannik")["Surgery"]
    assert (option.title, option.works, option.dies) == (
        "Surgery by Doc",
        pytest.approx(6 / 36),
        pytest.approx(30 / 36),
    )
    assert "16.7%" in d6.asks(Action.load(option.offers[0].action), BEN).terms


def test_a_medics_wounds_count_against_their_odds(field):
    field.do(stock.set_stock({"medpacs": 1}))
    field.do(wound("incapacitated"))
    field.do(wound("wounded twice", "Doc"))
    assert field.options("Thannik")["Medpac"].works == pytest.approx(20 / 216)  # 5D less 2D, against 15.


def test_a_closed_option_says_why_and_until_when(d6):
    d6.do(wound("incapacitated"))
    d6.do(medpac.use("Thannik", "Doc", total(5)))
    option = d6.options("Thannik")["Medpac"]
    assert option.availability is Availability.CLOSED and "until day 2, 08:00" in option.brings


def test_a_failed_tank_is_tried_again_an_hour_later(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(sheets.edit("Doc", {"medpacs": 0}))
    d6.do(wound("incapacitated"))
    d6.do(bacta.start("Thannik", "Doc", total(1)))
    assert d6.triage().step.sentence == "Let 1 hour pass"
    assert reached(best(d6).outlook.well, 4) > 0.9 and reached(d6.advice("Thannik").untended.well, 4) == 0


def test_only_surgery_cures_an_injury_that_needs_it(d6):
    d6.do(sheets.edit("Doc", {"medicine": "5D", "medpacs": 0}))
    d6.do(wound("wounded twice"))
    d6.do(ailments.add("Internal bleeding", "Thannik", None, True))
    assert reached(best(d6).outlook.well) > 0.9
    assert d6.advice("Thannik").untended.left
    d6.do(moving.go(PlaceKind.SICKBAY))
    d6.do(sheets.edit("Doc", {"medicine": None}))
    assert reached(best(d6).outlook.well) < 0.01


def test_no_name_changes_the_advice(d6):
    def advice_with(name):
        d6.campaign = start
        d6.do(illness.add(name, "Thannik", IllnessSeverity.MILD), faces=(3,))
        return [(option.availability, option.works, option.outlook.well) for option in d6.advice("Thannik").options]

    d6.do(wound("wounded"))
    start = d6.campaign
    assert advice_with("Bacta allergy") == advice_with("Cough")


def test_a_player_gets_a_row_for_their_own_medic_beside_the_best(d6):
    d6.add("Kessa", ANA, strength="2D", first_aid="4D", medpacs=1)
    d6.do(wound("wounded"))
    rows = [option for option in d6.advice("Thannik", ANA).options if option.title.startswith("Medpac")]
    assert [(row.title, row.offers[0].label.split(",")[0]) for row in rows] == [
        ("Medpac by Doc", "Medpac: Doc"),
        ("Medpac by Kessa", "Medpac: Kessa"),
    ]


def test_a_cure_is_in_the_plan_for_a_deadly_illness(field):
    field.do(illness.add("Fever", "Thannik", IllnessSeverity.VERY_SEVERE), faces=(3, 3, 3))
    field.do(medicine.define("Cure", cures="Fever"))
    field.do(wound("wounded"))
    advice = field.advice("Thannik")
    assert (
        "Cure" in field.triage().forecasts[0].gets
        and advice.options[0].outlook.dies < 0.005 < 0.5 < advice.untended.dies
    )


def test_the_last_medpac_goes_to_the_worst_hurt_and_not_to_a_prisoner(field):
    field.do(stock.set_stock({"medpacs": 1}))
    field.do(foes.add("Trooper", 1, {"strength": "2D"}))
    field.do(foes.keep("Trooper"))
    field.do(sheets.edit("Trooper", {"first_aid": "9D"}))
    for level, who in (("mortally wounded", "Thannik"), ("wounded", "Grunt"), ("wounded twice", "Trooper")):
        field.do(wound(level, who))
    assert field.triage().step.sentence.startswith("Doc uses a medpac on Thannik")


def test_the_only_good_medic_is_woken_for_the_dying(field):
    field.do(sheets.edit("Doc", {"first_aid": "7D"}))
    field.do(sheets.edit("Grunt", {"technical": "3D"}))
    field.do(stock.set_stock({"medpacs": 3}))
    field.do(hit(10, "Doc", stun=True), faces=(3, 4))
    field.do(wound("mortally wounded", dying=True))
    plan = field.triage()
    assert plan.step.sentence.endswith(" Doc") and plan.why.startswith("Once Doc is better")
    assert best(field).title == "See to Doc first, to get their help"


def test_the_hour_that_runs_out_counts_as_a_death(field):
    field.do(wound("mortally wounded", dying=True))
    field.do(stabilize("Thannik", "Doc", total(20)))
    assert best(field).outlook.dies == field.triage().forecasts[0].outlook.dies == 1
    field.do(stock.set_stock({"medpacs": 2}))
    assert best(field).title == "Medpac by Doc" and best(field).outlook.dies < 0.5


def test_the_dying_who_cannot_be_helped_this_round_wait_for_the_next(field):
    field.do(stock.set_stock({"medpacs": 2}))
    field.do(wound("incapacitated", "Grunt"))
    field.do(wound("mortally wounded", dying=True))
    field.do(stabilize("Thannik", "Doc", total(1)))
    assert field.triage().step.sentence == "End the round" and 0 < best(field).outlook.dies < 0.5


def test_a_poison_that_will_kill_counts_whatever_else_is_done(d6):
    d6.do(poison.define("Venom", Dice(0, 60), "instant", Delivery.INGESTED, Resist.STRENGTH))
    d6.do(sheets.edit("Doc", {"first_aid": "2D", "medicine": None}))
    d6.do(poison.give("Venom", "Thannik"))
    assert best(d6).outlook.dies > 0.95


def test_a_damaged_droid_is_in_the_plan_with_the_best_repairer(d6):
    d6.add("R2", ANA, strength="2D", droid=True)
    d6.do(sheets.edit("Grunt", {"droid_repair": "7D"}))
    d6.do(wound("wounded", "R2"))
    assert d6.triage().step.sentence.startswith("Grunt repairs R2")


def test_an_active_pace_is_a_given_and_what_rest_would_gain_is_said(field):
    field.do(wound("wounded twice"))
    field.do(pace("active"))
    plan = field.triage()
    assert plan.step.sentence.startswith("Let ") and "halts" in plan.remarks[0] and "halts" in plan.other.figures


def test_no_jump_passes_a_moment_at_which_an_illness_can_be_treated_again(field):
    field.do(wound("wounded"))
    field.do(illness.add("Fever", "Thannik", IllnessSeverity.SEVERE))
    field.do(illness.treat("Fever", "Thannik", "Doc", total(1)))
    plan, start, risk = field.triage(), field.clock, field.advice("Thannik").untended.dies
    field.do(Action.load(plan.step.action), confirm=True)
    assert risk > 0.05 and field.clock - start <= 24 * HOUR


def test_a_large_party_has_its_worst_hurt_planned_and_the_rest_counted(field):
    for number in range(10):
        field.add(f"Extra {number}", strength="3D")
        field.do(wound("incapacitated" if number == 9 else "wounded", f"Extra {number}"))
    plan = field.triage()
    assert (plan.forecasts[0].patient.name, len(plan.forecasts), plan.unplanned) == ("Extra 9", 8, 2)


def test_the_dying_are_treated_at_once_and_the_medic_can_go_on_afterwards(field):
    field.do(stock.set_stock({"medpacs": 1}))
    field.do(wound("mortally wounded", dying=True))
    found = field.options("Thannik")
    assert field.triage().step.sentence.startswith("Doc stabilizes Thannik")
    assert found["Stabilize"].outlook.dies < 0.5 and "medpac within the hour" in found["Stabilize"].brings


def test_a_failed_medpac_is_not_forgotten_a_round_later(field):
    field.do(stock.set_stock({"medpacs": 6}))
    field.do(sheets.edit("Doc", {"first_aid": "3D"}))
    field.do(wound("mortally wounded", dying=True))
    assert best(field).outlook.dies > 0.5 and field.triage().step.sentence != "End the round"


def test_a_tank_that_is_taken_is_waited_for(field):
    field.do(moving.go(PlaceKind.SICKBAY))
    field.do(sheets.edit("Doc", {"medicine": "3D"}))
    for name in ("Thannik", "Grunt"):
        field.do(wound("incapacitated", name))
    field.do(wound("wounded", "Doc"))
    field.do(bacta.start("Grunt", "Doc", total(30)))
    assert best(field).outlook.days() < 7


def test_no_time_is_passed_for_an_injury_that_only_surgery_cures(field):
    field.do(wound("wounded"))
    field.do(ailments.add("Shrapnel", "Thannik", None, True))
    plan = field.triage()
    assert plan.step is None and "Shrapnel (needs surgery)" in plan.forecasts[0].outlook.left


def test_the_one_medpac_is_promised_to_one_of_two_and_they_are_seen_to_first(field):
    field.do(stock.set_stock({"medpacs": 1}))
    for name in ("Thannik", "Grunt"):
        field.do(wound("mortally wounded", name, dying=True))
    plan = field.triage()
    saved, lost = sorted(plan.forecasts, key=lambda forecast: forecast.outlook.dies)
    assert saved.outlook.dies < 0.5 and lost.outlook.dies > 0.95 and "too few medpacs" in plan.remarks[0]
    assert plan.step.sentence.endswith(saved.patient.name)
    field.do(stabilize(lost.patient.name, "Doc", total(20)))
    assert max(forecast.outlook.dies for forecast in field.triage().forecasts) > 0.95


def test_someone_poisoned_is_treated_for_the_poison_though_a_tank_would_mend_its_work(d6):
    d6.do(sheets.edit("Doc", {"first_aid": "6D", "medicine": "3D"}))
    d6.add("Jedi", strength="3D", control="9D", alter="1D")
    d6.do(medicine.define("Antidote", cures="Venom"))
    d6.do(poison.define("Venom", Dice(0, 24), "instant", Delivery.INGESTED, Resist.STRENGTH))
    d6.do(poison.give("Venom", "Thannik", total(10)))
    assert best(d6).title == "Identify the poison by Doc"
    d6.do(antidotes.identify("Thannik", "Doc", total(30)))
    assert best(d6).title == "Antidote"
