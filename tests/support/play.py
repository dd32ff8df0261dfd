"""The rules alone, with loaded dice and no store."""

from random import Random

import pytest

from rules import advising, play
from rules.common import campaigns, clock, sheets
from rules.common.agenda import ahead
from rules.engine.consent import NeedsConfirm
from rules.engine.state import Actor
from rules.games import GAMES, stage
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
        self.campaign = campaigns.new(GAMES[rules], "Test", GM.id)
        self.dice = Loaded(seed=seed)
        self.events, self.offers = [], []

    def do(self, action, by=GM, faces=(), confirm=False):
        self.dice.faces = list(faces)
        scene = self.scene(by)
        scene.consent.settled = confirm
        play.perform(scene, action)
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
        offer = next(offer for offer in self.offers if offer.label.startswith(label))
        return self.do(play.take_up(self.scene(by), offer), by, **options)

    def add(self, name, owner=ANA, **figures):
        self.do(sheets.create(self.campaign.head.rules, name, figures, owner.id))

    def set(self, **settings):
        self.do(campaigns.configure(settings))

    def wait(self, duration, **options):
        return self.do(clock.advance(duration), **options)

    def rounds(self, count=1, **options):
        return self.do(clock.end_rounds(count), **options)

    def scene(self, by=GM):
        return stage(self.campaign, self.dice, by)

    def advice(self, who, by=GM):
        return advising.for_patient(advising.snapshot(self.scene(by), self[who]), self[who].id)

    def options(self, who, by=GM):
        """In order, each by its title without the medic. Of two alike, the better is kept."""
        found = {}
        for option in self.advice(who, by).options:
            found.setdefault(option.title.split(" by ")[0], option)
        return found

    def triage(self, by=GM, within=0):
        return advising.for_party(advising.snapshot(self.scene(by)), within and self.clock + within)

    def step(self):
        """The plan's next step, with its odds and price or what it waits for."""
        step = self.triage().step
        return f"{step.sentence} {step.details}".strip()

    def agenda(self, who):
        scene = self.scene()
        return ahead(scene, [scene.find(who)])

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
        return "\n".join(line for event in self.events for line in (event.text, event.sums, *event.notes))
