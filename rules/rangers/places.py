"""What a place gives a Star Rangers party: a ward for care, and in a hospital a bed."""

from rules.common.stock import CREDITS
from rules.engine.events import Kind
from rules.engine.game import Places
from rules.engine.state import Place, PlaceKind
from rules.rangers import hospital, long_term_care
from rules.rangers.sheet import Method, RangersScene, Ward
from rules.values.copies import replace


def _describe(scene: RangersScene) -> str:
    if not (place := scene.head.place):
        return (
            "Care is in an ordinary place unless it says otherwise, and a GM admits to hospital. A "
            "GM names one with /place."
        )
    if place.kind is PlaceKind.FIELD:
        return "Care is in an ordinary place."
    admits = " Players can use /hospital admit for their own characters." * (place.kind is PlaceKind.HOSPITAL)
    return f"Care is in a proper place, and can take 10 or 20.{admits}"


def _arrive(scene: RangersScene, old: Place | None) -> list[str]:
    assert scene.head.place
    lost = []
    for patient in scene.party():
        if patient.hospital and scene.head.place.kind is not PlaceKind.HOSPITAL:
            lost.append(f"{patient.name} would leave hospital at {patient.hp}/{patient.max_hp} HP.")
            hospital.discharge(patient.id).play(scene)
        elif patient.care and patient.care.place is not (ward := long_term_care.ward(scene, patient)):
            care, notes = replace(patient.care, place=ward), []
            if ward is not Ward.PROPER and care.method is not Method.ROLL:
                lost.append(f"{patient.name}'s daily care could no longer {care.method}, and would be rolled.")
                care, notes = replace(care, method=Method.ROLL, team=()), ["It's rolled from now on."]
            patient = scene.put(replace(patient, care=care))
            where = "a proper" if ward is Ward.PROPER else "an ordinary"
            scene.tell(Kind.NOTE, f"{patient.name}'s daily care is now in {where} place", patient, notes=notes)
    return lost


PLACES: Places[RangersScene] = Places(
    usual={kind: Place(kind) for kind in PlaceKind},
    options=(),
    describe=_describe,
    arrive=_arrive,
    stock={"supplies": "Sets that any medic can use, after their own", CREDITS: "The purse that pays a hospital"},
)
