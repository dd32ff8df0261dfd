"""Advice comes true, in random campaigns."""

import re
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules import triage
from rules.d6.mechanic import AGAIN
from rules.engine.consent import NeedsConfirm
from rules.engine.events import Kind
from rules.engine.reports import Severity
from rules.engine.state import Actor
from rules.rangers import daily_care
from rules.rangers.sheet import Method, Ward
from rules.values.gametime import DAY, HOUR, day_of
from rules.values.refusal import NotAllowed, Refusal
from rules.values.steps import at_once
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
    coming = [item for item in game.agenda(name) if not item.owed and not item.text.endswith(AGAIN)]
    assume(coming and not game[name].in_peril and len(game[name].poisonings) < 2)
    events = play_out(game, coming[0].at - game.clock)
    assert coming[0].at in [event.at for event in events if event.about[:1] == (game[name].id,)]


@settings(max_examples=30)
@given(ANY_CAMPAIGN, st.sampled_from([GM, ANA, BEN]))
def test_whoever_is_hurt_has_a_prognosis_and_treat_gives_the_same_figures(game, asker):
    for name in [name for name in NAMES if not game[name].dead and game[name].heals]:
        prognosis = game.prognosis(name, asker)
        status = game.scene().game.status(game.scene(), game[name])
        assert prognosis.plans or prognosis.notes or status.severity is Severity.WELL
        assert prognosis.plans or not game[name].dying
        charted = {plan.name: plan for plan in prognosis.plans}
        for option in game.options(name, asker).values():
            if option.plan and option.plan.name in charted and not (game[name].dying or option.better):
                assert (option.plan.recovery, option.plan.death) == (
                    charted[option.plan.name].recovery,
                    charted[option.plan.name].death,
                )


@given(campaigns(rangers_party, rangers_actions(rolled=False)), st.sampled_from(NAMES))
def test_standing_care_works_at_its_next_check_exactly_if_treat_says_so(game, name):
    game.do(stable_at(1, name))
    with suppress(Refusal):
        game.do(daily_care.give(name, "Doc", Method.TAKE_10, place=Ward.PROPER, daily=True), confirm=True)
    assume(game[name].care and game[name].max_hp > 10)
    promised, tomorrow = game.options(name)["Daily care"].chances.better, game[name].cared_on_day == day_of(game.clock)
    noon = game.clock - game.clock % DAY + 12 * HOUR
    events = play_out(game, noon + DAY * (tomorrow or noon <= game.clock) - game.clock)
    gains = [dict(event.gain.sources) for event in events if event.gain and event.about[0] == game[name].id]
    assert promised == any(sources.get("care") for sources in gains)


@settings(max_examples=25)
@given(ANY_CAMPAIGN, st.sampled_from([ANA, BEN]))
def test_do_it_is_accepted_from_whoever_it_says_that_it_is_for(game, asker):
    scene = game.scene(asker)
    horizon = triage.horizon_of(scene, "1 hour")
    game.offers = triage.first_step(scene, at_once(triage.plan(scene, horizon)), horizon)
    assume(game.offers)
    whose = re.match(r"Do it(?: \((.+?)(?:'s player)?\))?:", game.offers[0].label)[1]
    if whose:
        with pytest.raises(NotAllowed):
            game.press("Do it", asker)
    with suppress(NeedsConfirm):
        assert game.press("Do it", GM if whose == "a GM" else Actor(game[whose].owner) if whose else asker)
