import pytest

from rules.common import places, stock
from rules.engine.state import PlaceKind
from rules.rangers import first_aid, hit_points
from rules.rangers.dying import survival
from tests.support.following import chances_of_being_well
from tests.support.play import Play, total


def party(hp, place=PlaceKind.FIELD, healing=8, seed=0, **counts):
    table = Play("rangers", seed)
    table.add("Doc", level=3, constitution=10, max_hp=20, healing=healing)
    for name, points in hp.items():
        table.add(name, level=1, constitution=12, max_hp=12, fortitude=3)
        table.do(hit_points.set_hp(name, points, False))
    table.do(places.go(place))
    table.do(stock.set_stock(counts))
    return table


@pytest.mark.parametrize("place", PlaceKind)
@pytest.mark.parametrize("supplies", [0, 1, 9])
def test_following_the_plan_through_the_real_rules_gives_the_promised_chances(place, supplies):
    table = party({"Vex": 5}, place, healing=9, supplies=supplies)
    table.do(first_aid.give("Vex", "Doc", throw=total(10)))
    table.do(hit_points.set_hp("Vex", 6, False))
    [row] = table.triage("28 hours").rows
    came = chances_of_being_well(table, "28 hours", lambda sheet: sheet.hp == sheet.max_hp)["Vex"]
    assert row.resting.well < row.planned.well
    # A set that is put by is used today, where a new plan can keep it until it has seen today's dice.
    assert came == pytest.approx(row.planned.well) or (supplies == 1 and came > row.planned.well)


def test_first_aid_is_counted_as_tried_until_it_works():
    [row] = party({"Vex": 10}, supplies=0).triage("0 hours").rows
    by_aid, by_care = 9 / 19, 9 / 20  # A total of 20 or more, among those of 10 or more, and then against DC 20.
    assert row.planned.well == pytest.approx(by_aid + (1 - by_aid) * by_care)


def test_the_dying_get_first_aid_first_and_their_chances_count_it():
    table = party({"Kit": 5, "Vex": -3})
    plan = table.triage("1 week")
    assert plan.steps[0].words == "Doc gives Vex quick first aid (70.0%)"
    assert plan.rows[0].resting.dies == pytest.approx(
        1 - float(survival(table["Vex"], table.campaign.settings)), abs=1e-4
    )
    assert plan.rows[0].planned.dies < plan.rows[0].resting.dies / 10


def test_scarce_supplies_go_to_whoever_they_get_well_in_time():
    plan = party({"Kit": 10, "Vex": 5, "Zed": 1}, PlaceKind.SICKBAY, healing=5, supplies=2).triage("30 hours")
    assert {row.patient.name: round(row.planned.well, 6) for row in plan.rows}.items() >= {"Kit": 1, "Vex": 1}.items()
    assert dict(plan.spends)["sets of supplies"] <= 2


def test_nothing_is_spent_on_someone_whom_rest_has_well_in_time():
    plan = party({"Vex": 6}, supplies=5).triage("1 week")
    assert plan.rows[0].planned.well == 1 and dict(plan.spends)["sets of supplies"] == 0
    assert not any("care" in step.words for step in plan.steps)


def test_one_medic_goes_on_to_the_next_of_the_dying():
    table = party({"Kit": -6, "Vex": -3}, supplies=0)
    promised, start, deaths = table.triage("0 hours").rows[1], table.campaign, 0
    for _ in range(300):
        table.campaign = start
        while dying := [name for name in ("Kit", "Vex") if table[name].dying]:
            table.do(first_aid.give(dying[0], "Doc", quick=True))
            table.rounds()
        deaths += table["Vex"].dead
    assert promised.planned.dies < promised.resting.dies / 5
    assert deaths / 300 == pytest.approx(promised.planned.dies, abs=0.02)


def test_free_care_is_given_even_to_someone_who_cannot_be_well_in_time():
    plan = party({"Vex": 1}, PlaceKind.HOSPITAL, supplies=0).triage("2 hours")
    assert plan.rows[0].planned.well == 0 and "Vex is admitted to hospital" in [step.words for step in plan.steps]
