"""/treat and /prognosis in D6: where each option leads, and which is best."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rules.advice import options
from rules.advice.options import Advice, Option
from rules.advice.plans import EASED, Plan, Prognosis
from rules.advice.rehearsal import Branch, Scratch
from rules.d6.core import ailments
from rules.d6.forecast import Forecast
from rules.d6.harm import illness
from rules.d6.remedies import Ways
from rules.d6.rest import pace
from rules.d6.sheet import D6Character, D6Scene, Medicine, Wound
from rules.d6.weighing import RESTS, cures_for, weigh_all
from rules.engine.state import Pace
from rules.values import odds
from rules.values.copies import replace
from rules.values.gametime import moment, when
from rules.values.names import listed
from rules.values.steps import Steps

MAX_PLANS, WORTH_CARE = 6, 0.01
ENDS_ACTIVITY = "After a treatment, the figures count on /rest pace normal. They are active now."


def _notes(scene: D6Scene, patient: D6Character, cures: dict[str, Medicine]) -> tuple[str, ...]:
    """What decides the matter beside the wound, each with its cure."""
    operated = patient.recovery.mends if patient.recovery else ()
    waiting = replace(patient, ailments=tuple(ailment for ailment in patient.ailments if ailment.name not in operated))
    notes = [ailments.needing_surgery(waiting)] if waiting.needs_surgery else []
    if patient.treat_by:
        notes.append(f"Without a medpac or bacta by {moment(patient.treat_by)}, the GM may rule that they die.")
    for poison in patient.poisons:
        cure = "/poison neutralize" if poison.identified else "/poison identify, and then /poison neutralize,"
        notes.append(f"{poison.name} takes a level each round, down to {poison.full}. {cure} stops it.")
    if patient.poisons and patient.dying:
        notes.append("A medpac that works wins a round for that, which the figures don't count.")
    notes += [f"{drug.name} cures {name}: /medicine give." for name, drug in cures.items()]
    for ailment in waiting.ailments:
        if ailment.illness:
            notes.append(
                f"{ailment.name} does damage until {when(ailment.illness.ends, scene.clock)}, unless it's treated."
            )
        elif not (ailment.needs_surgery or ailment.name in cures):
            notes.append(
                f"{ailment.name} stays until "
                f"{'a medicine cures it' if patient.heals else 'a repair'}, or the GM removes it."
            )
    return tuple(notes)


def _at_pace(ways: Ways, patient: D6Character, chosen: Pace) -> Ways:
    changed = tuple(Branch(way.chance, Scratch(way.scene)) for way in ways)
    for way in changed:
        way.scene.put(pace.with_pace(way.scene.characters[patient.id], chosen, way.scene.clock))
    return changed


def _plans(option: Option, ahead: Forecast) -> Steps[list[Plan]]:
    """Where an option leads. A treatment may do better still with the easy pace after it, where rest could kill."""
    patient, ways, name = ahead.patient, option.branches, option.title
    if not ways:
        return []
    if option.name in RESTS:
        return [(yield from ahead.plan(option.name, ways))]
    plan = yield from ahead.plan(name, _at_pace(ways, patient, Pace.NORMAL) if patient.pace is Pace.ACTIVE else ways)
    if plan.dies < WORTH_CARE or patient.pace is Pace.EASY:
        return [plan]
    eased = yield from ahead.plan(name + EASED, _at_pace(ways, patient, Pace.EASY))
    does_better = eased.dies < plan.dies - WORTH_CARE and eased.cost < plan.cost
    return [plan, replace(eased, eases=True)] if does_better else [plan]


def _with_help(option: Option, ahead: Forecast) -> Steps[Option]:
    if not (option.rescue and option.chances and option.branches):
        return option
    if ahead.patient.poisons:
        alone = yield from ahead.dies_soon(option.branches, helped=False)
        option = replace(option, chances=replace(option.chances, dies=Fraction(alone)))
    return replace(option, dies_with_help=(yield from ahead.dies_soon(option.branches, helped=True)))


def _why_doomed(patient: D6Character) -> str:
    harms = listed([*(poison.name for poison in patient.poisons), *(a.name for a, _ in illness.illnesses(patient))])
    return f"Unless {harms} is stopped, they would all but surely die." if harms else options.DOOMED


def _assumed(scene: D6Scene, shown: Iterable[Option]) -> tuple[str, ...]:
    needs_a_place = any(option.medic and re.search("bacta|surgery", option.name.lower()) for option in shown)
    return (scene.game.places.describe(scene),) if needs_a_place and not scene.head.place else ()


def advise(scene: D6Scene, patient: D6Character) -> Steps[Advice]:
    cures = yield from cures_for(scene, patient)
    found, ahead = yield from weigh_all(scene, patient, cures)
    for index, option in enumerate(found):
        plans = (yield from _plans(option, ahead)) if option.worthwhile and patient.heals else []
        found[index] = replace((yield from _with_help(option, ahead)), plan=plans[-1] if plans else None)
    found = options.without_the_doomed(found, _why_doomed(patient))
    notes = _notes(scene, patient, cures) + _assumed(scene, (option for option in found if option.worthwhile))
    if patient.pace is Pace.ACTIVE and any(option.medic and option.plan and option.plan.dies for option in found):
        notes += (ENDS_ACTIVITY,)
    return Advice(options.ranked(found, patient), notes)


def _name_of_waiting(patient: D6Character, ahead: Forecast) -> str:
    if patient.dying:
        return "Stabilize from the next round" if ahead.each_rescue else "No help"
    return "Stay in bacta" if patient.in_tank else "Recover" if patient.recovery else "No treatment"


def prognosis(scene: D6Scene, patient: D6Character) -> Steps[Prognosis]:
    cures = yield from cures_for(scene, patient)
    notes = _notes(scene, patient, cures)
    if patient.wound is Wound.HEALTHY and not (patient.needs_surgery or illness.illnesses(patient)):
        return Prognosis((), notes + ("They have no wound, and only need to come round.",) * patient.knocked_out)
    if patient.droid:
        return Prognosis(
            (), ("A droid never heals. /treat gives the odds of a /repair, which mends it at once.", *notes)
        )
    found, ahead = yield from weigh_all(scene, patient, cures)
    best = [option.better or option for option in sorted(found, key=lambda option: option.name not in RESTS)]
    charted = [
        option for option in best if option.branches and not (option.futile or (option.hopeless and option.medic))
    ]
    plans = []
    # Every prognosis has a plan in which nothing more is done than has to be.
    if not any(option.name in (*RESTS, "Stabilize") for option in charted):
        plans.append((yield from ahead.plan(_name_of_waiting(patient, ahead), [Branch(odds.CERTAIN, Scratch(scene))])))
    for option in charted:
        plans += yield from _plans(option, ahead)
    if patient.needs_surgery and not patient.dying:  # The notes say why the others never get there.
        plans = [plan for plan in plans if plan.recovery]
    plans = [plan for plan in plans if plan in sorted(plans, key=lambda plan: plan.cost)[:MAX_PLANS]]
    if any(option.medic for option in charted):
        notes += ("A treatment is tried once, and rest follows.", *[ENDS_ACTIVITY] * (patient.pace is Pace.ACTIVE))
    if ahead.each_rescue:
        notes += ("Whenever they are dying, the best medic tries to stabilize them each round.",)
    return Prognosis(tuple(plans), notes + _assumed(scene, charted))
