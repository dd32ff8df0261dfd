import pytest

from rules.common import foes, sheets
from rules.engine.targets import find_several
from rules.values.checks import Throw
from rules.values.dice import Dice
from rules.values.refusal import Refusal
from tests.support.d6 import shot, wound
from tests.support.play import ANA, GM


@pytest.fixture
def d6(d6):
    for group, count in (("Raider", 2), ("Guard", 12), ("Spy", 2), ("Gunman", 2)):
        d6.do(foes.add(group, count, {"strength": "2D"}))
    for name in ("2-1B", "Salt and Pepper", "Smith, John"):
        d6.add(name, GM, strength="2D")
    return d6


def named(game, typed, most=50):
    return [character.name for character in find_several(game.scene(), typed, most)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Raider 1, 2", ["Raider 1", "Raider 2"]),
        ("raider 1 and 2; Guard 2-3", ["Raider 1", "Raider 2", "Guard 2", "Guard 3"]),
        ("Guards 3–4, 7 to 8, and Doc", ["Guard 3", "Guard 4", "Guard 7", "Guard 8", "Doc"]),
        ("Raider", ["Raider 1", "Raider 2"]),
        ("raiders & spies", ["Raider 1", "Raider 2", "Spy 1", "Spy 2"]),
        ("Gunmen", ["Gunman 1", "Gunman 2"]),
        ("rai 2, 2-1B", ["Raider 2", "2-1B"]),
        ("Salt and Pepper and smith,john", ["Salt and Pepper", "Smith, John"]),
    ],
)
def test_names_groups_and_ranges(d6, typed, meant):
    assert named(d6, typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Raider 1, 3", "no Raider 3"),
        ("Raider 1-999999", "no Raider 3"),
        ("Doc, 2", "no Doc 2"),
        ("3", "needs a name"),
        ("Raiders, Raider 2", "Raider 2 twice"),
        ("Guards, Raiders", "limit is 13"),
    ],
)
def test_a_number_never_falls_on_someone_else(d6, typed, cause):
    with pytest.raises(Refusal, match=cause):
        named(d6, typed, most=13)


def test_a_number_is_matched_whole(d6):
    for name in ("Guard 1", "Guard 11", "Guard 12"):
        d6.do(sheets.delete(name))
    d6.refuses(wound("wounded", "Guard 1"), "No character")


def test_the_dead_are_passed_over_with_their_amounts(d6):
    d6.do(wound("dead", "Guard 2"))
    d6.do(shot("14/99/19", "Guard 1-3", Throw(total=10)))
    assert (d6["Guard 1"].wound, d6["Guard 3"].wound) == ("wounded", "incapacitated")
    assert "passed over: Guard 2" in d6.said


@pytest.mark.parametrize("throw", [Throw(modifier=Dice(2)), Throw(total=3)])
def test_a_player_has_no_say_in_a_foes_roll(d6, throw):
    d6.set(table_dice=True)
    d6.refuses(shot("4D", "Raider 1", throw), "bonus in amount", ANA)


def test_a_prisoner_is_neither_a_gms_default_nor_a_medic_until_they_are_given(rangers):
    rangers.do(foes.add("Raider", 1, {"max_hp": 9}))
    rangers.do(foes.keep("Raider"))
    rangers.refuses(shot("4", None), "Which character")
    assert rangers["Raider"] not in rangers.scene().medics()
    rangers.do(sheets.give("Raider", ANA.id))
    assert rangers.scene(ANA).find(None) is rangers["Raider"] in rangers.scene().medics()
