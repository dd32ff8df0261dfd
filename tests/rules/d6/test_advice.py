"""The odds on offer, against the rules that they describe."""

from fractions import Fraction

import pytest

from rules.common import clock, places, sheets, stock
from rules.d6.core import ailments
from rules.d6.core.periods import period, recovery_ends
from rules.d6.harm import dying, illness, poison
from rules.d6.rest import natural_healing
from rules.d6.sheet import Delivery, IllnessSeverity, Resist
from rules.d6.treatments import antidotes, bacta, medicine, medpac, surgery
from rules.d6.treatments.stabilizing import stabilize
from rules.engine.actions import Action
from rules.engine.reports import Chances
from rules.engine.state import PlaceKind
from rules.values.checks import WildDie
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR
from tests.support import exact
from tests.support.d6 import hit, pace, wound
from tests.support.play import ANA, BEN, total


def offered(d6):
    return d6.options("Thannik")


def test_each_pace_has_the_odds_of_its_own_pool(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(wound("wounded"))
    found = offered(d6)
    assert found["Rest"].chances == Chances(Fraction(196, 216), Fraction(4, 216))
    assert found["Take it easy"].chances == Chances(Fraction(1281, 1296), Fraction(1, 1296))
    d6.do(pace("active"))
    assert offered(d6)["Stay active"].chances == Chances(Fraction(21, 36), Fraction(6, 36))


def test_the_best_medic_is_chosen_and_confirm_shows_the_same_figures(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(sheets.create("d6", "Spy", {"strength": Dice(1), "medicine": Dice(9)}, None, True))
    d6.do(wound("incapacitated"))
    option = offered(d6)["Routine surgery"]
    assert (option.medic, option.chances) == (d6["Doc"], Chances(Fraction(6, 36), dies=Fraction(30, 36)))
    assert str(option.chances) in d6.asks(Action.load(option.offer.action), BEN).terms


def test_a_closed_option_says_why_and_until_when(d6):
    d6.do(wound("incapacitated"))
    d6.do(medpac.use("Thannik", "Doc", total(5)))
    option = offered(d6)["Medpac"]
    assert option.chances is None and "until day 2, 08:00" in option.detail


def next_step(start, treatment):
    """What the table does next, until Thannik is well or dead."""

    def choose(campaign):
        patient, now = campaign.characters[1], campaign.head.clock
        if campaign is start and treatment:
            return treatment("Thannik", "Doc")
        if patient.wound in ("healthy", "dead"):
            return None
        if patient.dying:
            return clock.end_rounds(1) if campaign.characters[2].busy_until > now else stabilize("Thannik", "Doc")
        due = recovery_ends(patient) or period(patient, campaign.settings).due
        return clock.advance(f"{due - now} s") if due > now else natural_healing.roll("Thannik")

    return choose


@pytest.mark.parametrize(
    ("name", "first", "treatment", "state", "wild_die"),
    [
        ("Rest", None, None, wound("incapacitated"), "complication"),
        ("Take it easy", pace("easy"), None, wound("mortally wounded"), "subtract"),
        ("Stabilize by Doc", pace("easy"), stabilize, wound("mortally wounded", dying=True), "off"),
        ("Medpac by Doc", None, medpac.use, wound("incapacitated"), "subtract"),
        ("Bacta by Doc", None, bacta.start, wound("mortally wounded"), "off"),
        ("Routine surgery by Doc", None, surgery.operate, wound("wounded twice"), "complication"),
    ],
)
def test_a_whole_recovery_matches_every_throw_of_the_real_rules(d6, name, first, treatment, state, wild_die):
    d6.set(wild_die=WildDie(wild_die))
    d6.do(sheets.edit("Thannik", {"strength": "3D+1"}))
    d6.do(sheets.edit("Doc", {"first_aid": "3D"}))
    for action in filter(None, [state, medicine.give("Bacta salve", "Thannik"), first]):
        d6.do(action)
    plan, start = d6.plans("Thannik")[name], d6.campaign
    ended, dropped = exact.endings(start, next_step(start, treatment))
    assert dropped < 0.004
    for ending, curve in (("healthy", plan.recovery), ("dead", plan.death)):
        for day in (2.1, 6.1, 20.1, 45.1, 80.1, 700):
            predicted = max((chance for at, chance in curve if at <= day), default=0)
            last = start.head.clock + day * DAY
            seen = sum(p for end, p in ended if end.characters[1].wound == ending and end.head.clock <= last)
            assert -1e-5 <= predicted - seen <= dropped + 1e-5, (ending, day)


def test_the_median_and_the_nine_in_ten_time_are_given_in_words(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(wound("wounded"))
    d6.do(sheets.edit("Doc", {"medicine": Dice(5)}))
    plans = d6.plans("Thannik")
    assert plans["Rest"].recovery[0] == (3, pytest.approx(196 / 216))
    assert plans["Bacta by Doc"].outlook == "Median: well in 3 hours. Nine in ten: in 6 hours."
    assert plans["Rest"].outlook.endswith("Dies: <0.1%.")


def test_the_dying_count_as_lost_in_every_row_that_leaves_them_dying(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(wound("mortally wounded", dying=True))
    open_rows = [option for option in offered(d6).values() if option.chances]
    assert len(open_rows) == 4 and all(row.chances.better + row.chances.dies == 1 for row in open_rows)
    assert [row.chances.dies for row in open_rows] == sorted(row.chances.dies for row in open_rows)


def test_the_button_is_for_the_askers_own_medic_and_a_better_one_is_mentioned(d6):
    d6.add("Kessa", ANA, strength="2D", first_aid="4D")
    d6.do(wound("wounded"))
    option = d6.options("Thannik", ANA)["Medpac"]
    assert (option.medic.name, option.better.medic.name, option.better.offer) == ("Kessa", "Doc", None)
    assert Action.load(option.offer.action).inputs["medic_name"] == d6["Kessa"].id


def test_surgery_says_that_it_assumes_a_facility_and_gives_the_fields_odds(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(sheets.edit("Doc", {"medicine": "4D"}))
    d6.do(wound("wounded"))
    # 70 of the 1,296 throws of four dice make 20 or more.
    assert "in a medical facility. In the field it works 5.4%" in offered(d6)["Routine surgery"].detail


def test_only_surgery_has_a_plan_for_an_injury_that_needs_it(d6):
    d6.do(wound("wounded twice"))
    d6.do(ailments.add("Internal bleeding", "Thannik", None, True))
    assert list(d6.plans("Thannik")) == ["Routine surgery by Doc", "Routine surgery by Doc, then easy"]


def test_a_medicine_that_cures_is_an_option(d6):
    d6.do(ailments.add("Infection", "Thannik", "1D", False))
    d6.do(Action.load(d6.options("Thannik", ANA)["Antibiotic"].offer.action), ANA)
    assert d6["Thannik"].ailments == ()


def test_someone_dying_whom_nobody_can_help_this_round_still_has_a_prognosis(d6):
    d6.do(wound("mortally wounded", dying=True))
    d6.do(wound("incapacitated", "Grunt"))
    d6.do(stabilize("Thannik", "Doc", total(1)))
    [(name, plan)] = d6.plans("Thannik", BEN).items()
    assert name == "Stabilize from the next round" and 0 < plan.dies < 0.5
    d6.do(wound("incapacitated", "Doc"))
    assert [(name, plan.dies) for name, plan in d6.plans("Thannik", BEN).items()] == [("No help", 1)]


def test_a_rescues_deaths_with_help_are_those_of_stabilizing_every_round_after(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(sheets.edit("Doc", {"first_aid": "3D+1", "medicine": None}))
    d6.do(wound("mortally wounded", dying=True))
    start, choose = d6.campaign, next_step(d6.campaign, medpac.use)
    ended, _ = exact.endings(start, lambda now: choose(now) if now.characters[1].dying else None, floor=0)
    deaths = sum(chance for end, chance in ended if end.characters[1].dead)
    assert 0.1 < deaths == pytest.approx(offered(d6)["Medpac"].dies_with_help)


def test_rest_follows_a_treatment_for_someone_who_is_active_now(d6):
    d6.do(wound("wounded"))
    resting = d6.plans("Thannik")["Routine surgery by Doc"]
    d6.do(pace("active"))
    assert d6.plans("Thannik")["Routine surgery by Doc"] == resting


def test_a_cure_has_a_plan_and_what_leaves_a_deadly_illness_is_not_advised(d6):
    d6.do(illness.add("Fever", "Thannik", IllnessSeverity.VERY_SEVERE), faces=(3, 3, 3))
    d6.do(medicine.define("Cure", None, None, "Fever", None, None))
    d6.do(wound("wounded"))
    assert d6.plans("Thannik")["Cure"].dies < 0.001
    found = offered(d6)
    assert [name for name, option in found.items() if option.worthwhile] == ["Cure", "Treat Fever"]
    assert "Unless Fever is stopped" in found["Medpac"].futile


def test_waking_leads_for_someone_who_has_no_wound(d6):
    d6.do(wound("healthy", conscious=False))
    assert [(o.name, o.takes) for o in offered(d6).values() if o.worthwhile][:2] == [
        ("Wake", "awake at once, with no medpac"),
        ("Medpac", "awake at once"),
    ]


@pytest.mark.parametrize(("name", "treatment", "hours"), [("Bacta", bacta.start, 1), ("Medpac", medpac.use, 24)])
def test_the_next_thing_can_be_a_treatment_that_opens_again(d6, name, treatment, hours):
    d6.do(wound("incapacitated"))
    d6.do(treatment("Thannik", "Doc", total(1)))
    start = d6.clock
    assert not offered(d6)[name].chances and "can be tried again" in d6.agenda("Thannik")[0].text
    d6.wait("next")
    assert d6.clock - start == hours * HOUR and offered(d6)[name].offer


def test_a_poison_that_will_kill_counts_in_the_rows_of_the_dying(d6):
    d6.do(poison.define("Venom", Dice(0, 26), "instant", Delivery.INGESTED, Resist.STRENGTH))
    d6.do(wound("incapacitated"))
    d6.do(sheets.edit("Thannik", {"strength": "1D"}))
    d6.do(poison.give("Venom", "Thannik", total(1)))
    assert d6["Thannik"].dying and "Unless that is stopped, it leaves them dead" in dying.peril(
        d6.scene(), d6["Thannik"]
    )
    assert offered(d6)["Stabilize"].dies_with_help == 1 == d6.plans("Thannik")["Stabilize by Doc"].dies


def test_a_better_medic_who_is_about_to_wake_is_waited_for(d6):
    d6.do(wound("mortally wounded", dying=True))
    d6.do(stabilize("Thannik", "Doc", total(20)))
    d6.do(hit(10, "Doc", stun=True), faces=(3, 4))
    best = next(iter(d6.options("Thannik", BEN).values()))
    assert best.name.startswith("Wait for Doc, then") and "7 minutes" in best.takes and not best.offer
    assert best.name in d6.plans("Thannik", BEN)
    d6.wait("7 minutes")
    assert best.chances in [option.chances for option in offered(d6).values() if option.medic == d6["Doc"]]


def test_nothing_that_lets_the_hour_run_out_is_advised_and_healing_does_not_jump_past_it(d6):
    d6.do(wound("mortally wounded", dying=True))
    d6.do(stabilize("Thannik", "Doc", total(20)))
    found = offered(d6)
    assert all("hour would run out" in found[name].futile for name in ("Rest", "Take it easy"))
    assert found["Medpac"].worthwhile and found["Bacta"].worthwhile
    d6.refuses(clock.advance("until healed"), "Thannik can't wait: the hour for treatment ends on day 1, 09:00")


def test_a_rescue_that_all_but_surely_kills_is_not_advised_beside_a_better(d6):
    d6.do(places.go(PlaceKind.FIELD))
    d6.do(wound("mortally wounded", dying=True))
    assert [name for name, option in offered(d6).items() if option.worthwhile] == ["Stabilize", "Medpac"]


def test_a_clean_period_is_offered_where_it_beats_one_with_active_time(d6):
    d6.set(wild_die=WildDie.OFF)
    d6.do(wound("wounded"))
    d6.do(pace("active"))
    d6.wait("1 hour")
    found = d6.options("Thannik", ANA)
    assert found["Rest afresh"].chances.better == Fraction(196, 216) and list(found).index("Rest afresh") < list(
        found
    ).index("Rest")
    d6.do(Action.load(found["Rest afresh"].offer.action), ANA)
    assert offered(d6)["Rest"].chances == found["Rest afresh"].chances and "Rest afresh" not in offered(d6)


def test_a_better_repairer_is_named(d6):
    d6.add("R2", ANA, strength="2D", droid=True)
    d6.do(sheets.edit("Grunt", {"droid_repair": "7D"}))
    d6.do(wound("wounded", "R2"))
    assert d6.options("R2", ANA)["Repair"].better.medic.name == "Grunt"


def test_a_medic_who_has_just_identified_a_poison_can_neutralize_it_next_round(d6):
    d6.do(sheets.delete("Grunt"), confirm=True)
    d6.do(poison.define("Venom", Dice(0, 24), "instant", Delivery.INGESTED, Resist.STRENGTH))
    d6.do(poison.give("Venom", "Thannik", total(1)))
    d6.do(antidotes.identify("Thannik", "Doc", total(30)))
    best = next(iter(d6.options("Thannik", BEN).values()))
    assert best.name == "Neutralize the poison next round" and best.name in d6.plans("Thannik", BEN) and not best.offer
    assert "Neutralize the poison" not in d6.options("Thannik", BEN)
    d6.rounds(faces=(2, 2))
    then = d6.options("Thannik", BEN)["Neutralize the poison"]
    assert then.chances.better == best.chances.better and then.plan.dies == pytest.approx(best.plan.dies, abs=0.01)


@pytest.mark.parametrize("level", ["wounded twice", "incapacitated"])
def test_a_sure_and_free_medpac_leads_in_a_hospital(d6, level):
    d6.do(places.go(PlaceKind.HOSPITAL))
    d6.do(stock.set_stock({"credits": 1500}))
    d6.do(wound(level))
    d6.do(pace("easy"))
    best = next(iter(d6.options("Thannik", BEN).values()))
    assert (best.title, best.price) == ("Medpac by Doc", "")


def test_a_medic_who_wakes_just_after_the_hour_is_still_waited_for_with_a_warning(d6):
    d6.do(sheets.delete("Grunt"), confirm=True)
    d6.do(wound("mortally wounded", dying=True))
    d6.do(stabilize("Thannik", "Doc", total(20)))
    d6.wait("55 minutes")
    d6.do(hit(10, "Doc", stun=True), faces=(5, 5))
    plan = d6.triage()
    assert plan.steps[0].words == "Let 10 minutes pass, until Doc wakes" and "past the hour" in plan.warnings[0]
    assert next(iter(offered(d6).values())).takes.endswith("The hour runs out first")
