"""The pace of a rest period, and beginning a clean one (REUP p. 102)."""

from collections.abc import Iterator
from functools import partial

from rules.advice import rehearsal
from rules.advice.adviser import Remedy, Use
from rules.common import rest
from rules.d6.core import wounds
from rules.d6.core.periods import EASY_TIMES, owes_roll, period
from rules.d6.mechanic import Mechanic
from rules.d6.rest import natural_healing
from rules.d6.rest.natural_healing import PACE_DICE
from rules.d6.sheet import MAX_SPANS, D6Character, D6Scene, PaceChange
from rules.engine.actions import Action, action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.state import Pace, Who
from rules.values.copies import replace
from rules.values.gametime import day_of
from rules.values.refusal import Refusal

PACE_NAMES = {Pace.NORMAL: "Rest", Pace.EASY: "Take it easy", Pace.ACTIVE: "Heal on the move"}


def describe(pace: Pace) -> str:
    if pace is Pace.NORMAL:
        return "rests at the normal pace"
    dice = PACE_DICE[pace].signed()
    if pace is Pace.EASY:
        return f"takes it easy: {EASY_TIMES}× the rest, and {dice} to the roll"
    return f"is active: {dice} to the roll of any period with active time in it"


def _with_pace(character: D6Character, pace: Pace, clock: int, insisted: bool = False) -> D6Character:
    # Drop a pace that was chosen at this same moment. Earlier paces matter only to someone with a wound.
    past = tuple(change for change in character.paces if change.at < clock and character.rest)
    last = past[-1] if past else PaceChange(0, Pace.NORMAL)
    if (last.pace, last.insisted) == (pace, insisted):
        return replace(character, paces=past)
    return replace(character, paces=(*past, PaceChange(clock, pace, insisted)))


def _why_spoiled(scene: D6Scene, character: D6Character) -> str:
    """A note if active time has kept this period from having the pace that was chosen."""
    found = period(character, scene.settings)
    if not found or found.pace in (character.pace, Pace.EASY) or character.pace is Pace.ACTIVE:
        return ""
    active, easy = PACE_DICE[Pace.ACTIVE].signed(), PACE_DICE[Pace.EASY].signed()
    cost = f"takes {active}" if found.pace is Pace.ACTIVE else f"can't earn {easy}"
    return f"This period has active time in it, so it {cost}. /rest restart begins a clean one."


def set_pace(scene: D6Scene, character: D6Character, pace: Pace, by_name: bool) -> tuple[str, str]:
    wounds.require_flesh(character)
    insisted = by_name and pace is Pace.ACTIVE and character.helpless
    present = character.paces[-1] if character.paces else PaceChange(0, Pace.NORMAL)
    if (present.pace, present.insisted) != (pace, insisted):
        if len(character.paces) >= MAX_SPANS:
            raise Refusal(f"{character.name}'s pace has changed too often in one period. Use /rest restart.")
        character = scene.put(_with_pace(character, pace, scene.clock, insisted))
    hastened = "The accelerated rolls are the same at any pace." if character.hastened else ""
    return describe(pace), f"{_why_spoiled(scene, character)} {hastened}".strip()


@action("d6.rest.restart", Need.REST)
def restart(scene: D6Scene, who: Who) -> None:
    before, notes = scene.own(who), []
    natural_healing.running_period(scene, before)
    if owes_roll(before, scene.settings, scene.clock):
        scene.require_gm("restart a period while a healing roll is owed", "Make it first, with /rest roll.")
        notes.append("The healing roll that was owed has lapsed.")
    if before.pace is Pace.ACTIVE:
        notes.append("The pace is still active, which costs this period too. /rest pace changes it.")
    after = scene.put(wounds.fresh_period(before, scene.clock, scene.clock))
    scene.tell(Kind.NOTE, f"{after.name} starts a new rest period", after, notes=notes)


def _describe_next_roll(scene: D6Scene, patient: D6Character) -> str:
    """When the next healing roll comes, and its exact odds."""
    found = natural_healing.running_period(scene, patient)
    check = natural_healing.healing_check(patient, found, scene.settings)
    odds = natural_healing.chances(patient, check, scene.settings)
    return f"roll {'owed now' if found.due <= scene.clock else f'on day {day_of(found.due)}'} · {odds}"


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    """The paces that would make a difference.

    Advice never plans to end an active one, as the party may have to march.
    """
    if not patient.rest or patient.rest.paused_at is not None:
        return
    if patient.in_peril or patient.treat_by or not natural_healing.can_help(patient):
        return
    yield Remedy(PACE_NAMES[patient.pace], None, Use.COURSE, brings=partial(_describe_next_roll, scene, patient))
    assumes = "if the party halts" if patient.pace is Pace.ACTIVE else ""
    instead = "in place of taking it easy" if patient.pace is Pace.EASY else ""

    def course(name: str, deed: str, noun: str, choice: Action) -> Remedy:
        def brings() -> str:
            after = rehearsal.played(scene, choice.play)
            return _describe_next_roll(after, after.characters[patient.id])

        return Remedy(
            name,
            choice,
            Use.COURSE,
            deed=deed,
            noun=noun,
            brings=brings,
            assumes=assumes or instead,
            planned=not assumes,
        )

    # The period is spoiled if it has active time in it even when they rest from now on.
    spoiled = bool(_why_spoiled(scene, _with_pace(patient, Pace.NORMAL, scene.clock)))
    for pace in (Pace.NORMAL, Pace.EASY):
        if pace is not patient.pace and not (spoiled and pace is Pace.EASY):
            deed, noun = ("takes it easy", "an easy pace") if pace is Pace.EASY else ("rests", "rest")
            yield course(PACE_NAMES[pace], deed, noun, rest.set_pace(patient.id, pace))
    if spoiled and not assumes and not owes_roll(patient, scene.settings, scene.clock):
        yield course("Rest afresh", "starts a clean rest period", "a clean rest period", restart(patient.id))


MECHANIC = Mechanic(remedies=_remedies)
