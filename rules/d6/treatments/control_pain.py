"""Control pain: the wounded act as if they were unhurt, while a Jedi keeps the power up (REUP pp. 154–155, 166).

The patient's sheet has `pain_control`, and the Jedi's has `kept_up`. A hit changes only its victim's sheet, so that a
Character Point can undo it. If the victim is the Jedi, the effect `FOLLOWS_THE_JEDI` then updates the patients.
"""

from collections.abc import Hashable, Iterator
from functools import partial

from rules.advice.adviser import Remedy, Trouble
from rules.common import clock, foes, places
from rules.d6.core import character_points, force_skills, medic_buttons, skills, wounds
from rules.d6.core.force_skills import Power, PowerUse, Relationship, power
from rules.d6.core.periods import period
from rules.d6.core.skills import KEEPING_UP, Level
from rules.d6.mechanic import Mechanic, short_levels
from rules.d6.rest import natural_healing
from rules.d6.settings import D6Settings
from rules.d6.sheet import MAX_EFFECTS, MAX_SPANS, D6Character, D6Scene, PainControl, Wound
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.offers import Offer
from rules.engine.reports import Topic, Upcoming
from rules.engine.state import Who
from rules.values.checks import Roll
from rules.values.copies import replace
from rules.values.gametime import HOUR, span
from rules.values.odds import percent
from rules.values.refusal import Refusal, Unfit

DIFFICULTY = {
    Wound.HEALTHY: (Level.VERY_EASY, Level.EASY),  # Stunned.
    Wound.WOUNDED: (Level.VERY_EASY, Level.EASY),
    Wound.WOUNDED_TWICE: (Level.VERY_EASY, Level.EASY),
    Wound.INCAPACITATED: (Level.EASY, Level.MODERATE),
    Wound.MORTALLY_WOUNDED: (Level.DIFFICULT, Level.DIFFICULT),
}
"""By the patient's wound: the control roll on oneself, and the alter roll on someone else."""
LASTS = HOUR
TRY_COST = 1
"""What advice counts for one try. A failure is harmless, so without a cost it would advise endless tries."""
THIS_ROUND = replace(character_points.WINDOW, jumped=0)


def _is_in_pain(scene: D6Scene, patient: D6Character) -> bool:
    return patient.wound is not Wound.HEALTHY or bool(skills.fresh_stuns(scene, patient))


@power("d6.force.pain", Need.BOOST, in_fight=True)
def control(scene: D6Scene, patient: D6Character, jedi: D6Character, bond: Relationship) -> Power | None:
    if patient.pain_held:
        scene.tell(Kind.NOTE, f"{patient.name}'s pain is already under control", patient)
        return None
    if not _is_in_pain(scene, patient):
        raise Refusal(f"{patient.name} has no wound, and no stun that still costs dice. To help another, name them.")
    if patient.in_tank:
        raise Refusal(f"{patient.name} is in a bacta tank, and can't act with or without pain. /bacta stop ends that.")
    check = force_skills.on_anyone(scene, patient, jedi, *DIFFICULTY[patient.wound], bond)
    if len(skills.kept_up_for(scene, jedi)) >= MAX_EFFECTS:
        raise Unfit(f"{jedi.name} keeps it up for {MAX_EFFECTS} already, which is the limit")
    return Power("Control pain", check, _controlled)


@action("d6.force.pain.outcome")
def _controlled(scene: D6Scene, who: int, made: Roll, use: PowerUse) -> None:
    if force_skills.goes_on_to_alter(scene, _controlled(who, made, use)):
        return
    notes = _begin(scene, who, use.jedi) if made.succeeded else []
    patient, jedi = scene.characters[who], scene.characters[use.jedi]
    whose = "their own" if patient is jedi else f"{patient.name}'s"
    text = f"{jedi.name} {'controls' if made.succeeded else 'fails to control'} {whose} pain"
    wounds.report(scene, text, patient, jedi, [*use.earlier, made], made.succeeded, notes)


