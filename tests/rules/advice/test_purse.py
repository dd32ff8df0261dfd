"""One purse and one bag: nothing is promised twice, and a price is named before it's paid."""

import re
from collections import Counter
from random import Random

import pytest

from benchmarks import parties
from benchmarks.following import take
from rules import advising, play
from rules.advice import rehearsal
from rules.advice.model import costs
from rules.advice.party.plan import Plan
from rules.common import foes, moving, sheets, stock
from rules.d6.core import ailments
from rules.d6.harm import lost_parts
from rules.d6.sheet import Part
from rules.d6.treatments import medicine
from rules.engine.actions import Action
from rules.engine.state import PlaceKind
from rules.games import ADVISERS
from rules.rangers import first_aid, hit_points
from rules.rangers.hospital import admit
from rules.values.gametime import HOUR
from rules.values.refusal import OutOfDate
from tests.support.d6 import wound
from tests.support.play import total


@pytest.fixture
def hospital(field):
    """The staff's medpacs are all but sure, and cost 300 credits each."""
    for name in ("Kessa", "Brak"):
        field.do(sheets.edit(name, {"strength": "3D"}))
    field.do(moving.go(PlaceKind.HOSPITAL))
    field.do(stock.set_stock({"medpacs": 0, "credits": 800}))
    return field


def test_the_credits_go_to_the_worst_hurt_and_the_card_says_who_goes_without(hospital):
    hospital.do(wound("mortally wounded", "Kessa"))
    hospital.do(wound("wounded twice", "Brak"))
    plan = hospital.triage()
    assert (plan.step.sentence, plan.step.price) == ("Staff uses a medpac on Kessa", "300 credits")
    assert [forecast.gets for forecast in plan.forecasts] == ["Medpac now", "Rest"]
    assert (plan.total, plan.remarks) == (
        "About 600 credits in all.",
        ("The credits don't stretch to a medpac for Brak as well.",),
    )


def test_debt_is_only_for_a_life_and_is_said(hospital):
    hospital.do(stock.set_stock({"credits": 100}))
    hospital.do(wound("incapacitated", "Kessa"))
    plan = hospital.triage()
    assert not (plan.step.price or plan.total)
    hospital.do(wound("mortally wounded", "Kessa", dying=True))
    assert hospital.triage().total == "About 300 credits in all, 200 of it debt."


def test_the_last_dose_is_promised_to_the_worse_hurt(field):
    field.do(medicine.define("Cure", cures="Rash"))
    field.do(stock.set_stock({}, "Cure", 1))
    for name in ("Kessa", "Brak"):
        field.do(ailments.add("Rash", name, None, False))
    field.do(wound("wounded", "Brak"))
    field.do(stock.set_stock({"medpacs": 0}))
    assert {one.patient.name: "Cure" in one.gets for one in field.triage().forecasts} == {"Brak": True, "Kessa": False}


def test_a_prisoner_gets_only_what_the_party_leaves(field):
    field.do(sheets.edit("Doc", {"first_aid": "9D"}))
    field.do(foes.add("Voss", 1, {"strength": "2D"}))
    field.do(foes.keep("Voss"))
    field.do(wound("mortally wounded", "Voss"))
    field.do(wound("incapacitated", "Kessa"))
    for medpacs, gets_one in ((1, False), (9, True)):
        field.do(stock.set_stock({"medpacs": medpacs}))
        plan = field.triage()
        [voss] = [forecast for forecast in plan.forecasts if forecast.patient.prisoner]
        assert plan.step.sentence == "Doc uses a medpac on Kessa" and ("Medpac" in voss.gets) is gets_one


def test_a_deadline_buys_what_rest_would_do_for_nothing_and_no_wait_passes_it(hospital):
    hospital.do(sheets.edit("Kessa", {"strength": "5D"}))
    hospital.do(wound("wounded", "Kessa"))
    assert hospital.triage().step.sentence == "Let 3 days pass"
    plan = hospital.triage(within=2 * HOUR)
    assert plan.step.sentence == "Staff uses a medpac on Kessa"
    hospital.do(stock.set_stock({"credits": 0}))
    assert hospital.triage(within=2 * HOUR).step.sentence == "Let 2 hours pass"


def test_a_deadline_takes_nothing_from_someone_whose_life_is_at_stake(hospital):
    hospital.do(stock.set_stock({"credits": 300}))
    hospital.do(sheets.edit("Kessa", {"strength": "2D"}))
    hospital.do(wound("mortally wounded", "Kessa"))
    hospital.do(wound("wounded", "Brak"))
    kessa, brak = hospital.triage(within=HOUR).forecasts
    assert kessa.gets == "Medpac now" and "Medpac" not in brak.gets


