"""Following a policy through the real rules with real dice, and adding up what it costs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from benchmarks.parties import GM
from rules import advising
from rules.advice import rehearsal
from rules.advice.model import costs
from rules.common import clock, jumps
from rules.common.rest import helpful_rolls
from rules.d6.harm import illness
from rules.d6.treatments import antidotes, bacta, doses, medicine, medpac, stabilizing
from rules.engine import timeline
from rules.engine.actions import Action
from rules.engine.scene import Scene
from rules.engine.state import Campaign
from rules.games import ADVISERS, stage
from rules.values import odds
from rules.values.gametime import DAY
from rules.values.refusal import Refusal

Policy = Callable[[Campaign[Any]], Action | None]
MOST_STEPS = 120


@dataclass
class Result:
    cost: float = 0
    steps: int = 0
    dead: set[int] = field(default_factory=set)


def advised() -> Policy:
    known: dict[str, Action | None] = {}

    def policy(campaign: Campaign[Any]) -> Action | None:
        if (key := repr(campaign)) not in known:
            step = advising.for_party(advising.Snapshot(campaign, GM)).step
            known[key] = Action.load(step.action) if step else None
        return known[key]

    return policy


def worst_first(campaign: Campaign[Any]) -> Action | None:
    """In D6: the worst hurt gets the first thing that has a fair chance, from the best medic. There is no surgery."""
    scene = stage(campaign, Random(0), GM)
    hurt = sorted((c for c in scene.party() if not c.dead), key=lambda c: (not c.in_peril, -c.wound.rank))
    for patient in hurt:
        remedies: list[Callable[[int, int], Action]] = [stabilizing.stabilize, antidotes.neutralize, antidotes.identify]
        remedies += [medpac.use, bacta.start, *(partial(illness.treat, ailment.name) for ailment in patient.ailments)]
        for remedy in remedies:
            tries = []
            for medic in scene.medics():
                busy = scene.in_peril() and medic.busy_until > scene.clock
                if not busy and (medic.medicine or remedy is not bacta.start):
                    with suppress(Refusal):
                        action = remedy(patient.id, medic.id)
                        tries.append((odds.success(rehearsal.played(scene, action.play).rolls[0].check), action))
            chance, best = max(tries, key=lambda pair: pair[0], default=(0, None))
            if best and chance >= (0.01 if patient.in_peril or patient.treat_by else 0.25):
                return best
    if scene.in_peril():
        return clock.end_rounds(1)
    for patient in hurt:
        if owed := helpful_rolls(scene, patient):
            return owed.first
    coming = [item.at for c in hurt if c.wound.rank or c.ailments for item in scene.game.timers(scene, c)]
    ahead = [time - scene.clock for time in coming if time > scene.clock]
    return clock.advance(f"{min(ahead)} seconds") if ahead else None


def burden(scene: Scene[Any]) -> float:
    troubles = ADVISERS[scene.game.key].troubles
    return sum(trouble.burden for c in scene.party() if not c.dead for trouble in troubles(scene, c))


def take(campaign: Campaign[Any], action: Action, dice: Random) -> tuple[Scene[Any], float]:
    """One step, and what it costs apart from deaths. A missed hour is a death here, as it is for advice."""
    adviser, scene, cost = ADVISERS[campaign.head.rules], stage(campaign, dice, GM), 0.0
    scene.consent.settled, held = True, costs.holdings(scene, adviser)
    earlier = {(c.id, dose) for c in scene.party() for dose in getattr(c, "doses", ())}
    if action.rule is clock.advance:
        cost += _pass_time(scene, jumps.read(scene, action.inputs["by"]).seconds, action.inputs["until_harm"])
    else:
        action.play(scene)
        timeline.run(scene, scene.clock)
    given = {(c.id, dose) for c in scene.party() for dose in getattr(c, "doses", ())} - earlier
    cost += costs.of_spending(held - costs.holdings(scene, adviser), held, adviser)
    cost += sum(doses.DOSE_COST for _, dose in given if medicine.doses_left(scene, dose.medicine) is None)
    for character in scene.party():
        if any(trouble.fatal for trouble in adviser.troubles(scene, character)):
            stabilizing.dies(character.id).play(scene)
    return scene, cost


def follow(campaign: Campaign[Any], policy: Policy, dice: Random) -> Result:
    scene, result = stage(campaign, dice, GM), Result()
    while result.steps < MOST_STEPS and (action := policy(scene.campaign)):
        scene, cost = take(scene.campaign, action, dice)
        result.cost, result.steps = result.cost + cost, result.steps + 1
    result.dead = {c.id for c in scene.party() if c.dead and not campaign.characters[c.id].dead}
    result.cost += costs.FOR_GOOD * burden(scene) + costs.DEATH * len(result.dead)
    return result


def _pass_time(scene: Scene[Any], seconds: int, until_harm: bool) -> float:
    since, rate, suffered = scene.clock, burden(scene), 0.0

    def note_the_burden() -> bool:
        nonlocal since, rate, suffered
        suffered += rate * (scene.clock - since) / DAY
        since, rate = scene.clock, burden(scene)
        return until_harm and jumps.has_harmed(scene)

    scene.jumping = seconds
    timeline.run(scene, scene.clock + seconds, ends=note_the_burden)
    note_the_burden()
    scene.jumping = 0
    return suffered
