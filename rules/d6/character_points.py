"""Character Points: settle the same roll again with one more die.

No mechanic knows about them. A rule declared `revisable` is recorded as it is played, and spending a
point plays it again from the same sheets with the same dice.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec

from rules.d6.sheet import KEY, D6Character
from rules.d6.wounds import D6Scene
from rules.engine.actions import Action, Offer, Rule, action
from rules.engine.events import Kind
from rules.engine.state import Actor
from rules.values.checks import Roll, with_point

P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Replay:
    action: str
    actor: Actor | None
    clock: int
    sheets: tuple[D6Character, ...]
    rolls: tuple[Roll, ...]


class Revisable(Rule[P]):
    def play(self, scene: D6Scene, action: Action) -> None:
        first_event, first_change = len(scene.events.told), len(scene.replaced)
        self.function(scene, *action.inputs)
        events = scene.events.told[first_event:]
        rolls = tuple(made for event in events for made in event.rolls)
        about = tuple(dict.fromkeys(who for event in events for who in event.about))
        for index, made in enumerate(rolls):
            if made.check.roller is None or made.entered or len(made.points) >= made.check.points:
                continue
            roller = scene.characters[made.check.roller]
            if not roller.character_points:
                continue
            earliest = {sheet.id: sheet for sheet in reversed(scene.replaced[first_change:])}
            sheets = tuple(earliest.get(who, scene.characters[who]) for who in about)
            replay = Replay(action.pinned(scene).dump(), scene.actor, scene.clock, sheets, rolls)
            which = made.check.label if sum(bool(r.check.points) for r in rolls) > 1 else roller.name
            offer = Offer(
                label=f"Spend a Character Point: {which}",
                action=spend(replay, index).dump(),
                about=about,
                stamp=scene.stamp(about),
                secret=events[0].secret,
                witness=events[0].witness,
                timed=scene.timed,
            )
            scene.offers.append(offer)


def revisable(instead: str = "") -> Callable[[Callable[Concatenate[D6Scene, P], None]], Rule[P]]:
    return lambda function: Revisable(function, KEY, instead)


@action(KEY)
def spend(scene: D6Scene, replay: Replay, index: int) -> None:
    rolls = list(replay.rolls)
    spender = scene.own(rolls[index].check.roller)
    rolls[index] = with_point(rolls[index], scene.dice)
    left = spender.character_points - 1
    for sheet in replay.sheets:
        scene.put(replace(sheet, character_points=left) if sheet.id == spender.id else sheet)

    present = scene.actor, scene.clock
    scene.actor, scene.clock, scene.kept_rolls = replay.actor, replay.clock, rolls
    scene.consent.settled = True
    Action.load(replay.action).play(scene)
    (scene.actor, scene.clock), scene.kept_rolls = present, ()

    result = scene.events.told[0]
    text = f"{spender.name} spends a Character Point ({left} left), and the roll is settled again"
    named = [scene.characters[who] for who in result.about]
    scene.tell(Kind.ROLL, text, spender, *named, secret=result.secret, witness=result.witness)
    scene.events.told.insert(0, scene.events.told.pop())
