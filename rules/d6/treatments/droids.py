"""Droids, which are damaged and repaired, and never heal (REUP p. 62)."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial

from rules.advice.adviser import Remedy
from rules.common import places, sheets
from rules.d6.core import character_points, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.mechanic import Mechanic, retry_timer, short_levels
from rules.d6.settings import D6Settings
from rules.d6.sheet import KEY, D6Character, D6Scene, On, Wound
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.reports import Topic
from rules.engine.state import Who
from rules.values.checks import PLAIN, Roll, Throw
from rules.values.copies import replace
from rules.values.gametime import HOUR, span, when
from rules.values.refusal import Refusal
from rules.values.specs import Typed, specs

REPAIR = {
    Wound.HEALTHY: Level.EASY,  # Ruling: stunned, shut down or with an ailment counts as light damage.
    Wound.WOUNDED: Level.EASY,
    Wound.WOUNDED_TWICE: Level.EASY,
    Wound.INCAPACITATED: Level.DIFFICULT,
    Wound.MORTALLY_WOUNDED: Level.VERY_DIFFICULT,
    Wound.DEAD: Level.HEROIC,
}
RETRY_AFTER = HOUR


class Model(StrEnum):
    TWO_ONE_B = "2-1B"
    FX_7 = "FX-7"


COLUMNS = ("strength", "technical", "first_aid", "medicine", "alien_species")
DICE = {Model.TWO_ONE_B: (1, 3, 6, 9, 5), Model.FX_7: (1, 2, 4, 5, 4)}


def figures_of(model: Model) -> Typed:
    return {"droid": "yes"} | {key: f"{count}D" for key, count in zip(COLUMNS, DICE[model], strict=True)}


@action("d6.sheet.droid", Need.NEW_SHEET)
def add(scene: D6Scene, model: Model, name: str | None = None, hidden: bool = False) -> None:
    scene.require_gm("add a medical droid")
    sheets.create(KEY, model.value if name is None else name, figures_of(model), None, hidden).play(scene)


def _mended(droid: D6Character, clock: int) -> D6Character:
    return replace(wounds.at_level(droid, Wound.HEALTHY, clock).upon(On.RECOVERY_ENDS), ailments=())


@action("d6.repair", Need.CARE)
def repair(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    droid, mechanic = scene.find(patient_name), scene.own(medic_name)
    if not droid.droid:
        raise Refusal(f"{droid.name} isn't a droid. /treat shows what can help them, and /sheet set can mark a droid.")
    for character in (droid, mechanic):
        if character.foe:
            character.require_patient()
    places.require_reach(scene, mechanic, droid)
    if _mended(droid, scene.clock) == replace(droid, stuns=wounds.counting_stuns(droid, scene.clock)):
        raise Refusal(f"{droid.name} has nothing to repair.")
    if scene.clock < droid.repair_barred_until:
        raise Refusal(
            f"The repair of {droid.name} can be tried again on {when(droid.repair_barred_until, scene.clock)}."
        )
    target = skills.difficulty(scene.settings, REPAIR[droid.wound])
    check = skills.treatment_check(scene, droid, mechanic, "droid_repair", target)
    made = skills.attempt(scene, "Repair", droid, mechanic, check, throw)
    character_points.settle(scene, _repaired(droid.id, made, mechanic.id))


@action("d6.repair.outcome")
def _repaired(scene: D6Scene, who: int, made: Roll, medic_id: int) -> None:
    before, mechanic = scene.characters[who], scene.characters[medic_id]
    if made.succeeded:
        after, notes = _mended(before, scene.clock), []
    else:
        after = replace(before, repair_barred_until=scene.clock + RETRY_AFTER)
        notes = [f"It can be tried again in {span(RETRY_AFTER)}."]
    text = f"{mechanic.name} {'repairs' if made.succeeded else 'fails to repair'} {before.name}"
    wounds.report(scene, text, after, mechanic, [made], made.succeeded, notes)


def _marks(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if character.droid and character.wound is not Wound.HEALTHY and not character.foe:
        yield "needs repair"


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if character.droid:
        stays_down = character.knocked_out and character.wakes_at is None
        yield "droid, needs /repair" if stays_down or character.wound is not Wound.HEALTHY else "droid"


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if patient.droid:
        yield Remedy(
            "Repair",
            partial(repair, patient.id),
            brings="as good as new",
            deed="repairs",
            noun="a repair",
            easier_at=patient.repair_barred_until,
        )


def _manual(settings: D6Settings) -> Iterator[Topic]:
    kinds = {
        "light": Wound.WOUNDED,
        "heavy": Wound.INCAPACITATED,
        "severe": Wound.MORTALLY_WOUNDED,
        "obliterated": Wound.DEAD,
    }
    rows = [(kind, wound, str(settings.difficulties[REPAIR[wound]])) for kind, wound in kinds.items()]
    yield Topic(
        "droids",
        (
            "A sheet with droid set is mended by /repair, which rolls droid repair or Technical. Weapons on stun do "
            "nothing to it, unless they are ion weapons.",
        ),
        table=short_levels(("Damage", "Level", "Repair"), *rows),
        rulings=(
            "Droids read the same damage chart, and never start dying. They don't rest, wake by themselves, sicken or "
            "take poison, and no treatment but repair works on them.",
            f"A success repairs fully, ailments too. A failure can be tried again after {span(RETRY_AFTER)}. "
            f"Self-repair is {skills.SELF_TREATMENT}.",
            "A droid that is only stunned or shut down is repaired as if lightly damaged.",
            "Only a GM can mark or unmark a droid that is hurt.",
        ),
        words="repair, droid repair, robot",
        pages="REUP p. 62",
        departures=("A repair takes no time, where the book's take from 15 minutes.",),
    )
    figures = [(specs(D6Character)[key].label, *(f"{DICE[m][i]}D" for m in DICE)) for i, key in enumerate(COLUMNS)]
    yield Topic(
        "medical droids",
        ("/sheet droid adds one, as a sheet that the GM owns.",),
        table=(("Figure", *DICE), *figures),
        words="2-1B, FX-7",
    )


MECHANIC = Mechanic(
    topics=_manual,
    details=_details,
    marks=_marks,
    timers=retry_timer("repair", lambda patient: patient.repair_barred_until),
    remedies=_remedies,
)
