"""What a place gives a D6 party: tanks, a facility, and in a hospital its staff."""

from rules.common import places, sheets
from rules.common.stock import CREDITS
from rules.d6.core import fees
from rules.d6.sheet import D6Character, D6Scene, Medicine
from rules.d6.treatments import bacta, droids
from rules.d6.treatments.droids import Model
from rules.engine.drafts import Draft
from rules.engine.game import Loss, Places, Relocation
from rules.engine.state import Place, PlaceKind
from rules.values import names
from rules.values.copies import replace
from rules.values.limits import MAX_CHARACTERS

STAFF = "Staff"


def _tanks(scene: D6Scene, place: Place | None, own: bool) -> int | None:
    """How many tanks a place has, or None for no limit. The setting bacta doesn't apply to someone's `own` place."""
    if not (scene.settings.bacta or own):
        return 0
    return place.tanks if place else None


def _describe(scene: D6Scene, place: Place | None, own: bool) -> str:
    if not place:
        assumed = "A tank and a medical facility are" if scene.settings.bacta else "A medical facility is"
        return f"{assumed} assumed, until a GM names one with /place."
    if (tanks := _tanks(scene, place, own)) is None:
        parts = ["Tanks for all"]
    else:
        parts = [names.counted(tanks, "tank") if tanks else "No tank"]
    parts.append("surgery is in the field" if place.kind is PlaceKind.FIELD else "a medical facility")
    if place.kind is PlaceKind.HOSPITAL:
        parts += [f"{c.name} will treat anyone" for c in scene.medics() if c.staff]
    if place.fees:
        parts.append("fees apply" if CREDITS in scene.head.stock else "fees apply once /stock counts credits")
    return " · ".join(parts) + "."


def _arrive(scene: D6Scene, move: Relocation) -> list[Loss]:
    if move.whole_party and move.new and move.new.tanks != 0:
        scene.settings = replace(scene.settings, bacta=True)
    leaving = _out_of_tanks(scene, move)
    for patient in leaving:
        bacta.stop(patient.id).play(scene)
    for patient in (scene.characters[who] for who in move.movers):
        if patient.billed_from is not None and not (move.new and move.new.fees):
            fees.pay_for_tank(scene, patient)
    return [Loss(c.id, f"{c.name} would leave the tank early, with no benefit.", ends_stay=True) for c in leaving]


def _out_of_tanks(scene: D6Scene, move: Relocation) -> list[D6Character]:
    """The patients whom a move takes out of their tanks.

    If the kind of place stays the same, or none had been named, as many stay in as the new place has free tanks for.
    """
    movers, old, new, _ = move
    soaking = [scene.characters[who] for who in movers if scene.characters[who].in_tank]
    if not soaking or (old and not (new and new.kind is old.kind)):
        return soaking
    if (tanks := _tanks(scene, new, own=bool(soaking[0].away))) is None:
        return []
    taken = [c for c in places.company(scene, soaking[0]) if c.in_tank and c.id not in movers]
    soaking.sort(key=lambda c: c.recovery.since if c.recovery else 0)
    return soaking[max(tanks - len(taken), 0) :]


def _restaff(scene: D6Scene) -> None:
    """Add or remove the one sheet, owned by a GM, that stands for the staff of every hospital."""
    in_use = [scene.head.place, *(character.away for character in scene.party())]
    present = [c for c in scene.characters.values() if c.staff]
    if not any(place and place.kind is PlaceKind.HOSPITAL for place in in_use):
        for medic in present:
            del scene.characters[medic.id]
            scene.game.removed(scene, medic)
    elif not present and scene.is_gm:
        spare = (STAFF, *(f"{STAFF} {number}" for number in range(2, 2 * MAX_CHARACTERS + 3)))
        name = next(name for name in spare if not names.exact(name, scene.characters.values()))
        scene.put(replace(sheets.add(scene, Draft(name, droids.figures_of(Model.TWO_ONE_B))), staff=True))


PLACES: Places[D6Scene] = Places(
    usual={
        PlaceKind.FIELD: Place(PlaceKind.FIELD, tanks=0),
        PlaceKind.SICKBAY: Place(PlaceKind.SICKBAY, tanks=1),
        PlaceKind.HOSPITAL: Place(PlaceKind.HOSPITAL, fees=True),
    },
    assumed=Place(PlaceKind.SICKBAY),
    options=("tanks", "fees"),
    describe=_describe,
    arrive=_arrive,
    restaff=_restaff,
    medicine=Medicine,
    promised=fees.promised,
    stock={"medpacs": "Anyone can use them, after their own", CREDITS: "The purse that pays a hospital"},
)
