import pytest

from rules.common import sheet_import, sheets
from rules.engine.drafts import Draft
from rules.values.dice import Dice
from rules.values.refusal import Refusal
from tests.support.d6 import wound
from tests.support.play import ANA, BEN

STRONG = {"strength": Dice(3)}


@pytest.mark.parametrize("typed", ["séra voln", "  SÉRA   VOLN ", "Se\u0301ra Voln", "Sera Voln", "voln", "Sé"])
def test_a_name_is_found_as_people_type_it(d6, typed):
    d6.add("Séra Voln", strength="2D")
    assert d6[typed].name == "Séra Voln"


def test_an_exact_name_beats_a_longer_one_and_an_ambiguous_one_lists_both(d6):
    d6.add("Doctor Aphra", strength="2D")
    assert d6["doc"].name == "Doc"
    with pytest.raises(Refusal, match="Doc and Doctor Aphra"):
        d6["do"]


def test_an_unknown_name_gets_the_nearest(d6):
    with pytest.raises(Refusal, match="nearest: Thannik"):
        d6["Thanik"]


def test_a_name_has_up_to_64_characters_and_is_unique_in_any_case(d6):
    d6.add("x" * 64, strength="2D")
    d6.refuses(sheets.create("d6", "y" * 65, STRONG), "at most 64")
    d6.refuses(sheets.create("d6", " THANNIK ", STRONG), "already a character called Thannik")
    d6.refuses(sheets.create("d6", " \u200b ", STRONG), "can't be empty")
    d6.refuses(sheets.edit("Doc", {}, "thannik"), "already")


def test_a_campaign_holds_500_characters(d6):
    d6.do(sheet_import.bring_in([Draft(f"Trooper {n}", STRONG) for n in range(497)]))
    d6.refuses(sheets.create("d6", "One more", STRONG), "at most 500")


def test_the_newest_sheet_is_active_until_another_is_chosen(d6):
    assert d6.scene(BEN).find(None).name == "Grunt"
    d6.do(sheets.use("Doc"), BEN)
    assert d6.scene(BEN).find(None).name == "Doc"
    d6.do(sheets.give("Thannik", BEN.id), ANA)
    assert (d6["Thannik"].owner, d6.scene(BEN).find(None).name) == (BEN.id, "Thannik")
    d6.do(sheets.delete("Thannik"), BEN)
    assert d6.scene(BEN).find(None).name == "Doc"


@pytest.mark.parametrize(
    "action",
    [
        sheets.edit("Doc", STRONG),
        sheets.give("Doc", ANA.id),
        sheets.delete("Doc"),
        sheets.use("Doc"),
        sheet_import.bring_in([Draft("Doc", STRONG)]),
    ],
)
def test_a_player_cannot_touch_anothers_sheet(d6, action):
    d6.refuses(action, "someone else's", ANA)


@pytest.mark.parametrize(
    "action",
    [
        sheets.create("d6", "Spy", STRONG, None, True),
        sheets.create("d6", "Gift", STRONG, BEN.id),
        sheets.edit("Thannik", {}, None, True),
        sheet_import.bring_in([Draft("Spy", STRONG, hidden=True)]),
    ],
)
def test_owner_and_hidden_are_for_gms(d6, action):
    d6.refuses(action, "Only a GM", ANA)


def test_an_edit_keeps_wounds_and_can_clear_a_figure(d6):
    d6.do(wound("wounded", "Doc"))
    d6.do(sheets.edit("Doc", {"strength": Dice(4), "medpacs": None}), BEN)
    assert (d6["Doc"].strength, d6["Doc"].medpacs, d6["Doc"].wound) == (Dice(4), None, "wounded")


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ({"strength": None}, "can't be cleared"),
        ({"strength": Dice(0, 3)}, "at least one die"),
        ({"strength": Dice(3, 0, 8)}, "isn't a D6"),
        ({"medpacs": -10}, "takes away more than the 9"),
        ({"armor": Dice(-1)}, "negative"),
        ({"level": 3}, "has no figure called “level”"),
        ({}, "Nothing to change"),
    ],
)
def test_a_wrong_figure_is_refused_with_its_cause(d6, figures, cause):
    d6.refuses(sheets.edit("Doc", figures), cause)
