"""Where first aid leaves a patient, when it's tried until it has done all that it can."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from rules.advice import rehearsal
from rules.advice.rehearsal import Scratch
from rules.engine import timeline
from rules.rangers import first_aid
from rules.rangers.sheet import Ranger, RangersScene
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


def after_rescue(scene: RangersScene, patient: Ranger, medic: Ranger | None) -> Steps[Sheets]:
    """Each round the medic gives quick first aid, unless theirs is under way, and then the round ends."""

    def standing(now: RangersScene) -> Hashable:
        sheet, helper = now.characters[patient.id], now.characters[(medic or patient).id]
        saves = sheet.dying_state and (sheet.dying_state.successes, sheet.dying_state.rolled)
        waits = helper.giving_aid and helper.giving_aid.ends - now.clock
        injury = (sheet.untreated, bool(sheet.aid_checks)) if medic else None
        return sheet.hp, saves, injury, waits, helper.busy_until > now.clock

    def go_on(now: RangersScene) -> None:
        helper, state = now.characters[(medic or patient).id], now.characters[patient.id].dying_state
        assert state
        if medic and not helper.giving_aid and helper.busy_until <= now.clock:
            first_aid.give(patient.id, medic.id, quick=True).play(now)
        else:
            at_once(timeline.run(now, max(state.round_ends, helper.busy_until)))

    start = _pair(scene, patient, medic)
    scenes, leads = {standing(start): start}, dict[Hashable, dict[Hashable, float]]()
    going, ended = {standing(start): 1.0}, defaultdict[Hashable, float](float)
    while going:
        following: dict[Hashable, float] = defaultdict(float)
        for key, chance in going.items():
            if not scenes[key].characters[patient.id].dying:
                ended[key] += chance
                continue
            if key not in leads:
                ways = yield from rehearsal.branches(scenes[key], go_on, standing)
                leads[key] = {standing(way.scene): float(way.chance) for way in ways}
                scenes = {standing(way.scene): way.scene for way in ways} | scenes
            for after, share in leads[key].items():
                following[after] += chance * share
        going = {key: chance for key, chance in following.items() if chance > UNSEEN}
    sheets = [(scenes[key].characters[patient.id], chance / sum(ended.values())) for key, chance in ended.items()]
    return [(sheet, chance) for sheet, chance in sheets if not sheet.dead]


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
