"""One jump equals the same time in slices."""

from hypothesis import given
from hypothesis import strategies as st

from rules.values.copies import replace
from rules.values.gametime import DAY, HOUR, MINUTE
from tests.support.strategies import D6_ACTIONS, after, d6_party, rangers_actions, rangers_party

LONG = st.integers(1, 30).map(lambda n: n * 2 * HOUR) | st.integers(MINUTE, 20 * DAY)
slices = st.lists(LONG | st.integers(1, 30), min_size=2, max_size=6)
# A minute is a rest from stuns, which two half minutes are not.
restful_slices = st.lists(LONG, min_size=2, max_size=6)


def uncounted(event):
    """How many rolls are owed by the end of a jump depends on where it ends."""
    return replace(event, notes=tuple(note for note in event.notes if not note.startswith("Owed by now")))


def outcome(party, seed, actions, durations):
    game, happened = after(party, seed, actions), []
    for seconds in durations:
        until = game.clock + seconds
        while game.clock < until:  # A jump stops when someone starts dying, and the GM goes on.
            events = game.wait(f"{until - game.clock} s", confirm=True)
            happened += [uncounted(event) for event in events if event.timed and not (event.gain or event.series)]
    return game.campaign, happened


@given(st.integers(0, 999), st.lists(D6_ACTIONS, min_size=3, max_size=12), restful_slices)
def test_in_d6(seed, actions, durations):
    assert outcome(d6_party, seed, actions, [sum(durations)]) == outcome(d6_party, seed, actions, durations)


@given(st.integers(0, 999), st.lists(rangers_actions(), min_size=3, max_size=12), slices)
def test_in_star_rangers(seed, actions, durations):
    assert outcome(rangers_party, seed, actions, [sum(durations)]) == outcome(rangers_party, seed, actions, durations)
