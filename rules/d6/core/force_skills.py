"""How a power of the Force is rolled: control, and on someone else alter after it (REUP pp. 152–153)."""

from dataclasses import dataclass
from enum import StrEnum

from rules.common.medics import Forfeit, take_turn
from rules.d6.core import character_points, skills
from rules.d6.core.skills import Level
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.engine.actions import Action
from rules.values.checks import PLAIN, Check, Modifier, Roll, Target, Throw
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.limits import Value
from rules.values.refusal import Unfit, Unskilled


class Relationship(StrEnum):
    CLOSE_RELATIVE = "close relative"
    CLOSE_FRIEND = "close friend"
    FRIEND = "friend"
    ACQUAINTANCE = "acquaintance"
    SLIGHT_ACQUAINTANCE = "slight acquaintance"
    MET_ONCE = "met once"
    KNOWN_BY_REPUTATION = "known by reputation"
    STRANGER = "stranger"
    OTHER_SPECIES = "stranger of another species"


HARDER_FOR = dict(zip(Relationship, (0, 2, 5, 7, 10, 12, 15, 20, 30), strict=True))
FROM_INCAPACITATED = Dice(-2)
TO_REACH_ANOTHER = Level.VERY_EASY
"""The control roll of most powers that are used on someone else, before the relationship is added."""


@dataclass(frozen=True)
class PowerUse(Value):
    """What a power's outcome needs besides the roll that was just made."""

    jedi: int
    alter_total: int | None = None
    earlier: tuple[Roll, ...] = ()
    """The control roll, once alter is being rolled."""


def is_known(scene: D6Scene) -> bool:
    """Whether anyone in the party could try a power, so that advice should list it."""
    return any(character.control for character in scene.party())


def _require_skills(jedi: D6Character, *keys: str) -> None:
    for key in keys:
        if getattr(jedi, key) is None:
            why = f"That power needs the Force skill {key}, and {jedi.name} has none. /sheet set adds it."
            raise Unskilled(f"the Force skill {key}", why)


def check(scene: D6Scene, jedi: D6Character, key: str, target: Target) -> Check:
    _require_skills(jedi, key)
    if jedi.wound.rank >= Wound.INCAPACITATED.rank and not jedi.painless:
        return skills.skill_check(scene, jedi, key, target, Modifier(FROM_INCAPACITATED, jedi.condition))
    return skills.skill_check(scene, jedi, key, target)


def on_oneself(scene: D6Scene, jedi: D6Character, control: Level) -> Check:
    """Ruling: the Jedi has to be awake, but can be incapacitated."""
    _require_skills(jedi, "control")
    if jedi.in_tank or not jedi.conscious:
        raise Unfit(
            f"{jedi.name} is {'in a bacta tank' if jedi.in_tank else 'unconscious'}", "Someone else has to do it."
        )
    return check(scene, jedi, "control", skills.difficulty(scene.settings, control))


def on_another(scene: D6Scene, jedi: D6Character, control: Level, alter: Level, bond: Relationship) -> Check:
    """The control check, with the alter check to follow it."""
    _require_skills(jedi, "control", "alter")
    skills.require_fit(jedi)
    base = skills.difficulty(scene.settings, control)
    target = Target(base.number + HARDER_FOR[bond], f"{base.reason} + {HARDER_FOR[bond]} for {bond}")
    if HARDER_FOR[bond] < HARDER_FOR[Relationship.FRIEND]:
        scene.declare(f"that they are a {bond}")
    altering = skills.require_dice(check(scene, jedi, "alter", skills.difficulty(scene.settings, alter)))
    return replace(check(scene, jedi, "control", target), then=altering)


def on_anyone(
    scene: D6Scene, patient: D6Character, jedi: D6Character, own: Level, alter: Level, bond: Relationship
) -> Check:
    """For a power that takes control against `own` on oneself, and alter against `alter` on someone else."""
    if jedi.id == patient.id:
        return on_oneself(scene, jedi, own)
    return on_another(scene, jedi, TO_REACH_ANOTHER, alter, bond)


def attempt(
    scene: D6Scene,
    deed: str,
    patient: D6Character,
    jedi: D6Character,
    control: Check,
    throw: Throw,
    alter_throw: Throw = PLAIN,
    on_failure: Wound | None = None,
    forfeit: Forfeit | None = None,
) -> tuple[Roll, PowerUse]:
    """Make the control roll. The power's outcome takes what this returns, and begins with `goes_on_to_alter`."""
    take_turn(scene, jedi)
    made = skills.attempt(scene, deed, patient, jedi, control, throw, on_failure, lapses=False, forfeit=forfeit)
    return made, PowerUse(jedi.id, alter_throw.total)


def goes_on_to_alter(scene: D6Scene, outcome: Action) -> bool:
    """After a control roll that succeeded, roll alter and settle the outcome with that. False if this roll decides."""
    made, use = outcome.inputs["made"], outcome.inputs["use"]
    if not (made.check.then and made.succeeded):
        return False
    following = {"made": skills.roll(scene, made.check.then, use.alter_total), "use": replace(use, earlier=(made,))}
    character_points.settle(scene, replace(outcome, inputs={**outcome.inputs, **following}))
    return True
