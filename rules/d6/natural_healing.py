"""Natural healing: rest for the period, then roll full Strength (REUP p. 102)."""

from dataclasses import replace

from rules.d6 import ailments, character_points, wounds
from rules.d6.periods import REST, Period, period
from rules.d6.settings import D6Settings, RestRolls
from rules.d6.sheet import D6Character, D6Scene, Wound
from rules.d6.skills import POINTS_FOR_A_ROLL
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.offers import Offer
from rules.engine.reports import Chances
from rules.engine.scene import require_alive
from rules.engine.state import Pace, Who
from rules.values import odds
from rules.values.checks import PLAIN, Check, Modifier, Roll, Throw
from rules.values.dice import Dice
from rules.values.gametime import day_of, moment, when
from rules.values.refusal import Refusal

PACE_DICE = {Pace.EASY: Dice(1), Pace.ACTIVE: Dice(-1)}


def running_period(scene: D6Scene, character: D6Character) -> Period:
    """The character's rest period, or a refusal that says why there is none."""
    require_alive(character)
    if character.wound is Wound.HEALTHY:
        raise Refusal(f"{character.name} is healthy, and has nothing to rest off.")
    if character.dying:
        raise Refusal(f"{character.name} is dying. Rest begins once they are stable: /stabilize.")
    if character.recovery:
        doing = "in a bacta tank" if character.in_tank else "recovering from surgery"
        raise Refusal(f"{character.name} is {doing}, which heals without a roll. /due says when.")
    found = period(character, scene.settings)
    assert found
    return found


def owed_period(scene: D6Scene, character: D6Character) -> Period | None:
    found = None if character.dying or character.recovery else period(character, scene.settings)
    return found if found and found.due <= scene.clock else None


def healing_check(character: D6Character, pace: Pace, settings: D6Settings) -> Check:
    modifiers = (Modifier(PACE_DICE[pace], f"{pace} pace"),) if pace in PACE_DICE else ()
    label = f"{character.name}'s Strength"
    return Check(label, character.strength, modifiers, settings.wild_die, roller=character.id, points=POINTS_FOR_A_ROLL)


def read_table(character: D6Character, total: int) -> Wound:
    row = REST[character.wound]
    if total < row.worsens_below:
        return character.wound.worse()
    return character.healed_to(character.wound.better()) if total >= row.improves_from else character.wound


def can_help(character: D6Character) -> bool:
    return character.healed_to(character.wound.better()) is not character.wound


def chances(character: D6Character, check: Check) -> Chances:
    row = REST[character.wound]
    better = odds.at_least(check, row.improves_from) if can_help(character) else odds.NEVER
    worse = 1 - odds.at_least(check, row.worsens_below)
    return Chances(better, dies=worse) if character.wound.worse() is Wound.DEAD else Chances(better, worse)


@action("d6.rest.roll", Need.REST, stamp=lambda scene, who: (found := owed_period(scene, who)) and found.due)
def roll(scene: D6Scene, who: Who, throw: Throw = PLAIN) -> None:
    patient = scene.own(who)
    found = running_period(scene, patient)
    if found.due > scene.clock:
        raise Refusal(f"{patient.name} is still resting. The roll falls due on {when(found.due, scene.clock)}.")
    check = healing_check(patient, found.pace, scene.settings).given(throw)
    _confirm_if_deadly(scene, patient, check, throw, found.due)
    character_points.settle(scene, _rested(patient.id, scene.roll(check, throw.total), found.due))


@action("d6.rest.outcome")
def _rested(scene: D6Scene, who: int, made: Roll, due: int) -> None:
    before = scene.characters[who]
    after = wounds.at_level(before, read_table(before, made.total), scene.clock, since=due)
    # Ruling: the next period starts when this roll fell due, however late it is made.
    after = wounds.fresh_period(after, due, scene.clock)
    _tell(scene, before, _quietly_owed(scene, after), made, due)


def _confirm_if_deadly(scene: D6Scene, patient: D6Character, check: Check, throw: Throw, due: int) -> None:
    risks = []
    if throw.total is None and (risk := chances(patient, check)).dies:
        risks = [f"This roll can kill. {_reading(patient.wound)}", f"{check.pool}: {risk}"]
    scene.consent.require(f"Make {patient.name}'s healing roll for {moment(due)}?", risks, [patient], patient.owner)


def _reading(wound: Wound) -> str:
    row = REST[wound]
    worse = "dead" if wound.worse() is Wound.DEAD else "worse"
    return f"Up to {row.worsens_below - 1}: {worse} · {row.improves_from}+: better"


def _tell(scene: D6Scene, before: D6Character, after: D6Character, made: Roll, due: int) -> None:
    kind = wounds.event_kind(before, after)
    verdict = {Kind.HEALING: "better", Kind.HARM: "worse", Kind.DEATH: "dead"}.get(kind, "no change")
    held = made.total >= REST[before.wound].improves_from and after.wound is before.wound
    # The row of the table stands where a target would.
    shown = replace(
        made, check=replace(made.check, label=f"{made.check.label} for day {day_of(due)}"), row=_reading(before.wound)
    )
    scene.tell(
        kind,
        f"{before.name}'s healing roll{'' if scene.timed else f' for {moment(due)}'}: {verdict}",
        scene.put(after),
        rolls=[shown],
        change=(wounds.state(before), wounds.state(after)),
        notes=[ailments.needing_surgery(after) if held else ""],
        series="healing rolls",
        ping=True,
    )


def _quietly_owed(scene: D6Scene, character: D6Character) -> D6Character:
    """A roll's reply offers the next owed roll, so that one needs no reminder."""
    found = owed_period(scene, character)
    if scene.timed or not found or not character.rest:
        return character
    return replace(character, rest=replace(character.rest, announced=found.due))


def owed(scene: D6Scene, character: D6Character) -> Offer | None:
    return (
        roll(character.id).offer(scene, f"Roll for {character.name}", character)
        if owed_period(scene, character)
        else None
    )


def is_safe(scene: D6Scene, character: D6Character, found: Period) -> bool:
    """Ruling: a roll is made for a player only if it can't kill, and can help."""
    risk = chances(character, healing_check(character, found.pace, scene.settings))
    return bool(risk.better or risk.worse) and not risk.dies and can_help(character)


def _rolls_itself(scene: D6Scene, character: D6Character, found: Period) -> bool:
    return scene.settings.rest_rolls is RestRolls.AUTO and is_safe(scene, character, found)


def _due(scene: D6Scene, character: D6Character) -> int | None:
    rest = character.rest
    if rest is None or rest.paused_at is not None or not (found := period(character, scene.settings)):
        return None
    return found.due if rest.announced != found.due or _rolls_itself(scene, character, found) else None


def _period_ends(scene: D6Scene, character: D6Character) -> None:
    found = running_period(scene, character)
    if _rolls_itself(scene, character, found):
        roll(character.id).play(scene)
        return
    assert character.rest
    scene.put(replace(character, rest=replace(character.rest, announced=found.due)))
    check = healing_check(character, found.pace, scene.settings)
    notes = [f"{character.condition.capitalize()}, rolling {check.pool}: {chances(character, check)}"]
    scene.tell(Kind.DUE, f"{character.name} has rested: a healing roll is due", character, notes=notes, ping=True)


PERIOD_ENDS = Effect(_due, _period_ends)
