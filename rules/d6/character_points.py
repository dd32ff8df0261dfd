"""Character Points (REUP pp. 84–85): one more die on a roll that has been seen.

No mechanic knows about them. Each hands `settle` its outcome: an action whose inputs include `who` it
falls on and the roll that was `made`. Spending a point takes back what that outcome did, and plays it again.
"""

from dataclasses import fields, replace

from rules.advice import rehearsal
from rules.d6.sheet import D6Character, D6Scene
from rules.engine.actions import Action, action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.state import Elapsed
from rules.values.checks import Roll, with_point
from rules.values.gametime import MINUTE
from rules.values.refusal import Refusal

WINDOW = Elapsed(jumped=MINUTE, ran=10 * MINUTE)
"""Ruling: how far the clock may move before the chance has gone."""
ANY_LUCK = 1000


def settle(scene: D6Scene, outcome: Action) -> None:
    """Play a roll's outcome, and offer a point if one could change it."""
    before = scene.characters[outcome.inputs["who"]]
    worth_a_point = _is_worth_a_point(scene, outcome)
    outcome.play(scene)
    if worth_a_point:
        after = scene.characters[before.id]
        # A new period only tidies old paces away, and the player may choose another before they spend.
        changed = [f.name for f in fields(before) if getattr(before, f.name) != getattr(after, f.name)]
        _offer(scene, outcome, before, tuple(name for name in changed if name != "paces"))


def _with_roll(outcome: Action, made: Roll) -> Action:
    return replace(outcome, inputs={**outcome.inputs, "made": made})


def _same(scene: D6Scene, outcome: Action, other: Roll) -> bool:
    """Whether the other roll would leave the same sheet."""
    sheets = [rehearsal.played(scene, one.play).characters for one in (outcome, _with_roll(outcome, other))]
    return sheets[0][outcome.inputs["who"]] == sheets[1][outcome.inputs["who"]]


def _may_spend(scene: D6Scene, made: Roll) -> bool:
    roller = scene.characters.get(made.check.roller or 0)
    return bool(roller and roller.character_points and not made.entered and len(made.points) < made.check.points)


def _is_worth_a_point(scene: D6Scene, outcome: Action) -> bool:
    made: Roll = outcome.inputs["made"]
    if isinstance(scene, rehearsal.Scratch) or not _may_spend(scene, made):
        return False
    if made.check.target:
        return not made.succeeded
    return not _same(scene, outcome, replace(made, total=made.total + ANY_LUCK))


def _offer(scene: D6Scene, outcome: Action, before: D6Character, changed: tuple[str, ...]) -> None:
    roller, subject = scene.characters[outcome.inputs["made"].check.roller], scene.characters[before.id]
    action, label = spend(outcome.dump(), before, changed), f"Spend a Character Point: {roller.name}"
    about = tuple(dict.fromkeys((subject.id, roller.id)))
    scene.offers.append(action.offer(scene, label, subject, about=about, lapses=WINDOW, timed=scene.timed))


def _footing(scene: D6Scene, subject: D6Character) -> object:
    """What later play builds on. A death check, a new name or a secret dose builds nothing."""
    since = subject.rest and subject.rest.since
    under_way = subject.recovery and (subject.recovery.since, subject.recovery.lasts)
    return subject.wound.value, subject.dying, under_way, since, subject.medpac_uses, subject.stuns


@action("d6.character_point", Need.BOOST, stamp=_footing, in_fight=True)
def spend(scene: D6Scene, stored_outcome: str, before: D6Character, changed: tuple[str, ...]) -> None:
    outcome = Action.load(stored_outcome)
    spender = scene.own(outcome.inputs["made"].check.roller)
    if not spender.character_points:
        raise Refusal(f"{spender.name} has no Character Points left.")
    spender = scene.put(replace(spender, character_points=spender.character_points - 1))
    made, present = with_point(outcome.inputs["made"], scene.dice), scene.characters[before.id]
    text = f"{spender.name} spends a Character Point ({spender.character_points} left)"

    scene.put(replace(present, **{name: getattr(before, name) for name in changed}))
    if not _same(scene, outcome, made):
        scene.tell(Kind.ROLL, text, spender, present)
        settle(scene, _with_roll(outcome, made))
        return
    # Nothing is settled again, so a count of dying or a time unconscious goes on as it was.
    scene.put(present)
    succeeds = made.check.target and made.succeeded
    scene.tell(Kind.ROLL, f"{text}: {'success' if succeeds else 'not enough'}", spender, present, rolls=[made])
    if _may_spend(scene, made) and not succeeds:
        _offer(scene, _with_roll(outcome, made), before, changed)
