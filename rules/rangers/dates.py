"""What the forecast tells the table: when each patient will wake and be well, and what the next care check brings."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from rules.advice.rehearsal import Scratch
from rules.common import foes
from rules.engine import timeline
from rules.engine.events import Kind
from rules.engine.reports import Upcoming
from rules.rangers import hit_points, routine
from rules.rangers.forecast import EFFECTS_A_REQUEST, NEVER_FULL, Course, Ties, circle_of, follow, ties_of, with_circle
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.checks import Check
from rules.values.copies import replace
from rules.values.gametime import DAY, day_of
from rules.values.steps import Steps

DELAYS_TOLD = 8


@dataclass(frozen=True)
class NextCare:
    check: Check | None = None
    """None if no care will be given."""
    setback: str = ""
    takes_20: bool = False


def next_care(scene: RangersScene, patient: Ranger, secrets: bool = False) -> Steps[NextCare]:
    """What standing care will come to at its next check, as things stand."""
    scratch = with_circle(scene, patient, secrets=secrets)
    scratch.put(hit_points.stable(replace(patient, max_hp=NEVER_FULL), scene.clock))
    for due in timeline.coming(scratch, list(scratch.characters.values()), scene.clock + 2 * DAY):
        is_the_check = due.who == patient.id and due.time % DAY == routine.NOON
        had, scratch.rolls = scratch.characters[patient.id].cared_on_day == day_of(due.time), []
        timeline.fire(scratch, due)
        if is_the_check and not had and (care := scratch.characters[patient.id].care):
            if not scratch.rolls:
                return NextCare(setback=care.setback)
            duty = scratch.characters[care.medic].duty
            return NextCare(scratch.rolls[-1].check, care.setback, bool(duty and duty.whole_day))
        yield
    return NextCare(setback="its medic may well be dead")


def is_cared_for_unseen(scene: RangersScene, patient: Ranger) -> bool:
    """The table knows that there is care, but no forecast that it sees can count a hidden medic's."""
    medic = patient.care and scene.characters.get(patient.care.medic)
    return bool(patient.care and (not medic or medic.hidden > patient.hidden))


def _moments(scene: RangersScene, patient: Ranger, course: Course, how: str = "") -> Iterator[Upcoming]:
    rate, about = ("with average rolls" if course.rolled else "at this rate") + how, (patient.id,)
    if course.wakes is not None:
        yield Upcoming(at=course.wakes, text=f"wakes up {rate}", about=about)
    if (days := course.plan.days_until(0.5)) is not None:
        yield Upcoming(at=scene.clock + round(days * DAY), text=f"full HP {rate}", about=about)


def ahead(scene: RangersScene, characters: list[Ranger]) -> Steps[list[Upcoming]]:
    """Where the hidden change a date, the GM gets the true one beside the table's."""
    healing, items = [character for character in characters if character.routine_at is not None], list[Upcoming]()
    if not healing:
        return []
    public, whole = ties_of(scene, scene.party()), ties_of(scene, scene.characters.values())
    share = EFFECTS_A_REQUEST // len(healing)
    hidden_ties = any(character.hidden and whole.get(character.id) for character in scene.characters.values())
    for patient in healing:
        course = yield from follow(
            scene, "", patient.id, enough=0.5, effects=share, ties=whole if patient.hidden else public
        )
        items += _moments(scene, patient, course, ", without their outside care" * is_cared_for_unseen(scene, patient))
        if hidden_ties and not patient.hidden and any(other.hidden for other in circle_of(scene, {patient.id}, whole)):
            true = yield from follow(scene, "", patient.id, enough=0.5, effects=share, ties=whole, secrets=True)
            if true != course:
                items += (
                    replace(item, secret=True) for item in _moments(scene, patient, true, ", counting the hidden")
                )
    return items


def _put_back(before: RangersScene, after: RangersScene, ties: list[Ties]) -> Iterator[Ranger]:
    """Those who had daily care, and are as hurt as they were, though something that it depends on has changed."""
    changed = {c.id for c in before.party() if after.characters.get(c.id) != c}
    touched = {c.id for known in ties for c in circle_of(after, changed, known)}
    for was in before.party():
        now = after.characters.get(was.id)
        as_hurt = now and was.care and replace(was, care=now.care) == now and now.routine_at is not None
        if now and as_hurt and (now.id in touched or before.head.stock != after.head.stock):
            yield now


def watch_for_delays(scene: RangersScene) -> Callable[[], Steps] | None:
    """A fight has no time for them, and will change them again."""
    if not any(character.care for character in scene.characters.values()) or foes.fight_is_on(scene):
        return None
    return partial(_tell_delays, Scratch(scene), scene)


def _tell_delays(before: RangersScene, after: RangersScene) -> Steps:
    """Say whose recovery an action has put back, by what it did to their medics or their supplies."""
    ties = [ties_of(scene, scene.party()) for scene in (before, after)]
    patients = list(islice(_put_back(before, after, ties), DELAYS_TOLD))
    for patient in patients:
        days = []
        for scene, known in zip((before, after), ties, strict=True):
            share = EFFECTS_A_REQUEST // (2 * len(patients))
            ahead = (yield from follow(scene, "", patient.id, enough=0.5, effects=share, ties=known)).plan.days_until(
                0.5
            )
            days.append(math.inf if ahead is None else day_of(after.clock + round(ahead * DAY)))
        if days[0] < days[1] < math.inf:
            after.tell(
                Kind.WARNING, f"That puts {patient.name}'s full HP back, from day {days[0]} to day {days[1]}", patient
            )
