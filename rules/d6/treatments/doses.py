"""A dose of medicine: giving it, and what it does while it lasts."""

from collections.abc import Hashable, Iterator

from rules.advice.adviser import Remedy, Trouble, Use
from rules.common import catalogue, places, stock
from rules.d6.core import ailments, skills, wounds
from rules.d6.harm import poison_course
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import DOSE_LASTS, MAX_SPANS, D6Character, D6Scene, Dose, Medicine
from rules.d6.treatments.medicine import ailment_names, doses_left, lasting, match, poison_names
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.reports import Topic
from rules.engine.state import Who
from rules.values import names
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.gametime import moment, span, when
from rules.values.refusal import NotAllowed, Refusal

AILMENT_COST = 0.5
"""What advice counts for a day of an ailment. Each die of its penalty adds 1."""
DOSE_COST = 1.5
"""What advice counts for a dose that /stock doesn't count. A counted one is priced by how many are left."""


@action("d6.medicine.end", Need.REMOVE_KIT)
def end_dose(scene: D6Scene, name: str, patient_name: Who) -> None:
    """End a patient's dose now, as when an implant is taken out. The time that it has gained is kept."""
    scene.require_gm("end a dose")
    patient = scene.find(patient_name)
    working = patient.doses_at(scene.clock)
    if not working:
        raise Refusal(f"{patient.name} is on no medicine.")
    name = names.choose(name, {dose.medicine.name for dose in working}, f"medicine of {patient.name}'s", "")
    ending = [dose for dose in working if dose.medicine.name == name]
    doses = tuple(replace(dose, end=scene.clock) if dose in ending else dose for dose in patient.doses)
    scene.tell(Kind.NOTE, f"{patient.name} is off {name}", scene.put(replace(patient, doses=doses)))


@action("d6.medicine.give", Need.BOOST)
def give(scene: D6Scene, name: str, patient_name: Who) -> None:
    medicine, patient = catalogue.find(scene, Medicine, name), scene.find(patient_name)
    wounds.require_flesh(patient)
    patient.require_patient()
    if medicine.only_for and not names.exact(medicine.only_for, patient.ailments):
        raise Refusal(f"{medicine.name} works only on {medicine.only_for}, which {patient.name} doesn't have.")
    _require_someone_there(scene, patient)
    _require_some_effect(scene, medicine, patient)
    left = _use_up(scene, medicine, patient)
    scene.declare(f"a dose of {medicine.name}")

    notes, effects = [], lasting(medicine)
    if effects:
        patient = _dosed(scene, patient, medicine)
    cured = match(medicine.cures, ailment_names(scene) + [ailment.name for ailment in patient.ailments])
    if cured and (ailment := names.exact(cured, patient.ailments)):
        if ailment.illness and ailment.needs_surgery:
            raise Refusal(f"{ailment.name} needs /surgery, and no medicine ends it.")
        patient = ailments.without(patient, ailment, scene.clock)
        notes.append(f"It cures {ailment.name}.")
    if effects and (ends := patient.doses[-1].end) > scene.clock:
        notes.append(f"Until {when(ends, scene.clock)}: {names.listed(effects)}.")
    # The public reply is the same whether or not a secret poison was waiting.
    scene.tell(Kind.HEALING, f"{patient.name} gets a dose of {medicine.name}", scene.put(patient), notes=[*notes, left])
    if antidote_to := match(medicine.cures, poison_names(scene)):
        poison_course.cure(scene, patient, antidote_to)


def _require_some_effect(scene: D6Scene, medicine: Medicine, patient: D6Character) -> None:
    """Refuse a dose that would change nothing. A cure for anything but a known ailment may be for a secret poison."""
    if medicine.cures:
        ailment = medicine.cures if medicine.example else match(medicine.cures, ailment_names(scene))
        if not ailment or names.exact(ailment, patient.ailments) or match(medicine.cures, _poisons_at_work(patient)):
            return
        if not lasting(medicine):
            raise Refusal(f"{medicine.name} cures {ailment}, which {patient.name} doesn't have. The dose is kept.")
    outlasting = [dose for dose in patient.doses if dose.end >= scene.clock + medicine.lasts]
    for dose in outlasting:
        if all(theirs >= its for theirs, its in zip(_strengths(dose.medicine), _strengths(medicine), strict=True)):
            raise Refusal(
                f"{patient.name} is on {dose.medicine.name} until {moment(dose.end)}, and doses don't stack. "
                "This one would change nothing, and is kept."
            )


def _poisons_at_work(patient: D6Character) -> list[str]:
    return [poison.name for poison in patient.poisons]


def _strengths(medicine: Medicine) -> tuple[float, float, float]:
    return (medicine.bonus or Dice()).mean, medicine.speed or 1, (medicine.dulls or Dice()).mean


def _require_someone_there(scene: D6Scene, patient: D6Character) -> None:
    own = [] if scene.is_gm else [character for character in scene.party() if scene.acts_for(character)]
    if own and not any(places.together(character, patient) for character in own):
        raise NotAllowed(f"{places.why_apart(own[0], patient)}. Someone who is, or a GM, can give the dose.")


def _use_up(scene: D6Scene, medicine: Medicine, patient: D6Character) -> str:
    """Take a dose from the stock, and return a note of what is left. Hidden patients take none, as it would show."""
    if (count := doses_left(scene, medicine)) is None or patient.hidden:
        return ""
    if not count:
        raise Refusal(f"The party has no {medicine.name} left. /stock restocks it.")
    if patient.away:
        away = f"{patient.name} is away {places.WHERE[patient.away.kind]}"
        raise Refusal(f"The party has the {medicine.name}, and {away}. A GM's /place moves people.")
    stock.take(scene, stock.dose_key(medicine.name), 1)
    return f"{names.counted(count - 1, 'dose')} left." if count > 1 else "That was the last dose."


