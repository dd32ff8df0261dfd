"""Following the party's plan: each step is played as its own command would be, and the next is planned afresh."""

import hashlib
from typing import Any

from rules.advice import rehearsal
from rules.advice.rehearsal import Scratch
from rules.advice.triage import LONGEST_HORIZON, USUAL_HORIZON, Horizon, Step, Triage
from rules.common import clock
from rules.engine import secrets, timeline
from rules.engine.actions import Action, action
from rules.engine.events import Kind
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.games import ADVISERS
from rules.values.copies import replace
from rules.values.gametime import span
from rules.values.limits import MAX_CLOCK
from rules.values.refusal import NotAllowed, OutOfDate, Refusal
from rules.values.steps import Steps

NEXT = "Next: "


def horizon_of(scene: Scene[Any], within: str | None) -> Horizon:
    seconds = USUAL_HORIZON if within is None else scene.calendar.parse(within, zero=True)
    if seconds > LONGEST_HORIZON:
        raise Refusal(f"A plan looks at most {span(LONGEST_HORIZON)} ahead. /prognosis follows one patient further.")
    return Horizon(scene.clock, min(scene.clock + seconds, MAX_CLOCK), scene.clock)


def _public(scene: Scene[Any]) -> Scratch[Any, Any]:
    """A plan is shown to the whole channel, and may use anyone's character."""
    known = rehearsal.as_gm(scene)
    known.characters = {c.id: c.without_secrets() for c in scene.characters.values() if not (c.hidden or c.foe)}
    return known


def plan(scene: Scene[Any], horizon: Horizon) -> Steps[Triage]:
    return ADVISERS[scene.game.key].triage(_public(scene), horizon)


def first_step(scene: Scene[Any], triage: Triage, horizon: Horizon) -> list[Offer]:
    if not triage.steps:
        return []
    first = triage.steps[0]
    if isinstance(first.action, int):
        played = _wait(replace(horizon, seen=first.action))
    else:
        played = _step(first.action.dump(), horizon)
    about = first.about or (triage.rows[0].patient,)
    ids = tuple(dict.fromkeys(character.id for character in about))
    whose = whose_step(scene, first)
    return [played.offer(scene, f"Do it{whose and f' ({whose})'}: {first.words}", about[0], about=ids)]


def whose_step(scene: Scene[Any], step: Step) -> str:
    """Who can take it, if whoever asked can't. A GM always can."""
    known = _public(scene)
    played = clock.advance("1 round") if isinstance(step.action, int) else step.action

    def allows(actor: Actor | None) -> bool:
        known.actor = actor
        return not isinstance(rehearsal.refusal_of(known, played), NotAllowed)

    if scene.is_gm or allows(scene.actor):
        return ""
    players = (c for c in reversed(step.about) if c.owner not in scene.head.gms and allows(Actor(c.owner)))
    return next((f"{character.name}'s player" for character in players), "a GM")


def _as_planned(scene: Scene[Any], subject: Character) -> str:
    facts = list(_public(scene).characters.values()), scene.head.stock, scene.head.place, scene.settings
    return hashlib.blake2b(repr((facts, scene.head.elapsed.jumped)).encode(), digest_size=8).hexdigest()


@action("triage.step", stamp=_as_planned, in_fight=True)
def _step(scene: Scene[Any], stored: str, horizon: Horizon) -> Steps:
    yield from Action.load(stored).play(scene) or ()
    yield from _go_on(scene, horizon)


@action("triage.wait", stamp=_as_planned, in_fight=True)
def _wait(scene: Scene[Any], horizon: Horizon) -> Steps:
    if horizon.seen <= scene.clock:
        raise OutOfDate("that time has passed.", renew="/triage")
    yield from clock.advance(f"{horizon.seen - scene.clock} seconds").play(scene) or ()
    yield from _go_on(scene, horizon)


def _go_on(scene: Scene[Any], horizon: Horizon) -> Steps:
    secrets.tell_effects(scene)
    yield from timeline.run(scene, scene.clock)
    horizon = horizon.at(scene.clock)
    triage = yield from plan(scene, horizon)
    # They were on the plan's card, and matter again when time is about to pass.
    if triage.warnings and not (triage.steps and isinstance(triage.steps[0].action, Action)):
        scene.tell(Kind.WARNING, "The plan can't see to everything", notes=triage.warnings)
    if triage.steps:
        whose = whose_step(scene, triage.steps[0])
        notes = [f"That is for {whose} to press."] * bool(whose)
        scene.tell(Kind.NOTE, f"{NEXT}{triage.steps[0].words}", *triage.steps[0].about, notes=notes)
    else:
        scene.tell(Kind.NOTE, "The plan is done", notes=["/triage makes a new one."] * bool(triage.rows))
    scene.offers += first_step(scene, triage, horizon)
