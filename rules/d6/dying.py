"""The death check, and stabilizing (REUP p. 101)."""

from fractions import Fraction

from rules.common.medics import take_turn
from rules.d6 import character_points, skills, wounds
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.d6.skills import Level
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.scene import require_alive
from rules.engine.state import Who
from rules.values import odds
from rules.values.checks import PLAIN, Check, Roll, Target, Throw
from rules.values.dice import Dice
from rules.values.refusal import Refusal

DEATH_CHECK = Dice(2)
STABILIZING = Level.MODERATE


def _check(round: int) -> Check:
    return Check("Death check", DEATH_CHECK, target=Target(round, "rounds dying"))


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


@action("d6.stabilize", Need.STABILIZE)
def stabilize(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = scene.find(patient_name), scene.own(medic_name)
    require_alive(patient)
    if not patient.dying:
        raise Refusal(f"{patient.name} isn't dying. /treat shows what can help them.")
    check = skills.treatment_check(scene, patient, medic, "first_aid", skills.difficulty(scene.settings, STABILIZING))
    take_turn(scene, medic)
    made = skills.attempt(scene, "Stabilizing", patient, medic, check, throw, lapses=False)
    character_points.settle(scene, _stabilized(patient.id, made, medic.id))


@action("d6.stabilize.outcome")
def _stabilized(scene: D6Scene, who: int, made: Roll, medic_id: int) -> None:
    before, medic = scene.characters[who], scene.characters[medic_id]
    after = wounds.stable(before, scene.clock) if made.succeeded else before
    text = f"{medic.name} {'stabilizes' if made.succeeded else 'fails to stabilize'} {before.name}"
    wounds.report(scene, text, before, after, medic, rolls=[made], worked=made.succeeded)
