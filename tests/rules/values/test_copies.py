import dataclasses

import pytest

from rules.d6.sheet import D6Character, Wound
from rules.values.copies import replace
from rules.values.dice import Dice

SHEET = D6Character(id=1, name="Vex", owner=1, strength=Dice(3))


def test_a_copy_has_the_changes_and_is_as_good_as_one_made_afresh():
    copy = replace(SHEET, wound=Wound.DEAD, name="Late Vex")
    afresh = D6Character(id=1, name="Late Vex", owner=1, strength=Dice(3), wound=Wound.DEAD)
    assert (copy, hash(copy), repr(copy)) == (afresh, hash(afresh), repr(afresh))
    assert (SHEET.wound, SHEET.name) == (Wound.HEALTHY, "Vex")
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.name = "Vex"


def test_a_change_to_no_field_is_an_error():
    with pytest.raises(TypeError, match="wounds"):
        replace(SHEET, wounds=Wound.DEAD)
