from contextlib import suppress
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.values import names
from rules.values.refusal import Refusal

INVISIBLE = "\u200d\u200c\u200b\u2060\ufeff\u00ad\u034f\ufe0f\u180b\u202e\u115f\u1160\u3164\uffa0\U000e0041\U000e0100"
BLANK = " \u00a0\u3000\u2800\U0001d159"


@dataclass
class Thing:
    name: str


@pytest.mark.parametrize(
    "twin", [*(f"D{c}oc{c}" for c in INVISIBLE), *(f"Doc{c}\u200d" for c in BLANK), "Ｄｏｃ", "𝐃𝐨𝐜", "ⒹⓄⒸ"], ids=ascii
)
def test_a_name_that_differs_only_invisibly_or_in_form_is_taken(d6, twin):
    with pytest.raises(Refusal, match="already a character called Doc"):
        d6.add(twin, strength="2D")
    assert d6.scene().find(twin).name == "Doc"


@pytest.mark.parametrize("blank", [*INVISIBLE, *BLANK, INVISIBLE + BLANK + INVISIBLE], ids=ascii)
def test_a_name_with_nothing_to_see_is_refused(blank):
    with pytest.raises(Refusal, match="can't be empty"):
        names.clean(blank)


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name", ["Doc \U0001fae8", "\U0001faff", "👩\u200d🚀", "❤\ufe0f", SCOTLAND, "علی\u200cرضا", "R²"], ids=ascii
)
def test_joiners_and_new_emoji_stay_in_the_spelling(name):
    assert names.clean(name) == name


def test_accents_and_new_emoji_tell_names_apart():
    assert len({names.key(name) for name in ("Sera", "Séra", "Sera \U0001fae8", "Sera \U0001faff")}) == 4


def test_the_limit_counts_letters_however_they_are_composed():
    assert names.clean("α\u0314\u0342\u0345" * 64) == "ᾇ" * 64
    with pytest.raises(Refusal, match="has 240001"):
        names.clean("a" + "\u0301\u0316" * 120_000)


@pytest.mark.parametrize(("typed", "meant"), [("Thanik", "Thannik"), ("Dco", "Doc"), ("Kesa Vonn", "Kessa Voln")])
def test_a_slip_of_the_finger_is_offered_the_name_that_was_meant_first(typed, meant):
    party = map(Thing, ("Brakka", "Kessa Voln", "Doc", "Thannik", "Tank", "Vonda"))
    with pytest.raises(Refusal, match=f"The nearest: {meant},"):
        names.find(typed, party, "character", "")


@given(st.text(st.characters() | st.sampled_from(INVISIBLE + BLANK + "e\u0301\u0345ß"), max_size=20))
def test_a_kept_name_is_clean_and_is_found_by_what_was_typed(typed):
    with suppress(Refusal):
        name = names.clean(typed)
        assert names.clean(name) == name and names.key(name) == names.key(typed) != ""
