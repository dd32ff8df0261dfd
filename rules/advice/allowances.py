"""Dealing out the stock that the solver keeps no count of, such as doses, so that none is promised twice."""

from contextlib import suppress
from typing import Any

from rules.advice import rehearsal
from rules.advice.case import Case
from rules.engine.actions import Action
from rules.engine.scene import Scene
from rules.values.refusal import Refusal


def dealt(scene: Scene[Any], cases: list[Case]) -> dict[int, dict[str, int]]:
    """Each patient's allowance. A stock goes round those who could use it now, or else round them all, in order."""
    allowances: dict[int, dict[str, int]] = {case.who: {} for case in cases}
    counts = {key: count for key, count in scene.head.stock.items() if key not in scene.game.places.stock}
    uses = {case.who: _could_use(scene, case) for case in cases} if counts else {}
    for key, count in counts.items():
        takers = [who for who in uses if key in uses[who]] or list(uses)
        for who, allowance in allowances.items():
            allowance[key] = len(range(takers.index(who), count, len(takers))) if who in takers else 0
    return allowances


def _could_use(scene: Scene[Any], case: Case) -> set[str]:
    used = set[str]()
    for remedy in case.remedies(scene):
        if isinstance(remedy.attempt, Action):
            with suppress(Refusal):
                after = rehearsal.played(scene, remedy.attempt.play).head.stock
                used |= {key for key, count in scene.head.stock.items() if after[key] < count}
    return used
