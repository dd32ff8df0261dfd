"""The death check (REUP p. 101)."""

from collections.abc import Iterator
from fractions import Fraction

from rules.advice.adviser import Trouble
from rules.common.dying import END_OF_ROUND
from rules.d6 import sheet
from rules.d6.core import wounds
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.engine.events import Kind
from rules.engine.reports import Topic
from rules.values import odds
from rules.values.checks import Check, Target, Throw
from rules.values.dice import Dice

DEATH_CHECK = Dice(2)


def _check(round: int) -> Check:
    return Check("Death check", DEATH_CHECK, target=Target(round, "rounds dying"))


def _risk(character: D6Character) -> Fraction:
    """The chance that this round's check kills, which is nil once it has been made."""
    state = character.dying_state
    assert state
    return odds.NEVER if state.rolled else 1 - odds.success(_check(state.round))


def can_kill(scene: D6Scene, character: D6Character) -> bool:
    return _risk(character) > 0


def death_check(scene: D6Scene, character: D6Character, throw: Throw) -> None:
    assert character.dying_state
    round = character.dying_state.round
    made = scene.roll(_check(round).given(throw), throw.total)
    if made.succeeded:
        kind, text, after = Kind.ROLL, f"{character.name} survives round {round}", character
        notes = [f"Round {round + 1} kills with a chance of {odds.percent(1 - odds.success(_check(round + 1)))}."]
    else:
        kind, text, notes = Kind.DEATH, f"{character.name} dies in round {round}", []
        after = wounds.at_level(character, Wound.DEAD, scene.clock)
    wounds.put_and_tell(scene, kind, text, after, rolls=[made], notes=notes, series="death checks")


def peril(scene: D6Scene, character: D6Character) -> str:
    words = []
    if poison := character.worst_poison:
        words.append(
            f"{character.name} is poisoned, a level each round. Unless that is stopped, it leaves them {poison.full}."
        )
    if character.dying:
        risk = f"kills with a chance of {odds.percent(dies)}" if (dies := _risk(character)) else "can't kill"
        words.append(f"{character.name} is dying, and can't survive unaided. This round's death check {risk}.")
    return " ".join(words)


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "dying",
        (
            f"A hit that leaves someone mortally wounded leaves them dying. As each {sheet.ROUND_SECONDS}-second round "
            f"ends they roll {DEATH_CHECK}, and die if it's less than the rounds they have been dying. They can roll "
            "with /save, or /round rolls for them. /stabilize, a medpac, bacta or surgery can stop it.",
        ),
        rulings=(
            "The round of the hit is round 1. A check that can't fail isn't rolled.",
            "Someone who is mortally wounded by a healing roll, a failed treatment or /wound is stable.",
        ),
        words="save, bleeding, death, death check, mortally wounded, round",
        pages="REUP p. 101",
    )


def _troubles(scene: D6Scene, patient: D6Character) -> Iterator[Trouble]:
    if state := patient.dying_state:
        yield Trouble("dying", stage=(state.round, state.rolled), deadly=True, named=False)


MECHANIC = Mechanic(topics=_manual, effects=(END_OF_ROUND,), troubles=_troubles)
