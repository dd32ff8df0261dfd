"""The daily routine: a healing on waking, standing care at noon, and another healing after a day in bed."""

from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.state import Pace, Who
from rules.rangers import care_check, daily_care, hit_points, hospital, routine
from rules.rangers.routine import BEDTIME, WAKING
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.copies import replace
from rules.values.gametime import DAY, time_of_day
from rules.values.names import listed
from rules.values.refusal import Refusal


def _keep_routine(scene: RangersScene, character: Ranger) -> None:
    character = scene.put(replace(character, routine_at=routine.after(scene.clock)))
    hour = scene.clock % DAY
    if hour == WAKING:
        hit_points.gain(scene, character, routine.one_healing(character), "sleep")
    elif hour == BEDTIME:
        since, woke = character.resting_since, scene.clock - BEDTIME + WAKING
        if character.conscious and since is not None and since <= woke:
            hit_points.gain(scene, character, routine.one_healing(character), "bed rest")
    elif not care_check.had_today(scene, character):
        if character.hospital:
            hospital.daily_round(scene, character)
        elif character.care:
            daily_care.daily_round(scene, character)


ROUTINE = Effect(lambda _, character: character.routine_at, _keep_routine)


def set_pace(scene: RangersScene, character: Ranger, pace: Pace, by_name: bool) -> tuple[str, str]:
    if pace is Pace.EASY:
        raise Refusal("Star Rangers has no easy pace. normal is bed rest, and active is up and about.")
    chosen = replace(character, bed_rest=pace is Pace.NORMAL, marching=pace is Pace.ACTIVE)
    character = scene.put(hit_points.reconciled(chosen, scene.clock))
    if character.hospital or not character.conscious:
        choice = "bed rest" if character.bed_rest else "to be active"
        until = "they leave hospital" if character.hospital else "they wake"
        return f"chooses {choice}", f"It makes no difference until {until}."
    if character.bed_rest:
        hours = f"from {time_of_day(WAKING)} to {time_of_day(BEDTIME)}"
        return "is on bed rest", f"Each whole day in bed, {hours}, adds a healing."
    return "is active", "They heal once a day, on waking."


@action("rangers.conditions", Need.REST)
def set_conditions(scene: RangersScene, who: Who, sleep: bool | None, food: bool | None) -> None:
    before = scene.own(who)
    before.require_patient()
    after = replace(before, sleep=before.sleep if sleep is None else sleep, food=before.food if food is None else food)
    short = routine.shortages(replace(after, hospital=None))
    text = f"{after.name} {'is short of ' + listed(short) if short else 'has enough sleep and food'}"
    notes = [f"One healing is {routine.one_healing(after)} HP{', while in hospital' if after.hospital else ''}."]
    scene.tell(Kind.NOTE, text, scene.put(after), notes=notes)
