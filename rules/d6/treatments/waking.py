"""Coming round: in time, by first aid, or from stuns after a minute's rest (REUP pp. 100–101)."""

from collections.abc import Hashable, Iterator
from functools import partial

from rules.advice.adviser import Remedy, Trouble
from rules.common.medics import patient_and_medic
from rules.d6.core import character_points, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.d6.treatments import recovery
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.reports import Topic, Upcoming
from rules.engine.state import Pace, Who
from rules.values.checks import PLAIN, Roll, Throw
from rules.values.copies import replace
from rules.values.gametime import MINUTE, span
from rules.values.names import counted
from rules.values.refusal import Refusal

AFTER_STUNS, INCAPACITATED = Level.EASY, Level.MODERATE
SHAKES_OFF_STUNS = MINUTE
OUT_FOR_MINUTES_COST, OUT_UNTIL_WOKEN_COST = 50, 1.5
"""What advice counts for a day of being unconscious.

The first is high so that a knockout of a few minutes still matters, since the player misses that much play. The
second, with any lighter wound, is less than being incapacitated.
"""


@action("d6.revive", Need.FIRST_AID)
def revive(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    recovery.require_free(scene, patient)
    if patient.wound is Wound.MORTALLY_WOUNDED:
        raise Refusal(f"{patient.name} is mortally wounded, and can't be woken. /treat shows what can help them.")
    if patient.conscious:
        raise Refusal(f"{patient.name} is awake. /medpac treats wounds and stuns.")
    target = skills.difficulty(scene.settings, INCAPACITATED if patient.wound is Wound.INCAPACITATED else AFTER_STUNS)
    check = skills.treatment_check(scene, patient, medic, "first_aid", target)
    made = skills.attempt(scene, "Waking", patient, medic, check, throw)
    character_points.settle(scene, _revived(patient.id, made, medic.id))


@action("d6.revive.outcome")
def _revived(scene: D6Scene, who: int, made: Roll, medic_id: int) -> None:
    before, medic = scene.characters[who], scene.characters[medic_id]
    text = f"{medic.name} {'wakes' if made.succeeded else 'fails to wake'} {before.name}"
    notes = ["They still can't use skills."] if made.succeeded and before.wound is Wound.INCAPACITATED else []
    after = wounds.awake(before) if made.succeeded else before
    wounds.report(scene, text, after, medic, [made], made.succeeded, notes)


def _wake(scene: D6Scene, character: D6Character) -> None:
    scene.tell(Kind.HEALING, f"{character.name} wakes up", scene.put(wounds.awake(character)), series="wakings")


def _rested_at(scene: D6Scene, character: D6Character) -> int | None:
    """When rest clears the stuns. Ruling: a jump of a minute or more counts as rest, unless the pace is active."""
    if character.stuns and scene.jumping >= SHAKES_OFF_STUNS and character.pace is not Pace.ACTIVE:
        return character.stuns[-1] + SHAKES_OFF_STUNS
    return None


def _shake_off(scene: D6Scene, character: D6Character) -> None:
    after = scene.put(replace(character, stuns=()))
    # An illness stuns again and again, so an event for each recovery would flood the summary of a jump.
    if wounds.counting_stuns(character, scene.clock) and not any(ailment.illness for ailment in character.ailments):
        scene.tell(Kind.HEALING, f"{after.name} shakes off the stuns", after)


def _marks(scene: D6Scene, character: D6Character) -> Iterator[str]:
    """Fresh stuns are part of a character's state. Older ones still count toward a knockout."""
    if not skills.fresh_stuns(scene, character):
        yield from _details(scene, character)


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if stuns := wounds.counting_stuns(character, scene.clock):
        yield counted(len(stuns), "stun")


def _timers(scene: D6Scene, character: D6Character) -> Iterator[Upcoming]:
    if character.wakes_at is not None:
        yield Upcoming(at=character.wakes_at, text="wakes up", about=(character.id,))


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if patient.knocked_out and not patient.droid:
        can_act = not patient.wound.disables
        brings = "awake now" if can_act else "awake, but still can't use skills"
        yield Remedy("Wake", partial(revive, patient.id), brings=brings, planned=can_act, deed="wakes", noun="waking")


def _troubles(scene: D6Scene, patient: D6Character) -> Iterator[Trouble]:
    # Waking the incapacitated gains nothing, since they still can't act.
    if patient.knocked_out and patient.wound.rank < Wound.INCAPACITATED.rank:
        burden = OUT_FOR_MINUTES_COST if patient.wakes_at else OUT_UNTIL_WOKEN_COST
        yield Trouble("unconsciousness", burden, named=False, passing=bool(patient.wakes_at))


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    """What advice needs to tell patients apart: whether stuns are all that a medpac could treat."""
    return bool(wounds.counting_stuns(patient, scene.clock)) and patient.wound is Wound.HEALTHY


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "waking",
        (
            f"/revive is first aid with no medpac. It's {skills.needs(settings, AFTER_STUNS)} after stuns, and "
            f"{skills.needs(settings, INCAPACITATED)} for the incapacitated, who still can't use skills. The mortally "
            f"wounded can't be woken. Resting for {span(SHAKES_OFF_STUNS)} clears stuns.",
        ),
        rulings=(
            f"A /time advance of {span(SHAKES_OFF_STUNS)} or more counts as that rest, unless the pace is active. "
            "/round doesn't.",
            "Being woken leaves the stuns as they are.",
        ),
        words="revive, wake, unconscious, knocked out",
        pages="REUP pp. 100–101",
    )


MECHANIC = Mechanic(
    topics=_manual,
    effects=(Effect(lambda _, character: character.wakes_at, _wake), Effect(_rested_at, _shake_off)),
    details=_details,
    marks=_marks,
    timers=_timers,
    remedies=_remedies,
    troubles=_troubles,
    particulars=_particulars,
)
