"""Control disease: a Jedi ends an illness, in themselves or in another (REUP pp. 154, 166)."""

from collections.abc import Hashable, Iterator
from functools import partial

from rules.advice.adviser import Remedy
from rules.common.medics import ONE_A_DAY
from rules.d6.core import force_skills, skills, wounds
from rules.d6.core.force_skills import Power, PowerUse, Relationship, power
from rules.d6.core.skills import Level
from rules.d6.harm import illness
from rules.d6.mechanic import AGAIN, Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import Ailment, D6Character, D6Scene, Illness, IllnessSeverity
from rules.engine.actions import action
from rules.engine.game import Need
from rules.engine.reports import Topic, Upcoming
from rules.values.checks import Roll
from rules.values.copies import replace
from rules.values.gametime import DAY, MINUTE, span, when
from rules.values.refusal import Refusal

DIFFICULTY = {
    IllnessSeverity.MILD: Level.VERY_EASY,
    IllnessSeverity.MODERATE: Level.EASY,
    IllnessSeverity.SEVERE: Level.MODERATE,
    IllnessSeverity.VERY_SEVERE: Level.DIFFICULT,
    IllnessSeverity.EXTREME: Level.HEROIC,
}
TAKES, TRIED_ONCE_IN = 30 * MINUTE, DAY


def _treatable(patient: D6Character) -> list[tuple[Ailment, Illness]]:
    """The illnesses that the power could still shorten."""
    return [
        (ailment, one) for ailment, one in illness.illnesses(patient) if not (ailment.needs_surgery or one.controlled)
    ]


def _worst_open(scene: D6Scene, patient: D6Character) -> tuple[Ailment, Illness]:
    """The most severe illness that the power can be tried on now, or a refusal that says why there is none."""
    if not (found := _treatable(patient)):
        if not (others := illness.illnesses(patient)):
            raise Refusal(f"{patient.name} has no illness. To help another, name them.")
        ailment, one = others[0]
        if one.controlled:
            raise Refusal(f"{ailment.name} is under control already, and ends on {when(one.ends, scene.clock)}.")
        raise Refusal(f"{ailment.name} needs /surgery, and no other treatment ends it.")
    if not (unbarred := [pair for pair in found if pair[1].force_barred_until <= scene.clock]):
        again = when(min(one.force_barred_until for _, one in found), scene.clock)
        raise Refusal(f"The Force can be tried on an illness once a day. Try again on {again}.")
    return max(unbarred, key=lambda pair: DIFFICULTY[pair[1].severity])


@power("d6.force.disease", Need.CARE)
def control(scene: D6Scene, patient: D6Character, jedi: D6Character, bond: Relationship) -> Power:
    ailment, one = _worst_open(scene, patient)
    check = force_skills.on_anyone(scene, patient, jedi, DIFFICULTY[one.severity], DIFFICULTY[one.severity], bond)
    return Power("Control disease", check, partial(_controlled, name=ailment.name), forfeit=ONE_A_DAY)


@action("d6.force.disease.outcome")
def _controlled(scene: D6Scene, who: int, made: Roll, use: PowerUse, name: str) -> None:
    if force_skills.goes_on_to_alter(scene, _controlled(who, made, use, name)):
        return
    before, jedi = scene.characters[who], scene.characters[use.jedi]
    ailment, one = next(pair for pair in illness.illnesses(before) if pair[0].name == name)
    if made.succeeded:
        one = replace(one, controlled=True, ends=min(one.ends, scene.clock + TAKES))
        note = ""
    else:
        one = replace(one, force_barred_until=scene.clock + TRIED_ONCE_IN)
        note = f"It can be tried again in {span(TRIED_ONCE_IN)}."
    whose = "their own" if who == jedi.id else f"{before.name}'s"
    text = f"{jedi.name} {'controls' if made.succeeded else 'fails to control'} {whose} {name}"
    after = illness.changed(before, ailment, one)
    wounds.report(scene, text, after, jedi, [*use.earlier, made], made.succeeded, [note])


def _details(scene: D6Scene, patient: D6Character) -> Iterator[str]:
    for ailment, one in illness.illnesses(patient):
        if one.controlled:
            yield f"the Force has {ailment.name} under control"


def _timers(scene: D6Scene, patient: D6Character) -> Iterator[Upcoming]:
    for ailment, one in _treatable(patient):
        if scene.clock < one.force_barred_until < one.ends:
            yield Upcoming(at=one.force_barred_until, text=f"the Force on {ailment.name} {AGAIN}", about=(patient.id,))


def _remedies(scene: D6Scene, patient: D6Character) -> Iterator[Remedy]:
    if (found := _treatable(patient)) and force_skills.is_known(scene):
        again = min(one.force_barred_until for _, one in found)
        yield Remedy(
            "Control disease",
            force_skills.suggested(control, patient),
            brings=f"cured in {span(TAKES)}",
            easier_at=again,
            deed="controls the disease in",
            noun="controlling the disease",
        )


def _particulars(scene: D6Scene, patient: D6Character) -> Hashable:
    return tuple((one.controlled, scene.clock < one.force_barred_until) for _, one in illness.illnesses(patient))


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "control disease",
        (
            f"/force use ends an illness after {span(TAKES)}. On oneself it takes control, by this table. On another "
            f"it takes control, {skills.needs(settings, force_skills.TO_REACH_ANOTHER)} + the relationship, and then "
            "alter by the table.",
        ),
        table=(
            ("Severity", "Needs"),
            *((name, str(settings.difficulties[level])) for name, level in DIFFICULTY.items()),
        ),
        rulings=(
            "It can be tried on each illness once a day, the worst first, and doesn't use up /ailment treat's try.",
            "Bouts go on until it ends. It does nothing for an illness that needs surgery. The Jedi must be awake.",
        ),
        pages="REUP pp. 154, 166",
    )


MECHANIC = Mechanic(topics=_manual, details=_details, timers=_timers, remedies=_remedies, particulars=_particulars)