def test_a_daily_fee_is_named_on_the_admission_and_on_the_wait(rangers):
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(moving.go(PlaceKind.HOSPITAL, {"daily_fee": 50}))
    rangers.do(stock.set_stock({"credits": 5000}))
    rangers.do(hit_points.set_hp("Vex", 0, True))
    named = paid = 0
    while step := rangers.triage().step:
        before = rangers.campaign.head.stock["credits"]
        rangers.do(Action.load(step.action), confirm=True)
        bill = before - rangers.campaign.head.stock["credits"]
        assert bool(bill) == bool(step.price)
        if step.sentence.endswith("goes into hospital"):
            assert (step.price, bill) == ("50 credits a day", 50)
        elif step.sentence.startswith("Let "):
            named, paid = named + int(step.price.split()[1]), paid + bill
    assert named == paid > 0


@pytest.mark.parametrize("seed", [8, 10, 13, 19, 23])
def test_no_plan_promises_more_than_the_party_has(seed):
    """Only someone whose life is at stake may take the party into debt."""
    scene = advising.Snapshot(parties.d6(seed), parties.GM).scene()
    plan, promised = Plan(scene, ADVISERS["d6"]), Counter()
    for patient in plan.patients.values():
        promised += sum((move.spent for move, _ in patient.best.path if not move.for_medic), Counter())
        if patient.is_grave:
            promised["credits"] = min(promised["credits"], scene.head.stock["credits"])
    held = Counter(scene.head.stock) + Counter(medpacs=sum(one.medpacs or 0 for one in scene.party()))
    assert promised and all(count <= held[key] for key, count in promised.items() if key in scene.head.stock)


@pytest.mark.parametrize("seed", range(6))
def test_the_total_and_each_line_are_what_do_it_then_does_when_the_rolls_succeed(hospital, seed):
    luck = Random(seed)
    hospital.do(stock.set_stock({"credits": luck.choice([400, 800, 1300, 2600, 20000])}))
    hospital.do(sheets.edit("Doc", {"first_aid": "2D"}))
    for name in ("Doc", "Kessa", "Brak"):
        hospital.do(wound(luck.choice(["wounded twice", "incapacitated", "mortally wounded"]), name))
    card, purse, given = hospital.triage(), hospital.campaign.head.stock["credits"], {}
    while (step := hospital.triage().step) and step.price:
        remedy, name = re.match(r"(\w+).* for (\w+)", step.label).groups()
        given.setdefault(name, remedy)
        hospital.campaign = rehearsal.played(hospital.scene(), Action.load(step.action).play, (60,)).campaign
    paid = purse - costs.holdings(hospital.scene(), ADVISERS["d6"])["credits"]
    assert card.total.startswith(f"About {paid:,} credits in all")
    promised = {one.patient.name: re.sub(" now| next", "", one.gets) for one in card.forecasts}
    assert given == {name: gets for name, gets in promised.items() if gets in ("Medpac", "Bacta", "Surgery")}


def test_an_arm_that_the_plan_would_put_out_of_reach_is_offered_first(hospital):
    hospital.do(stock.set_stock({"credits": 2200}))
    hospital.do(lost_parts.maim("Brak", Part.ARM, lost_parts.Maimed.INCAPACITATED))
    plan = hospital.triage()
    assert plan.other.label == "Cybernetic arm for Brak" and plan.remarks[0].endswith("but not after this plan.")


def days_alone_and_with_three_more(rangers, their_hp):
    """How long the worst hurt takes to heal on four supplies, before and after three others are hurt."""
    rangers.do(moving.go(PlaceKind.SICKBAY))
    rangers.do(stock.set_stock({"supplies": 4}))
    rangers.do(sheets.edit("Doc", {"healing": 5, "supplies": None}))
    rangers.do(hit_points.set_hp("Vex", 8, False))
    alone = rangers.triage().forecasts[0].outlook.days()
    for name in ("Kit", "Rook", "Lio"):
        rangers.add(name, level=1, constitution=10, max_hp=20)
        rangers.do(hit_points.set_hp(name, their_hp, False))
    return alone, rangers.triage().forecasts[0].outlook.days()


def test_each_patient_counts_on_only_their_part_of_the_supplies(rangers):
    alone, with_others = days_alone_and_with_three_more(rangers, their_hp=9)
    assert with_others > alone


