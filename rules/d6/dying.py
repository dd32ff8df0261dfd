"""The death check, and stabilizing."""

from fractions import Fraction

from rules.common.medics import take_turn
from rules.d6 import skills, wounds
from rules.d6.character_points import revisable
from rules.d6.sheet import D6Character, Wound
from rules.d6.skills import Level
from rules.d6.wounds import D6Scene
from rules.engine.actions import Who
from rules.engine.events import Kind
from rules.engine.scene import require_alive
from rules.values import odds
from rules.values.checks import PLAIN, Check, Target, Throw
from rules.values.dice import Dice
from rules.values.refusal import Refusal

STABILIZING = Level.MODERATE


def _check(round: int) -> Check:
    return Check("Death check", Dice(2), target=Target(round, "rounds dying"))


def death_check(scene: D6Scene, character: D6Character, throw: Throw) -> None:
    assert character.dying_state
    round = character.dying_state.round
    made = scene.roll(_check(round).given(throw), throw.total)
    if made.succeeded:
        notes = [f"Round {round + 1} kills with a chance of {odds.percent(1 - odds.success(_check(round + 1)))}."]
        scene.tell(Kind.ROLL, f"{character.name} survives round {round}", character, rolls=[made], notes=notes)
        return
    dead = scene.put(wounds.at_level(character, Wound.DEAD, scene.clock))
    scene.tell(Kind.DEATH, f"{dead.name} dies", dead, rolls=[made], change=(wounds.state(character), "dead"))


def survival_by_round(character: D6Character) -> list[Fraction]:
    """The chance of outliving each round from this one on, having reached it. The last is nil."""
    state = character.dying_state
    assert state
    chances = [odds.CERTAIN if state.rolled else odds.success(_check(state.round))]
    while chances[-1]:
        chances.append(odds.success(_check(state.round + len(chances))))
    return chances


def peril(scene: D6Scene, character: D6Character) -> str:
    this_round = odds.percent(survival_by_round(character)[0])
    return f"The chance of surviving unaided is 0%, and of outliving this round {this_round}."


def require_dying(patient: D6Character) -> None:
    require_alive(patient)
    if not patient.dying:
        raise Refusal(f"{patient.name} isn't dying. /treat shows what can help them.")


def stabilizing_check(scene: D6Scene, patient: D6Character, medic: D6Character) -> Check:
    target = skills.difficulty(scene.settings, STABILIZING)
    return skills.treatment_check(scene, patient, medic, "first_aid", target)


@revisable("/firstaid")
def stabilize(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = scene.find(patient_name), scene.own(medic_name)
    require_dying(patient)
    check = stabilizing_check(scene, patient, medic)
    take_turn(scene, medic)
    made = skills.attempt(scene, "Stabilizing", patient, medic, check, throw, lapses=False)
    after = scene.put(wounds.stable(patient, scene.clock)) if made.succeeded else patient
    scene.tell(
        Kind.HEALING if made.succeeded else Kind.FAILURE,
        f"{medic.name} tries to stabilize {patient.name}: {skills.verdict(made)}",
        after,
        medic,
        rolls=[made],
        change=(wounds.state(patient), wounds.state(after)),
        notes=["The combat chapter asks for a medpac or bacta within the hour. That is left to the GM."]
        * made.succeeded,
    )
