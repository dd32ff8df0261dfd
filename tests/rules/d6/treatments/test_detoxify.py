import pytest

from rules.d6.harm import poison
from rules.d6.sheet import Delivery, Resist, Wound
from rules.d6.treatments.detoxify import detoxify
from rules.values.dice import Dice
from tests.support.play import ANA, total


@pytest.fixture
def d6(d6):
    d6.add("Kael", ANA, strength="3D", control="5D", alter="4D", character_points=3)
    d6.set(wild_die="off")
    return d6


def poisoned(d6, who, damage=15, onset="0"):
    d6.do(poison.define("Venom", Dice(0, damage), onset, Delivery.INGESTED, Resist.STRENGTH))
    d6.do(poison.give("Venom", who, total(0)))


@pytest.mark.parametrize(("damage", "needs"), [(10, 10), (11, 15), (15, 15), (20, 20), (21, 25), (30, 25), (31, 31)])
def test_on_oneself_it_takes_control_by_the_poison_and_a_failure_does_no_harm(d6, damage, needs):
    poisoned(d6, "Kael", damage)
    d6.do(detoxify("Kael", "Kael", throw=total(needs - 1)))
    assert d6["Kael"].poisons and d6["Kael"].wound is Wound.WOUNDED
    d6.do(detoxify("Kael", "Kael", throw=total(needs)))
    assert not d6["Kael"].poisons and d6["Kael"].wound is Wound.WOUNDED


@pytest.mark.parametrize(
    ("control", "alter", "level"), [(9, 15, "wounded twice"), (10, 14, "wounded twice"), (10, 15, "wounded")]
)
def test_on_another_failing_either_roll_wounds_them(d6, control, alter, level):
    poisoned(d6, "Grunt")
    d6.do(detoxify("Grunt", "Kael", throw=total(control), alter_throw=total(alter)))
    assert (d6["Grunt"].wound, bool(d6["Grunt"].poisons)) == (level, level != "wounded")


def test_the_button_and_the_confirm_give_the_chance_of_both_rolls(d6):
    """5D reaches 10 in 7,650 throws of 7,776, and 4D reaches 15 in 575 of 1,296."""
    poisoned(d6, "Grunt")
    assert "Detoxify Grunt: Kael, 43.6%" in [offer.label for offer in d6.offers]
    asked = d6.asks(detoxify("Grunt", "Kael"), ANA)
    assert asked.lines[-1] == "5D against 10, then 4D against 15: better 43.6% · worse 56.4%"


def test_a_character_point_on_the_alter_roll_takes_back_the_wound(d6):
    poisoned(d6, "Grunt")
    d6.do(detoxify("Grunt", "Kael"), faces=(3, 3, 3, 3, 3, 3, 3, 3, 3), confirm=True)
    assert d6["Grunt"].wound is Wound.WOUNDED_TWICE
    d6.press("Spend", ANA, faces=(3,))
    assert d6["Grunt"].wound is Wound.WOUNDED and not d6["Grunt"].poisons


def test_a_dose_that_waits_in_secret_is_as_no_poison(d6):
    poisoned(d6, "Grunt", onset="1 hour")
    d6.refuses(detoxify("Grunt", "Kael"), "No poison is at work")