def _begin(scene: D6Scene, who: int, jedi_id: int) -> list[str]:
    """Start the power, and return the notes for the reply."""
    jedi = scene.characters[jedi_id]
    scene.put(replace(jedi, kept_up=(*(other.id for other in skills.kept_up_for(scene, jedi)), who)))
    pain = PainControl(jedi.id, scene.clock + scene.game.round_seconds, scene.clock + LASTS)
    patient = scene.put(replace(scene.characters[who], pain_control=pain))
    notes = [f"It works from the next round, and costs {jedi.name} {skills.upkeep(jedi, patient)} while it's kept up."]
    if patient.rest:
        scene.put(_strained(patient, scene.clock))
        notes.append(natural_healing.active_time_note())
    if not foes.fight_is_on(scene):  # Outside a fight nobody thinks to end the round, and the power waits for that.
        scene.offers.append(clock.end_rounds(1).offer(scene, "End the round (GM)", patient, lapses=THIS_ROUND))
    return notes


@action("d6.force.drop", Need.BOOST, stamp=lambda scene, jedi: bool(skills.kept_up_for(scene, jedi)), in_fight=True)
def drop(scene: D6Scene, who: Who) -> None:
    jedi = scene.own(who)
    patients = skills.kept_up_for(scene, jedi)
    scene.tell(Kind.NOTE, f"{jedi.name} drops control pain", scene.put(replace(jedi, kept_up=())))
    for patient in patients:
        _change(scene, scene.characters[patient.id], None)


def _removed(scene: D6Scene, jedi: D6Character) -> None:
    for patient in skills.kept_up_for(scene, jedi):
        if patient.id != jedi.id:
            _change(scene, patient, None)


def _change(scene: D6Scene, before: D6Character, pain: PainControl | None) -> None:
    """Set a patient's `pain_control`, and tell the table if their pain stops or returns."""
    after = replace(before, pain_control=pain)
    if after.painless and after.wound.disables:
        after = wounds.awake(after)
    scene.put(after)
    if after.painless != before.painless:
        kind, words = (Kind.HEALING, "feels no pain") if after.painless else (Kind.NOTE, "feels the pain again")
        scene.tell(kind, f"{after.name} {words}", after, change=wounds.change(before, after))


def _next_change(scene: D6Scene, patient: D6Character) -> int | None:
    pain = patient.pain_control
    return (pain.starts or pain.ends) if pain else None


def _start_or_end(scene: D6Scene, patient: D6Character) -> None:
    pain = patient.pain_control
    assert pain
    _change(scene, patient, replace(pain, starts=None) if pain.starts else None)


def _out_of_step(scene: D6Scene, jedi: D6Character) -> Iterator[tuple[D6Character, PainControl]]:
    """The patients whose sheets disagree with the Jedi's about whether the power is kept up."""
    for patient in scene.characters.values():
        pain = patient.pain_control
        if pain and pain.jedi == jedi.id and pain.held != (patient.id in jedi.kept_up and jedi.conscious):
            yield patient, pain


def _follow_the_jedi(scene: D6Scene, jedi: D6Character) -> None:
    scene.put(jedi)  # So that the timeline works out the Jedi's next effect again.
    for patient, pain in list(_out_of_step(scene, jedi)):
        _change(scene, patient, replace(pain, held=not pain.held))


def _follow_due(scene: D6Scene, jedi: D6Character) -> int | None:
    """Time 0 if a patient is out of step.

    That puts this effect first, before another can change the sheets it reads.
    """
    return 0 if jedi.control and any(_out_of_step(scene, jedi)) else None


FOLLOWS_THE_JEDI = Effect(_follow_due, _follow_the_jedi)


def _details(scene: D6Scene, character: D6Character) -> Iterator[str]:
    if (pain := character.pain_control) and pain.held:
        yield "no pain from the next round" if pain.starts else "feels no pain"
    if any(patient.id != character.id for patient in skills.kept_up_for(scene, character)):
        yield "controls another's pain"


def _timers(scene: D6Scene, patient: D6Character) -> Iterator[Upcoming]:
    if (pain := patient.pain_control) and pain.held:
        text = "control pain begins" if pain.starts else "the pain returns"
        yield Upcoming(at=pain.starts or pain.ends, text=text, about=(patient.id,))


def _offers(scene: D6Scene, jedi: D6Character) -> Iterator[Offer]:
    if skills.kept_up_for(scene, jedi):
        yield drop(jedi.id).offer(scene, f"Drop control pain: {jedi.name}", jedi)


