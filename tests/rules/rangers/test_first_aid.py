import pytest

from rules.common import sheets
from rules.common.dying import save
from rules.rangers import first_aid
from tests.support.play import BEN, total
from tests.support.rangers import damage, stable_at


def aid(rolled, quick=False, gear=None, patient="Vex"):
    return first_aid.give(patient, "Doc", quick, gear, total(rolled))


@pytest.mark.parametrize(
    ("quick", "rolled", "healed"),
    [
        (False, 9, 0),
        (False, 10, 1),
        (False, 19, 1),
        (False, 20, 2),
        (True, 14, 0),
        (True, 15, 1),
        (True, 24, 1),
        (True, 25, 2),
    ],
)
def test_both_speeds_heal_1_and_1_more_for_each_full_10(rangers, quick, rolled, healed):
    rangers.do(damage(10))
    rangers.do(aid(rolled, quick))
    assert rangers["Vex"].hp == 28 + healed


def test_it_works_once_and_then_on_new_damage_alone(rangers):
    rangers.do(damage(10))
    rangers.do(aid(9))
    rangers.do(aid(10))
    rangers.refuses(aid(30), "until they are hurt again")
    rangers.do(damage(1))
    rangers.do(damage(1))
    rangers.do(aid(50))
    assert rangers["Vex"].hp == 29


def test_gear_adds_to_the_roll_the_hp_and_the_checks_but_not_the_cap(rangers):
    rangers.do(first_aid.define_gear("Kit", 2, 3, 2))
    rangers.do(damage(9))
    rangers.do(first_aid.give("Vex", None, False, "kit"), BEN, faces=(1,))
    assert (rangers.roll.total, rangers["Vex"].hp) == (11, 33)
    rangers.refuses(aid(10), "needs gear: Kit")
    rangers.do(aid(10, gear="Kit"))
    rangers.do(aid(10, gear="Kit"))
    assert rangers["Vex"].hp == 38

    rangers.do(damage(30))
    for _ in range(3):
        rangers.do(aid(10, gear="Kit"))
    rangers.refuses(aid(10, gear="Kit"), "no more")


@pytest.mark.parametrize(("rolled", "hp", "run"), [(14, -6, 0), (15, -5, 1), (19, -5, 1), (20, -5, None)])
def test_on_the_dying_success_by_five_stabilizes_and_less_is_one_save(rangers, rolled, hp, run):
    rangers.do(damage(44))
    rangers.do(aid(rolled, quick=True))
    state = rangers["Vex"].dying_state
    assert (rangers["Vex"].hp, state and state.successes) == (hp, run)


def test_reaching_zero_ends_dying(rangers):
    rangers.do(damage(39))
    rangers.do(aid(15, quick=True))
    assert (rangers["Vex"].hp, rangers["Vex"].condition) == (0, "unconscious")


def test_the_dying_can_be_worked_on_again_and_lost_hp_are_new_damage(rangers):
    rangers.do(damage(44))
    rangers.do(aid(15, quick=True))
    rangers.do(aid(15, quick=True))
    assert (rangers["Vex"].hp, rangers["Vex"].dying_state.successes) == (-5, 2)
    rangers.do(save("Vex", total(1)))
    rangers.do(aid(45, quick=True))
    assert (rangers["Vex"].hp, rangers["Vex"].dying) == (-5, False)


def test_four_round_aid_on_the_dying_is_rolled_after_the_fourth_save(rangers):
    rangers.do(damage(44))
    rangers.do(aid(15))
    rangers.rounds(3, faces=(1, 1, 1))
    assert (rangers["Vex"].hp, rangers["Vex"].dying) == (-9, True)
    rangers.rounds(faces=(1,))
    assert (rangers["Vex"].hp, rangers["Vex"].dying) == (-9, False)


@pytest.mark.parametrize("interruption", [damage(19, "Doc"), aid(10, patient="Doc"), sheets.delete("Doc")])
def test_four_round_aid_lapses_if_the_medic_falls_or_starts_something_else(rangers, interruption):
    rangers.do(damage(44))
    rangers.do(damage(1, "Doc"))
    rangers.do(aid(40))
    rangers.do(interruption)
    rangers.rounds(4, faces=(1, 1, 1, 1))
    assert (rangers["Vex"].hp, rangers["Vex"].dying) == (-10, True)


def test_four_round_aid_comes_too_late_for_the_dead(rangers):
    rangers.do(damage(57))
    rangers.do(aid(40))
    rangers.rounds(4, faces=(1,))
    assert rangers["Vex"].dead and "which can do no more" in rangers.said


@pytest.mark.parametrize(
    ("setup", "cause"), [(stable_at(38), "full HP"), (damage(99), "dead"), (stable_at(0, "Doc"), "above 0 HP")]
)
def test_first_aid_that_cannot_apply_is_refused(rangers, setup, cause):
    rangers.do(damage(5))
    rangers.do(setup)
    rangers.refuses(aid(20), cause)
