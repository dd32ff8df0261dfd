"""Character Points (REUP pp. 84–85): one more die on a roll that has been seen.

No mechanic knows about them. Each hands `settle` its outcome: an action whose inputs include `who` it
falls on and the roll that was `made`. Spending a point takes back what that outcome did, and plays it again.
"""

from collections.abc import Iterator
from dataclasses import fields

from rules.advice import rehearsal
from rules.d6.core.skills import POINTS_FOR_A_ROLL, POINTS_TO_RESIST
from rules.d6.mechanic import Mechanic
from rules.d6.settings import D6Settings
from rules.d6.sheet import D6Character, D6Scene
from rules.engine.actions import Action, action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.reports import Topic
from rules.engine.state import Elapsed
from rules.values.checks import Roll, with_point
from rules.values.copies import replace
from rules.values.gametime import MINUTE, span
from rules.values.refusal import Refusal

WINDOW = Elapsed(jumped=MINUTE, ran=10 * MINUTE)
"""Ruling: how far the clock may move before the chance has gone."""
ANY_LUCK = 1000


def settle(scene: D6Scene, outcome: Action, open_ended: bool = False) -> None:
    """Play a roll's outcome, and offer a point if one could change it. Any might, where the GM reads the total."""
    before = scene.characters[outcome.inputs["who"]]
    outcome.play(scene)
    if _is_worth_a_point(scene, outcome, before, open_ended):
        after = scene.characters[before.id]
        # A new period only tidies old paces away, and the player may choose another before they spend.
        changed = [f.name for f in fields(before) if getattr(before, f.name) != getattr(after, f.name)]
        _offer(scene, outcome, before, tuple(name for name in changed if name != "paces"))


def _with_roll(outcome: Action, made: Roll) -> Action:
    return replace(outcome, inputs={**outcome.inputs, "made": made})


def _same(scene: D6Scene, outcome: Action, other: Roll) -> bool:
    """Whether the other roll would come to the same thing."""
    if other.check.target and other.succeeded != outcome.inputs["made"].succeeded:
        return False
    sheets = [rehearsal.played(scene, one.play).characters for one in (outcome, _with_roll(outcome, other))]
    return sheets[0][outcome.inputs["who"]] == sheets[1][outcome.inputs["who"]]


def _may_spend(scene: D6Scene, made: Roll) -> bool:
    roller = scene.characters.get(made.check.roller or 0)
    return bool(roller and roller.character_points and not made.entered and len(made.points) < made.check.points)


def _is_worth_a_point(scene: D6Scene, outcome: Action, before: D6Character, open_ended: bool) -> bool:
    made: Roll = outcome.inputs["made"]
    if isinstance(scene, rehearsal.Scratch) or not _may_spend(scene, made):
        return False
    if made.check.target:
        return not made.succeeded
    if open_ended or scene.characters[before.id] == before:
        return open_ended
    then = rehearsal.Scratch(scene)
    then.put(before)
    return not _same(then, outcome, replace(made, total=made.total + ANY_LUCK))


def _offer(scene: D6Scene, outcome: Action, before: D6Character, changed: tuple[str, ...]) -> None:
    roller, subject = scene.characters[outcome.inputs["made"].check.roller], scene.characters[before.id]
    action, label = spend(outcome.dump(), before, changed), f"Spend a Character Point: {roller.name}"
    about = tuple(dict.fromkeys((subject.id, roller.id)))
    scene.offers = [offer for offer in scene.offers if not (offer.lapses and offer.about == about)]
    scene.offers.append(action.offer(scene, label, subject, about=about, lapses=WINDOW, timed=scene.timed))


def _footing(scene: D6Scene, subject: D6Character) -> object:
    """What later play builds on. A death check, a new name or a secret dose builds nothing."""
    since = subject.rest and subject.rest.since
    under_way = subject.recovery and (subject.recovery.since, subject.recovery.lasts)
    courses = [(poison.taken, poison.identified) for poison in subject.poisons], len(subject.hastened)
    return subject.wound.value, subject.dying, under_way, since, subject.medpac_uses, subject.stuns, courses


@action("d6.character_point", Need.BOOST, stamp=_footing, in_fight=True)
def spend(scene: D6Scene, stored_outcome: str, before: D6Character, changed: tuple[str, ...]) -> None:
    outcome = Action.load(stored_outcome)
    spender = scene.own(outcome.inputs["made"].check.roller)
    if not spender.character_points:
        raise Refusal(f"{spender.name} has no Character Points left.")
    spender = scene.put(replace(spender, character_points=spender.character_points - 1))
    made, present = with_point(outcome.inputs["made"], scene.dice), scene.characters[before.id]
    text = f"{spender.name} spends a Character Point" + ("" if spender.foe else f" ({spender.character_points} left)")

    scene.put(replace(present, **{name: getattr(before, name) for name in changed}))
    if not _same(scene, outcome, made):
        scene.tell(Kind.ROLL, text, spender, present)
        settle(scene, _with_roll(outcome, made))
        return
    # Nothing is settled again, so a count of dying or a time unconscious goes on as it was.
    scene.put(present)
    verdict = "not enough" if changed or made.check.target else made.total
    scene.tell(Kind.ROLL, f"{text}: {verdict}", spender, present, rolls=[made])
    if _may_spend(scene, made):
        _offer(scene, _with_roll(outcome, made), before, changed)


def _manual(settings: D6Settings) -> Iterator[Topic]:
    yield Topic(
        "character points",
        (
            f"After seeing a roll, its owner may spend up to {POINTS_FOR_A_ROLL} Character Points, or "
            f"{POINTS_TO_RESIST} to resist damage. Each adds a die that rolls again on a 6. The result has a button "
            "for it, and the same roll is settled again, even if it had killed.",
        ),
        rulings=(
            "The button is there only if a point could change the outcome. It lasts until that outcome has been built "
            f"on, a GM moves time by more than {span(WINDOW.jumped)}, or the clock has run for "
            f"{span(int(WINDOW.ran))} of real time. A changed outcome applies "
            "from the moment of spending.",
            "An entered total is final, and a death check takes no points.",
        ),
        words="cp, points, spend",
        pages="REUP pp. 84–85",
    )


MECHANIC = Mechanic(topics=_manual)
