"""Sharing out the rations, and ranking each patient's first moves by what they cost the whole party."""

from collections.abc import Iterable
from typing import Any

from rules.advice.adviser import Adviser
from rules.advice.model import costs
from rules.advice.model.moves import FAIR_CHANCE, LIKELY, Move
from rules.advice.patient import solving
from rules.advice.patient.patient import MOST_RATIONS, Choice, Patient
from rules.advice.patient.solving import Node
from rules.common import places
from rules.engine.scene import Scene
from rules.engine.state import Character

ERROR = 0.05
"""The fraction by which a cost may be out. Within it, one free course isn't changed for another."""
TOO_CLOSE_TO_CALL = costs.DEATH / 200
"""For a life, between steps whose costs are this close, a surer roll beats a poorer one, and that beats waiting."""


def rations_at_hand(scene: Scene[Any], adviser: Adviser[Any], patient: Character) -> int:
    """The rationed stock, such as medpacs, that is where the patient is."""
    if not (key := adviser.rationed):
        return 0
    carried: int = sum(getattr(one, key) or 0 for one in places.company(scene, patient))
    return carried if patient.away else carried + scene.head.stock.get(key, 0)


def choose(patients: list[Patient], rations: int) -> None:
    """Set the choices of the patients in one place.

    Each in turn takes the share of the rations that leaves the least cost for them and for those after them.
    Prisoners come last, and get only what the party leaves, unless they can't wait.
    """
    shortage = _shortage(patients[0].scene, patients[0].case.adviser, rations)
    for index, patient in enumerate(patients):
        later = [p for p in patients[index + 1 :] if p.sheet.prisoner == patient.sheet.prisoner or p.cannot_wait]
        others = _least_costs([*(one.chain.root.values for one in later), shortage], rations)
        choices = [_choice(patient, move, others) for move in patient.chain.first_moves]
        best = min(_worth_advising(patient, choices, rations), key=lambda choice: choice.cost)
        patient.choices = sorted(choices, key=lambda one: (one is not best, not one.move.planned, one.cost))
        rations -= patient.rations


def _shortage(scene: Scene[Any], adviser: Adviser[Any], rations: int) -> list[float]:
    """The cost of having none, one, two… of these rations to spare.

    A move prices its ration as if it were the first to be used. Later ones cost more, and this adds the difference.
    """
    held, price = costs.holdings(scene, adviser)[adviser.rationed], adviser.prices.get(adviser.rationed, 0)
    dearer = [price / (held - used) - price / held for used in range(min(rations, held))]
    return [sum(dearer[: rations - spare]) for spare in range(rations + 1)]


def _least_costs(patients: Iterable[list[float]], rations: int) -> list[float]:
    """From each patient's cost with none, one, two… rations, the least that they cost together: a knapsack."""
    together = [0.0] * (rations + 1)
    for own in patients:
        together = [
            min(together[count - taken] + cost for taken, cost in enumerate(own[: count + 1]))
            for count in range(rations + 1)
        ]
    return together


def _choice(patient: Patient, move: Move[Node], others: list[float]) -> Choice:
    """Price a move, with the best split of the rations. `others` is what the later patients cost with each count."""
    left = max(len(others) - 1 - move.rations, 0)

    def cost(kept: int) -> float:
        own = move.cost + sum(one.chance * solving.value(one.to, kept) for one in move.outcomes)
        return own + others[left - kept]

    kept = min(range(min(left, MOST_RATIONS) + 1), key=cost)
    choice = Choice(patient, move, cost(kept), kept)
    if patient.cannot_wait:
        choice.cost += TOO_CLOSE_TO_CALL * (1 if move.waits or choice.only_buys_time else 1 - move.attempt.chance)
        if any(one.case.who == move.for_medic and one.fitness(one.scene) is not None for one in patient.share.medics):
            choice.cost += TOO_CLOSE_TO_CALL  # The medic could be treating the patient instead.
    elif move.waits and not move.spent and move is not patient.chain.first_moves[0]:
        choice.cost += ERROR * solving.value(patient.chain.root, kept)
    return choice


def _worth_advising(patient: Patient, choices: list[Choice], rations: int) -> list[Choice]:
    """Narrow the choices by rules of thumb, where the costs are too rough to be trusted against common sense."""
    choices = [one for one in choices if one.move.planned and one.move.rations <= rations]
    if patient.cannot_wait and rations == 1:  # The last ration is theirs, and not their medic's.
        choices = [one for one in choices if not (one.move.for_medic and one.move.rations)]
    # Beside a safe and likely treatment, nobody tries a poor one, or waits for a roll that will probably do harm.
    if not patient.cannot_wait and (good := [one for one in choices if one.move.is_promising]):
        if min(one.cost for one in good) < choices[0].cost:
            choices = [one for one in choices if one.move.waits or one.move.attempt.chance >= LIKELY]
        if not all(one.move.for_medic for one in good):
            choices = [one for one in choices if one.move.worse + one.move.dies < LIKELY]
    # Nobody gambles on a roll with the cure in hand.
    if cures := [one for one in choices if one.move.fights_danger and not one.move.attempt.check]:
        return cures
    # A free try against a danger isn't put off. If it's a fair one and they can't wait, nothing else goes first.
    if free := [one.move.attempt.chance for one in choices if one.move.is_free and one.move.fights_danger]:
        if patient.cannot_wait and max(free) >= FAIR_CHANCE:
            return [one for one in choices if one.move.fights_danger or one.move.for_medic]
        return [one for one in choices if not one.move.waits]
    return choices
