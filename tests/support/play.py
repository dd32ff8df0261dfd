"""The rules alone, with loaded dice and no store."""

from random import Random

import pytest

from rules import play
from rules.common import campaigns as administration
from rules.common import clock, sheets
from rules.engine.actions import Action
from rules.engine.consent import NeedsConfirm
from rules.engine.state import Actor
from rules.games import GAMES, stage
from rules.values import dice
from rules.values.checks import Throw
from rules.values.refusal import Refusal

GM, ANA, BEN = Actor(1, "GM"), Actor(2, "Ana"), Actor(3, "Ben")


def total(number):
    return Throw(total=number)


class Loaded(Random):
    """Shows the given faces first, and then rolls."""

    def __init__(self, *faces, seed=0):
        super().__init__(seed)
        self.faces = list(faces)

    def randint(self, low, high):
        face = self.faces.pop(0) if self.faces else super().randint(low, high)
        assert low <= face <= high
        return face


class Play:
    def __init__(self, rules, seed=0):
        self.campaign = administration.found(GAMES[rules], "Test", GM.id)
        self.dice = Loaded(seed=seed)
        self.events, self.offers = [], []

    def do(self, action, by=GM, faces=(), confirm=False):
        self.dice.faces = list(faces)
        scene = self.scene(by)
        scene.consent.settled = confirm
        for _ in play.perform(scene, action):
            pass
        assert not self.dice.faces, "some loaded dice were never rolled"
        self.campaign, self.events, self.offers = scene.campaign, scene.events.told, scene.offers
        return self.events

    def refuses(self, action, cause, by=GM):
        with pytest.raises(Refusal, match=cause):
            self.do(action, by)

    def asks(self, action, by=GM):
        with pytest.raises(NeedsConfirm) as asked:
            self.do(action, by)
        return asked.value

    def press(self, label, by=GM, **options):
        [offer] = [offer for offer in self.offers if offer.label.startswith(label)]
        return self.do(Action.load(offer.action), by, **options)

    def add(self, name, owner=ANA, **figures):
        figures = {key: dice.parse(value) if isinstance(value, str) else value for key, value in figures.items()}
        self.do(sheets.create(self.campaign.head.rules, name, figures, owner.id))

    def set(self, **settings):
        self.do(administration.configure(settings))

    def wait(self, duration, **options):
        return self.do(clock.advance(duration), **options)

    def rounds(self, count=1, **options):
        return self.do(clock.end_rounds(count), **options)

    def scene(self, by=GM):
        return stage(self.campaign, self.dice, by)

    def __getitem__(self, name):
        return self.scene().find(name)

    @property
    def clock(self):
        return self.campaign.head.clock

    @property
    def roll(self):
        """The last action's roll against a target or a table."""
        rolls = [roll for event in self.events for roll in event.rolls]
        return next((roll for roll in reversed(rolls) if roll.check.target or roll.check.roller), rolls[-1])

    @property
    def said(self):
        return "\n".join(line for event in self.events for line in (event.text, *event.notes))
