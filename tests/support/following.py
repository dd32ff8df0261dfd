"""Following a triage's first step again and again, through the real rules and every way that the dice can fall."""

from collections import Counter

from rules import triage
from rules.advice import rehearsal
from rules.common import clock
from rules.engine import timeline
from rules.values.copies import replace
from rules.values.steps import at_once

UNSEEN = 1e-5


def chances_of_being_well(table, within, is_well):
    start, known = table.scene(), {}

    def standing(scene):
        sheets = [replace(c, wakes_at=None) if hasattr(c, "wakes_at") else c for c in scene.characters.values()]
        return repr((scene.clock, sheets, scene.head.stock))

    def follow(scene, horizon, chance):
        if chance < UNSEEN:
            return {}
        # What was followed as a rare way has had more left out, so it can't stand for a likely one.
        if (key := (standing(scene), horizon)) not in known or chance > 10 * known[key][0]:
            known[key] = chance, take_a_step(scene, horizon, chance)
        return known[key][1]

    def take_a_step(scene, horizon, chance):
        steps = at_once(triage.plan(scene, horizon)).steps
        action = steps[0].action if steps else horizon.deadline
        if isinstance(action, int):
            if scene.clock >= horizon.deadline:
                return Counter({c.name: 1 for c in scene.party() if is_well(c)})
            horizon = replace(horizon, seen=min(action, horizon.deadline))
            action = clock.advance(f"{horizon.seen - scene.clock} seconds")

        def play(scratch):
            yield from action.play(scratch) or ()
            yield from timeline.run(scratch, scratch.clock)

        well = Counter()
        for way in at_once(rehearsal.branches(scene, play, standing)):
            assert standing(way.scene) != standing(scene), f"{steps[0].words} changes nothing"
            for name, share in follow(way.scene, horizon.at(way.scene.clock), chance * way.chance).items():
                well[name] += float(way.chance) * share
        return well

    return follow(start, triage.horizon_of(start, within), 1)