def _dosed(scene: D6Scene, patient: D6Character, medicine: Medicine) -> D6Character:
    """The patient with a new dose. Old doses that no longer matter are dropped, and a repeated one is extended."""
    starts = [under_way.since for under_way in (patient.rest, patient.recovery) if under_way]
    doses = [dose for dose in patient.doses if dose.end > min(starts, default=scene.clock)]
    same = next((dose for dose in doses if dose.medicine == medicine and dose.end >= scene.clock), None)
    doses = [dose for dose in doses if dose is not same]
    if len(doses) >= MAX_SPANS:
        raise Refusal(f"{patient.name} has had {MAX_SPANS} doses in one rest period. Make the roll first.")
    dose = Dose(medicine, same.start if same else scene.clock, scene.clock + medicine.lasts)
    return replace(patient, doses=(*doses, dose))


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "medicines",
        (
            "Medicines vary, so the GM defines them with /medicine define, and anyone gives them with /medicine give. "
            "An ailment is a named injury or disease that the GM adds with /ailment add.",
        ),
        rulings=(
            "bonus adds to every first aid, Technical and (A) medicine roll made on the patient while the dose lasts.",
            "speed makes each hour count as that many toward rest, bacta and recovery from surgery.",
            "dulls sets aside that many dice of a wound's penalty while the dose lasts. It's never a bonus, and lets "
            "nobody act who couldn't. A dose that lasts for years serves as an implant, until /medicine remove "
            "with a patient ends it.",
            "cures removes the ailment or poison of that name, which is matched like any other name. Only the GM "
            "learns that a waiting poison was cured.",
            "only_for refuses a patient without that ailment, and the dose stops working when the ailment goes.",
            f"lasts is {span(DOSE_LASTS)} if not given. Doses don't stack: the best of each effect applies.",
            "A dose that would change nothing is refused, unless it may be the cure for a secret poison.",
            "/stock counts a medicine's doses, and one that isn't counted never runs out. A new campaign has "
            "the examples defined, and none of them in stock.",
            "Counted doses travel with the party, so someone who is away gets none. A hidden patient uses up none.",
        ),
        words="gear, stim, stimpack, stimulant, painkiller, implant, dulls, drug, dose, doses, ailment, cure",
        pages="REUP p. 103",
    )


def _marks(scene: D6Scene, character: D6Character) -> Iterator[str]:
    yield from (ailment.name for ailment in character.ailments)
    yield from (f"on {dose.medicine.name}" for dose in character.doses_at(scene.clock))


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    yield from map(ailments.describe, character.ailments)
    for dose in character.doses_at(scene.clock):
        yield f"on {dose.medicine.name} until {moment(dose.end)}"


def _troubles(scene: D6Scene, patient: D6Character) -> Iterator[Trouble]:
    for ailment in patient.ailments:
        lost = ailment.penalty.mean / Dice(1).mean if ailment.penalty else 0
        name = f"{ailment.name} (needs surgery)" if ailment.needs_surgery else ailment.name
        ends = ailment.illness.ends if ailment.illness else None
        yield Trouble(name, AILMENT_COST + lost, deadly=bool(ailment.illness), ends=ends)


def _can_be_given(scene: D6Scene, medicine: Medicine, patient: D6Character) -> bool:
    if medicine.only_for and not names.exact(medicine.only_for, patient.ailments):
        return False
    count = doses_left(scene, medicine)
    return count is None or patient.hidden or (count > 0 and not patient.away)


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    """The cures for the patient's ailments and known poisons, and the best medicine each for bonus, pain and speed."""
    if patient.droid:
        return
    known = [*(a.name for a in patient.ailments), *(poison.name for poison in patient.poisons if poison.identified)]
    drugs = [drug for drug in catalogue.defined(scene, Medicine) if _can_be_given(scene, drug, patient)]
    dosed = [dose.medicine for dose in patient.doses_at(scene.clock)]

    def remedy(drug: Medicine, use: Use = Use.TREATMENT, brings: str = "") -> Remedy:
        price = DOSE_COST if doses_left(scene, drug) is None else 0
        return Remedy(
            drug.name, give(drug.name, patient.id), use, brings=brings, price=price, deed=f"gets a dose of {drug.name}"
        )

    for cured, drug in {match(drug.cures, known): drug for drug in drugs if drug.cures and known}.items():
        if cured:
            yield remedy(drug, brings=f"cures {cured}")
    strongest = max(drugs, key=lambda drug: drug.bonus.mean if drug.bonus else 0, default=None)
    if strongest and strongest.bonus and strongest not in dosed:
        yield remedy(strongest, Use.AID)
    dulling = max(drugs, key=lambda drug: drug.dulls.mean if drug.dulls else 0, default=None)
    if dulling and dulling.dulls and dulling not in dosed and patient.wound in skills.WOUND_PENALTY:
        brings = f"sets aside {dulling.dulls} of the wound's penalty for {span(dulling.lasts, 1)}, and heals nothing"
        yield remedy(dulling, brings=brings)._replace(planned=False)
    fastest = max(drugs, key=lambda drug: ((drug.speed or 1) - 1) * drug.lasts, default=None)
    if fastest and fastest.speed and fastest not in dosed and patient.rest and not patient.in_peril:
        yield remedy(fastest, Use.COURSE, brings=f"heals {fastest.speed:g}× as fast for {span(fastest.lasts, 1)}")


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    return tuple(dose.medicine.name for dose in patient.doses_at(scene.clock))


MECHANIC = Mechanic(
    topics=_manual, details=_details, marks=_marks, remedies=_remedies, troubles=_troubles, particulars=_particulars
)
