"""How a Star Rangers character stands, and what comes next."""

from collections.abc import Iterator

from rules.common import places
from rules.engine.reports import Severity, Status, Upcoming
from rules.rangers import hit_points, hospital, routine
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.names import listed


def status(scene: RangersScene, character: Ranger) -> Status:
    state = hit_points.state(character)
    if character.dead:
        return Status(state, Severity.DEAD)
    if character.foe:
        hurt = Severity.HURT if character.hp < character.max_hp else Severity.WELL
        return Status(state, hurt if character.conscious else Severity.GRAVE)
    details = places.details(character)
    if character.dying:
        return Status(state, Severity.DYING, (*details, hit_points.how_near_death(character).rstrip(".")))
    if short := routine.shortages(character):
        details.append(f"short of {listed(short)}")
    if character.hp == character.max_hp:
        return Status(f"{state}, unhurt", Severity.WELL, tuple(details))
    if character.hospital:
        doing = f"in {hospital.describe(character.hospital)}"
    elif character.bed_rest:
        doing = "bed rest"
    else:
        doing = "active" if character.conscious else "active once awake"
    if character.care and not character.hospital:
        doing += ", daily care"
    details.append(f"{routine.one_healing(character)} HP a healing")
    progress = doing, max(character.hp, 0) / character.max_hp
    if character.conscious:
        return Status(f"{state}, hurt", Severity.HURT, tuple(details), progress)
    return Status(state, Severity.GRAVE, tuple(details), progress)


def timers(scene: RangersScene, character: Ranger) -> Iterator[Upcoming]:
    if character.giving_aid:
        yield Upcoming(at=character.giving_aid.ends, text="finishes first aid", about=(character.id,))
