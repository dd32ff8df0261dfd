"""Seeing that no credit, dose or tank is promised twice.

A patient claims what their likeliest path uses, each step by how badly hurt they are at it. The patients are solved
in order, each with what those before them leave. If a later one turns out to need what an earlier one counts on for a
lighter wound, the earlier is cut back and solved again.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.advice.model.moves import State
from rules.advice.patient.patient import Patient
from rules.common.stock import CREDITS
from rules.engine.scene import Scene
from rules.values.gametime import DAY, HOUR

KEPT_IDLE, KEPT_IDLE_FOR_A_LIFE = HOUR, DAY
"""How long a slot is kept for a patient who isn't ready for it."""


class Claim(NamedTuple):
    rank: tuple[object, ...]
    patient: Patient
    spent: Counter[str]


def rank(patient: Patient, state: State | None = None) -> tuple[bool, bool, bool, float]:
    """A sort key for a patient in this state, or as they are now. A life comes first, and then a stay under way."""
    root = patient.untended_chain.root
    is_for_a_life = patient.is_grave and bool((state or root.state).dangers)
    is_paying, burden = bool(root.moves[0].spent[CREDITS]), (state or root.state).burden
    return patient.sheet.prisoner, not is_for_a_life, not is_paying, -patient.case.weight * burden


def _claims(patients: list[Patient]) -> Iterator[Claim]:
    for patient in patients:
        state = patient.chain.root.state
        for move, outcome in patient.best.path:
            yield Claim(rank(patient, state), patient, move.spent)
            state = outcome.to.state


def stock_left_for(patient: Patient, earlier: list[Patient]) -> dict[str, int]:
    """The credits and doses that are left once the earlier patients have had what they need more."""
    scene = patient.scene
    taken = sum((claim.spent for claim in _claims(earlier) if claim.rank <= rank(patient)), Counter[str]())
    counted = (key for key in scene.head.stock if key == CREDITS or key not in scene.game.places.stock)
    return {key: max(scene.head.stock[key] - taken[key], min(scene.head.stock[key], 0)) for key in counted}


def cut_a_share(scene: Scene[Any], patients: list[Patient]) -> Patient | None:
    """Find a patient who counts on credits or doses that others need more, and allow them only what is left."""
    left, granted = Counter(scene.head.stock), defaultdict[Patient, Counter[str]](Counter)
    promised = Counter({CREDITS: scene.game.places.promised(scene)})
    for _, patient, spent in sorted(_claims(patients), key=lambda claim: claim.rank):
        for key, allowed in patient.share.stock.items():
            if spent[key] > max(left[key] - promised[key], 0) and granted[patient][key] + left[key] < allowed:
                patient.share.stock[key] = granted[patient][key] + left[key]
                return patient
        left -= spent
        granted[patient] += spent
    return None


def bookings(patient: Patient, earlier: list[Patient]) -> dict[str, int]:
    """For each remedy with slots, such as a tank, when the earlier patients in their place will have done with one."""
    booked = {}
    for remedy in (one for one in patient.case.remedies(patient.scene) if one.slots):
        free = sorted(remedy.slots)
        for other in earlier:
            starts, ends = stay(other, remedy.name)
            if starts <= free[0] + (KEPT_IDLE_FOR_A_LIFE if other.is_grave else KEPT_IDLE):
                free = sorted([ends, *free[1:]])
        if free[0] > min(remedy.slots):
            booked[remedy.name] = free[0]
    return booked


def stay(patient: Patient, name: str) -> tuple[float, int]:
    """When the patient is likeliest to begin this remedy, if ever, and to be well."""
    starts, clock = math.inf, patient.scene.clock
    for move, outcome in patient.best.path:
        if move.acts and move.attempt.remedy.name == name:
            starts = min(starts, clock)
        clock += outcome.seconds
    return starts, clock


def book_a_slot(group: list[Patient]) -> Patient | None:
    """Find a patient who counts on a slot while an earlier one will be in it, and make them queue."""
    for index, patient in enumerate(group):
        for name, until in bookings(patient, group[:index]).items():
            if name not in patient.share.booked and stay(patient, name)[0] < until:
                patient.share.booked[name] = until
                return patient
    return None
