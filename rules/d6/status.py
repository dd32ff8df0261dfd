"""How a D6 character stands, and what comes next."""

from collections.abc import Iterator

from rules.d6 import ailments, medpac, skills, wounds
from rules.d6.periods import period, recovery_ends
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.engine.reports import Severity, Status, Upcoming
from rules.engine.state import Pace
from rules.values.gametime import moment
from rules.values.names import counted, listed

SEVERITY = {
    Wound.HEALTHY: Severity.WELL,
    Wound.WOUNDED: Severity.HURT,
    Wound.WOUNDED_TWICE: Severity.HURT,
    Wound.INCAPACITATED: Severity.GRAVE,
    Wound.MORTALLY_WOUNDED: Severity.GRAVE,
    Wound.DEAD: Severity.DEAD,
}


def status(scene: D6Scene, character: D6Character) -> Status:
    severity = Severity.DYING if character.dying else SEVERITY[character.wound]
    if severity is Severity.WELL and (character.knocked_out or character.ailments):
        severity = Severity.HURT
    return Status(
        wounds.state(character),
        severity,
        () if character.dead else tuple(_details(scene, character)),
        _progress(scene, character),
        (f"Mixed poison: {listed(character.vials)}",) if character.vials else (),
    )


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if penalties := skills.penalties(scene, character):
        total = penalties[0].amount
        for penalty in penalties[1:]:
            total = total.plus(penalty.amount)
        yield f"{total} to skills"
    if stuns := wounds.counting_stuns(character, scene.clock):
        yield counted(len(stuns), "stun")
    yield from map(ailments.describe, character.ailments)
    if character.pace is not Pace.NORMAL:
        yield f"{character.pace} pace"
    for dose in character.doses:
        if scene.clock < dose.end:
            yield f"on {dose.medicine.name} until {moment(dose.end)}"
    if scene.clock < character.medpacs_barred_until:
        yield f"no medpacs until {moment(character.medpacs_barred_until)}"
    elif uses := medpac.recent_uses(character, scene.clock):
        yield f"{counted(len(uses), 'medpac')} in the last day"


def _progress(scene: D6Scene, character: D6Character) -> tuple[str, float] | None:
    if character.recovery and (ends := recovery_ends(character)) is not None:
        label, since = ("in bacta" if character.in_tank else "recovering from surgery", character.recovery.since)
    elif character.rest and not character.dying and (found := period(character, scene.settings)):
        label, since, ends = "resting", character.rest.since, found.due
    else:
        return None
    return label, min((scene.clock - since) / max(ends - since, 1), 1)


def timers(scene: D6Scene, character: D6Character) -> Iterator[Upcoming]:
    about = (character.id,)
    if character.wakes_at is not None:
        yield Upcoming(at=character.wakes_at, text="wakes up", about=about)
    if (ends := recovery_ends(character)) is not None:
        yield Upcoming(at=ends, text="out of the tank" if character.in_tank else "recovery ends", about=about)
    elif not character.dying and (found := period(character, scene.settings)):
        yield Upcoming(at=found.due, text="healing roll", about=about, owed=found.due <= scene.clock)
    for waiting in character.poisonings:
        yield Upcoming(at=waiting.strikes, text=f"{waiting.poison.name} strikes", about=about, secret=True)
