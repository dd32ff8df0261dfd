"""The risk of death that advice shows, against following it through the real rules."""

from collections import defaultdict
from random import Random
from statistics import mean, stdev
from typing import Any, NamedTuple

from benchmarks.following import MOST_STEPS, take
from benchmarks.parties import GM
from rules import advising
from rules.advice.party.plan import Plan
from rules.advice.patient import solving
from rules.advice.patient.patient import Patient
from rules.advice.words import steps
from rules.engine.actions import Action
from rules.engine.scene import Scene
from rules.engine.state import Campaign
from rules.games import ADVISERS

SAFE = 0.005
"""A patient whose risk is under this, and who has no deadly trouble, is taken to be out of danger."""
THROWS = 20
"""How many more times each step is thrown, to find its average result."""
FEWEST_PLAYS, FEWEST_IN_DOUBT, MOST_PLAYS, SURE_ENOUGH = 4, 16, 36, 0.02
"""Plays go on until each standard error is under SURE_ENOUGH. A risk that is far from 0 and 1 is in doubt."""


class Risk(NamedTuple):
    name: str
    shown: float
    played: float
    error: float
    """The standard error of `played`."""

    def __str__(self) -> str:
        return f"{self.name} is shown {self.shown:.1%}, and has {self.played:.1%} ± {self.error:.1%}"


class _Guess:
    """A patient's risk after the next step, going by the troubles that it leaves them with."""

    def __init__(self, patient: Patient) -> None:
        self.case, best = patient.case, patient.best
        self.now, alike = best.outlook.dies, defaultdict(list)
        for outcome in best.move.outcomes:
            alike[outcome.to.state.diagnosis].append(solving.Arrival(1, 0, outcome.to, best.rations))
        self.by_diagnosis = {diagnosis: solving.outlook(starts).dies for diagnosis, starts in alike.items()}

    def after(self, scene: Scene[Any]) -> float:
        return (
            1 if scene.characters[self.case.who].dead else self.by_diagnosis.get(self.case.diagnosis(scene), self.now)
        )


def measure(start: Campaign[Any]) -> list[Risk]:
    """Measure the risk of each patient who could die. A play ends once none can, and adds the small risk that is left.

    To need fewer plays, each step is also thrown again many times, and the luck of its real throw is taken off: the
    guess at the risk after it, less the average guess. That is a control variate, and a bad guess can't bias it.
    """
    known: dict[str, tuple[Action | None, dict[int, _Guess]]] = {}

    def advice(campaign: Campaign[Any]) -> tuple[Action | None, dict[int, _Guess]]:
        if (key := repr(campaign)) not in known:
            scene = advising.Snapshot(campaign, GM).scene()
            plan = Plan(scene, ADVISERS[scene.game.key])
            step = steps.next_step(plan, scene)
            at_risk = [one for one in plan.patients.values() if one.deadly or one.best.outlook.dies >= SAFE]
            known[key] = Action.load(step.action) if step else None, {one.case.who: _Guess(one) for one in at_risk}
        return known[key]

    def error(who: int) -> float:
        return float(stdev(deaths[who]) / len(deaths[who]) ** 0.5)

    first, deaths = advice(start)[1], defaultdict[int, list[float]](list)
    fewest = FEWEST_IN_DOUBT if any(0.02 < guess.now < 0.98 for guess in first.values()) else FEWEST_PLAYS
    for play in range(MOST_PLAYS):
        if play >= fewest and all(error(who) < SURE_ENOUGH for who in first):
            break
        campaign, dice, luck = start, Random(play), dict.fromkeys(first, 0.0)
        for _ in range(MOST_STEPS):
            action, guesses = advice(campaign)
            if not (action and guesses.keys() & first.keys()):
                break
            real, *others = (take(campaign, action, dice)[0] for _ in range(1 + THROWS))
            for who in guesses.keys() & first.keys():
                luck[who] += guesses[who].after(real) - mean(guesses[who].after(other) for other in others)
            campaign = real.campaign
        for who in first:
            left = guesses[who].now if who in guesses else 0
            deaths[who].append((1 if campaign.characters[who].dead else left) - luck[who])
    return [Risk(start.characters[who].name, first[who].now, mean(deaths[who]), error(who)) for who in first]
