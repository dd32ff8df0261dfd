import pytest

from rules.common import clock, dying, sheets
from rules.d6.rest import natural_healing
from rules.d6.treatments import medpac
from rules.d6.treatments.stabilizing import stabilize
from rules.values.dice import Dice
from tests.support.d6 import hit, pace, shot, wound
from tests.support.play import ANA, BEN, total

MW = "mortally wounded"


@pytest.mark.parametrize(
    ("margin", "level", "stuns"),
    [
        (-1, "healthy", 0),
        (0, "healthy", 1),
        (3, "healthy", 1),
        (4, "wounded", 0),
        (8, "wounded", 0),
        (9, "incapacitated", 0),
        (12, "incapacitated", 0),
        (13, MW, 0),
        (15, MW, 0),
        (16, "dead", 0),
    ],
)
def test_both_edges_of_the_damage_chart(d6, margin, level, stuns):
    d6.do(hit(margin))
    assert (d6["Thannik"].wound, len(d6["Thannik"].stuns)) == (level, stuns)


@pytest.mark.parametrize(
    ("has", "results"),
    [
        ("healthy", ("wounded", "incapacitated", MW)),
        ("wounded", ("wounded twice", "incapacitated", MW)),
        ("wounded twice", ("incapacitated", "incapacitated", MW)),
        ("incapacitated", (MW, MW, MW)),
        (MW, (MW, "dead", "dead")),
    ],
)
def test_wounds_stack_and_a_mortal_hit_leaves_them_dying(d6, has, results):
    for margin, expected in zip((4, 9, 13), results, strict=True):
        d6.do(wound(has))
        d6.do(hit(margin))
        assert (d6["Thannik"].wound, d6["Thannik"].dying) == (expected, expected == MW)


def test_damage_and_strength_are_rolled_with_armor_and_without_penalties(d6):
    d6.do(sheets.edit("Thannik", {"strength": Dice(2, 2), "armor": Dice(0, 1)}))
    d6.do(wound("wounded", stuns=1))
    d6.do(shot("2D"), faces=(6, 3, 4, 2, 3, 4))
    assert "margin 4" in d6.said


def medpac_dice(d6):
    d6.do(wound("wounded"))
    d6.do(medpac.use("Thannik", "Grunt", total(30)))
    return d6.roll.check.pool.count


def test_a_stunned_medic_loses_a_die_until_the_next_round_ends(d6):
    d6.do(hit(0, "Grunt"))
    assert medpac_dice(d6) == 1
    d6.rounds()
    assert medpac_dice(d6) == 1
    d6.rounds()
    assert medpac_dice(d6) == 2


@pytest.mark.parametrize(("gap", "conscious"), [("1799 s", False), ("30 min", True)])
def test_as_many_counting_stuns_as_strength_dice_knock_out(d6, gap, conscious):
    d6.do(pace("active"))
    d6.do(hit(0))
    d6.wait(gap)
    d6.do(hit(0))
    assert d6["Thannik"].conscious
    d6.do(hit(0))
    assert d6["Thannik"].conscious == conscious


@pytest.mark.parametrize(
    ("blow", "faces", "level"),
    [
        (hit(4, stun=True), (6, 3), "healthy"),
        (hit(30, stun=True), (6, 3), "healthy"),
        (hit(9), (6,) * 10, "incapacitated"),
    ],
)
def test_the_knocked_out_wake_after_the_rolled_minutes(d6, blow, faces, level):
    d6.do(blow, faces=faces)
    d6.wait(f"{sum(faces) * 60 - 1} s")
    assert not d6["Thannik"].conscious
    d6.wait("1 s")
    assert (d6["Thannik"].conscious, d6["Thannik"].wound) == (True, level)


def test_a_stun_weapon_that_only_stuns_does_not_knock_out(d6):
    d6.do(hit(3, stun=True))
    assert d6["Thannik"].conscious


def test_death_is_first_possible_as_round_three_ends(d6):
    d6.do(hit(13))
    assert d6.offers[0].label == "Stabilize Thannik: Doc, 98.8%" and [event.text for event in d6.rounds(2)] == [
        "2 rounds pass"
    ]
    assert d6["Thannik"].dying
    d6.rounds(faces=(1, 1))
    assert d6["Thannik"].dead


def test_equalling_the_round_survives_and_a_save_is_made_once_a_round(d6):
    d6.do(hit(13))
    d6.rounds(2)
    d6.do(dying.save(None), ANA, faces=(1, 2))
    d6.refuses(dying.save(None), "has rolled", ANA)
    assert not any(event.rolls for event in d6.rounds())
    assert d6["Thannik"].dying_state.round == 4


def test_a_wounding_hit_leaves_a_running_count_and_restarts_a_stopped_one(d6):
    d6.do(hit(13))
    d6.rounds(2)
    d6.do(hit(4))
    assert d6["Thannik"].dying_state.round == 3
    d6.do(stabilize("Thannik", "Doc", total(15)))
    d6.do(hit(4))
    assert d6["Thannik"].dying_state.round == 1


@pytest.mark.parametrize(("rolled", "still_dying"), [(14, True), (15, False)])
def test_stabilizing_is_moderate_and_uses_no_medpac(d6, rolled, still_dying):
    d6.do(hit(13))
    d6.do(stabilize("Thannik", "Doc", total(rolled)))
    assert (d6["Thannik"].dying, d6["Thannik"].wound, d6["Doc"].medpacs) == (still_dying, MW, 9)


def test_the_rest_period_does_not_run_while_dying(d6):
    d6.do(hit(13))
    d6.rounds(2)
    d6.do(stabilize("Thannik", "Doc", total(15)))
    d6.refuses(natural_healing.roll("Thannik"), "day 36, 08:00:10")


def test_a_players_medic_gets_one_attempt_a_round_while_anyone_is_dying(d6):
    d6.do(hit(13))
    d6.do(stabilize("Thannik", "Grunt"), BEN, faces=(2, 2))
    d6.refuses(medpac.use("Thannik", "Grunt"), "this round's attempt", BEN)
    d6.rounds()
    d6.do(stabilize("Thannik", "Grunt"), BEN, faces=(6, 5, 4))
    assert not d6["Thannik"].dying


def test_a_jump_past_the_dying_needs_confirm_and_plays_out_their_rounds(d6):
    d6.do(hit(13))
    assert "Thannik is dying" in d6.asks(clock.advance("1 hour")).terms
    d6.wait("1 hour", confirm=True, faces=(6, 6) * 11)
    assert (d6["Thannik"].dead, d6.clock) == (True, 9 * 3600)
    [checks] = [event for event in d6.events if event.rolls]
    assert (checks.kind, checks.at, checks.times) == ("death", 8 * 3600 + 13 * 5, 11)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (wound("wounded", dying=True), "Only the mortally wounded"),
        (wound(MW, conscious=True), "can't be conscious"),
        (wound("wounded", stuns=-1), "takes away more"),
        (shot("-5"), "negative"),
        (shot("2d8"), "isn't a D6"),
        (stabilize("Thannik", "Doc"), "isn't dying"),
        (dying.save("Thannik"), "isn't dying"),
    ],
)
def test_what_makes_no_sense_is_refused(d6, action, cause):
    d6.refuses(action, cause)
