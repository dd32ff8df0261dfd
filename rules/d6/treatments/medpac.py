"""Medpacs: one level of healing, harder each time in a day (REUP pp. 102–103)."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.advice.adviser import Remedy
from rules.common import bills, places, stock
from rules.common.medics import Forfeit, patient_and_medic, works_unseen
from rules.d6.core import ailments, character_points, fees, medic_buttons, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.harm import damage
from rules.d6.mechanic import Mechanic, retry_timer, short_levels
from rules.d6.settings import D6Settings
from rules.d6.sheet import MAX_TALLY, D6Character, D6Scene, Wound
from rules.d6.treatments import stabilizing
from rules.d6.treatments.recovery import require_free
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.offers import Offer
from rules.engine.reports import Topic
from rules.engine.state import Who
from rules.values.checks import PLAIN, Check, Roll, Target, Throw
from rules.values.copies import replace
from rules.values.gametime import DAY, moment, span, when
from rules.values.names import counted
from rules.values.refusal import Refusal, Unfit

DIFFICULTY = {
    Wound.HEALTHY: Level.VERY_EASY,  # Stunned or unconscious.
    Wound.WOUNDED: Level.EASY,
    Wound.WOUNDED_TWICE: Level.EASY,
    Wound.INCAPACITATED: Level.MODERATE,
    Wound.MORTALLY_WOUNDED: Level.DIFFICULT,
}
WORTH_A_BUTTON = Fraction(1, 4)
"""The least chance for a button within the hour. A bad miss bars medpacs, and a better medic can try next round."""


def recent_uses(patient: D6Character, clock: int) -> tuple[int, ...]:
    return tuple(time for time in patient.medpac_uses if clock < time + DAY)


def _can_help(patient: D6Character, clock: int) -> bool:
    dazed = patient.knocked_out or bool(wounds.counting_stuns(patient, clock))
    return dazed or patient.one_level_better is not patient.wound


def _bar(scene: D6Scene, patient: D6Character) -> str:
    return f"Medpacs can't help {patient.name} until {when(patient.medpacs_barred_until, scene.clock)}."


def target(scene: D6Scene, patient: D6Character) -> Target:
    base, uses = DIFFICULTY[patient.wound], len(recent_uses(patient, scene.clock))
    return skills.raised(scene.settings, base, uses, f"{counted(uses, 'medpac')} in the last day")


class Spent(NamedTuple):
    """What using a medpac took, for the outcome to report."""

    note: str
    lender: int | None = None
    """Whose medpac it was, if it was neither the medic's nor the party's."""


def _lenders(scene: D6Scene, patient: D6Character, medic: D6Character) -> list[D6Character]:
    """Whose medpacs to use once the medic and the party have none.

    Ruling: the patient's, then anyone's who can't act.
    """
    if not medic.in_party:
        return []
    fallen = [c for c in places.company(scene, medic) if c.medpacs and c.id != patient.id and skills.why_unfit(c)]
    return [patient, *fallen] if patient.medpacs and patient.in_party and patient.id != medic.id else fallen


def _on_hand(scene: D6Scene, patient: D6Character, medic: D6Character) -> int | None:
    """The medic's medpacs and the party's, or None if they aren't counted."""
    return None if works_unseen(medic, patient) else stock.available(scene, medic, "medpacs")


def require_one(scene: D6Scene, patient: D6Character, medic: D6Character) -> None:
    if _on_hand(scene, patient, medic) == 0 and not _lenders(scene, patient, medic):
        restock = "/sheet edit" if medic.away else "/stock or /sheet edit"
        raise Unfit(f"{medic.name} has no medpacs left, and none is at hand", f"{restock} restocks them.")


def fee(scene: D6Scene, patient: D6Character, medic: D6Character) -> int:
    return fees.at_prices(fees.MEDPAC, fees.prices_for(scene, patient)) if medic.staff else 0


