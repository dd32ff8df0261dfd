"""An option is something that could be done for a patient, as a rehearsal of its action finds it."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.advice import rehearsal
from rules.advice.plans import Plan
from rules.advice.rehearsal import Branch, Scratch
from rules.engine.actions import Action
from rules.engine.events import Kind
from rules.engine.offers import Offer
from rules.engine.reports import Chances
from rules.engine.scene import Scene
from rules.engine.state import Actor, C, Character
from rules.values import odds
from rules.values.checks import Check
from rules.values.copies import replace
from rules.values.names import listed
from rules.values.refusal import Refusal, Unfit, Unskilled
from rules.values.steps import Steps

HOPELESS_BELOW, HOPELESS_HARM = Fraction(1, 100), Fraction(95, 100)
NOTICEABLE = 1e-4
"""Chances of death that are closer than this are the same."""
MOST_PASSED_OVER = 3
DOOMED = "They would all but surely die."

Outcome = Callable[[Any], Hashable]
"""What matters about the patient after an attempt. Branches that agree on it are one."""


@dataclass(frozen=True)
class Option:
    name: str
    detail: str
    """Who rolls what. For one that is closed, the rule's own refusal."""
    chances: Chances | None = None
    """None if it's closed."""
    takes: str = ""
    offer: Offer | None = None
    """Only if the person who asked can play it."""
    medic: Character | None = None
    branches: tuple[Branch[Any, Any], ...] = ()
    price: str = ""
    plan: Plan | None = None
    under_way: bool = False
    better: Option | None = None
    """The same by a better medic, whom someone else plays."""
    urgent: bool = False
    """It goes before the others, and is worth trying, whatever its odds."""
    doubtful: bool = False
    """It counts on credits or a place that the party may not have."""
    rescue: bool = False
    """It's for someone dying, who has nothing to lose by it."""
    dies_with_help: float | None = None
    """For a rescue: the chance of death if the help goes on, round after round."""
    slow: bool = False
    """For a rescue: it takes more than a round, and so loses a tie."""
    at_once: bool = False
    """It will likely heal on the spot, and can do no harm. Every other option is still open afterwards."""
    futile: str = ""
    """Why it's no use now, though the rules allow it."""
    passed_over: tuple[str, ...] = ()
    """Why others, who are awake, can't give it now."""
    later: bool = False
    """It's for a medic who has to be waited for."""

    @property
    def title(self) -> str:
        """With its medic, for where there is no detail."""
        if not self.medic or self.later:
            return self.name
        return f"{self.name.removesuffix(f' ({self.medic.name})')} by {self.medic.name}"

    @property
    def dies_in_the_end(self) -> float | None:
        return self.dies_with_help if self.rescue else self.plan.dies if self.plan else None

    @property
    def hopeless(self) -> bool:
        if not self.chances or self.urgent:
            return False
        harms = self.chances.worse + self.chances.dies >= HOPELESS_HARM and not self.rescue
        return harms or (self.chances.better < HOPELESS_BELOW and not self.under_way)

    @property
    def worthwhile(self) -> bool:
        return bool(self.chances) and not (self.hopeless or self.futile)


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]
    """The best first."""
    notes: tuple[str, ...] = ()


def ranked(options: Iterable[Option], patient: Character) -> tuple[Option, ...]:
    """The dying need whatever keeps them alive, and the rest whatever has them well soonest."""

    def rank(option: Option) -> tuple[Any, ...]:
        if option.chances is None:
            return (True,)
        if patient.dying:
            dies = round((option.dies_with_help or 0) / NOTICEABLE)
            return False, not option.worthwhile, dies, not option.under_way, option.slow, option.chances.dies
        return (
            False,
            not option.urgent,
            -option.chances.better * option.urgent,
            not option.worthwhile,
            option.doubtful,
            not option.at_once,
            option.at_once and bool(option.price),
            option.plan.cost if option.plan else math.inf,
            -option.chances.better,
        )

    return tuple(sorted(options, key=rank))


def without_the_doomed(options: list[Option], why: str = DOOMED) -> list[Option]:
    """A step can work, and still lead to death. It isn't advised while another leads somewhere better."""
    risks = {option.name: option.dies_in_the_end for option in options if option.worthwhile}
    known = [risk for risk in risks.values() if risk is not None]
    if all(risk >= HOPELESS_HARM for risk in known):
        return options
    doomed = [name for name, risk in risks.items() if (risk or 0) >= HOPELESS_HARM]
    return [
        replace(one, futile=why) if one.name in doomed and (one.rescue or not one.urgent) else one for one in options
    ]


