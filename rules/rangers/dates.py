"""When each patient will wake and be well as things stand, and what the next care check brings.

These come from the real timeline, run on a scratch scene with everyone whom the patient depends on.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from rules.advice.rehearsal import Silent
from rules.common import foes
from rules.engine import timeline
from rules.engine.events import Kind
from rules.engine.reports import Upcoming
from rules.rangers import hit_points, routine
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.copies import replace
from rules.values.gametime import DAY, day_of

MOST_EFFECTS = 6000
"""The most effects that one look ahead fires. Anyone who isn't well by then gets no date."""
DELAYS_TOLD = 8
NEVER_FULL = 10**6
"""A max_hp so high that a patient stays hurt, and so stays in care, while `next_setback` looks ahead."""
GOLDEN_RATIO = 0.6180339887


class EvenDice(Random):
    """Dice that spread their throws evenly over the faces, so that any run of throws is near the average."""

    position = 0.9

    def randint(self, a: int, b: int) -> int:
        self.position = (self.position + GOLDEN_RATIO) % 1
        return a + int(self.position * (b - a + 1))


@dataclass
class Dates:
    wakes: int | None = None
    well: int | None = None
    rolled: bool = False
    """True if the dates depend on dice."""


def _links(scene: RangersScene, character: Ranger) -> set[int | None]:
    """The ids of a character, their medics and their patient. None is included if they use the party's supplies."""
    care, found = character.care, set[int | None]([character.id])
    if care:
        found |= {care.medic, *care.team}
    if care and care.supplies and "supplies" in scene.head.stock:
        found.add(None)
    return found | {character.giving_aid.patient} if character.giving_aid else found


def _scratch_for(scene: RangersScene, patients: Iterable[Ranger], among: Iterable[Ranger]) -> Silent[Ranger, Any]:
    """A scene with these patients, and any of `among` who are linked to them by care, directly or through others."""
    links, linked = {c.id: _links(scene, c) for c in among}, set[int | None](patient.id for patient in patients)
    while more := {other for group in links.values() if group & linked for other in group} - linked:
        linked |= more
    scratch = Silent(scene, luck=EvenDice())
    scratch.characters = {who: scene.characters[who] for who in links if who in linked}
    return scratch


def _dates(scene: RangersScene, patients: list[Ranger], among: Iterable[Ranger]) -> dict[int, Dates]:
    scratch = _scratch_for(scene, patients, among)
    found = {patient.id: Dates() for patient in patients if patient.routine_at is not None}
    waiting = set(found)
    dice = defaultdict[int, EvenDice](EvenDice)  # Each has their own, or one patient's rolls would shift another's.
    for count, due in enumerate(timeline.coming(scratch, scratch.characters.values())):
        if not waiting or count == MOST_EFFECTS:
            break
        before, scratch.rolls, scratch.luck = scratch.characters[due.who], [], dice[due.who]
        timeline.fire(scratch, due)
        if due.who in waiting:
            after, dates = scratch.characters[due.who], found[due.who]
            dates.rolled |= any(made.faces for made in scratch.rolls)
            if after.conscious and not before.conscious:
                dates.wakes = scratch.clock
            if after.hp == after.max_hp:
                dates.well = scratch.clock
                waiting.remove(due.who)
    return found


def well_by(scene: RangersScene, patient: Ranger) -> int | None:
    """When a patient will be at full HP as things stand, if that can be seen."""
    return _dates(scene, [patient], scene.party()).get(patient.id, Dates()).well


def next_setback(scene: RangersScene, patient: Ranger, secrets: bool) -> str:
    """Why standing care will fall short at its next check, if it will."""
    scratch = _scratch_for(scene, [patient], (c for c in scene.characters.values() if secrets or not c.hidden))
    scratch.put(hit_points.stable(replace(patient, max_hp=NEVER_FULL), scene.clock))
    for due in timeline.coming(scratch, scratch.characters.values()):
        if due.time > scene.clock + 2 * DAY:
            break
        had = scratch.characters[patient.id].cared_on_day == day_of(due.time)
        timeline.fire(scratch, due)
        is_the_check = due.who == patient.id and due.time % DAY == routine.NOON and not had
        if is_the_check and (care := scratch.characters[patient.id].care):
            return care.setback
    return "its medic may well be dead"


def _moments(who: int, dates: Dates, how: str = "", secret: bool = False) -> Iterator[Upcoming]:
    rate = ("with average rolls" if dates.rolled else "at this rate") + how
    for time, what in ((dates.wakes, "wakes up"), (dates.well, "full HP")):
        if time is not None:
            yield Upcoming(at=time, text=f"{what} {rate}", estimate=what, about=(who,), secret=secret)


def ahead(scene: RangersScene, characters: list[Ranger]) -> list[Upcoming]:
    """Timers for waking and for full HP. If a hidden medic changes a date, the GM also gets the true one."""
    healing, party = [character for character in characters if character.routine_at is not None], scene.party()
    public, items = _dates(scene, [c for c in healing if not c.hidden], party), list[Upcoming]()
    for who, dates in public.items():
        care = scene.characters[who].care
        unseen = care and care.medic not in (character.id for character in party)
        items += _moments(who, dates, ", without their outside care" if unseen else "")
    if any(character.hidden for character in scene.characters.values()):
        for who, dates in _dates(scene, healing, scene.characters.values()).items():
            if who not in public:
                items += _moments(who, dates)
            elif dates != public[who]:
                items += _moments(who, dates, ", counting the hidden", secret=True)
    return items


def watch_for_delays(scene: RangersScene) -> Callable[[], None] | None:
    """Called before an action. Returns a function to call after it, which tells of any recovery that it delayed.

    It returns None during a fight, since the next round would change the dates again.
    """
    if not any(character.care for character in scene.characters.values()) or foes.fight_is_on(scene):
        return None
    return partial(_tell_delays, Silent(scene), scene)


def _tell_delays(before: RangersScene, after: RangersScene) -> None:
    """Say whose recovery an action has put back, by what it did to their medics or their supplies."""
    if (before.party(), before.head.stock) == (after.party(), after.head.stock):
        return
    unchanged = [
        was
        for was in before.party()
        if was.care and (now := after.characters.get(was.id)) and replace(was, care=now.care) == now
    ][:DELAYS_TOLD]
    old, new = (_dates(scene, unchanged, scene.party()) for scene in (before, after))
    for who, dates in new.items():
        if (was := old[who].well) and dates.well and day_of(was) < day_of(dates.well):
            patient = after.characters[who]
            text = f"That delays {patient.name}'s full HP, from day {day_of(was)} to day {day_of(dates.well)}"
            after.tell(Kind.WARNING, text, patient)
