"""A mechanic that only declares itself is used by /treat, /prognosis and /triage."""

import pytest

from cogs.ui.cards import prognosis
from rules import games
from rules.advice.adviser import Remedy
from rules.common import moving, sheets, stock
from rules.d6 import advice
from rules.d6.core import wounds
from rules.d6.mechanic import Mechanic
from rules.d6.sheet import Wound
from rules.engine import actions
from rules.engine.game import Effect
from rules.engine.state import PlaceKind
from rules.values.checks import Check, Target
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.gametime import DAY
from tests.support.d6 import wound


@pytest.fixture
def add_mechanic(d6, monkeypatch):
    def add(**parts):
        mechanic, game = Mechanic(topics=lambda settings: (), **parts), games.GAMES["d6"]
        monkeypatch.setattr(advice, "MECHANICS", (*advice.MECHANICS, mechanic))
        monkeypatch.setitem(games.GAMES, "d6", replace(game, effects=game.effects + mechanic.effects))

    monkeypatch.setattr(actions, "RULES", dict(actions.RULES))
    d6.do(moving.go(PlaceKind.FIELD))
    d6.do(stock.set_stock({"medpacs": 0}))
    d6.do(sheets.delete("Doc"), confirm=True)
    d6.do(wound("incapacitated"))
    return add


def test_a_made_up_remedy_is_advised_with_its_odds(d6, add_mechanic):
    @actions.action("spring")
    def bathe(scene, who: int):
        if scene.roll(Check("Spring", Dice(1), target=Target(3, "the spring"))).succeeded:
            scene.put(wounds.at_level(scene.characters[who], Wound.HEALTHY, scene.clock))

    add_mechanic(remedies=lambda scene, patient: [Remedy("Healing spring", bathe(patient.id))])
    found = d6.advice("Thannik")
    assert (found.options[0].title, found.options[0].works) == ("Healing spring", pytest.approx(4 / 6))
    assert prognosis.plans(found)["Healing spring"].outlook.days() == 0
    assert d6.step() == "Thannik gets Healing spring (67%)"


def test_a_made_up_timed_effect_is_in_every_figure(d6, add_mechanic):
    def curse(scene, patient):
        scene.put(wounds.at_level(patient, Wound.DEAD, scene.clock))

    then = d6.clock + 2 * DAY
    assert d6.advice("Thannik").untended.dies < 0.5
    add_mechanic(effects=(Effect(lambda _, one: then if one.wound is Wound.INCAPACITATED else None, curse),))
    found = d6.advice("Thannik")
    assert found.untended.death == ((2, 1),) == prognosis.plans(found)["Unaided"].outlook.death
    assert found.options[0].outlook.dies == d6.triage().forecasts[0].outlook.dies == 1