def about_the_medics(options: Iterable[Option]) -> tuple[str, ...]:
    """Why someone isn't in the rows, and why a row has no button."""
    rows = list(options)
    causes = [cause for option in rows for cause in option.passed_over]
    unsaid = [cause for cause in dict.fromkeys(causes) if cause not in (option.detail for option in rows)]
    others = {
        one.medic.name: 0
        for one in rows
        if one.medic and one.worthwhile and not (one.offer or one.under_way or one.later)
    }
    return (
        *unsaid[:MOST_PASSED_OVER],
        *[f"The buttons for {listed(others)} are in their player's /treat."] * bool(others),
    )


def as_owner(scene: Scene[C], character: C) -> Scene[C]:
    """The scene for the person who asked if they can act for this character, and otherwise for its player."""
    if scene.can_call_on(character):
        return scene
    theirs = Scratch(scene)
    theirs.actor = Actor(character.owner)
    return theirs


def verdict(scratch: Scene[Any], patient: Character) -> Kind | None:
    """How the rule itself told the result."""
    return next((event.kind for event in reversed(scratch.events.told) if event.about[:1] == (patient.id,)), None)


def chances_of(found: Iterable[Branch[Any, Any]], patient: Character) -> Chances:
    verdicts = [(verdict(branch.scene, patient), branch.chance) for branch in found]
    kinds = (Kind.HEALING, Kind.HARM, Kind.DEATH)
    return Chances(*(sum((chance for told, chance in verdicts if told is kind), odds.NEVER) for kind in kinds))


def who_rolls(medic: Character, check: Check) -> str:
    return f"{medic.name}, {check.pool} against {check.needs}"


def offer_of(scene: Scene[C], action: Action, label: str, patient: C, *others: Character) -> Offer | None:
    """A button, if the rules would accept the action from the person who asked."""
    try:
        digest = rehearsal.odds_digest(rehearsal.played(scene, action.play))
    except Refusal:
        return None
    about = tuple(dict.fromkeys([patient.id, *(other.id for other in others)]))
    return action.offer(scene, label, patient, about=about, odds=digest)


def rehearsed(scene: Scene[C], name: str, patient: C, action: Action, outcome: Outcome, by: C) -> Steps[Option]:
    """The option of playing an action for the character `by`. It raises the rule's refusal."""

    def ending(scratch: Scratch[C, Any]) -> Hashable:
        return verdict(scratch, patient), outcome(scratch.characters[patient.id])

    found = yield from rehearsal.branches(as_owner(scene, by), action.play, ending)
    rolls = found[0].scene.rolls
    detail = who_rolls(by, rolls[0].check) if rolls and rolls[0].check.target else "no roll"
    offer = offer_of(scene, action, name, patient, by)
    return Option(
        name, detail, chances_of(found, patient), offer=offer, medic=by, branches=tuple(found), rescue=patient.dying
    )


def or_closed(name: str, weighing: Steps[Option]) -> Steps[Option]:
    try:
        return (yield from weighing)
    except Refusal as refusal:
        return Option(name, str(refusal))


def _why_nobody_can(refusals: list[Refusal]) -> str:
    """The reason of someone who has the skill."""
    if skilled := next((refusal for refusal in refusals if not isinstance(refusal, Unskilled)), None):
        return skilled.cause if isinstance(skilled, Unfit) else str(skilled)
    return f"Nobody in the party has {listed({r.skill: 0 for r in refusals if isinstance(r, Unskilled)})}."


def by_best_medic(
    scene: Scene[C],
    name: str,
    patient: C,
    attempt: Callable[[int], Action],
    weigh: Callable[[C], Steps[Option]],
    check_of: Callable[[Scene[C], C], Check] | None = None,
    among: list[C] | None = None,
) -> Steps[Option]:
    """A treatment by the best medic whom the asker plays, or else by the party's best, or else why nobody can.

    `check_of` is for a treatment that may not reach its roll at once.
    """
    able: list[tuple[tuple[Fraction, float], C]] = []
    refusals, passed_over = list[Refusal](), list[str]()
    for medic in sorted(
        scene.medics() if among is None else among, key=lambda c: (c.staff, c is patient, not scene.acts_for(c))
    ):
        try:
            scratch = rehearsal.played(as_owner(scene, medic), attempt(medic.id).play)
            check = check_of(scene, medic) if check_of else scratch.rolls[0].check
            able.append(((odds.success(check), check.pool.mean), medic))
        except Refusal as refusal:
            refusals.append(refusal)
            if isinstance(refusal, Unfit) and medic.conscious and medic.id != patient.id:
                passed_over.append(refusal.cause)
        yield
    if not able:
        return Option(name, _why_nobody_can(refusals))

    best_odds, best = max(able, key=lambda pair: pair[0])
    own_odds, own = max(
        (p for p in able if scene.can_call_on(p[1])), key=lambda pair: pair[0], default=(best_odds, best)
    )
    option = replace((yield from weigh(own)), passed_over=tuple(passed_over))
    if own_odds[0] == best_odds[0]:
        return option
    better = replace((yield from weigh(best)), passed_over=option.passed_over)
    return better if option.hopeless else replace(option, better=better)
