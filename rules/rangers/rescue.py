"""The chances of someone dying, through the real rounds: with one first aid, and with first aid kept up."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from rules.advice import rehearsal
from rules.advice.rehearsal import Branch, Scratch
from rules.engine import timeline
from rules.engine.reports import Chances
from rules.rangers import dying, first_aid
from rules.rangers.settings import RangersSettings
from rules.rangers.sheet import Ranger, RangersScene
from rules.values import odds
from rules.values.copies import replace
from rules.values.steps import Steps, at_once

UNSEEN = 1e-6
"""A way that is less likely than this changes no figure that is shown."""

Sheets = list[tuple[Ranger, float]]
"""What a patient could be like, each with its chance. What is missing from the whole is the chance of death."""


def aiding(scene: RangersScene, patient: Ranger) -> list[Ranger]:
    return [c for c in scene.characters.values() if c.giving_aid and c.giving_aid.patient == patient.id]


def _helped(scratch: Scratch[Ranger, RangersSettings], medic: Ranger) -> bool:
    return any(made.succeeded for made in scratch.rolls if made.check.roller == medic.id)


def chances(start: Iterable[Branch[Ranger, RangersSettings]], patient: Ranger, medic: Ranger) -> Steps[Chances]:
    """That this medic's first aid succeeds, and that the patient dies if no more help comes."""
    better = dies = odds.NEVER
    going = [(branch.scene, _helped(branch.scene, medic), branch.chance) for branch in start]
    while going:
        scenes, shares = {}, defaultdict[object, Fraction](Fraction)
        for scene, helped, chance in going:
            now = scene.characters[patient.id]
            if now.dead or not (medics := aiding(scene, now)):
                better += chance * helped
                dies += chance * (1 - dying.survival(now, scene.settings) if now.dying else now.dead)
                continue
            due = next(timeline.coming(scene, [now, *medics]))

            def outcome(scratch: Scratch[Ranger, RangersSettings], helped: bool = helped) -> tuple[object, bool]:
                return tuple(scratch.characters.values()), helped or _helped(scratch, medic)

            narrowed = rehearsal.in_the_open(scene, now, {c.id: c for c in [now, *medics]}.values())
            for branch in (yield from rehearsal.branches(narrowed, partial(timeline.fire, due=due), outcome)):
                key = outcome(branch.scene)
                scenes[key] = branch.scene
                shares[key] += chance * branch.chance
        going = [(scene, key[1], shares[key]) for key, scene in scenes.items()]
    return Chances(better, dies=dies)


def pair(scene: RangersScene, patient: Ranger, medic: Ranger | None) -> RangersScene:
    narrow = Scratch(scene)
    narrow.actor = None
    narrow.characters = {c.id: replace(c, care=None) for c in (medic, patient) if c}
    return narrow


class Rescue(NamedTuple):
    sheets: Sheets
    freed: list[float]
    """The chance that the medic is done with this patient, at the start of each round."""

    @property
    def lives(self) -> float:
        return min(sum(chance for _, chance in self.sheets), 1)


def starts_aid(scene: RangersScene, patient: Ranger, medic: Ranger, quick: bool) -> bool:
    """Whether a medic who keeps up this kind has an attempt to start now. Quick aid breaks off the slower."""
    under_way = medic.giving_aid and not (quick and medic.giving_aid.patient == patient.id)
    return not under_way and medic.busy_until <= scene.clock


def kept_up(
    scene: RangersScene, patient: Ranger, medic: Ranger | None, quick: bool = True, free_by: Sequence[float] = (1,)
) -> Steps[Rescue]:
    """The medic gives this kind of first aid, again and again, and the rounds end, until the patient isn't dying.

    `free_by` is the `freed` of the medic's last patient.
    """

    def standing(now: RangersScene) -> Hashable:
        sheet, helper = now.characters[patient.id], now.characters[(medic or patient).id]
        saves = sheet.dying_state and (sheet.dying_state.successes, sheet.dying_state.rolled)
        waits = helper.giving_aid and helper.giving_aid.ends - now.clock
        injury = (sheet.untreated, bool(sheet.aid_checks)) if medic else None
        return sheet.hp, saves, injury, waits, helper.busy_until > now.clock

    def a_round(aided: bool, now: RangersScene) -> None:
        helper = now.characters[(medic or patient).id]
        if aided and starts_aid(now, patient, helper, quick):
            first_aid.give(patient.id, helper.id, quick).play(now)
        if now.characters[patient.id].dying:
            at_once(timeline.run(now, now.clock + now.game.round_seconds))

    start = pair(scene, patient, medic)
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
    return Rescue([(sheet, chance) for sheet, chance in sheets if chance and not sheet.dead], freed)