def _is_needed(scene: D6Scene, patient: D6Character) -> bool:
    """Whether advice should plan on it. It heals nothing, so only if the best medic is needed for a life."""
    others = [one for one in places.company(scene, patient) if one.id != patient.id]
    if not any(one.in_peril or one.treat_by for one in others):
        return False
    unhurt = [medic for medic in scene.medics() if medic.wound is Wound.HEALTHY and medic.conscious]
    at_hand = [medic for medic in unhurt if places.can_reach(scene, medic, patient)]
    return all(medic_buttons.skill(patient) > medic_buttons.skill(medic) for medic in at_hand)


def _strained(patient: D6Character, clock: int) -> D6Character:
    """The patient with active time in their rest period."""
    rest = patient.rest
    return replace(patient, rest=rest and replace(rest, strained_at=(*rest.strained_at, clock)[-MAX_SPANS:]))


def _what_it_brings(scene: D6Scene, patient: D6Character) -> str:
    """Its price comes first: what the active time does to the next healing roll."""
    odds = []
    for sheet in (patient, _strained(patient, scene.clock)):
        if found := period(sheet, scene.settings):
            check = natural_healing.healing_check(sheet, found, scene.settings)
            odds.append(natural_healing.chances(sheet, check, scene.settings))
    gain = "acts as if unhurt, and heals nothing"
    for words, chances in (
        ("kill", [o.dies for o in odds]),
        ("go worse", [o.worse for o in odds]),
        ("help", [o.better for o in odds]),
    ):
        if len(set(chances)) > 1:
            return (
                f"the healing roll would {words} {percent(chances[1])} of the time, not {percent(chances[0])} · {gain}"
            )
    return gain


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if patient.rest and not (patient.pain_held or patient.in_tank) and force_skills.is_known(scene):
        attempt, brings = force_skills.suggested(control, patient), partial(_what_it_brings, scene, patient)
        yield Remedy(
            "Control pain",
            attempt,
            brings=brings,
            price=TRY_COST,
            deed="controls pain for",
            noun="controlling pain",
            only_now=True,
            planned=_is_needed(scene, patient),
        )


def _troubles(scene: D6Scene, patient: D6Character) -> Iterator[Trouble]:
    """The round before the power works counts as a trouble, so that advice plans again when that round ends."""
    if patient.pain_held and not patient.painless:
        yield Trouble("pain", named=False)


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    return patient.painless


def _manual(settings: D6Settings) -> Iterator[Topic]:
    rows = [
        (wound, *(str(settings.difficulties[level]) for level in DIFFICULTY[wound]))
        for wound in (Wound.WOUNDED, Wound.INCAPACITATED, Wound.MORTALLY_WOUNDED)
    ]
    yield Topic(
        "control pain",
        (
            "From the round after /force use, the patient has no wound or stun penalties, and acts normally even if "
            "incapacitated or mortally wounded. Wounds still stack, and they can still die.",
            "On oneself it takes control. On another it takes control, "
            f"{skills.needs(settings, force_skills.TO_REACH_ANOTHER)} + the relationship, and then alter. Keeping it "
            f"up is {KEEPING_UP} on the Jedi's skills for each Force skill used. A button on their sheet drops it.",
        ),
        table=short_levels(("Patient", "Control", "Alter"), *rows),
        rulings=(
            f"The pain returns at the next stun or wound, to the patient or the Jedi, or after {span(LASTS)} of game "
            "time. Healing fully, bacta, surgery and /wound end it too.",
            "It counts as active time in the patient's rest period. A stun is as hard to control as a wound.",
            "The Jedi must be awake, so the mortally wounded need someone else. It wakes an unconscious patient only "
            "if they are incapacitated or worse.",
        ),
        words="pain, painless, kept up, keep up, drop",
        pages="REUP pp. 154–155, 166",
    )


MECHANIC = Mechanic(
    topics=_manual,
    effects=(FOLLOWS_THE_JEDI, Effect(_next_change, _start_or_end)),
    details=_details,
    marks=_details,
    timers=_timers,
    offers=_offers,
    removed=_removed,
    remedies=_remedies,
    troubles=_troubles,
    particulars=_particulars,
)
