"""Long-term care and hospitals."""

from functools import partial

import pytest

from rules.common import sheets
from rules.rangers import daily_care, first_aid, hospital
from rules.rangers.natural_healing import set_conditions
from rules.rangers.sheet import Method, Ward
from rules.values.gametime import day_of
from tests.support.play import ANA, BEN, total
from tests.support.rangers import damage, stable_at

care = partial(daily_care.give, "Vex", "Doc")
take_10 = partial(care, Method.TAKE_10, place=Ward.PROPER)
take_20 = partial(care, Method.TAKE_20, place=Ward.PROPER)


@pytest.fixture
def ward(rangers):
    for name, healing in (("Nurse", 5), ("Intern", 3), ("Porter", 0), ("Cook", 1)):
        rangers.add(name, BEN, level=1, constitution=10, max_hp=8, healing=healing)
    rangers.do(stable_at(1))
    return rangers


@pytest.mark.parametrize(("rolled", "healings"), [(14, 0), (15, 1), (24, 1), (25, 2), (34, 2), (35, 3)])
def test_success_is_one_healing_and_each_full_10_another(ward, rolled, healings):
    ward.do(care(throw=total(rolled)))
    assert ward["Vex"].hp == 1 + 3 * healings


@pytest.mark.parametrize(
    ("hp", "options", "dc"),
    [
        (0, {}, 15),
        (-1, {}, 20),
        (1, {"supplies": False}, 20),
        (1, {"place": Ward.UNCLEAN}, 20),
        (-1, {"supplies": False, "place": Ward.UNCLEAN}, 30),
    ],
)
def test_each_handicap_adds_5(ward, hp, options, dc):
    ward.do(stable_at(hp))
    ward.do(care(**options))
    assert ward.roll.check.needs == dc


def test_one_check_a_calendar_day_passed_or_failed_a_hospitals_included(ward):
    ward.do(care(throw=total(1)))
    ward.wait("57599 s")
    ward.refuses(care(), "had today's care")
    ward.wait("1 s")
    ward.do(care(throw=total(1)))
    ward.do(hospital.admit("Vex"))
    ward.wait("13 hours")
    assert ward["Vex"].hp == 4


def test_shortages_shrink_care_but_not_in_hospital(ward):
    ward.do(set_conditions("Vex", False, None))
    ward.do(care(throw=total(25)))
    assert ward["Vex"].hp == 5
    ward.do(hospital.admit("Vex"))
    ward.wait("1 day")
    assert ward["Vex"].hp == 8


def test_daily_care_repeats_at_noon_uses_supplies_and_calls_when_they_run_out(ward):
    ward.do(sheets.edit("Doc", {"supplies": 2}))
    ward.do(take_10(daily=True))
    ward.wait("27 hours")
    assert (ward["Vex"].hp, ward["Doc"].supplies) == (7, 1)
    assert not any(event.ping for event in ward.wait("1 hour"))
    assert (ward["Vex"].hp, ward["Doc"].supplies) == (10, 0)
    assert told(ward, "3 days") == ["Doc is out of supplies, which adds 5 to the DC, so the check can't succeed."]
    assert ward["Vex"].hp == 19  # 18 no longer reaches DC 20.


def told(ward, duration):
    """What the owners of the patient and the medic are called to see."""
    calls = [event for event in ward.wait(duration) if event.ping and event.about[0] == ward["Vex"].id]
    assert all(ward["Doc"].id in event.about for event in calls)
    return [" ".join(event.notes) or event.text for event in calls]


def test_a_team_that_leaves_too_few_supplies_says_so_at_once_and_not_again(ward):
    ward.do(sheets.edit("Doc", {"supplies": 25}))
    ward.do(take_20("Nurse, Intern", daily=True))
    assert "too few supplies for the team" in ward.said and told(ward, "3 days") == []


@pytest.mark.parametrize(
    ("change", "news"),
    [
        (stable_at(-1, "Doc"), ["Doc isn't above 0 HP, as a medic must be, so no care is given.", "is back in full"]),
        (stable_at(35), ["Vex is fully recovered, and daily care ends"]),
    ],
)
def test_the_owners_are_told_once_of_what_changes_daily_care(ward, change, news):
    ward.do(take_10(daily=True))
    ward.do(change)
    assert all(words in event for words, event in zip(news, told(ward, "4 days"), strict=True))


def test_care_ends_as_its_medic_dies_and_another_can_take_over_unasked(ward):
    ward.do(take_10(daily=True))
    [_, ends, _] = ward.do(damage(99, "Doc"))
    assert (ends.text, ends.notes, ends.ping) == ("Vex's daily care ends", ("Doc is dead.",), True)
    assert told(ward, "2 days") == [] and ward.options("Vex")["Daily care"].title == "Daily care by Nurse"


def test_care_that_puts_another_patient_back_says_by_how_much(ward):
    ward.do(stable_at(1, "Cook"))
    ward.do(daily_care.give("Cook", "Doc", Method.TAKE_10, place=Ward.PROPER, daily=True))
    ward.wait("20 hours")
    was = day_of(ward.agenda("Cook")[-1].at)
    ward.do(take_20("Nurse, Intern", daily=True))
    said = ward.said
    [well] = [day_of(event.at) for event in ward.wait("60 days") if event.text.startswith("Cook is fully")]
    assert well > was and f"Cook's full HP, from day {was} to day {well}" in said


