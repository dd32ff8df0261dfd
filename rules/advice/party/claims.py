"""Seeing that no credit, dose or tank is promised twice.

A patient claims what their likeliest path uses, each step by how badly hurt they are at it. Another's share is what
the stronger claims leave.
"""

import math
from collections import Counter
from collections.abc import Iterator

from rules.advice.model.moves import State
from rules.advice.patient.patient import Patient
from rules.common.stock import CREDITS
from rules.values.gametime import HOUR


def rank(patient: Patient, state: State | None = None) -> tuple[float, ...]:
    """A sort key for a patient in this state, or as they are now. A life comes first, and then a stay under way."""
    root, sheet, case = patient.untended_chain.root, patient.sheet, patient.case
    state, is_paying = state or root.state, bool(root.moves[0].spent[CREDITS])
    is_for_a_life, need = patient.is_grave and bool(state.dangers), case.weight * state.burden
    return sheet.prisoner, not is_for_a_life, not is_paying, -need, case.adviser.hardiness(sheet), sheet.id


def _claims(patient: Patient) -> Iterator[tuple[tuple[float, ...], Patient, Counter[str]]]:
    """One who hasn't been solved yet claims all that they could have."""
    if not patient.choices:
        yield rank(patient), patient, Counter(patient.share.stock)
        return
    state = patient.chain.root.state
    for move, outcome in patient.best.path:
        yield rank(patient, state), patient, move.spent
        state = outcome.to.state


def draws_daily(other: Patient, patient: Patient) -> bool:
    """Whether this patient has to share the daily stock with the other, who may not have been solved yet."""
    moves = [move for move, _ in other.best.path] if other.choices else other.untended_chain.root.moves[:1]
    is_drawing = any(move.spent[key] for move in moves for key in patient.case.adviser.drawn_daily)
    return is_drawing or (not other.choices and 2 * other.need >= patient.need)


def cut_share(patient: Patient, everyone: list[Patient], group: list[Patient]) -> bool:
    """Take from the patient's share whatever they count on and others need more. Return whether there was any."""
    scene, share, is_cut = patient.scene, patient.share, False
    left, granted = Counter(scene.head.stock), Counter[str]()
    promised = Counter({CREDITS: scene.game.places.promised(scene)})
    claims = (claim for one in everyone if one.choices or one is patient for claim in _claims(one))
    for _, claimant, spent in sorted(claims, key=lambda claim: claim[0]):
        if claimant is patient:
            for key, allowed in share.stock.items():
                if spent[key] > max(left[key] - promised[key], 0) and granted[key] + left[key] < allowed:
                    share.stock[key], is_cut = granted[key] + left[key], True
            granted += spent
        left -= spent
    for remedy in (one for one in patient.case.remedies(scene) if one.slots and one.name not in share.booked):
        free = sorted(remedy.slots)
        for earlier in group[: group.index(patient)]:
            starts, ends = _stay(earlier, remedy.name)
            if starts <= free[0] + HOUR:  # It isn't kept idle for longer.
                free = sorted([ends, *free[1:]])
        if free[0] > min(remedy.slots) and (not patient.choices or _stay(patient, remedy.name)[0] < free[0]):
            share.booked[remedy.name], is_cut = free[0], True
    return is_cut


def _stay(patient: Patient, name: str) -> tuple[float, int]:
    """When the patient is likeliest to begin this remedy, if ever, and to be well."""
    starts, clock = math.inf, patient.scene.clock
    for move, outcome in patient.best.path:
        if move.acts and move.attempt.remedy.name == name:
            starts = min(starts, clock)
        clock += outcome.seconds
    return starts, clock
