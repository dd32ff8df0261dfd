"""Waking, the minute's rest, and the hour after stabilizing."""

import pytest

from rules.common import clock, rolls, sheets
from rules.d6.treatments import bacta, medpac, surgery
from rules.d6.treatments.stabilizing import stabilize
from rules.d6.treatments.waking import revive
from rules.engine.actions import stands
from rules.values.checks import PLAIN
from rules.values.dice import Dice
from rules.values.gametime import HOUR
from rules.values.refusal import Refusal
from tests.support.d6 import hit, pace
from tests.support.play import ANA, BEN, total


@pytest.mark.parametrize(("blow", "needs"), [(hit(4, stun=True), 10), (hit(9), 15)])
def test_first_aid_wakes_with_no_medpac(d6, blow, needs):
    d6.do(blow)
    d6.do(revive("Thannik", "Doc", total(needs - 1)))
    assert not d6["Thannik"].conscious
    d6.do(revive("Thannik", "Doc", total(needs)))
    assert (d6["Thannik"].conscious, d6["Thannik"].wakes_at, d6["Doc"].medpacs) == (True, None, 9)


def test_the_woken_incapacitated_use_no_skill_and_the_mortally_wounded_are_not_woken(d6):
    d6.do(hit(9))
    d6.do(revive("Thannik", "Doc", total(15)))
    d6.refuses(rolls.check("Thannik", Dice(4), PLAIN), "incapacitated")
    d6.refuses(revive("Thannik", "Doc"), "is awake")
    d6.do(hit(4))
    d6.refuses(revive("Thannik", "Doc"), "can't be woken")


@pytest.mark.parametrize(
    ("chosen", "passing", "stuns"),
    [
        ("normal", clock.advance("59 s"), 1),
        ("normal", clock.advance("60 s"), 0),
        ("active", clock.advance("29 min"), 1),
        ("normal", clock.end_rounds(20), 1),
    ],
)
def test_a_jump_of_a_minute_clears_stuns_unless_the_pace_is_active(d6, chosen, passing, stuns):
    d6.do(pace(chosen))
    d6.do(hit(0))
    d6.do(passing)
    assert len(d6["Thannik"].stuns) == stuns


@pytest.fixture
def stabilized(d6):
    d6.do(hit(13))
    d6.do(stabilize("Thannik", "Doc", total(15)))
    return d6


def test_the_hour_neither_kills_nor_stops_the_clock_and_only_a_gm_decides(stabilized):
    assert not any(event.ping for event in stabilized.wait("3599 s"))
    [call] = [event for event in stabilized.wait("1 day") if event.calls_gm]
    assert (call.at, stabilized.clock, stabilized["Thannik"].dead) == (9 * HOUR, 33 * HOUR - 1, False)
    with pytest.raises(Refusal, match="Only a GM"):
        stabilized.press("Dies", ANA)
    stabilized.press("Dies")
    assert stabilized["Thannik"].dead


@pytest.mark.parametrize(
    ("treatment", "serves"),
    [
        (medpac.use("Thannik", "Doc", total(14)), False),
        (medpac.use("Thannik", "Doc", total(15)), True),
        (bacta.start("Thannik", "Doc", total(4)), False),
        (bacta.start("Thannik", "Doc", total(5)), True),
        (surgery.operate("Thannik", "Doc", total(10)), True),
    ],
)
def test_a_moderate_medpac_total_bacta_or_surgery_serves(stabilized, treatment, serves):
    stabilized.do(treatment)
    assert stabilized["Thannik"].wound == "mortally wounded"
    assert any(event.calls_gm for event in stabilized.wait("2 hours")) != serves


def test_late_treatment_puts_the_dies_button_out_of_date(stabilized):
    stabilized.wait("1 hour")
    [offer] = stabilized.offers
    stabilized.do(medpac.use("Thannik", "Doc", total(15)))
    assert not stands(stabilized.scene(), offer)


def test_treat_leads_with_a_medpac_that_can_only_meet_the_need(stabilized):
    stabilized.set(wild_die="off")
    stabilized.do(sheets.edit("Doc", {"first_aid": "3D", "medicine": None}))
    first = next(iter(stabilized.options("Thannik", BEN).values()))
    assert first.title.startswith("Medpac") and first.offers