def use_one_up(scene: D6Scene, patient: D6Character, medic: D6Character) -> Spent:
    bill = bills.charge(scene, fee(scene, patient, medic))
    if (on_hand := _on_hand(scene, patient, medic)) is None:
        return Spent(bill)
    if not on_hand:
        lender = _lenders(scene, patient, medic)[0]
        stock.use_up(scene, lender.id, "medpacs")
        return Spent(f"It was one of {lender.name}'s medpacs: {scene.characters[lender.id].medpacs} left.", lender.id)
    stock.use_up(scene, medic.id, "medpacs")
    if medic.medpacs:
        return Spent(bill or stock.left(scene, scene.characters[medic.id], "medpacs", "medpac"))
    return Spent(f"It was one of the party's medpacs: {on_hand - 1} left.")


# Within the hour a button shows the chance of living, and not of healing, so it lapses with the hour.
@action("d6.medpac", Need.FIRST_AID, stamp=lambda scene, patient: bool(patient.treat_by))
def use(scene: D6Scene, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    require_free(scene, patient)
    if not _can_help(patient, scene.clock):
        if patient.needs_surgery:
            raise Refusal(f"A medpac can do nothing more. {ailments.needing_surgery(patient)}")
        raise Refusal(f"{patient.name} has nothing for a medpac to treat.")
    if scene.clock < patient.medpacs_barred_until:
        raise Refusal(f"{_bar(scene, patient)} /treat shows what else is open.")
    check = skills.treatment_check(scene, patient, medic, "first_aid", target(scene, patient))
    require_one(scene, patient, medic)
    bar = Forfeit(f"bars medpacs for {span(DAY)}", scene.settings.medpac_bar)
    costs, heals = fee(scene, patient, medic), patient.one_level_better is not patient.wound
    made = skills.attempt(
        scene, "A medpac", patient, medic, check, throw, forfeit=bar, costs=costs, cancels_owed_roll=heals
    )
    character_points.settle(scene, _used(patient.id, made, medic.id, *use_one_up(scene, patient, medic)))


@action("d6.medpac.outcome")
def _used(scene: D6Scene, who: int, made: Roll, medic_id: int, spent: str, lender: int | None = None) -> None:
    before, medic, notes = scene.characters[who], scene.characters[medic_id], []
    after, rolls = _treated(scene, before, made)
    if made.succeeded and wounds.counting_stuns(before, scene.clock):
        notes.append("The stuns are gone.")
    if scene.clock < after.medpacs_barred_until:
        notes.append(_bar(scene, after))
    elif _can_help(after, scene.clock):
        notes.append(f"The next one today needs {target(scene, after).number}.")
    verdict, helped = skills.verdict(made), made.succeeded
    if before.hour and not after.hour and not made.succeeded:
        notes.insert(0, f"It {verdict}, so the wound is no better.")
        verdict, helped = "they will live past the hour", True
    notes.append(spent)
    text = f"{medic.name} uses a medpac on {'themselves' if medic.id == before.id else before.name}: {verdict}"
    wounds.report(scene, text, after, medic, rolls, helped, notes, lender)


def _treated(scene: D6Scene, patient: D6Character, made: Roll) -> tuple[D6Character, list[Roll]]:
    patient = replace(patient, medpac_uses=(*recent_uses(patient, scene.clock), scene.clock)[-MAX_TALLY:])
    if made.margin <= -scene.settings.medpac_bar:
        patient = replace(patient, medpacs_barred_until=scene.clock + DAY)
    if made.total >= stabilizing.enough_to_live(scene).number:
        patient = replace(patient, hour=None)
    if not made.succeeded:
        return patient, [made]
    patient = replace(wounds.at_level(patient, patient.one_level_better, scene.clock), stuns=())
    if patient.wound is not Wound.INCAPACITATED:
        return wounds.awake(patient), [made]
    # Ruling: a patient who is still incapacitated comes round as after an incapacitating hit.
    patient, minutes = damage.knock_out(scene, patient, damage.INCAPACITATED_OUT_FOR)
    return patient, [made, *minutes]


def _manual(settings: D6Settings) -> Iterator[Topic]:
    needs = {wound: str(settings.difficulties[level]) for wound, level in DIFFICULTY.items()}
    rows = [("dazed", needs.pop(Wound.HEALTHY), "awake")]
    rows += [(wound, number, wound.better()) for wound, number in needs.items()]
    yield Topic(
        "medpacs",
        (
            "/medpac rolls first aid, or Technical. Each further medpac in a day is one level harder, and treating "
            f"yourself is {skills.SELF_TREATMENT}. Missing by {settings.medpac_bar} or more bars medpacs on that "
            "patient for 24 hours.",
        ),
        table=short_levels(("Patient", "Needs", "Success"), *rows),
        rulings=(
            "Uses are counted per patient over the last 24 game hours, failures too. One made exactly 24 hours ago no "
            "longer counts or bars.",
            "For a patient who is both wounded and dazed, the wound sets the difficulty. Success also clears stuns and "
            f"ends dying. The patient wakes, or if still incapacitated does so in {damage.INCAPACITATED_OUT_FOR} "
            "minutes.",
            "An attempt uses up the medic's medpacs, then the party's, then the patient's, and then those of anyone "
            "there who can't act. If neither the medic's nor the party's are counted, it uses up none.",
            "A medpac can't be used in a tank, or during recovery from surgery.",
            "A success that changes the level makes owed healing rolls lapse. A failure leaves them.",
        ),
        words="first aid, medpack, medkit, medic",
        pages="REUP pp. 102–103",
        departures=(f"The book bars medpacs on a miss by more than 10. Here a miss by {settings.medpac_bar} does.",),
    )


def _marks(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if scene.clock < character.medpacs_barred_until and _can_help(character, scene.clock):
        yield "medpacs barred"


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if scene.clock < character.medpacs_barred_until:
        yield f"no medpacs until {moment(character.medpacs_barred_until)}"
    elif uses := recent_uses(character, scene.clock):
        yield f"{counted(len(uses), 'medpac')} in the last day"
    if character.medpacs and character.in_party and skills.why_unfit(character):
        yield f"{counted(character.medpacs, 'medpac')} at hand"


def _check_to_live(patient: D6Character, scene: D6Scene, medic: D6Character) -> Check:
    """Within the hour, the chance that matters is that of keeping the patient alive, and not of healing a level."""
    patient = scene.characters[patient.id]
    needs = min(target(scene, patient), stabilizing.enough_to_live(scene), key=lambda one: one.number)
    return skills.treatment_check(scene, patient, medic, "first_aid", needs)


def _offers(scene: D6Scene, patient: D6Character) -> list[Offer]:
    if patient.dying or not patient.treat_by:
        return []
    label, check = f"Medpac for {patient.name}", partial(_check_to_live, patient)
    return medic_buttons.for_best_medics(
        scene, patient, label, partial(use, patient.id), check=check, least=WORTH_A_BUTTON
    )


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if patient.droid:
        return
    uses = recent_uses(patient, scene.clock)
    easier_at = max(patient.medpacs_barred_until, uses[-1] + DAY if uses else 0)
    if all(_on_hand(scene, patient, medic) == 0 for medic in scene.medics()):
        easier_at = 0  # With none left, there is nothing to wait for.
    remedy = Remedy("Medpac", partial(use, patient.id), easier_at=easier_at, deed="uses a medpac on", noun="a medpac")
    if patient.treat_by and not patient.dying:
        check, brings = partial(_check_to_live, patient), "lives past the hour, and may heal"
        remedy = remedy._replace(check=check, brings=brings, chance_to="to live past the hour")
    yield remedy


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    return "barred" if scene.clock < patient.medpacs_barred_until else len(recent_uses(patient, scene.clock))


MECHANIC = Mechanic(
    topics=_manual,
    details=_details,
    marks=_marks,
    timers=retry_timer("a medpac", lambda patient: patient.medpacs_barred_until),
    offers=_offers,
    remedies=_remedies,
    particulars=_particulars,
)
