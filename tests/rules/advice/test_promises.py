"""Advice comes true, in random campaigns."""

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from rules.d6.mechanic import AGAIN
from rules.engine.actions import Action
from rules.engine.events import Kind
from rules.engine.state import Actor
from rules.values.gametime import DAY
from rules.values.refusal import NotAllowed
from tests.support.play import ANA, BEN, GM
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


@settings(max_examples=150)
@given(DICE_FREE)
def test_every_date_of_a_dice_free_course_comes_true(game):
    promised = {(item.about[0], item.at) for name in NAMES for item in game.agenda(name)}
    news = [event for event in play_out(game, 200 * DAY) if event.ping and event.kind is Kind.HEALING]
    assert {(event.about[0], event.at) for event in news} == promised


@given(campaigns(d6_party, D6_ACTIONS), st.sampled_from(NAMES))
def test_the_next_thing_that_a_d6_agenda_names_happens_then(game, name):
    coming = [item for item in game.agenda(name) if not item.owed and not item.text.endswith(AGAIN)]
    assume(coming and not game[name].in_peril and len(game[name].poisonings) < 2)
    events = play_out(game, coming[0].at - game.clock)
    assert coming[0].at in [event.at for event in events if event.about[:1] == (game[name].id,)]


@settings(max_examples=10, phases=[Phase.generate])
@given(ANY_CAMPAIGN, st.sampled_from(NAMES))
def test_treat_agrees_with_triage_and_the_gm_can_press_its_every_button(game, name):
    assume(not game[name].dead)
    advice, start = game.advice(name), game.campaign
    for forecast in game.triage().forecasts:
        if forecast.patient.name == name:
            assert forecast.outlook == advice.options[0].outlook
    for offer in (offer for option in advice.options for offer in option.offers):
        game.campaign, game.offers = start, [offer]
        assert game.press(offer.label, confirm=True)


@settings(max_examples=10, phases=[Phase.generate])
@given(ANY_CAMPAIGN, st.sampled_from([ANA, BEN]))
def test_a_step_is_accepted_from_whoever_it_says_that_it_is_for(game, asker):
    assume(step := game.triage(asker).step)
    action = Action.load(step.action)
    if step.whose:
        with pytest.raises(NotAllowed):
            game.do(action, asker)
        asker = GM if step.whose == "the GM" else Actor(game[step.whose.removesuffix("'s player")].owner)
    assert game.do(action, asker, confirm=True)
