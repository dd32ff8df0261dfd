"""Ranking each patient's first moves by what they cost the whole party."""

from collections.abc import Callable
from functools import partial

from rules.advice import costs, sharing, solving
from rules.advice.chain import Node
from rules.advice.patient import MOST_RATIONS, Choice, Patient
from rules.advice.table import Move, State, Way

ERROR = 0.05
"""The share of a cost that a plan may be out by. Within it, plain help is given at once and a course isn't changed."""
TOO_CLOSE_TO_CALL = costs.DEATH / 200
"""In peril, between steps whose costs are this close, acting beats waiting and a surer roll beats a poorer one."""
WORTH_GOING_FIRST = 0.5


def choose(patients: list[Patient], rations: int, shortage: list[float]) -> None:
    """Leaders precede their followers. Each takes the share of the rations that leaves the least cost for them all.

    `shortage` is the cost of leaving none, one, two… of the rations to spare.
    """
    ahead: dict[Patient, Choice] = {}
    for index, patient in enumerate(patients):
        later = patients[index + 1 :]
        others_after = partial(_together, later, ahead, rations, shortage)
        patient.choices = _ranked(patient, _own_choices(patient, later, others_after), later, rations)
        if first := ahead.get(patient):
            waiting = _choice(patient, first.subject, first.move, patient.after[first.move], others_after(first.move))
            if _lets_go_first(patient, waiting):
                patient.choices.insert(0, waiting)
        best = patient.choices[0]
        ahead |= {one: best for one in later if one.leader is patient and best.move in one.after}
        rations -= best.rations + (best.move.rations if best.subject is patient else 0)


def _own_choices(
    patient: Patient, later: list[Patient], others_after: Callable[[Move[Node] | None], list[float]]
) -> list[Choice]:
    """The first is to wait as they are."""
    choices, unaffected = list[Choice](), others_after(None)
    for move in patient.chain.first_moves:
        matters_to_others = any(move in one.after for one in later)
        choice = _choice(patient, patient, move, move.ways, others_after(move) if matters_to_others else unaffected)
        if move.waits and patient.sheet.in_peril and not _is_needed(patient, later):
            choice.cost += TOO_CLOSE_TO_CALL
        elif move.waits and choices:
            choice.cost += _error(patient, choice)
        elif not (move.waits or matters_to_others):
            choice.cost -= _plainly_helps(patient.chain.root.state, move) * _error(patient, choice)
        choices.append(choice)
    return choices


def _ranked(patient: Patient, choices: list[Choice], later: list[Patient], rations: int) -> list[Choice]:
    """By cost, with those that can't be advised last."""
    open_now = [choice for choice in choices if choice.move.planned and choice.move.rations <= rations]
    is_needed = _is_needed(patient, later)
    if is_needed:  # A new course can wait, and might put off a roll that is owed.
        open_now = [choice for choice in open_now if not choice.move.waits or choice is choices[0]]
    if patient.sheet.in_peril and not is_needed and any(one.move.is_free for one in open_now):
        open_now = [choice for choice in open_now if not choice.move.waits]  # The round's attempt would be lost.
    best = min(open_now, key=lambda choice: choice.cost)
    if is_needed and not best.move.waits:
        close = (one for one in open_now if not one.move.waits and one.cost <= best.cost + TOO_CLOSE_TO_CALL)
        best = max(close, key=lambda one: (round(one.move.attempt.chance, 1), -one.cost))
    return sorted(choices, key=lambda one: (one is not best, not one.move.planned, one not in open_now, one.cost))


def _is_needed(patient: Patient, later: list[Patient]) -> bool:
    """Whether someone in peril follows them."""
    return any(one.sheet.in_peril and one.leader is patient for one in later)


def _lets_go_first(patient: Patient, waiting: Choice) -> bool:
    """In the queue they have to. For a medic they do if they gain by it."""
    margin = WORTH_GOING_FIRST if patient.sheet.in_peril else WORTH_GOING_FIRST + _error(patient, waiting)
    return patient.choices[0].cost - waiting.cost > margin


def _error(patient: Patient, choice: Choice) -> float:
    return ERROR * solving.value(patient.chain.root, choice.rations)


def _plainly_helps(now: State, move: Move[Node]) -> float:
    """How far a treatment gets the benefit of the doubt: most if it safely fights a danger, and nearly as much if it
    makes the patient stronger while a danger runs its course.
    """
    changes = [way.to.state.burden - now.burden for way in move.ways]
    is_safe = move.is_free or (bool(now.time_left) and max(changes) <= 0)
    if is_safe and move.fights_danger:
        return 1.2
    return 1 if is_safe and now.time_left and min(changes) < 0 else 0


def _together(
    patients: list[Patient], ahead: dict[Patient, Choice], rations: int, shortage: list[float], move: Move[Node] | None
) -> list[float]:
    prospects = [_prospects(patient, move, ahead.get(patient)) for patient in patients]
    return sharing.least_costs([*prospects, shortage], rations)


def _values(ways: list[Way[Node]]) -> list[float]:
    return [sum(way.chance * solving.value(way.to, count) for way in ways) for count in range(MOST_RATIONS + 1)]


def _prospects(patient: Patient, move: Move[Node] | None, first: Choice | None) -> list[float]:
    """Their cost for each count of rations, after this move for another, or else after one that is already `first`."""
    root = patient.chain.root
    step = move if move in patient.after else first and first.move
    if not step:
        return root.values
    after = _values(patient.after[step])
    if patient.sheet.in_peril or solving.best_move(root, MOST_RATIONS).waits:
        return after
    # They can be treated before the other is, if that's better for them.
    return [min(cost, solving.value(root, count)) for count, cost in enumerate(after)]


def _choice(patient: Patient, subject: Patient, move: Move[Node], ways: list[Way[Node]], others: list[float]) -> Choice:
    """`others` is what the later patients cost with each count of rations, up to all that are left."""
    price, used = (move.cost, move.rations) if subject is patient else (0, 0)
    left = max(len(others) - 1 - used, 0)
    own = [price + value for value in _values(ways)[: left + 1]]
    kept = min(range(len(own)), key=lambda count: own[count] + others[left - count])
    return Choice(subject, move, own[kept] + others[left - kept], ways, kept)
