"""The plan as /triage gives it: the step to take now and why, and how each patient will fare."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from rules.advice import estimates, options, rehearsal, solving
from rules.advice.chain import Node
from rules.advice.party import Plan
from rules.advice.patient import Choice, Patient
from rules.advice.solving import Outlook
from rules.advice.table import WAIT, Move
from rules.common import clock
from rules.common.rest import owed_rolls
from rules.engine.actions import Action
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.values.copies import replace
from rules.values.gametime import DAY, HOUR, MINUTE, moment, span
from rules.values.names import listed
from rules.values.odds import percent
from rules.values.refusal import NotAllowed

STEPS_NAMED, WRITTEN_OFF = 3, 0.9


@dataclass(frozen=True)
class Step:
    words: str
    why: str
    action: str
    """As it is stored."""
    odds: str = ""
    whose: str = ""
    """Who can take it, if whoever asked can't."""


@dataclass(frozen=True)
class Forecast:
    patient: Character
    gets: tuple[str, ...]
    """The remedies on their likeliest path."""
    outlook: Outlook
    untended: Outlook
    aside: str
    """What something that the plan doesn't count on, such as a halt, would gain."""


@dataclass(frozen=True)
class Triage:
    step: Step | None
    forecasts: tuple[Forecast, ...]
    unplanned: int
    """How many more are hurt, but less badly."""


def triage(plan: Plan, asker: Scene[Any]) -> Triage:
    patients = [patient for patient in plan.patients.values() if _is_listed(plan, patient)]
    forecasts = tuple(_forecast(patient) for patient in patients)
    return Triage(next_step(plan, asker), forecasts, plan.unplanned)


def _is_listed(plan: Plan, patient: Patient) -> bool:
    """Someone who counts as healthy is left out, unless there is something to do for them."""
    healthy = plan.scene.game.status(plan.scene, patient.sheet).severity is Severity.WELL
    return not healthy or bool(patient.choices[0].move.attempt.actions)


def _forecast(patient: Patient) -> Forecast:
    best = patient.choices[0]
    start = max(best.starts, key=lambda start: start.chance)
    node, rations = patient.chain.root, start.rations + best.move.rations
    first: Move[Node] | None = best.move
    if best.subject is not patient:
        node, rations = start.node, start.rations
        first = solving.best_move(node, rations) if node.moves else None
    path = solving.likeliest_path(first, node, rations) if first else ()
    names = [
        move.attempt.remedy.name
        for move, way in path
        if move.attempt.remedy is not WAIT and (move.attempt.actions or way.seconds >= DAY)
    ]
    gets = tuple(dict.fromkeys(names))[:STEPS_NAMED] if best.outlook.dies < 1 - estimates.WORTH_SAYING else ()
    return Forecast(patient.sheet, gets, best.outlook, patient.unaided, _aside(patient))


def _aside(patient: Patient) -> str:
    best, asides = patient.choices[0], [one for one in patient.choices if not one.move.attempt.remedy.planned]
    if best.outlook.dies > WRITTEN_OFF and (rationed := patient.case.adviser.rationed):
        with_more = solving.outlook(start._replace(rations=start.rations + 1) for start in best.starts)
        if with_more.dies < WRITTEN_OFF:
            return f"there are too few {rationed}, and one more {_gain(with_more, best.outlook)}"
    if asides and asides[0].cost < best.cost and (gain := _gain(asides[0].outlook, best.outlook)):
        remedy = asides[0].move.attempt.remedy
        return f"{remedy.name}, {remedy.assumes}, {gain}"
    return ""


def _gain(better: Outlook, worse: Outlook) -> str:
    if worse.dies - better.dies > 2 * estimates.WORTH_SAYING:
        return f"cuts the risk of death to {estimates.chance(better.dies)}"
    if worse.left != better.left and (ended := [name for name in worse.left if name not in better.left]):
        return f"ends {listed(ended, 3)}"
    saved = (worse.days() or 0) - (better.days() or 0)
    return f"saves {estimates.time(saved)}" if saved * DAY >= HOUR else ""


