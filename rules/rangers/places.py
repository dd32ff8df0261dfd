"""What a place gives a Star Rangers party: a ward for care, and in a hospital a bed."""

from rules.common.stock import CREDITS
from rules.engine.events import Kind
from rules.engine.game import Loss, Places, Relocation
from rules.engine.state import Place, PlaceKind
from rules.rangers import hospital, long_term_care
from rules.rangers.sheet import Method, RangersScene, Ward
from rules.values.copies import replace


def _describe(scene: RangersScene, place: Place | None, own: bool) -> str:
    if not place:
        assumed = "Care is in an ordinary place unless it says otherwise, and a GM admits to hospital."
        return f"{assumed} A GM names one with /place."
    if place.kind is PlaceKind.FIELD:
        return "Care is in an ordinary place."
    proper = "Care is in a proper place, and can take 10 or 20."
    if place.kind is PlaceKind.HOSPITAL:
        return f"{proper} Players can admit their own characters, from their Options."
    return proper


def _arrive(scene: RangersScene, move: Relocation) -> list[Loss]:
    lost = []
    for patient in (scene.characters[who] for who in move.movers):
        if patient.hospital and not (move.new and move.new.kind is PlaceKind.HOSPITAL):
            words = f"{patient.name} would leave hospital at {patient.hp}/{patient.max_hp} HP."
            lost.append(Loss(patient.id, words, ends_stay=True))
            hospital.discharge(patient.id).play(scene)
        elif patient.care and patient.care.place is not (ward := long_term_care.ward(scene, patient)):
            care, notes = replace(patient.care, place=ward), []
            if ward is not Ward.PROPER and care.method is not Method.ROLL:
                words = f"{patient.name}'s daily care could no longer {care.method}, and would be rolled."
                lost.append(Loss(patient.id, words, ends_stay=False))
                care, notes = replace(care, method=Method.ROLL, team=()), ["It's rolled from now on."]
            patient = scene.put(replace(patient, care=care))
            where = "a proper" if ward is Ward.PROPER else "an ordinary"
            scene.tell(Kind.NOTE, f"{patient.name}'s daily care is now in {where} place", patient, notes=notes)
    return lost


PLACES: Places[RangersScene] = Places(
    usual={kind: Place(kind) for kind in PlaceKind},
    assumed=Place(PlaceKind.HOSPITAL),
    options=(),
    describe=_describe,
    arrive=_arrive,
    stock={"supplies": "Sets that any medic can use, after their own", CREDITS: "The purse that pays a hospital"},
)
