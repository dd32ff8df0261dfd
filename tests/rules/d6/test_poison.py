import pytest

from rules.common import sheets
from rules.d6 import medicine, poison
from rules.d6.sheet import Delivery, Resist
from rules.values.dice import Dice
from rules.values.gametime import HOUR
from tests.support.play import ANA, BEN, total


def venom(damage=20, onset="10 minutes", resist=Resist.STRENGTH):
    return poison.define("Venom", Dice(0, damage), onset, Delivery.INJECTED, resist)


@pytest.mark.parametrize(
    ("mixer", "species", "mixing", "works"),
    [
        ("Doc", 10, 5, True),
        ("Doc", 9, 5, False),
        ("Doc", 10, 4, False),
        ("Grunt", 10, 15, True),
        ("Grunt", 10, 14, False),
    ],
)
def test_mixing_needs_both_rolls_and_is_seen_by_the_mixer_alone(d6, mixer, species, mixing, works):
    [event] = d6.do(poison.mix("Nightcap", mixer, total(species), total(mixing)))
    assert bool(d6[mixer].vials) == works
    assert [event.shown_to(user, d6.campaign) for user in (BEN.id, ANA.id, None)] == [True, False, False]


def test_a_mixed_dose_does_10_plus_1d_after_1d_minutes_and_is_used_up(d6):
    d6.do(poison.mix("Nightcap", "Doc", total(10), total(5)))
    d6.refuses(poison.give("Nightcap", "Thannik"), "Only a GM", BEN)
    d6.do(poison.give("Nightcap", "Thannik", total(7)), faces=(4,))
    d6.refuses(poison.give("Nightcap", "Thannik"), "No poison here")
    d6.wait("239 s")
    assert d6["Thannik"].wound == "healthy"
    d6.wait("1 s", faces=(6,))
    assert "16 damage - 7 resisted = 9: incapacitated" in d6.said


@pytest.mark.parametrize(("resist", "dice"), [(Resist.STRENGTH, 3), (Resist.STAMINA, 5)])
def test_poison_is_resisted_without_armor(d6, resist, dice):
    d6.do(sheets.edit("Thannik", {"armor": Dice(3), "stamina": Dice(5)}))
    d6.do(venom(onset="instant", resist=resist))
    d6.do(poison.give("Venom", "Thannik"))
    assert d6.roll.check.pool == Dice(dice)


def test_each_dose_runs_its_own_course(d6):
    d6.do(venom(14, "1D minutes"))
    d6.do(poison.give("Venom", "Thannik", total(10)), faces=(5,))
    d6.do(poison.give("Venom", "Thannik", total(10)), faces=(2,))
    d6.wait("2 min")
    assert d6["Thannik"].wound == "wounded"
    d6.wait("3 min")
    assert d6["Thannik"].wound == "wounded twice"


def test_an_antidote_cancels_it_and_looks_the_same_either_way(d6):
    d6.do(venom())
    d6.do(medicine.define("Antivenom", cures="venom"))
    d6.refuses(medicine.define("Other", cures="Venom", only_for="venom"), "cures is enough")
    [harmless] = d6.do(medicine.give("Antivenom", "Thannik"), ANA)
    d6.do(poison.give("Venom", "Thannik", total(1)))
    public, secret = d6.do(medicine.give("Antivenom", "Thannik"), ANA)
    assert public == harmless and not secret.shown_to(ANA.id, d6.campaign)
    d6.wait("1 hour")
    assert d6["Thannik"].wound == "healthy"


def test_a_poison_that_leaves_someone_dying_stops_a_long_jump_there(d6):
    d6.do(venom(23, "2 hours"))
    d6.do(poison.give("Venom", "Thannik", total(10)))
    d6.wait("2 weeks")
    assert (d6.clock, d6["Thannik"].dying_state.round) == (10 * HOUR, 1)
    assert "13 days 22 hours short" in d6.said


def test_the_setting_turns_poison_off(d6):
    d6.set(poison=False)
    for action in (venom(), poison.mix("Nightcap", "Doc"), poison.give("Venom", "Thannik")):
        d6.refuses(action, "Poison is off")
