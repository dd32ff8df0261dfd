"""The daily care check, which a healer, a team and a hospital all make."""

from collections.abc import Iterable

from rules.engine.events import Kind
from rules.rangers import hit_points, routine
from rules.rangers.dying import D20
from rules.rangers.sheet import Method, Ranger, RangersScene
from rules.values.checks import Check, Modifier, Roll, Target
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.gametime import day_of
from rules.values.names import counted
from rules.values.refusal import Refusal

BASE_DC, EACH_HANDICAP, HEALING_MORE_FOR_EACH = 15, 5, 10
DIE = {Method.ROLL: D20, Method.TAKE_10: Dice(0, 10), Method.TAKE_20: Dice(0, 20)}


def check(method: Method, skill: Modifier, hp: int, handicaps: Iterable[str] = ()) -> Check:
    reasons = [*handicaps, "below 0 HP"] if hp < 0 else [*handicaps]
    why = "".join(f" + {EACH_HANDICAP} {reason}" for reason in reasons)
    target = Target(BASE_DC + EACH_HANDICAP * len(reasons), f"DC {BASE_DC}{why}")
    return Check("Care" if method is Method.ROLL else f"Care, {method}", DIE[method], (skill,), target=target)


def healings(margin: int) -> int:
    return 1 + margin // HEALING_MORE_FOR_EACH if margin >= 0 else 0


def require_needs_care(patient: Ranger) -> None:
    patient.require_patient()
    if patient.dying:
        raise Refusal(f"{patient.name} is dying, and must be stabilized first: /firstaid.")
    if patient.hp == patient.max_hp:
        raise Refusal(f"{patient.name} is at full HP, and needs no care.")


def had_today(scene: RangersScene, patient: Ranger) -> bool:
    return patient.cared_on_day == day_of(scene.clock)


def _points(scene: RangersScene, who: int, made: Roll) -> tuple[Ranger, int]:
    patient = replace(scene.characters[who], cared_on_day=day_of(scene.clock))
    return patient, healings(made.margin) * routine.one_healing(patient)


def settle_routine(scene: RangersScene, who: int, made: Roll, source: str, shown: Iterable[Roll] = ()) -> None:
    """Apply the day's check as part of the routine."""
    patient, points = _points(scene, who, made)
    hit_points.gain(scene, patient, points, source, [roll for roll in shown if roll.faces])


def settle(
    scene: RangersScene,
    text: str,
    about: list[Ranger],
    rolls: list[Roll],
    notes: Iterable[str],
    failure: Kind = Kind.FAILURE,
) -> None:
    """Apply a check that a command made for `about[0]`, and show its arithmetic."""
    before, points = _points(scene, about[0].id, rolls[-1])
    after = scene.put(hit_points.healed(before, points, scene.clock))
    count = healings(rolls[-1].margin)
    sums = f"{counted(count, 'healing')} of {routine.one_healing(before)} HP" if count else "no healing"
    scene.tell(
        Kind.HEALING if count else failure,
        text,
        after,
        *about[1:],
        rolls=rolls,
        change=(hit_points.state(before), hit_points.state(after)),
        sums=sums,
        notes=[*notes, *hit_points.losses(before, after)],
    )
