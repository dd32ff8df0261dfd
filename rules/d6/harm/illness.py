"""Illness: an ailment with a severity, which does damage on the clock until it ends or is treated (REUP p. 104)."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial

from rules.advice.adviser import Remedy, roughly
from rules.common.medics import ONE_A_DAY, patient_and_medic
from rules.d6.core import ailments, character_points, skills, wounds
from rules.d6.core.skills import Level
from rules.d6.harm import damage
from rules.d6.mechanic import AGAIN, Mechanic
from rules.d6.rest import natural_healing
from rules.d6.settings import D6Settings
from rules.d6.sheet import Ailment, D6Character, D6Scene, Illness, IllnessSeverity
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.reports import Topic, Upcoming
from rules.engine.state import Who
from rules.values import names
from rules.values.checks import PLAIN, Check, Roll, Throw
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.gametime import DAY, HOUR, MINUTE, span, when
from rules.values.refusal import Refusal


@dataclass(frozen=True)
class Virulence:
    """How much damage an illness does, how often, and for how many days."""

    damage: Dice
    every: int
    days: Dice


ILLNESS = {
    IllnessSeverity.MILD: Virulence(Dice(2), every=12 * HOUR, days=Dice(1)),
    IllnessSeverity.MODERATE: Virulence(Dice(2), every=6 * HOUR, days=Dice(1)),
    IllnessSeverity.SEVERE: Virulence(Dice(3), every=3 * HOUR, days=Dice(1)),
    IllnessSeverity.VERY_SEVERE: Virulence(Dice(4), every=30 * MINUTE, days=Dice(3)),
    IllnessSeverity.EXTREME: Virulence(Dice(5), every=10 * MINUTE, days=Dice(5)),
}
BY_MEDICINE, BY_FIRST_AID = Level.DIFFICULT, Level.VERY_DIFFICULT
TREATED_ONCE_IN = DAY


@action("d6.illness.add", Need.AFFLICT)
def add(
    scene: D6Scene,
    name: str,
    who: Who,
    severity: IllnessSeverity,
    penalty: str | None = None,
    needs_surgery: bool = False,
) -> None:
    virulence = ILLNESS[severity]
    days = scene.roll(Check("Days that it lasts", virulence.days))
    illness = Illness(severity, next_bout=scene.clock + virulence.every, ends=scene.clock + days.total * DAY)
    ailments.afflict(scene, who, replace(ailments.named(name, penalty, needs_surgery), illness=illness), [days])


def illnesses(patient: D6Character) -> list[tuple[Ailment, Illness]]:
    return [] if patient.dead else [(ailment, ailment.illness) for ailment in patient.ailments if ailment.illness]


def changed(patient: D6Character, ailment: Ailment, illness: Illness) -> D6Character:
    """The patient with this ailment's illness replaced."""
    updated = tuple(replace(one, illness=illness) if one is ailment else one for one in patient.ailments)
    return replace(patient, ailments=updated)


def _next_bout_or_end(illness: Illness) -> int:
    return min(illness.next_bout, illness.ends)


def _next_due(scene: D6Scene, patient: D6Character) -> int | None:
    return min((_next_bout_or_end(illness) for _, illness in illnesses(patient)), default=None)


def _take_its_course(scene: D6Scene, patient: D6Character) -> None:
    ailment, illness = min(illnesses(patient), key=lambda pair: _next_bout_or_end(pair[1]))
    if max(illness.next_bout, scene.clock) > illness.ends:
        after = scene.put(ailments.without(patient, ailment, scene.clock))
        scene.tell(Kind.HEALING, f"{after.name} is over {ailment.name}", after, ping=True)
        return
    virulence = ILLNESS[illness.severity]
    patient = scene.put(changed(patient, ailment, replace(illness, next_bout=scene.clock + virulence.every)))
    patient = natural_healing.make_owed_rolls(scene, patient)
    blow = scene.roll(Check(ailment.name, virulence.damage))
    made = skills.roll(scene, damage.resistance(scene, patient), None)
    character_points.settle(scene, _bout(patient.id, made, blow))


@action("d6.illness.outcome")
def _bout(scene: D6Scene, who: int, made: Roll, blow: Roll) -> None:
    before, name = scene.characters[who], blow.check.label
    after, minutes = damage.struck(scene, before, damage.read_chart(blow.total - made.total, scene.settings))
    harmed = after.wound is not before.wound or after.dying != before.dying
    scene.tell(
        wounds.event_kind(before, after, Kind.HARM if harmed else Kind.ROLL),
        f"{name} harms {after.name}" if harmed else f"{after.name} weathers {name}",
        scene.put(after),
        rolls=[blow, made, *minutes],
        sums=damage.describe_margin(blow, made, scene.settings),
        change=(wounds.state(before), wounds.state(after)) if harmed else None,
        notes=wounds.losses(scene, before, after),
        series="" if harmed else f"bouts of {name}",
        ping=harmed,
    )


