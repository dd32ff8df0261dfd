import pytest

from rules.common import clock, sheets
from rules.d6.core import ailments
from rules.d6.harm import illness
from rules.d6.sheet import IllnessSeverity
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR
from tests.support import exact
from tests.support.d6 import wound
from tests.support.play import total


def fever(severity, who="Thannik"):
    return illness.add("Fever", who, IllnessSeverity(severity))


@pytest.mark.parametrize(
    ("severity", "dice", "every", "days"),
    [
        ("mild", 2, 720, 1),
        ("moderate", 2, 360, 1),
        ("severe", 3, 180, 1),
        ("very severe", 4, 30, 3),
        ("extreme", 5, 10, 5),
    ],
)
def test_each_severity_has_its_damage_interval_and_length(d6, severity, dice, every, days):
    d6.do(sheets.edit("Thannik", {"strength": "40D", "armor": "9D"}))
    d6.do(fever(severity), faces=(1,) * days)
    assert not any(event.rolls for event in d6.wait(f"{every * 60 - 1} s"))
    d6.wait("1 s")
    assert [made.check.pool for made in d6.events[0].rolls] == [Dice(dice), Dice(40)]
    bouts, over, _ = d6.wait("1 month")
    assert (bouts.times, over.at, d6["Thannik"].ailments) == (days * 1440 // every - 1, days * DAY + 8 * HOUR, ())


def test_a_bout_reads_the_damage_chart_and_a_jump_stops_where_it_leaves_someone_dying(d6):
    d6.set(wild_die="off")
    d6.do(fever("severe"))
    d6.wait("1 week", faces=(6, 6, 6, 1, 2, 2))
    assert (d6["Thannik"].dying, d6.clock) == (True, 11 * HOUR)


def test_rest_goes_on_through_an_illness_and_an_owed_roll_is_made_before_a_bout(d6):
    d6.do(sheets.edit("Thannik", {"strength": "30D"}))
    d6.do(wound("wounded"))
    d6.do(fever("mild"), faces=(6,))
    d6.wait("71 hours")
    assert d6["Thannik"].wound == "wounded"
    d6.wait("1 hour")
    assert d6["Thannik"].wound == "healthy"


@pytest.mark.parametrize(("first_aid", "advanced", "needs"), [("5D", None, 25), ("1D", "5D", 20)])
def test_it_is_treated_once_a_day_by_the_better_skill(d6, first_aid, advanced, needs):
    d6.do(sheets.edit("Thannik", {"strength": "30D"}))
    d6.do(sheets.edit("Doc", {"first_aid": first_aid, "medicine": advanced}))
    d6.do(fever("mild"), faces=(6,))
    d6.do(illness.treat("fev", "Thannik", "Doc", total(needs - 1)))
    d6.wait("86399 s")
    d6.refuses(illness.treat("Fever", "Thannik", "Doc"), "once a day")
    d6.wait("1 s")
    d6.do(illness.treat("Fever", "Thannik", "Doc", total(needs)))
    assert d6["Thannik"].ailments == ()


def test_an_ailment_with_no_severity_is_not_treated_so(d6):
    d6.do(ailments.add("Shrapnel", "Thannik", None, True))
    d6.refuses(illness.treat("Shrapnel", "Thannik", "Doc"), "needs /surgery")


@pytest.mark.parametrize("level", ["healthy", "wounded"])
def test_the_prognosis_matches_every_throw_of_the_real_rules(d6, level):
    d6.set(wild_die="off", rest_rolls="auto")
    d6.do(sheets.edit("Thannik", {"strength": "2D+2"}))
    d6.do(wound(level))
    d6.do(fever("mild"), faces=(1,))
    plan, start = d6.advice("Thannik").untended, d6.campaign
    stops = [start.head.clock + hours * HOUR for hours in (12, 24, 72, 84, 96)]

    def next_step(campaign):
        later = [stop - campaign.head.clock for stop in stops if stop > campaign.head.clock]
        return clock.advance(f"{later[0]} s") if later else None

    ended, _ = exact.endings(start, next_step, floor=0)
    well = sum(chance for end, chance in ended if end.characters[1].wound == "healthy")
    assert max(chance for day, chance in plan.well if day <= 4) == pytest.approx(well, abs=0.02) and 0.5 < well < 1
