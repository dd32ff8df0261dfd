"""One jump equals the same time in slices."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rules.common import rest as common
from rules.d6 import bacta, medicine, medpac, poison, surgery
from rules.d6.sheet import Delivery, Resist
from rules.engine.state import Pace, RestRolls
from rules.rangers import first_aid, hit_points, hospital, long_term_care, natural_healing
from rules.values.checks import PLAIN
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR
from rules.values.refusal import Refusal
from tests.support.d6 import hit, wound
from tests.support.play import Play

who = st.sampled_from(["A", "B", "C"])
slices = st.lists(
    st.one_of(st.integers(1, 30), st.integers(1, 30).map(lambda n: n * 2 * HOUR), st.integers(1, 20 * DAY)),
    min_size=2,
    max_size=6,
)
D6_ACTIONS = st.one_of(
    st.builds(wound, st.sampled_from(["wounded", "wounded twice", "incapacitated", "mortally wounded"]), who),
    st.builds(hit, st.integers(0, 15), who),
    st.builds(common.set_pace, who, st.sampled_from(Pace)),
    st.builds(medicine.give, st.just("Bacta salve"), who),
    st.builds(poison.give, st.just("Venom"), who),
    *(st.builds(treat, who, st.just("Doc")) for treat in (medpac.use, bacta.start, surgery.operate)),
)
RANGERS_ACTIONS = st.one_of(
    st.builds(common.damage, who, st.integers(1, 50).map(lambda n: Dice(0, n)), st.just(False), st.just(PLAIN)),
    st.builds(hit_points.set_hp, who, st.integers(-10, 30), st.booleans()),
    st.builds(common.set_pace, who, st.sampled_from([Pace.NORMAL, Pace.ACTIVE])),
    st.builds(natural_healing.set_conditions, who, st.booleans(), st.booleans()),
    st.builds(first_aid.give, who, st.just("Doc"), st.booleans()),
    st.builds(long_term_care.give, who, st.sampled_from(["Doc", "A"]), daily=st.just(True)),
    st.builds(hospital.admit, who),
)


def d6_party(seed):
    game = Play("d6", seed)
    game.set(rest_rolls=RestRolls.AUTO if seed % 2 else RestRolls.ASK)
    game.add("Doc", strength="2D", medicine="4D")
    for name, strength in zip("ABC", ("2D", "3D", "4D"), strict=True):
        game.add(name, strength=strength)
    game.do(poison.define("Venom", Dice(5), "2D hours", Delivery.INGESTED, Resist.STRENGTH))
    return game


def rangers_party(seed):
    game = Play("rangers", seed)
    game.add("Doc", level=1, constitution=10, max_hp=10, healing=6, supplies=5)
    for name, constitution in zip("ABC", (8, 12, 16), strict=True):
        game.add(name, level=3, constitution=constitution, max_hp=40, healing=3)
    return game


def outcome(party, seed, actions, durations):
    game, happened = party(seed), []
    for action in actions:
        with suppress(Refusal):
            game.do(action, confirm=True)
    for seconds in durations:
        until = game.clock + seconds
        while game.clock < until:  # A jump stops when someone starts dying, and the GM goes on.
            events = game.wait(f"{until - game.clock} s", confirm=True)
            happened += [event for event in events if event.timed and not event.gain]
    return game.campaign, happened


@given(st.integers(0, 999), st.lists(D6_ACTIONS, min_size=3, max_size=12), slices)
def test_in_d6(seed, actions, durations):
    assert outcome(d6_party, seed, actions, [sum(durations)]) == outcome(d6_party, seed, actions, durations)


@given(st.integers(0, 999), st.lists(RANGERS_ACTIONS, min_size=3, max_size=12), slices)
def test_in_star_rangers(seed, actions, durations):
    assert outcome(rangers_party, seed, actions, [sum(durations)]) == outcome(rangers_party, seed, actions, durations)
