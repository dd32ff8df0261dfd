"""Medicines from the GM's catalogue."""

from dataclasses import replace

from rules.common import catalogue
from rules.d6 import ailments
from rules.d6.sheet import DOSE_LASTS, MAX_SPANS, D6Character, D6Scene, Dose, Medicine, Poison
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.scene import require_alive
from rules.engine.state import Who
from rules.values import dice, names
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR, span, when
from rules.values.refusal import Refusal

EXAMPLES = (
    Medicine(name="Stim-shot", bonus=Dice(1), lasts=HOUR, example=True),
    Medicine(name="Bacta salve", speed=2, lasts=DAY, example=True),
    Medicine(name="Antibiotic", cures="Infection", example=True),
)


def describe(scene: D6Scene, medicine: Medicine) -> str:
    """What it does. An antidote doesn't tell players which poison it's for."""
    cures = medicine.cures
    if cures and not scene.is_gm and names.key(cures) in _poison_names(scene):
        cures = "a poison"
    parts = [
        *_lasting(medicine),
        f"lasts {span(medicine.lasts)}" if _lasting(medicine) else "",
        f"cures {cures}" if cures else "",
        f"only for {medicine.only_for}" if medicine.only_for else "",
    ]
    return " · ".join(filter(None, parts)) + (" (an example)" if medicine.example else "")


def _lasting(medicine: Medicine) -> list[str]:
    bonus = [f"{medicine.bonus.signed()} to treatment rolls"] if medicine.bonus else []
    return bonus + ([f"heals {medicine.speed:g}× as fast"] if medicine.speed else [])


def _poison_names(scene: D6Scene) -> set[str]:
    known = [poison.name for poison in catalogue.defined(scene, Poison)]
    for character in scene.characters.values():
        known += [*character.vials, *(waiting.poison.name for waiting in character.poisonings)]
    return set(map(names.key, known))


@action("d6.medicine.define", Need.DEFINE_KIT)
def define(
    scene: D6Scene,
    name: str,
    bonus: Dice | None = None,
    speed: float | None = None,
    cures: str | None = None,
    only_for: str | None = None,
    lasts: str | None = None,
) -> None:
    scene.require_gm("use /medicine define")
    if bonus is None and speed is None and cures is None:
        raise Refusal("That medicine would do nothing. Give it a bonus, a speed or something that it cures.")
    if only_for and names.key(only_for) in _poison_names(scene):
        raise Refusal("only_for takes an ailment, and that is a poison. For an antidote, cures is enough.")
    medicine = Medicine(
        name=names.clean(name),
        bonus=bonus and dice.code(bonus),
        speed=speed,
        cures=cures and names.clean(cures),
        only_for=only_for and names.clean(only_for),
        lasts=DOSE_LASTS if lasts is None else scene.calendar.parse(lasts),
    )
    # What it cures may be a poison that the GM has yet to define, so the reply stays private.
    catalogue.define(scene, medicine, describe(scene, medicine), secret=cures is not None)


@action("d6.medicine.remove", Need.REMOVE_KIT)
def remove(scene: D6Scene, name: str) -> None:
    catalogue.remove(scene, Medicine, name)


@action("d6.medicine.give", Need.BOOST)
def give(scene: D6Scene, name: str, patient_name: Who) -> None:
    medicine, patient = catalogue.find(scene, Medicine, name), scene.find(patient_name)
    require_alive(patient)
    if medicine.only_for and not names.exact(medicine.only_for, patient.ailments):
        raise Refusal(f"{medicine.name} works only on {medicine.only_for}, which {patient.name} doesn't have.")
    scene.declare(f"a dose of {medicine.name}")

    notes = []
    if effects := _lasting(medicine):
        patient = _dosed(scene, patient, medicine)
        notes.append(f"Until {when(scene.clock + medicine.lasts, scene.clock)}: {names.listed(effects)}.")
    cured = names.key(medicine.cures or "")
    if ailment := names.exact(cured, patient.ailments):
        patient = ailments.without(patient, ailment, scene.clock)
        notes.append(f"It cures {ailment.name}.")
    # The public reply is the same whether or not a secret poison was waiting.
    scene.tell(Kind.HEALING, f"{patient.name} gets a dose of {medicine.name}", patient, notes=notes)
    left = tuple(waiting for waiting in patient.poisonings if names.key(waiting.poison.name) != cured)
    if left != patient.poisonings:
        scene.tell(Kind.HEALING, f"The dose cancels {medicine.cures} in {patient.name}", patient, secret=True)
    scene.put(replace(patient, poisonings=left))


def _dosed(scene: D6Scene, patient: D6Character, medicine: Medicine) -> D6Character:
    """Keep the doses that a roll or a recovery can still need. Doses of one medicine that overlap are one."""
    starts = [under_way.since for under_way in (patient.rest, patient.recovery) if under_way]
    doses = [dose for dose in patient.doses if dose.end > min(starts, default=scene.clock)]
    same = next((dose for dose in doses if dose.medicine == medicine and dose.end >= scene.clock), None)
    doses = [dose for dose in doses if dose is not same]
    if len(doses) >= MAX_SPANS:
        raise Refusal(f"{patient.name} has had {MAX_SPANS} doses in one rest period. Make the roll first.")
    dose = Dose(medicine, same.start if same else scene.clock, scene.clock + medicine.lasts)
    return replace(patient, doses=(*doses, dose))
