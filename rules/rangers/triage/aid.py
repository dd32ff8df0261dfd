"""Where first aid leaves a patient, when it's tried until it has done all that it can."""

from rules.advice import rehearsal
from rules.rangers import first_aid
from rules.rangers.crews import Sheets, narrowed
from rules.rangers.sheet import Ranger, RangersScene
from rules.values.copies import replace
from rules.values.refusal import Refusal
from rules.values.steps import Steps


def after_first_aid(scene: RangersScene, sheets: Sheets, medic: Ranger) -> Steps[Sheets]:
    """A failure costs nothing and can be tried again, so only the size of the success is left to chance."""
    found, heals = Sheets(), dict[int, dict[int, float]]()
    for sheet, chance in sheets:
        if (most := first_aid.can_heal(sheet, None)) not in heals:
            heals[most] = yield from _heals(narrowed(scene, sheet, [medic]), sheet, medic)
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