@action("d6.illness.treat", Need.CARE)
def treat(scene: D6Scene, name: str, patient_name: Who, medic_name: Who, throw: Throw = PLAIN) -> None:
    patient, medic = patient_and_medic(scene, patient_name, medic_name)
    wounds.require_flesh(patient)
    ailment = names.find(name, patient.ailments, "ailment", f"{patient.name} has none.")
    if ailment.needs_surgery:
        raise Refusal(f"{ailment.name} needs /surgery, and no other treatment ends it.")
    if not (illness := ailment.illness):
        raise Refusal(f"{ailment.name} isn't an illness with a severity. A medicine or a GM's /ailment remove ends it.")
    if scene.clock < illness.barred_until:
        raise Refusal(
            f"{ailment.name} can be treated once a day. Try again on {when(illness.barred_until, scene.clock)}."
        )
    targets = (skills.difficulty(scene.settings, level) for level in (BY_MEDICINE, BY_FIRST_AID))
    check = skills.better_skill(scene, patient, medic, *targets)
    made = skills.attempt(scene, f"Treating {ailment.name}", patient, medic, check, throw, forfeit=ONE_A_DAY)
    character_points.settle(scene, _treated(patient.id, made, medic.id, ailment.name))


@action("d6.illness.treat.outcome")
def _treated(scene: D6Scene, who: int, made: Roll, medic_id: int, name: str) -> None:
    before, medic, notes = scene.characters[who], scene.characters[medic_id], []
    ailment = names.find(name, before.ailments, "ailment", f"{before.name} is over it.")
    if made.succeeded or not ailment.illness:
        after = ailments.without(before, ailment, scene.clock)
    else:
        after = changed(before, ailment, replace(ailment.illness, barred_until=scene.clock + TREATED_ONCE_IN))
        notes.append(f"It can be tried again in {span(TREATED_ONCE_IN)}.")
    whom = "themselves" if medic.id == before.id else before.name
    text = f"{medic.name} {'cures' if made.succeeded else 'fails to cure'} {whom} of {name}"
    wounds.report(scene, text, after, medic, [made], made.succeeded, notes)


def _timers(scene: D6Scene, patient: D6Character) -> Iterator[Upcoming]:
    for ailment, illness in illnesses(patient):
        if illness.next_bout <= illness.ends:
            yield Upcoming(at=illness.next_bout, text=f"a bout of {ailment.name}", about=(patient.id,))
        if scene.clock < illness.barred_until < illness.ends:
            yield Upcoming(at=illness.barred_until, text=f"treating {ailment.name} {AGAIN}", about=(patient.id,))
        yield Upcoming(at=illness.ends, text=f"{ailment.name} ends", about=(patient.id,))


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    for ailment, illness in illnesses(patient)[:3]:
        attempt = partial(treat, ailment.name, patient.id)
        yield Remedy(
            f"Treat {ailment.name}",
            attempt,
            brings="cured now",
            easier_at=illness.barred_until,
            deed=f"treats {ailment.name} in",
            noun=f"a cure for {ailment.name}",
        )


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    """For each illness, roughly how long it is until treatment can be tried again."""
    return tuple(roughly(4 * (illness.barred_until - scene.clock) / DAY) for _, illness in illnesses(patient))


def _manual(settings: D6Settings) -> Iterator[Topic]:
    def brief(seconds: int) -> str:
        return f"{seconds // HOUR}h" if seconds >= HOUR else f"{seconds // MINUTE}min"

    rows = [
        (severity, str(course.damage), brief(course.every), str(course.days)) for severity, course in ILLNESS.items()
    ]
    yield Topic(
        "illness",
        (
            "An illness does damage at intervals, on the damage chart. Strength resists it, and armor doesn't help. "
            "The GM adds one with /ailment add and a severity. /ailment treat ends it with a "
            f"{skills.needs(settings, BY_MEDICINE)} (A) medicine or {skills.needs(settings, BY_FIRST_AID)} first aid "
            f"roll, once in {span(TREATED_ONCE_IN)}.",
        ),
        table=(("Severity", "Does", "Every", "Days"), *rows),
        rulings=(
            "Its first damage comes after one interval, and its last as it ends.",
            "An illness that needs surgery ends only by surgery, or by running its course.",
            "The day between attempts is counted from the last one. The skill with the better chance is rolled.",
            "Rest goes on through an illness, and so do a tank and a recovery, until a bout changes the level.",
            "The optional symptom tables stay with the GM.",
        ),
        words="disease, sick, sickness, fever, severity",
        pages="REUP p. 104",
    )


MECHANIC = Mechanic(
    topics=_manual,
    effects=(Effect(_next_due, _take_its_course),),
    timers=_timers,
    remedies=_remedies,
    particulars=_particulars,
)
