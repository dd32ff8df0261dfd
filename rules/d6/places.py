"""What a place gives a D6 party: tanks, a facility, and in a hospital its staff."""

from rules.common import sheets
from rules.common.stock import CREDITS
from rules.d6.core import fees
from rules.d6.sheet import D6Scene
from rules.d6.treatments import bacta, droids, recovery
from rules.d6.treatments.droids import Model
from rules.engine.drafts import Draft
from rules.engine.game import Places
from rules.engine.state import Place, PlaceKind
from rules.values import names
from rules.values.copies import replace
from rules.values.limits import MAX_CHARACTERS

STAFF = "Staff"


def _describe(scene: D6Scene) -> str:
    place = scene.head.place
    if not place:
        return (
            f"A {'tank and a ' * scene.settings.bacta}medical facility "
            f"{'are' if scene.settings.bacta else 'is'} assumed, until a GM names one with /place."
        )
    tanks = place.tanks if scene.settings.bacta else 0
    parts = ["Tanks for all" if tanks is None else names.counted(tanks, "tank") if tanks else "No tank"]
    parts.append("surgery is in the field" if place.kind is PlaceKind.FIELD else "a medical facility")
    parts += [f"anyone can use medic:{c.name}" for c in scene.medics() if c.staff]
    if place.fees:
        parts.append("fees apply" if CREDITS in scene.head.stock else "fees apply once /stock counts credits")
    return " · ".join(parts) + "."


def _arrive(scene: D6Scene, old: Place | None) -> list[str]:
    place = scene.head.place
    assert place
    if place.tanks != 0:
        scene.settings = replace(scene.settings, bacta=True)
    # The tanks that were only assumed may be this place's own.
    can_stay = place.tanks if old is None or old.kind is place.kind else 0
    soaking = sorted((c for c in scene.party() if c.in_tank), key=lambda c: c.recovery.since if c.recovery else 0)
    leaving = [] if can_stay is None else soaking[can_stay:]
    for patient in leaving:
        bacta.stop(patient.id).play(scene)
    for patient in scene.party():
        if patient.billed_from is not None and not place.fees:
            fees.settle_tank(scene, patient)
    _staff(scene, place)
    return [f"{patient.name} would leave the tank early, with no benefit." for patient in leaving]


def _staff(scene: D6Scene, place: Place) -> None:
    present = [c for c in scene.characters.values() if c.staff]
    if place.kind is not PlaceKind.HOSPITAL:
        for medic in present:
            del scene.characters[medic.id]
            recovery.forget_medic(scene, medic)
    elif not present:
        spare = (STAFF, *(f"{STAFF} {number}" for number in range(2, 2 * MAX_CHARACTERS + 3)))
        name = next(name for name in spare if not names.exact(name, scene.characters.values()))
        scene.put(replace(sheets.add(scene, Draft(name, droids.figures_of(Model.TWO_ONE_B))), staff=True))


PLACES: Places[D6Scene] = Places(
    usual={
        PlaceKind.FIELD: Place(PlaceKind.FIELD, tanks=0),
        PlaceKind.SICKBAY: Place(PlaceKind.SICKBAY, tanks=1),
        PlaceKind.HOSPITAL: Place(PlaceKind.HOSPITAL, fees=True),
    },
    options=("tanks", "fees"),
    describe=_describe,
    arrive=_arrive,
    promised=fees.promised,
    stock={"medpacs": "Anyone can use them, after their own", CREDITS: "The purse that pays a hospital"},
)
