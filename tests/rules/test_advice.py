"""Advice comes true, in random campaigns."""

from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.engine.consent import NeedsConfirm
from rules.engine.events import Kind
from rules.values.gametime import DAY
from tests.support.play import ANA, BEN, GM
from tests.support.rangers import stable_at
from tests.support.strategies import (
    ANY_CAMPAIGN,
    D6_ACTIONS,
    NAMES,
    campaigns,
    d6_party,
    rangers_actions,
    rangers_party,
)

DICE_FREE = campaigns(rangers_party, rangers_actions(rolled=False))


def play_out(game, duration):
    events, until = [], game.clock + duration
    while game.clock < until:
        events += game.wait(f"{until - game.clock} s", confirm=True)
    return events


@given(ANY_CAMPAIGN, st.sampled_from([GM, ANA, BEN]))
def test_every_button_is_accepted_from_the_person_who_asked(game, asker):
    start = game.campaign
    for offer in [o.offer for name in NAMES if not game[name].dead for o in game.options(name, asker).values()]:
        game.campaign, game.offers, game.events = start, [offer], None
        if offer:
            with suppress(NeedsConfirm):
                assert game.press(offer.label, asker)


@settings(max_examples=150)
@given(DICE_FREE)
def test_every_date_of_a_dice_free_course_comes_true(game):
    promised = {(item.about[0], item.at) for name in NAMES for item in game.agenda(name)}
    news = [event for event in play_out(game, 200 * DAY) if event.ping and event.kind is Kind.HEALING]
    assert {(event.about[0], event.at) for event in news} == promised


@given(DICE_FREE, st.sampled_from(NAMES), st.sampled_from(["Bed rest", "Hospital"]))
def test_the_time_beside_a_button_comes_true_once_it_is_pressed(game, name, label):
    game.do(stable_at(1, name))
    option, start = game.options(name)[label], game.clock
    assume(option.offer)
    game.offers = [option.offer]
    events = game.press(label) + play_out(game, 200 * DAY)
    [well] = [event.at for event in events if event.text.startswith(f"{name} is fully recovered")]
    assert well == start + round(option.plan.days_until(0.5) * DAY) and option.plan.is_certain


@given(campaigns(d6_party, D6_ACTIONS), st.sampled_from(NAMES))
def test_the_next_thing_that_a_d6_agenda_names_happens_then(game, name):
    coming = [item for item in game.agenda(name) if not item.owed]
    assume(coming and not game[name].in_peril and len(game[name].poisonings) < 2)
    events = play_out(game, coming[0].at - game.clock)
    assert coming[0].at in [event.at for event in events if event.about[:1] == (game[name].id,)]