def next_step(plan: Plan, asker: Scene[Any]) -> Step | None:
    """While anyone is in peril only they are seen to. Time passes once nothing is left to do now."""
    patients = list(plan.patients.values())
    medics = list(dict.fromkeys(patient.leader for patient in patients if patient.leader))
    patients = [patient for patient in patients if patient.sheet.in_peril] or patients
    if waiting := [patient for patient in patients if patient.choices[0].subject is not patient]:
        choice = waiting[0].choices[0]
        whom = listed((patient.sheet.name for patient in waiting if patient.choices[0].move is choice.move), 3)
        return _treatment(
            asker,
            choice,
            _why(choice.subject) if waiting[0].queues_behind(choice.subject) else f"for the sake of {whom}",
        )
    if ready := [patient for patient in patients if patient.choices[0].move.attempt.actions]:
        # A medic whom nobody waits for sees to the others first.
        first = max(ready, key=lambda one: (not one.choices[0].move.waits, one not in medics, _urgency(one)))
        return _treatment(asker, first.choices[0], _why(first))
    for patient in [*medics, *patients]:  # Even in peril, the roll of the medic who is needed doesn't wait.
        if not patient.sheet.in_peril and (owed := owed_rolls(plan.scene, patient.sheet)) and owed.can_help:
            return _step(asker, f"{patient.sheet.name}: healing roll", "which is owed", owed.first, patient.sheet)
    if plan.scene.in_peril():
        return _step(asker, "End the round", "since nothing more would help in it", clock.end_rounds(1))
    waits = [(seconds, patient) for patient in patients if (seconds := _median_wait(patient.choices[0]))]
    if not waits:
        return None
    seconds, patient = min(waits, key=lambda pair: pair[0])
    until = plan.scene.clock + seconds
    why = _what_comes(plan.scene, patient, until)
    unit = HOUR if seconds >= DAY else MINUTE if seconds >= HOUR else 1
    return _step(
        asker, f"Let {span(round(seconds / unit) * unit, 2)} pass", why, clock.advance(f"until {moment(until)}")
    )


def _urgency(patient: Patient) -> tuple[float, float]:
    """By the chance of saving a life, and then by the cost of waiting."""
    best, waiting = patient.choices[0], next(one for one in patient.choices if not one.move.attempt.actions)
    saves = patient.unaided.dies - best.outlook.dies if patient.deadly else 0
    return round(patient.case.weight * saves, 1), waiting.cost - best.cost


def _why(patient: Patient) -> str:
    """What the step gains on the next best thing."""
    best = patient.choices[0]
    if best.move.fights_danger and patient.unaided.dies >= estimates.WORTH_SAYING:
        return "while their life is at stake"
    others = (one for one in patient.choices if one.move.attempt.remedy.name != best.move.attempt.remedy.name)
    second = next(others, best).outlook
    smaller = "lowers the risk" if second.dies > 1.5 * best.outlook.dies else "helps a little"
    return f"which {_gain(best.outlook, second) or smaller}"


def _median_wait(choice: Choice) -> int:
    """Zero if waiting will change nothing."""
    if all(way.to.state.ends and way.to.state.gist == choice.subject.chain.root.state.gist for way in choice.move.ways):
        return 0
    ways = sorted(choice.move.ways, key=lambda way: way.seconds)
    passed = accumulate(way.chance for way in ways)
    return next((way.seconds for way, share in zip(ways, passed, strict=True) if share >= 0.5), 0)


def _what_comes(scene: Scene[Any], patient: Patient, until: int) -> str:
    name, ways = patient.sheet.name, patient.choices[0].move.ways
    for item in scene.game.timers(scene, patient.sheet):
        if item.at == until:
            return f"for {name}: {item.text}"
    return f"until {name} should be well" if all(not way.to.state.gist for way in ways) else f"and then see to {name}"


def _treatment(asker: Scene[Any], choice: Choice, why: str) -> Step:
    attempt, patient = choice.move.attempt, choice.subject.sheet
    odds = f" ({percent(attempt.chance)})" if attempt.check else ""
    assumes = f", {attempt.remedy.assumes}" if attempt.remedy.assumes else ""
    words = f"{patient.name}: {attempt.title}{odds}{assumes}"
    return replace(_step(asker, words, why, options.as_one(attempt), attempt.medic or patient), odds=odds)


def _step(asker: Scene[Any], words: str, why: str, action: Action, by: Character | None = None) -> Step:
    if not isinstance(rehearsal.refusal_of(asker, action), NotAllowed):
        return Step(words, why, action.dump())
    is_a_players = by is not None and by.owner not in asker.head.gms and not asker.acts_for(by)
    return Step(words, why, action.dump(), whose=f"{by.name}'s player" if by and is_a_players else "the GM")
