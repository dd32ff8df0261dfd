"""Making every owed roll in one go, and the standing orders that act for a player who is away."""

import pytest

from rules.common import rest, sheets
from rules.d6.core import ailments
from rules.d6.rest import orders
from rules.d6.rest.catching_up import roll_all, roll_for_everyone
from rules.d6.sheet import OrderedRolls
from rules.values.checks import Throw
from rules.values.dice import Dice
from rules.values.refusal import OutOfDate
from tests.support.d6 import hit, wound
from tests.support.play import ANA, BEN, GM, total

SAME, BETTER, WORSE = (2, 2, 2), (4, 4, 4), (2, 1, 1)


@pytest.fixture
def behind(d6):
    """Thannik is wounded, and has rested for three periods."""
    d6.do(wound("wounded"))
    d6.wait("10 days")
    return d6


def labels(game):
    return [offer.label for offer in game.offers]


def test_a_reminder_counts_the_rolls_and_offers_them_all(behind):
    assert "Owed by now: 3 healing rolls" in behind.said
    assert labels(behind) == ["Make all rolls", "Roll for Thannik"]
    [event] = behind.press("Make all", ANA, faces=SAME + WORSE + BETTER)
    assert (event.times, behind["Thannik"].wound, labels(behind)) == (3, "wounded", [])
    assert "Next for Thannik: healing roll, day 13" in behind.said


def test_one_roll_has_one_button(d6):
    d6.do(wound("wounded"))
    d6.wait("5 days")
    assert labels(d6) == ["Roll for Thannik"] and "Owed by now" not in d6.said


def test_the_button_is_there_when_getting_better_would_leave_more_owed(d6):
    d6.do(wound("incapacitated"))
    d6.wait("20 days")
    d6.press("Make all", faces=BETTER * 3)
    assert d6["Thannik"].wound == "healthy"


def test_it_stops_short_of_a_roll_that_can_kill(d6):
    d6.do(wound("incapacitated"))
    d6.wait("1 year")
    d6.do(roll_all("Thannik"), ANA, faces=WORSE)
    assert d6["Thannik"].wound == "mortally wounded" and "can kill (9.3%)" in d6.said
    assert labels(d6) == ["Roll for Thannik"]


def test_a_modifier_counts_in_whether_a_roll_can_kill(d6):
    d6.do(sheets.edit("Thannik", {"strength": "7D"}))
    d6.do(wound("mortally wounded"))
    d6.wait("35 days")
    before = d6.campaign
    d6.do(roll_all("Thannik", Throw(Dice(-1))))
    assert d6.campaign == before and "can kill" in d6.said


def test_it_makes_no_roll_that_could_only_do_harm(behind):
    behind.do(ailments.add("Shrapnel", "Thannik", None, True))
    behind.do(roll_all("Thannik"))
    assert "can't help" in behind.said and not any(event.rolls for event in behind.events)


@pytest.mark.parametrize(("by", "rolled"), [(ANA, {"Thannik"}), (BEN, {"Grunt"}), (GM, {"Thannik", "Grunt"})])
def test_a_players_covers_their_own_and_a_gms_the_party(d6, by, rolled):
    for name in ("Thannik", "Doc", "Grunt"):
        d6.do(wound("wounded", name))
    d6.do(sheets.edit("Doc", {}, hidden=True))
    d6.wait("3 days")
    assert labels(d6).count("Make all rolls") == 1
    d6.press("Make all", by)
    assert {d6[event.about[0]].name for event in d6.events if event.rolls} == rolled


def test_an_old_button_makes_no_rolls_of_a_later_day(behind):
    offers = behind.offers
    behind.do(roll_all("Thannik"), faces=SAME * 3)
    behind.wait("10 days")
    behind.offers = offers
    with pytest.raises(OutOfDate):
        behind.press("Make all")


def test_what_it_refuses(behind):
    behind.refuses(roll_all("Thannik", total(9)), "result of one roll")
    behind.refuses(roll_all("Thannik"), "someone else's", BEN)
    behind.refuses(roll_for_everyone(), "No healing roll is owed to your characters", BEN)
    behind.refuses(orders.give("Thannik", OrderedRolls.AUTO), "someone else's", BEN)
    behind.refuses(orders.give("Thannik", points=3), "from 0 to 2")


@pytest.mark.parametrize(
    ("table", "ordered", "made"),
    [("ask", "auto", True), ("auto", "ask", False), ("auto", "table", True), ("ask", "table", False)],
)
def test_orders_go_before_the_tables_setting(d6, table, ordered, made):
    d6.set(rest_rolls=table)
    d6.do(orders.give(None, OrderedRolls(ordered)), ANA)
    d6.do(wound("wounded"))
    d6.wait("3 days", faces=BETTER * made)
    assert (rest.owed_rolls(d6.scene(), d6["Thannik"]) is None) == made
    assert ("by standing orders" in d6.said) == (ordered == "auto")


@pytest.mark.parametrize(
    ("allowed", "has", "faces", "level", "left"),
    [
        (2, 5, (*WORSE, 1), "wounded", 4),
        (2, 5, (*WORSE, 3), "healthy", 4),
        (2, 5, (1, 1, 1, 1, 1), "wounded", 3),
        (1, 5, (1, 1, 1, 1), "wounded twice", 4),
        (2, 1, (1, 1, 1, 1), "wounded twice", 0),
        (2, 5, SAME, "wounded", 5),
        (0, 5, WORSE, "wounded twice", 5),
    ],
)
def test_points_are_spent_only_while_the_roll_would_worsen(d6, allowed, has, faces, level, left):
    d6.do(sheets.edit("Thannik", {"character_points": has}))
    d6.do(orders.give("Thannik", OrderedRolls.AUTO, allowed))
    d6.do(wound("wounded"))
    d6.wait("3 days", faces=faces)
    assert (d6["Thannik"].wound, d6["Thannik"].character_points) == (level, left)
    assert (f"standing orders spend a Character Point ({left} left)" in d6.said) == (left < has)


@pytest.mark.parametrize("action", [roll_all("Thannik"), hit(-1)], ids=["all", "a hit"])
def test_points_guard_every_roll_that_is_made_for_the_player(d6, action):
    d6.do(sheets.edit("Thannik", {"character_points": 1}))
    d6.do(orders.give("Thannik", points=1))
    d6.do(wound("wounded"))
    d6.wait("3 days")
    d6.do(action, faces=(*WORSE, 1))
    assert (d6["Thannik"].wound, d6["Thannik"].character_points) == ("wounded", 0)


def test_orders_never_make_a_roll_that_can_kill(d6):
    d6.do(orders.give("Thannik", OrderedRolls.AUTO, 2))
    d6.do(wound("mortally wounded"))
    d6.wait("35 days")
    assert labels(d6) == ["Roll for Thannik"]
