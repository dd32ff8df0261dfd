"""The chances of someone dying, through the real rounds for as long as one first aid is under way."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from rules.advice import rehearsal
from rules.advice.rehearsal import Branch, Scratch
from rules.engine import timeline
from rules.engine.reports import Chances
from rules.rangers import dying
from rules.rangers.settings import RangersSettings
from rules.rangers.sheet import Ranger, RangersScene
from rules.values import odds
from rules.values.steps import Steps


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
            if now.dead or not (helpers := aiding(scene, now)):
                better += chance * helped
                dies += chance * (1 - dying.survival(now, scene.settings) if now.dying else now.dead)
                continue
            due = next(timeline.coming(scene, [now, *helpers]))

            def outcome(scratch: Scratch[Ranger, RangersSettings], helped: bool = helped) -> tuple[object, bool]:
                return tuple(scratch.characters.values()), helped or _helped(scratch, medic)

            few = rehearsal.in_the_open(scene, now, {c.id: c for c in [now, *helpers]}.values())
            for branch in (yield from rehearsal.branches(few, partial(timeline.fire, due=due), outcome)):
                key = outcome(branch.scene)
                scenes[key] = branch.scene
                shares[key] += chance * branch.chance
        going = [(scene, key[1], shares[key]) for key, scene in scenes.items()]
    return Chances(better, dies=dies)