def test_the_worst_hurt_does_not_count_on_sharing_supplies_with_a_scratch(rangers):
    alone, with_others = days_alone_and_with_three_more(rangers, their_hp=19)
    assert with_others == alone


def test_nobody_counts_on_sharing_supplies_with_someone_in_hospital(rangers):
    rangers.add("Lenz", level=4, constitution=10, max_hp=24)
    rangers.do(sheets.edit("Doc", {"supplies": None, "healing": 5}))
    rangers.do(moving.go(PlaceKind.HOSPITAL, {"daily_fee": 100}))
    rangers.do(stock.set_stock({"credits": 400, "supplies": 4}))
    rangers.do(hit_points.set_hp("Vex", 1, False))
    rangers.do(hit_points.set_hp("Lenz", 5, False))
    rangers.do(admit("Vex"), confirm=True)
    patients = Plan(rangers.scene(), ADVISERS["rangers"]).patients
    assert patients[rangers["Lenz"].id].share.patients == 1


@pytest.mark.parametrize("credits", [250, 400, 580, 700])
def test_nobody_is_turned_out_of_hospital_for_another_or_admitted_on_debt(rangers, credits):
    rangers.add("Lenz", level=4, constitution=10, max_hp=24)
    rangers.do(sheets.delete("Doc"), confirm=True)
    rangers.do(moving.go(PlaceKind.HOSPITAL, {"daily_fee": 120}))
    rangers.do(stock.set_stock({"credits": 120 + 480 + credits}))
    rangers.do(hit_points.set_hp("Vex", -9, True))
    rangers.do(hit_points.set_hp("Lenz", 5, False))
    rangers.do(admit("Lenz"), confirm=True)
    while step := rangers.triage().step:
        assert "leaves the hospital" not in step.sentence
        rangers.do(Action.load(step.action), confirm=True)
    assert rangers.campaign.head.stock["credits"] >= 0


def test_a_button_lapses_when_its_price_changes(hospital):
    hospital.do(wound("incapacitated", "Kessa"))
    [button] = hospital.options("Kessa")["Medpac"].offers
    hospital.do(moving.go(PlaceKind.HOSPITAL, {"prices": 300}))
    with pytest.raises(OutOfDate, match="price"):
        play.take_up(hospital.scene(), button)


def test_a_hospital_that_cannot_help_is_left(rangers):
    rangers.do(moving.go(PlaceKind.HOSPITAL, {"skill": "3", "daily_fee": 2000}))
    rangers.do(stock.set_stock({"credits": 5000}))
    rangers.do(hit_points.set_hp("Vex", 8, False))
    rangers.do(first_aid.give("Vex", "Doc", throw=total(10)))
    rangers.do(admit("Vex"), confirm=True)
    assert rangers.triage().step.sentence == "Vex leaves the hospital"


@pytest.mark.parametrize(("make", "seed"), [(parties.d6, 12), (parties.d6, 15), (parties.rangers, 2)])
def test_do_it_always_ends_names_every_price_and_spends_nothing_of_a_players_own(make, seed):
    campaign, dice = make(seed), Random(seed)
    for _ in range(45):
        if not (step := advising.for_party(advising.Snapshot(campaign, parties.GM)).step):
            return
        before, campaign = campaign, take(campaign, Action.load(step.action), dice)[0].campaign
        assert step.price or campaign.head.stock.get("credits") == before.head.stock.get("credits")
        assert "Force Point" not in step.sentence + step.details and "Cybernetic" not in step.sentence
    pytest.fail(f"it goes on: {step.sentence}")


def test_a_search_that_is_spread_thin_still_promises_no_debt_but_for_a_life():
    """With eight patients, some of Juno's path is borrowed from when she had more of the purse left."""
    hospital = [moving.go(PlaceKind.HOSPITAL), stock.set_stock({"credits": 3400, "medpacs": 0})]
    party = parties.after_each(parties.d6(27, size=8), hospital, Random(0))
    assert advising.for_party(advising.Snapshot(party, parties.GM)).total == "About 3,400 credits in all."


def test_the_total_counts_a_stay_that_comes_after_first_aid(rangers):
    rangers.do(sheets.edit("Doc", {"supplies": 0}))
    rangers.do(moving.go(PlaceKind.HOSPITAL, {"daily_fee": 100}))
    rangers.do(stock.set_stock({"credits": 650, "supplies": 0}))
    rangers.do(hit_points.set_hp("Vex", 3, False))
    plan = rangers.triage()
    assert plan.step.sentence == "Doc gives first aid to Vex"
    assert plan.total.endswith("00 credits in all.")
