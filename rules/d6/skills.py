"""Skill checks: difficulties, penalties, and who is fit to treat (REUP pp. 100–103)."""

from enum import IntEnum

from rules.d6.figures import ATTRIBUTE_OF
from rules.d6.periods import owes_roll
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.engine.reports import Chances
from rules.engine.state import Character
from rules.values import odds
from rules.values.checks import Check, Modifier, Roll, Target, Throw
from rules.values.dice import Dice
from rules.values.refusal import Refusal
from rules.values.specs import specs

WOUND_PENALTY = {Wound.WOUNDED: Dice(-1), Wound.WOUNDED_TWICE: Dice(-2)}
POINTS_FOR_A_ROLL, POINTS_TO_RESIST = 2, 5
PAST_HEROIC = 10
STUN_PENALTY, STUN_ROUNDS = Dice(-1), 2
"""A stun costs its dice in its own round and the next."""
SELF_TREATMENT = Dice(-1)


class Level(IntEnum):
    VERY_EASY = 0
    EASY = 1
    MODERATE = 2
    DIFFICULT = 3
    VERY_DIFFICULT = 4
    HEROIC = 5

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


def difficulty(settings: D6Settings, level: int, why: str = "") -> Target:
    named = Level(min(level, Level.HEROIC))
    extra = PAST_HEROIC * (level - named)
    label = f"{named.label}+{extra}" if extra else named.label
    return Target(settings.difficulties[named] + extra, f"{label}, {why}" if why else label)


def penalties(scene: D6Scene, character: D6Character) -> list[Modifier]:
    """What a character's skill rolls lose. Rolls to resist damage or to heal lose nothing."""
    found = []
    if penalty := WOUND_PENALTY.get(character.wound):
        found.append(Modifier(penalty, character.condition))
    if fresh := sum(scene.clock < time + STUN_ROUNDS * scene.game.round_seconds for time in character.stuns):
        found.append(Modifier(Dice(STUN_PENALTY.count * fresh), "stunned"))
    found += [Modifier(a.penalty.negated(), a.name) for a in character.ailments if a.penalty]
    return found


def skill(character: D6Character, key: str) -> tuple[str, Dice]:
    """A skill's name and dice, or its attribute's if it's untrained."""
    if getattr(character, key) is None:
        key = ATTRIBUTE_OF[key]
    return specs(D6Character)[key].label, getattr(character, key)


def skill_check(scene: D6Scene, character: D6Character, key: str, target: Target) -> Check:
    name, dice = skill(character, key)
    modifiers = penalties(scene, character)
    if key == "first_aid" and character.medicine:
        modifiers.insert(0, Modifier(character.medicine, "(A) medicine"))
    return Check(
        f"{character.name}'s {name}",
        dice,
        tuple(modifiers),
        scene.settings.wild_die,
        target,
        roller=character.id,
        points=POINTS_FOR_A_ROLL,
    )


def require_fit(medic: D6Character) -> None:
    if medic.in_tank:
        reason = "in a bacta tank"
    elif medic.wound.rank >= Wound.INCAPACITATED.rank:
        reason = medic.condition
    elif not medic.conscious:
        reason = "unconscious"
    else:
        return
    raise Refusal(f"{medic.name} is {reason}, so someone else has to do it.")


def treatment_check(scene: D6Scene, patient: D6Character, medic: D6Character, key: str, target: Target) -> Check:
    require_fit(medic)
    check = skill_check(scene, medic, key, target)
    if medic.id == patient.id:
        check = check.adding(Modifier(SELF_TREATMENT, "self-treatment"))
    bonuses = [
        Modifier(dose.medicine.bonus, dose.medicine.name)
        for dose in patient.doses
        if dose.medicine.bonus and scene.clock < dose.end
    ]
    return check.adding(max(bonuses, key=lambda bonus: bonus.amount.mean)) if bonuses else check


def chances(check: Check, on_failure: Wound | None = None) -> Chances:
    """The chances of a treatment whose failure leads to `on_failure`, or else changes nothing."""
    success = odds.success(check)
    if on_failure is None:
        return Chances(success)
    return Chances(success, dies=1 - success) if on_failure is Wound.DEAD else Chances(success, 1 - success)


def attempt(
    scene: D6Scene,
    deed: str,
    patient: D6Character,
    medic: Character,
    check: Check,
    throw: Throw,
    on_failure: Wound | None = None,
    lapses: bool = True,
) -> Roll:
    """Roll a treatment, once any risk in it has been confirmed."""
    check, risks = check.given(throw), []
    if throw.total is None:
        if on_failure and odds.success(check) < 1:
            risks.append(f"A failure leaves {patient.name} {on_failure}.")
        if lapses and owes_roll(patient, scene.settings, scene.clock):
            risks.append(f"{patient.name} is owed a healing roll, which would lapse. /rest roll makes it first.")
    if risks or scene.consent.declared:
        risks.append(f"{check.pool} against {check.needs}: {chances(check, on_failure)}")
    scene.consent.require(f"{deed} for {patient.name}, by {medic.name}?", risks, [patient, medic], patient.owner)
    return scene.roll(check, throw.total)


def verdict(made: Roll) -> str:
    return "success" if made.succeeded else f"missed by {-made.margin}"


def raised(settings: D6Settings, base: Level, levels: int, why: str) -> Target:
    return difficulty(settings, base + levels, f"up from {base.label} for {why}" if levels else "")
