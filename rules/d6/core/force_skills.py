"""How a power of the Force is rolled: control, and on someone else alter after it (REUP pp. 152–153)."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from rules.common.medics import Forfeit, patient_and_medic
from rules.d6.core import character_points, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.engine.actions import Action, action
from rules.engine.game import Need
from rules.engine.state import Who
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
"""The penalty to a Force skill for a Jedi who is incapacitated or worse."""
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
    if jedi.wound.disables and not jedi.painless:
        return skills.skill_check(scene, jedi, key, target, Modifier(FROM_INCAPACITATED, jedi.condition))
    return skills.skill_check(scene, jedi, key, target)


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
    """The check for a power: control against `own` on oneself, or control and then `alter` on someone else."""
    if jedi.id != patient.id:
        return on_another(scene, jedi, TO_REACH_ANOTHER, alter, bond)
    _require_skills(jedi, "control")
    # Ruling: on themselves, the Jedi has to be awake, but can be incapacitated.
    if jedi.in_tank or not jedi.conscious:
        state = "in a bacta tank" if jedi.in_tank else "unconscious"
        raise Unfit(f"{jedi.name} is {state}", "Someone else has to do it.")
    return check(scene, jedi, "control", skills.difficulty(scene.settings, own))


class Power(NamedTuple):
    """One use of a power, ready to be rolled. `on_failure` and `forfeit` are passed to `skills.attempt`."""

    deed: str
    control: Check
    outcome: Callable[[int, Roll, PowerUse], Action]
    """Makes the outcome from the patient's id and the control roll. The rule must start with `goes_on_to_alter`."""
    on_failure: Wound | None = None
    forfeit: Forfeit | None = None


Prepare = Callable[[D6Scene, D6Character, D6Character, Relationship], Power | None]
"""Given the patient and the Jedi, it raises a Refusal or returns what to roll. None means that nothing is needed."""


class PowerRule(Protocol):
    def __call__(
        self, patient_name: Who, jedi_name: Who, bond: Relationship = ..., throw: Throw = ..., alter_throw: Throw = ...
    ) -> Action: ...


def power(name: str, need: Need, **options: Any) -> Callable[[Prepare], PowerRule]:
    """Like `action`, for a power that is used on a patient. All such rules take the inputs of `use`."""

    def declare(prepare: Prepare) -> PowerRule:
        def use(
            scene: D6Scene,
            patient_name: Who,
            jedi_name: Who,
            bond: Relationship = Relationship.FRIEND,
            throw: Throw = PLAIN,
            alter_throw: Throw = PLAIN,
        ) -> None:
            patient, jedi = patient_and_medic(scene, patient_name, jedi_name)
            wounds.require_flesh(patient)
            if ready := prepare(scene, patient, jedi, bond):
                deed, check, outcome, harm, forfeit = ready
                made = skills.attempt(scene, deed, patient, jedi, check, throw, on_failure=harm, forfeit=forfeit)
                character_points.settle(scene, outcome(patient.id, made, PowerUse(jedi.id, alter_throw.total)))

        return action(name, need, **options)(use)

    return declare


def suggested(rule: PowerRule, patient: D6Character) -> Callable[[int], Action]:
    """The power as advice and buttons suggest it, by any Jedi. Ruling: a prisoner is someone whom they met once."""
    bond = Relationship.MET_ONCE if patient.prisoner else Relationship.FRIEND
    return lambda jedi: rule(patient.id, jedi, bond)


def goes_on_to_alter(scene: D6Scene, outcome: Action) -> bool:
    """If a successful control roll needs an alter roll after it, make that, and settle the outcome with it instead.

    Returns true if it did, and the caller then has nothing more to do. This lets each roll take Character Points.
    """
    made, use = outcome.inputs["made"], outcome.inputs["use"]
    if not (made.check.then and made.succeeded):
        return False
    following = {"made": skills.roll(scene, made.check.then, use.alter_total), "use": replace(use, earlier=(made,))}
    character_points.settle(scene, replace(outcome, inputs={**outcome.inputs, **following}))
    return True