def test_a_medic_who_joins_another_team_is_missed_once(ward):
    ward.do(take_10(daily=True))
    ward.do(stable_at(1, "Cook"))
    ward.wait("1 day")
    ward.do(daily_care.give("Cook", "Nurse", Method.TAKE_20, "Doc, Intern", Ward.PROPER))
    missed, back = told(ward, "3 days")
    assert "taking 20 for another patient" in missed and "back in full" in back


def test_daily_care_over_a_standing_team_says_what_is_running_and_asks(ward):
    ward.do(take_20("Nurse, Intern", daily=True))
    asked = ward.asks(care(daily=True), BEN)
    assert "from Doc, Nurse and Intern, to take 20, which would end" in asked.terms and asked.approver == ANA.id
    ward.do(care(daily=True), BEN, confirm=True)
    assert (ward["Vex"].hp, ward["Vex"].care.team) == (4, ())


def test_daily_care_ends_when_well_stopped_or_without_its_medic(ward):
    ward.do(take_10(daily=True))
    standing = ward.campaign
    for ending in (stable_at(38), daily_care.stop("Vex"), sheets.delete("Doc")):
        ward.campaign = standing
        ward.do(ending)
        assert ward["Vex"].care is None


def test_a_medic_who_is_down_misses_the_day(ward):
    ward.do(take_10(daily=True))
    ward.do(stable_at(-1, "Doc"))
    ward.wait("30 hours")
    assert ward["Vex"].hp == 7
    ward.wait("1 day")
    assert ward["Vex"].hp == 13


def test_a_team_takes_20_at_the_lowest_of_its_best_three_with_aid(ward):
    ward.do(sheets.edit("Doc", {"supplies": 20}))
    ward.do(take_20("porter, Intern, cook,Nurse"), BEN, faces=(9, 9))
    assert (ward.roll.total, ward["Vex"].hp, ward["Doc"].supplies) == (20 + 3 + 2, 7, 0)


def test_a_team_that_takes_20_treats_nobody_else_that_day(ward):
    ward.do(damage(3, "Cook"))
    ward.do(take_20("Nurse, Intern"))
    ward.refuses(daily_care.give("Cook", "Nurse"), "nobody else today")
    ward.refuses(first_aid.give("Cook", "Intern"), "nobody else today")
    ward.wait("16 hours")
    ward.do(daily_care.give("Cook", "Nurse"))
    ward.refuses(take_20("Nurse, Intern"), "whole day")


def test_a_standing_team_short_of_supplies_takes_10(ward):
    ward.do(sheets.edit("Doc", {"supplies": 45}))
    ward.do(take_20("Nurse, Intern", daily=True))
    ward.wait("3 days")
    assert (ward["Doc"].supplies, ward["Vex"].hp) == (4, 1 + 3 * 3 + 3 * 3)


@pytest.mark.parametrize(
    ("setup", "action", "cause"),
    [
        (None, care(Method.TAKE_10), "proper"),
        (None, care(Method.TAKE_20, "Nurse, Intern"), "proper"),
        (None, take_20("Nurse"), "too small"),
        (None, take_20("Nurse, nurse"), "Nurse twice"),
        (None, take_20("Doc, Nurse"), "Doc twice"),
        (None, take_20("Vex, Nurse"), "is the patient"),
        (None, take_10("Nurse, Intern"), "taking 20"),
        (None, take_20("Nurse, Intern", supplies=False), "20 sets"),
        (sheets.edit("Doc", {"supplies": 19}), take_20("Nurse, Intern"), "Doc has 19"),
        (stable_at(0, "Nurse"), take_20("Nurse, Intern"), "above 0 HP"),
        (damage(2), care(), "stabilized first"),
        (damage(2), hospital.admit("Vex"), "stabilized first"),
        (damage(99), care(), "dead"),
        (damage(99), hospital.admit("Vex"), "dead"),
        (stable_at(38), care(), "full HP"),
        (hospital.admit("Vex"), care(), "no other care"),
        (None, hospital.admit("Vex", 101), "at most 100"),
    ],
)
def test_care_that_cannot_apply_is_refused(ward, setup, action, cause):
    if setup:
        ward.do(setup)
    ward.refuses(action, cause)


def test_the_worked_example(rangers):
    rangers.do(stable_at(-4))
    rangers.do(hospital.admit("Vex"))
    ends_of_days = []
    for duration in ("15 hours", "1 day", "1 day", "1 day"):
        rangers.wait(duration)
        ends_of_days.append(rangers["Vex"].hp)
    assert ends_of_days == [-1, 11, 23, 35]
    assert [event.text for event in rangers.wait("7 hours") if event.ping] == ["Vex is fully recovered, and discharged"]
    assert (rangers["Vex"].hp, rangers["Vex"].hospital) == (38, None)


@pytest.mark.parametrize(
    ("skill", "intensive", "healings"), [(4, False, 0), (5, False, 1), (14, False, 1), (15, False, 2), (15, True, 3)]
)
def test_clinics_and_intensive_care(ward, skill, intensive, healings):
    ward.do(hospital.admit("Vex", skill, intensive))
    assert ward["Vex"].hp == 1 + 3 * healings


def test_a_gm_admits_and_the_patients_player_can_leave(ward):
    ward.refuses(hospital.admit("Vex"), "Only a GM", ANA)
    ward.do(hospital.admit("Vex"))
    ward.refuses(hospital.discharge("Vex"), "can stop", BEN)
    ward.do(hospital.discharge("Vex"), ANA)
    assert ward["Vex"].hospital is None
