"""Advice as plain functions of a snapshot, which a worker can run while the table plays on."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

from rules.advice.party.plan import Plan
from rules.advice.words import alternatives, options, triage
from rules.engine import secrets
from rules.engine.scene import Scene
from rules.engine.state import Actor, Campaign, Character
from rules.games import ADVISERS, stage
from rules.values.copies import replace


class Snapshot(NamedTuple):
    campaign: Campaign[Any]
    asker: Actor | None

    def scene(self) -> Scene[Any]:
        return stage(self.campaign, Random(0), self.asker)

    def is_as(self, other: "Snapshot") -> bool:
        """Whether nothing has changed between them but a running clock's time."""
        one, two = self.campaign, other.campaign
        return replace(one, head=replace(one.head, clock=two.head.clock)) == two


def snapshot(scene: Scene[Any], subject: Character | None = None) -> Snapshot:
    """Copy the campaign for advice, without any secret that its readers may not know.

    Advice about a hidden `subject` is the GM's alone, and knows all.
    """
    characters = dict(scene.characters) if subject and subject.hidden else secrets.public(scene.characters.values())
    return Snapshot(replace(scene.campaign, characters=characters), scene.actor)


@contextmanager
def _without_collecting_garbage() -> Iterator[None]:
    """A plan keeps nearly all that it makes, so looking for garbage meanwhile only adds a quarter to its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting_garbage()
def for_patient(known: Snapshot, who: int) -> options.Advice:
    scene = known.scene()
    plan = Plan(scene, ADVISERS[scene.game.key], scene.characters[who])
    advice, ideas = options.advise(plan, scene, who), alternatives.fetching(plan, scene, plan.patients[who])
    return advice._replace(remark=next((idea.remark for idea in ideas), ""))


@_without_collecting_garbage()
def for_party(known: Snapshot, deadline: int = 0) -> triage.Triage:
    scene = known.scene()
    return triage.triage(Plan(scene, ADVISERS[scene.game.key], deadline=deadline), scene)
