"""The powers of the Force and lost parts reach advice through what their mechanics declare."""

import pytest

from rules.advice.words.options import Availability
from rules.common import moving, stock
from rules.d6.harm import illness, lost_parts, poison
from rules.d6.sheet import Delivery, IllnessSeverity, Part, Resist
from rules.d6.treatments import control_pain, force
from rules.engine.actions import Action
from rules.engine.state import PlaceKind
from rules.values.dice import Dice
from tests.support.d6 import keep_prisoner, wound
from tests.support.play import BEN, Play, total


def party(jedi_first_aid="2D", doc_first_aid="2D", **doc):
    game = Play("d6")
    game.add("Kessa", strength="3D", first_aid=jedi_first_aid, control="6D", alter="6D")
    game.add("Doc", BEN, strength="2D", first_aid=doc_first_aid, **doc)
    game.add("Brak", BEN, strength="3D")
    game.do(moving.go(PlaceKind.FIELD))
    game.do(stock.set_stock({"medpacs": 2, "credits": 9000}))
    return game


def test_the_only_medic_has_their_pain_controlled_and_treats_the_dying_once_it_works():
    game = party(doc_first_aid="7D")
    game.do(wound("incapacitated", "Doc"))
    game.do(force.accelerate("Doc", "Kessa", throw=total(1)))
    game.do(wound("mortally wounded", "Brak", dying=True))
    plan = game.triage()
    assert plan.step.sentence == "Kessa controls pain for Doc" and plan.why.startswith("Once Doc is better")
    game.do(control_pain.control("Doc", "Kessa", throw=total(30), alter_throw=total(30)))
    game.rounds()
    assert game.triage().step.sentence.startswith(("Doc stabilizes Brak", "Doc uses a medpac on Brak"))


def test_the_only_medics_owed_roll_is_made_before_the_round_ends():
    game = party(doc_first_aid="7D")
    game.do(wound("incapacitated", "Doc"))
    game.do(wound("mortally wounded", "Brak", dying=True))
    game.do(force.accelerate("Doc", "Kessa", throw=total(30), alter_throw=total(30)))
    assert game.triage().step.sentence == "Doc makes a healing roll"


def test_control_pain_is_listed_but_never_advised_for_someone_whom_nobody_needs():
    game = party(doc_first_aid="6D")
    game.do(wound("wounded twice", "Brak"))
    assert game.options("Brak")["Control pain"].availability is Availability.ASIDE


def test_control_pain_is_not_taken_for_a_cure():
    """Without medpacs, wounded twice takes two healing rolls, which are 12 hours apart at the least."""
    game = party(jedi_first_aid="6D")
    game.do(stock.set_stock({"medpacs": 0}))
    game.do(wound("wounded twice", "Kessa"))
    assert all(
        option.outlook.days() >= 0.5 for option in game.advice("Kessa").options if option.outlook.days() is not None
    )


def test_the_poisoned_are_detoxified_and_the_odds_are_those_of_both_rolls():
    """Without a Wild Die, 6D reaches 10 in 46,572 throws of 46,656, and 15 in 43,821."""
    game = party()
    game.set(wild_die="off")
    game.do(poison.define("Venom", Dice(0, 15), "0", Delivery.INGESTED, Resist.STRENGTH))
    game.do(poison.give("Venom", "Brak", total(1)))
    best = game.advice("Brak").options[0]
    assert best.title == "Detoxify poison by Kessa" and best.works == pytest.approx(46572 * 43821 / 46656**2)
    assert game.step().startswith("Kessa detoxifies Brak (94%")


def test_an_illness_that_no_medic_can_cure_is_controlled():
    game = party()
    game.do(illness.add("Fever", "Brak", IllnessSeverity.SEVERE))
    assert game.triage().step.sentence.startswith("Kessa controls the disease in Brak")


def test_a_lost_part_is_offered_where_it_can_be_replaced_and_never_advised():
    game = party(medicine="4D")
    game.do(lost_parts.maim("Brak", Part.HAND, lost_parts.Maimed.WOUNDED))
    [forecast] = game.triage().forecasts
    assert not forecast.outlook.left and forecast.outlook.well
    game.do(wound("healthy", "Brak"))
    assert game.advice("Brak").is_well and not game.triage().forecasts
    game.do(moving.go(PlaceKind.HOSPITAL))
    assert game.advice("Brak").options[1].price == "1,000 credits"
    plan = game.triage()
    assert plan.step is None and plan.other.figures.endswith("%, 1,000 credits")
    game.do(Action.load(plan.other.action), confirm=True)
    game.wait("until healed")
    assert game["Brak"].cybernetics == (Part.HAND,) and not game.triage().forecasts


def test_a_replacement_that_the_party_cannot_pay_for_is_listed_and_not_advised():
    game = party()
    game.do(lost_parts.maim("Brak", Part.HEART, lost_parts.Maimed.WOUNDED))
    game.do(wound("healthy", "Brak"))
    game.do(moving.go(PlaceKind.HOSPITAL))
    game.do(stock.set_stock({"credits": 100}))
    assert game.options("Brak")["Cybernetic heart"].price == "5,000 credits"
    plan = game.triage()
    assert not (plan.step or plan.other)
    assert plan.remarks == ("Cybernetic heart for Brak (99%, 5,000 credits) is more than the party has.",)


def test_a_prisoner_is_not_taken_for_a_jedis_friend():
    game = party()
    keep_prisoner(game, "Voss", "incapacitated")
    game.do(Action.load(game.options("Voss")["Accelerate healing"].offers[0].action), confirm=True)
    assert "+ 12 for met once" in game.events[0].rolls[0].check.target.reason
