import pytest

from rules.common import rolls, sheets
from rules.d6.core import ailments
from rules.d6.rest import natural_healing
from rules.d6.sheet import Wound
from rules.d6.treatments import control_pain, medpac, stabilizing
from rules.values.checks import PLAIN
from rules.values.dice import Dice
from tests.support.d6 import hit, shot, wound
from tests.support.play import ANA, BEN, total

SURE = {"throw": total(40), "alter_throw": total(40)}


@pytest.fixture
def d6(d6):
    d6.add("Kael", ANA, strength="3D", control="5D", alter="4D", character_points=3)
    return d6


def dice_of(d6, who):
    """What is left of a skill of 6D."""
    d6.do(rolls.check(who, Dice(6), PLAIN))
    return d6.roll.check.pool.count


def painless(d6, who, level, **state):
    d6.do(wound(level, who, **state))
    d6.do(control_pain.control(who, "Kael", **SURE))
    d6.rounds()


@pytest.mark.parametrize(
    ("who", "level", "needs"),
    [
        ("Kael", "wounded twice", [5]),
        ("Kael", "incapacitated", [10]),
        ("Doc", "wounded", [10, 10]),
        ("Doc", "incapacitated", [10, 15]),
        ("Doc", "mortally wounded", [10, 20]),
    ],
)
def test_the_difficulty_follows_the_wound(d6, who, level, needs):
    d6.do(wound(level, who))
    d6.do(control_pain.control(who, "Kael", **SURE))
    assert [made.check.needs for made in d6.events[0].rolls] == needs


def test_it_costs_a_die_at_once_and_sets_aside_wounds_and_stuns_but_no_ailment_from_the_next_round(d6):
    d6.do(wound("wounded twice", "Kael", stuns=1))
    d6.do(ailments.add("Sprain", "Kael", "1D", False))
    d6.do(control_pain.control("Kael", "Kael", **SURE))
    assert dice_of(d6, "Kael") == 1
    d6.rounds()
    assert dice_of(d6, "Kael") == 4 and d6["Kael"].wound is Wound.WOUNDED_TWICE


def test_outside_a_fight_the_reply_has_a_button_that_ends_the_round(d6):
    d6.do(wound("wounded", "Kael"))
    d6.do(control_pain.control("Kael", "Kael", **SURE))
    d6.press("End the round")
    assert d6["Kael"].painless


def test_on_another_it_costs_the_jedi_two_dice_and_a_failed_alter_roll_does_nothing(d6):
    d6.do(wound("wounded", "Doc"))
    d6.do(control_pain.control("Doc", "Kael", throw=total(10), alter_throw=total(9)))
    d6.rounds()
    assert (dice_of(d6, "Kael"), dice_of(d6, "Doc")) == (6, 5)
    painless(d6, "Doc", "wounded")
    assert (dice_of(d6, "Kael"), dice_of(d6, "Doc")) == (4, 6)


def test_the_incapacitated_wake_and_can_treat(d6):
    d6.do(wound("wounded"))
    painless(d6, "Doc", "incapacitated", conscious=False)
    d6.do(medpac.use("Thannik", "Doc"), BEN, confirm=True)
    assert d6.roll.check.pool == Dice(7)


def test_the_dying_can_act_and_still_die(d6):
    painless(d6, "Doc", "mortally wounded", dying=True)
    d6.do(stabilizing.stabilize("Doc", "Doc", total(1)))
    d6.rounds(13)
    assert d6["Doc"].dead and dice_of(d6, "Kael") == 6


@pytest.mark.parametrize(("struck", "margin", "left"), [("Doc", 1, 4), ("Doc", 5, 4), ("Kael", 1, 5), ("Kael", 5, 5)])
def test_a_stun_or_a_wound_to_either_brings_the_pain_back(d6, struck, margin, left):
    painless(d6, "Doc", "wounded")
    d6.do(hit(-1, struck))
    assert d6["Doc"].painless
    d6.do(hit(margin, struck))
    assert dice_of(d6, "Doc") == left and not d6["Doc"].painless


def test_a_character_point_that_takes_back_the_hit_on_the_jedi_keeps_the_power_up(d6):
    painless(d6, "Doc", "mortally wounded")
    d6.do(shot("8", "Kael"), ANA, faces=(2, 2, 2))
    assert not d6["Doc"].conscious
    d6.press("Spend", ANA, faces=(5,))
    assert d6["Doc"].conscious and dice_of(d6, "Kael") == 4


def test_it_ends_after_an_hour_by_its_button_or_with_the_wound(d6):
    painless(d6, "Kael", "wounded twice")
    d6.wait("59 minutes")
    assert dice_of(d6, "Kael") == 5
    d6.wait("1 minute")
    assert dice_of(d6, "Kael") == 4
    painless(d6, "Kael", "wounded twice")
    d6.refuses(control_pain.drop("Kael"), "someone else's", BEN)
    d6.press("Drop", ANA)
    assert dice_of(d6, "Kael") == 4
    painless(d6, "Kael", "wounded")
    d6.do(medpac.use("Kael", "Doc", total(30)))
    assert dice_of(d6, "Kael") == 6


def test_it_is_active_time_in_its_own_period_alone(d6):
    painless(d6, "Kael", "wounded")
    d6.wait("6 days")
    d6.do(natural_healing.roll("Kael", total(5)))
    assert d6.roll.check.pool == Dice(2)
    d6.do(natural_healing.roll("Kael", total(5)))
    assert d6.roll.check.pool == Dice(3)


def test_it_needs_pain_flesh_the_skills_and_a_jedi_who_is_awake(d6):
    d6.refuses(control_pain.control("Kael", "Kael"), "no wound")
    d6.do(wound("wounded"))
    d6.refuses(control_pain.control("Thannik", "Doc"), "Force skill control")
    d6.do(wound("mortally wounded", "Kael"))
    d6.refuses(control_pain.control("Kael", "Kael"), "unconscious")
    d6.do(sheets.set_figure("Grunt", "droid", "yes"))
    d6.refuses(control_pain.control("Grunt", "Kael"), "droid")


def test_asking_again_rolls_nothing(d6):
    painless(d6, "Kael", "wounded")
    before = d6.campaign
    d6.do(control_pain.control("Kael", "Kael"))
    assert d6.campaign == before and "already" in d6.said


def test_deleting_the_jedi_brings_the_pain_back(d6):
    painless(d6, "Doc", "wounded")
    d6.do(sheets.delete("Kael"))
    assert "Doc feels the pain again" in d6.said
    assert dice_of(d6, "Doc") == 5
