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


def require_needs_care(patient: Ranger) -> None:
    patient.require_patient()
    if patient.dying:
        raise Refusal(f"{patient.name} is dying, and must be stabilized first: /firstaid.")
    if patient.hp == patient.max_hp:
        raise Refusal(f"{patient.name} is at full HP, and needs no care.")


def had_today(scene: RangersScene, patient: Ranger) -> bool:
    return patient.cared_on_day == day_of(scene.clock)


def healings(margin: int) -> int:
    return 1 + margin // HEALING_MORE_FOR_EACH if margin >= 0 else 0


def apply_at_noon(scene: RangersScene, who: int, made: Roll, source: str, shown: Iterable[Roll] = ()) -> None:
    """Apply a check that the clock made, as routine healing."""
    patient = replace(scene.characters[who], cared_on_day=day_of(scene.clock))
    points = healings(made.margin) * routine.one_healing(patient)
    hit_points.gain(scene, patient, points, source, [roll for roll in shown if roll.faces])


def apply(
    scene: RangersScene,
    text: str,
    about: list[Ranger],
    rolls: list[Roll],
    notes: Iterable[str],
    failure: Kind = Kind.FAILURE,
) -> None:
    """Apply a check that a command made, and show its arithmetic. `about` is the patient and then the medics."""
    patient = replace(scene.characters[about[0].id], cared_on_day=day_of(scene.clock))
    count, each = healings(rolls[-1].margin), routine.one_healing(patient)
    kind, sums = (Kind.HEALING, f"{counted(count, 'healing')} of {each} HP") if count else (failure, "no healing")
    after = hit_points.healed(patient, count * each, scene.clock)
    hit_points.report(scene, kind, text, after, *about[1:], rolls=rolls, sums=sums, notes=notes)
