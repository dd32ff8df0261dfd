"""The odds on offer, against the rules that they describe."""

from fractions import Fraction

import pytest

from rules.advice import words as advice
from rules.common import sheets
from rules.d6 import bacta, medicine, medpac, natural_healing, options, surgery
from rules.d6.dying import stabilize
from rules.d6.periods import period, recovery_ends
from rules.d6.prognosis import prognosis
from rules.engine.reports import Chances
from rules.values.checks import WildDie
from rules.values.dice import Dice
from rules.values.gametime import DAY
from tests.support.d6 import pace, wound
from tests.support.play import BEN, total

RUNS = 500
TOLERANCE = 0.07  # Just over three standard errors, at the widest.


def offered(d6):
    return {option.name: option for option in options.options(d6.scene(), d6["Thannik"])}


def test_each_pace_has_the_odds_of_its_own_pool(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(wound("wounded"))
    found = offered(d6)
    assert found["Rest"].chances == Chances(Fraction(196, 216), Fraction(4, 216))
    assert found["Take it easy"].chances == Chances(Fraction(1281, 1296), Fraction(1, 1296))
    assert found["Stay active"].chances == Chances(Fraction(21, 36), Fraction(6, 36))


def test_the_best_medic_is_chosen_and_confirm_shows_the_same_figures(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(sheets.create("d6", "Spy", {"strength": Dice(1), "medicine": Dice(9)}, None, True))
    d6.do(wound("incapacitated"))
    option = offered(d6)["Routine surgery"]
    assert (option.medic, option.chances) == (d6["Doc"].id, Chances(Fraction(6, 36), dies=Fraction(30, 36)))
    assert str(option.chances) in d6.asks(option.action, BEN).terms


def test_a_closed_option_says_why_and_until_when(d6):
    d6.do(wound("incapacitated"))
    d6.do(medpac.use("Thannik", "Doc", total(5)))
    option = offered(d6)["Medpac"]
    assert option.chances is None and "until day 2, 08:00" in option.detail


def recover(d6, treatment):
    """Play one recovery to its end with real dice."""
    if treatment:
        d6.do(treatment("Thannik", "Doc"), confirm=True)
    while (patient := d6["Thannik"]).wound not in ("healthy", "dead"):
        if patient.dying:
            d6.do(stabilize("Thannik", "Doc"))
            if d6["Thannik"].dying:
                d6.rounds()
        elif ends := recovery_ends(patient):
            d6.wait(f"{ends - d6.clock} s")
        else:
            d6.wait(f"{period(patient, d6.campaign.head.settings).due - d6.clock} s")
            d6.do(natural_healing.roll("Thannik"), confirm=True)
    return patient.wound, (d6.clock - 8 * 3600) / DAY


@pytest.mark.parametrize(
    ("name", "first", "treatment", "state", "wild_die"),
    [
        ("Rest", None, None, wound("incapacitated"), "complication"),
        ("Take it easy", pace("easy"), None, wound("mortally wounded"), "subtract"),
        ("Rest", None, None, wound("mortally wounded", dying=True), "off"),
        ("Medpac, then rest", None, medpac.use, wound("incapacitated"), "subtract"),
        ("Bacta", None, bacta.start, wound("mortally wounded"), "off"),
        ("Routine surgery", None, surgery.operate, wound("wounded twice"), "complication"),
    ],
)
def test_a_whole_recovery_matches_a_seeded_run_of_the_real_rules(d6, name, first, treatment, state, wild_die):
    d6.set(wild_die=WildDie(wild_die))
    d6.do(sheets.edit("Thannik", {"strength": Dice(2, 1)}))
    d6.do(sheets.edit("Doc", {"first_aid": Dice(1)}))
    for action in filter(None, [state, medicine.give("Bacta salve", "Thannik"), first]):
        d6.do(action)
    [plan] = [plan for plan in prognosis(d6.scene(), d6["Thannik"]).plans if plan.name == name]
    start, endings = d6.campaign, []
    for _ in range(RUNS):
        d6.campaign = start
        endings.append(recover(d6, treatment))
    for ending, curve in (("healthy", plan.recovery), ("dead", plan.death)):
        for day in (2.1, 6.1, 20.1, 45.1, 80.1, 700):
            predicted = max((chance for at, chance in curve if at <= day), default=0)
            seen = sum(end == ending and at <= day for end, at in endings) / RUNS
            assert seen == pytest.approx(predicted, abs=TOLERANCE), (ending, day)


def test_the_median_and_the_nine_in_ten_time_are_given_in_words(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(wound("wounded"))
    d6.do(sheets.edit("Doc", {"medicine": Dice(5)}))
    plans = {plan.name: plan for plan in prognosis(d6.scene(), d6["Thannik"]).plans}
    assert plans["Rest"].recovery[0] == (3, pytest.approx(196 / 216))
    assert advice.outlook(plans["Bacta"], 730) == "Median: well in 3 hours. Nine in ten: in 6 hours."
    assert advice.outlook(plans["Rest"], 730).endswith("Dies: <0.1%.")
