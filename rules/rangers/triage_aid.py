"""Where first aid leaves a patient, when it's tried until it has done all that it can."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import chain, repeat

from rules.advice import rehearsal
from rules.advice.rehearsal import Scratch
from rules.engine import timeline
from rules.rangers import first_aid
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.copies import replace
from rules.values.refusal import Refusal
from rules.values.steps import Steps, at_once

UNSEEN = 1e-6
"""A way that is less likely than this changes no figure that is shown."""

Sheets = list[tuple[Ranger, float]]
"""What a patient could be like, each with its chance. What is missing from the whole is the chance of death."""


def _pair(scene: RangersScene, patient: Ranger, medic: Ranger | None) -> RangersScene:
    narrow = Scratch(scene)
    narrow.characters = {c.id: replace(c, care=None) for c in (medic, patient) if c}
    return narrow


def after_rescue(
    scene: RangersScene, patient: Ranger, medic: Ranger | None, free_by: Sequence[float] = (1,)
) -> Steps[tuple[Sheets, list[float]]]:
    """Each round the medic gives quick first aid, unless theirs is under way, and then the round ends.

    `free_by` is the chance that the medic is done with earlier patients, at the start of each round.
    The same after this patient is returned too.
    """

    def standing(now: RangersScene) -> Hashable:
        sheet, helper = now.characters[patient.id], now.characters[(medic or patient).id]
        saves = sheet.dying_state and (sheet.dying_state.successes, sheet.dying_state.rolled)
        waits = helper.giving_aid and helper.giving_aid.ends - now.clock
        injury = (sheet.untreated, bool(sheet.aid_checks)) if medic else None
        return sheet.hp, saves, injury, waits, helper.busy_until > now.clock

    def a_round(aided: bool, now: RangersScene) -> None:
        helper = now.characters[(medic or patient).id]
        if aided and not helper.giving_aid and helper.busy_until <= now.clock:
            first_aid.give(patient.id, helper.id, quick=True).play(now)
        if now.characters[patient.id].dying:
            at_once(timeline.run(now, now.clock + now.game.round_seconds))

    start = _pair(scene, patient, medic)
    scenes, leads = {standing(start): start}, dict[tuple[Hashable, bool], dict[Hashable, float]]()
    going: dict[tuple[Hashable, bool], float] = {(standing(start), False): 1}
    busy, freed = 1.0, list[float]()
    for still_busy in chain((1 - chance for chance in free_by), repeat(0)):
        arrives, busy = 1 - still_busy / busy if medic and busy else 0, still_busy
        going, before = defaultdict(float), going
        freed.append(0)
        for (key, was_aided), chance in before.items():
            for aided, share in (
                [(True, chance)] if was_aided else [(True, chance * arrives), (False, chance * (1 - arrives))]
            ):
                if not scenes[key].characters[patient.id].dying:
                    going[key, aided] += share
                    freed[-1] += share * aided
                elif share > UNSEEN:
                    if (key, aided) not in leads:
                        ways = yield from rehearsal.branches(scenes[key], partial(a_round, aided), standing)
                        leads[key, aided] = {standing(way.scene): float(way.chance) for way in ways}
                        scenes = {standing(way.scene): way.scene for way in ways} | scenes
                    for after, part in leads[key, aided].items():
                        going[after, aided] += share * part
        yield
        if busy <= 0 and not any(scenes[key].characters[patient.id].dying for key, _ in going):
            break
    sheets = [(scenes[key].characters[patient.id], chance / sum(going.values())) for (key, _), chance in going.items()]
    return [(sheet, chance) for sheet, chance in sheets if chance and not sheet.dead], freed


def after_first_aid(scene: RangersScene, sheets: Sheets, medic: Ranger) -> Steps[Sheets]:
    """A failure costs nothing and can be tried again, so only the size of the success is left to chance."""
    found, heals = Sheets(), dict[int, dict[int, float]]()
    for sheet, chance in sheets:
        if (most := first_aid.can_heal(sheet, None)) not in heals:
            heals[most] = yield from _heals(_pair(scene, sheet, medic), sheet, medic)
        found += [(replace(sheet, hp=sheet.hp + points), chance * share) for points, share in heals[most].items()]
    return found


def _heals(scene: RangersScene, patient: Ranger, medic: Ranger) -> Steps[dict[int, float]]:
    def gain(after: RangersScene) -> int:
        return after.characters[patient.id].hp - patient.hp

    try:
        ways = yield from rehearsal.branches(scene, first_aid.give(patient.id, medic.id).play, gain)
    except Refusal:
        ways = []
    worked = {gain(way.scene): float(way.chance) for way in ways if gain(way.scene)}
    return {points: chance / sum(worked.values()) for points, chance in worked.items()} or {0: 1}
