"""What a hospital charges (REUP p. 359). Fees apply only where credits are counted."""

import math
from collections.abc import Iterator

from rules.common import places, stock
from rules.common.stock import CREDITS
from rules.d6.core.periods import recovery_ends
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene
from rules.engine.events import Kind
from rules.engine.game import Effect
from rules.engine.reports import Topic
from rules.values.copies import replace
from rules.values.gametime import HOUR, span

MEDPAC, BACTA_AN_HOUR, SURGERY_AN_HOUR = 300, 300, 500


def are_charged(scene: D6Scene, patient: D6Character) -> bool:
    place = places.of(scene, patient)
    return bool(place and place.fees and CREDITS in scene.head.stock)


def for_bacta(seconds: int) -> int:
    return math.ceil(BACTA_AN_HOUR * seconds / HOUR)


def expected_bill(patient: D6Character) -> int:
    """What the patient's stay in the tank will cost, if it runs to its end."""
    ends = recovery_ends(patient)
    return 0 if patient.billed_from is None or ends is None else for_bacta(ends - patient.billed_from)


def promised(scene: D6Scene) -> int:
    return sum(map(expected_bill, scene.party()))


def risk(scene: D6Scene, most: int) -> list[str]:
    """A warning for the Confirm, if a bill of up to `most` credits could put the party in debt."""
    if not most or most <= (free := scene.head.stock[CREDITS] - promised(scene)):
        return []
    has = f"has {free:,} to spare. The rest would be debt" if free > 0 else "has none to spare. It would all be debt"
    return [f"The bill can come to {most:,} credits, and the party {has}."]


def charge(scene: D6Scene, bill: int) -> str:
    """Take a bill from the party's credits, and return a note of it."""
    if not bill or CREDITS not in scene.head.stock:
        return ""
    stock.take(scene, CREDITS, bill)
    left = scene.head.stock[CREDITS]
    return f"The bill is {bill:,} credits, which leaves {f'{left:,}' if left >= 0 else f'a debt of {-left:,}'}."


def pay_for_tank(scene: D6Scene, patient: D6Character) -> None:
    """Charge for a stay that has ended. Ruling: bacta is paid for by the time spent in the tank, however it ends.

    Hidden patients pay nothing, because a bill would reveal them.
    """
    assert patient.billed_from is not None
    stay = scene.clock - patient.billed_from
    if patient.id in scene.characters:
        scene.put(replace(patient, billed_from=None))
    if not patient.hidden and (note := charge(scene, for_bacta(stay))):
        scene.tell(Kind.NOTE, f"The party pays for {span(stay, 2)} of bacta", notes=[note])


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "fees",
        ("A hospital charges these, in credits. They apply only while /stock counts credits.",),
        table=(
            ("For", "Credits"),
            ("a medpac treatment", str(MEDPAC)),
            ("an hour of bacta", str(BACTA_AN_HOUR)),
            ("an hour of surgery", str(SURGERY_AN_HOUR)),
        ),
        rulings=(
            "A medpac or an operation is paid for whatever the roll, and bacta for the time spent in the tank.",
            "The party's own medpacs are free to use. Bacta and surgery are charged for even if the medic is one of "
            "the party.",
            "Hiding a patient drops the bill for their stay. If they are revealed in the tank, they are billed from "
            "then on.",
            "A bill that could be more than the party has needs Confirm, and then becomes debt.",
        ),
        words="credits, cost, price, prices, bill, debt, money",
        pages="REUP p. 359",
    )


def bill_is_due(patient: D6Character) -> bool:
    return patient.billed_from is not None and (patient.hidden or not patient.in_tank)


BILL = Effect[D6Scene, D6Character](lambda scene, patient: scene.clock if bill_is_due(patient) else None, pay_for_tank)
MECHANIC = Mechanic(topics=_manual, effects=(BILL,))
