"""How long to let pass before a patient needs anyone's attention, and what that wait is for."""

from typing import Any, NamedTuple

from rules.advice.model import costs
from rules.advice.model.case import Attempt
from rules.advice.party.plan import Plan
from rules.advice.patient import solving
from rules.advice.patient.patient import Patient
from rules.advice.rehearsal import Scratch
from rules.common.rest import helpful_rolls
from rules.engine import timeline
from rules.values.gametime import MINUTE
from rules.values.names import listed


class Stop(NamedTuple):
    at: int
    patient: Patient
    is_well: bool = False
    """Whether they should be well by then, with nothing to decide on the way."""
    then: Attempt | None = None
    """What they are to get then, if that is sure."""


def may_worsen(patient: Patient) -> bool:
    """Whether a danger that is running its course can harm them at any time on the way."""
    times = {outcome.seconds for outcome in patient.as_they_are.move.outcomes}
    return bool(patient.chain.root.state.time_left) and len(times) > 1


def first_stop(plan: Plan) -> tuple[str, Scratch[Any, Any]] | None:
    """A wait's purpose, and the scene at its end: when a patient needs attention or, if none will, the last is well.

    The wait is played for everyone together, which no one patient's plan does. It's cut short if someone is back on
    their feet or the supplies run out.
    """
    if not (stops := sorted(filter(None, map(_next_stop, plan.attended)), key=lambda stop: stop.at)):
        return None
    last = max(stops, key=lambda stop: (not stop.patient.sheet.prisoner, stop.at))
    stop = next((stop for stop in stops if not stop.is_well), last)
    if not any(patient.cannot_wait for patient in plan.attended):  # Wounds from one fight fall due together.
        stop = stop._replace(at=max(one.at for one in stops if one.at <= stop.at + MINUTE))
    until, purpose = stop.at, _purpose(stop, stops)
    if plan.scene.clock < plan.deadline < until:
        until, purpose = plan.deadline, "to the deadline"
    scene, news = Scratch(plan.scene), list[str]()
    in_stock = [key for key in plan.adviser.drawn_daily if costs.holdings(scene, plan.adviser)[key]]

    def has_news() -> bool:
        were_out = (scene.characters[one.case.who] for one in plan.attended if not one.sheet.conscious)
        news.extend(f"for {one.name} to come round" for one in were_out if one.conscious and not one.helpless)
        gone = (key for key in in_stock if not costs.holdings(scene, plan.adviser)[key])
        news.extend(f"until the {key} run out" for key in gone)
        return bool(news)

    timeline.run(scene, until, [patient.sheet for patient in plan.attended], has_news)
    if news and plan.scene.clock < scene.clock <= until:
        return news[0], scene
    scene.clock = until
    return purpose, scene


def _next_stop(patient: Patient) -> Stop | None:
    """When the patient next needs attention, or None if waiting changes nothing. Waits with one result are joined."""
    move, clock, root = patient.as_they_are.move, patient.scene.clock, patient.chain.root.state
    if all(outcome.to.state.is_final and outcome.to.state.diagnosis == root.diagnosis for outcome in move.outcomes):
        return None
    for _ in range(solving.LONGEST_PATH):
        # If they may worsen, the jump stops by itself when they are harmed.
        ends = sorted(move.outcomes, key=lambda one: one.seconds)
        end = ends[-1] if may_worsen(patient) else ends[len(ends) // 2]
        clock += end.seconds
        if may_worsen(patient) or len({outcome.to.state.diagnosis for outcome in move.outcomes}) > 1:
            break
        if not end.to.moves:
            return Stop(clock, patient, is_well=not end.to.state.diagnosis)
        if (move := solving.best_move(end.to, patient.as_they_are.rations)).acts:
            return Stop(clock, patient, then=move.attempt)
    return Stop(clock, patient) if clock > patient.scene.clock else None


def _purpose(stop: Stop, stops: list[Stop]) -> str:
    """What the wait until this stop is for, such as "for Doc's healing roll"."""
    patient, name, then = stop.patient, stop.patient.sheet.name, Scratch(stop.patient.scene)
    then.clock = stop.at
    if rolling := [one.patient.sheet.name for one in stops if helpful_rolls(then, one.patient.sheet)]:
        return f"for {listed(rolling, 3)} to roll for healing" if rolling[1:] else f"for {rolling[0]}'s healing roll"
    if stop.is_well:
        return f"for {listed((one.patient.sheet.name for one in stops if one.at <= stop.at), 3)} to heal"
    for remedy in patient.chain.root.state.remedies:
        if stop.at == remedy.easier_at and (not stop.then or stop.then.remedy.name == remedy.name):
            is_open = patient.case.by_each_medic(patient.scene, remedy)[0]
            later = f"has better odds for {name}" if is_open else f"can be tried again for {name}"
            return f"until {Attempt(remedy).noun} {'is free' if stop.at in remedy.slots else later}"
    for what, ends in ((one.name, one.ends) for one in patient.case.troubles(patient.scene) if one.ends):
        return f"until {name}'s {what} ends" if ends == stop.at else f"while {name}'s {what} lasts"
    fitter = (one.case.who for one in patient.share.medics if one.next_stage(patient.scene) <= stop.at)
    return f"for {patient.scene.characters[next(fitter, patient.case.who)].name} to get better"
