"""Natural healing: rest for the period, then roll full Strength."""

from dataclasses import replace

from rules.d6 import wounds
from rules.d6.character_points import revisable
from rules.d6.periods import REST, Period, owes_roll, period
from rules.d6.sheet import KEY, MAX_SPANS, D6Character, PaceChange, Wound
from rules.d6.skills import POINTS_FOR_A_ROLL
from rules.d6.wounds import D6Scene
from rules.engine.actions import Offer, Who, action
from rules.engine.events import Kind
from rules.engine.game import Effect
from rules.engine.reports import Chances
from rules.engine.scene import require_alive
from rules.engine.state import Pace, RestRolls, Settings
from rules.values import odds
from rules.values.checks import PLAIN, Check, Modifier, Throw
from rules.values.dice import Dice
from rules.values.gametime import moment, when
from rules.values.refusal import OutOfDate, Refusal

PACE_MODIFIERS = {
    Pace.NORMAL: (),
    Pace.EASY: (Modifier(Dice(1), "easy pace"),),
    Pace.ACTIVE: (Modifier(Dice(-1), "active pace"),),
}
PACE_WORDS = {
    Pace.NORMAL: "rests at the normal pace",
    Pace.EASY: "takes it easy: twice the rest, and +1D to the roll",
    Pace.ACTIVE: "is active: -1D to the roll of any period with active time in it",
}
INSTEAD = "/time advance: healing needs no roll there"


def healing_check(character: D6Character, pace: Pace, settings: Settings) -> Check:
    return Check(
        f"{character.name}'s Strength",
        character.strength,
        PACE_MODIFIERS[pace],
        settings.wild_die,
        roller=character.id,
        points=POINTS_FOR_A_ROLL,
    )


def outcome(character: D6Character, total: int) -> Wound:
    row = REST[character.wound]
    if total < row.worsens_below:
        return character.wound.worse()
    return character.healed_to(character.wound.better()) if total >= row.improves_from else character.wound


def chances(character: D6Character, check: Check) -> Chances:
    row = REST[character.wound]
    can_improve = outcome(character, row.improves_from) is not character.wound
    better = odds.at_least(check, row.improves_from) if can_improve else odds.NEVER
    worse = 1 - odds.at_least(check, row.worsens_below)
    return Chances(better, dies=worse) if character.wound.worse() is Wound.DEAD else Chances(better, worse)


def reading(wound: Wound) -> str:
    row = REST[wound]
    worse = "dead" if wound.worse() is Wound.DEAD else "worse"
    same = f"{row.worsens_below}–{row.improves_from - 1}"
    return f"Up to {row.worsens_below - 1}: {worse} · {same}: same · {row.improves_from}+: better"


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


@revisable(INSTEAD)
def roll(scene: D6Scene, who: Who, throw: Throw = PLAIN, due: int | None = None) -> None:
    """`due` is the roll that a button was made for."""
    before = scene.own(who)
    if due is not None and ((offered := _owed_period(scene, before)) is None or offered.due != due):
        raise OutOfDate
    found = running_period(scene, before)
    if found.due > scene.clock:
        raise Refusal(f"{before.name} is still resting. The roll falls due on {when(found.due, scene.clock)}.")
    check = healing_check(before, found.pace, scene.settings).given(throw)
    risks = []
    if throw.total is None and before.wound.worse() is Wound.DEAD and (risk := chances(before, check)).dies:
        risks = [f"This roll can kill. {reading(before.wound)}", f"{check.pool}: {risk}"]
    scene.consent.require(f"Make {before.name}'s healing roll?", risks, [before], before.owner)

    made = scene.roll(check, throw.total)
    after = wounds.at_level(before, outcome(before, made.total), scene.clock, since=found.due)
    # Ruling: the next period starts when this roll fell due, however late it is made.
    after = _quietly_owed(scene, wounds.fresh_period(after, found.due, scene.clock))
    kind = wounds.tone(before, after)
    verdict = {Kind.HEALING: "better", Kind.HARM: "worse", Kind.DEATH: "dead"}.get(kind, "no change")
    held = made.total >= REST[before.wound].improves_from and after.wound is before.wound
    scene.tell(
        kind,
        f"{before.name}'s healing roll for {moment(found.due)}: {verdict}",
        scene.put(after),
        rolls=[made],
        change=(wounds.state(before), wounds.state(after)),
        notes=[reading(before.wound), "Only /surgery can heal this injury past wounded." if held else ""],
        ping=True,
    )


def _quietly_owed(scene: D6Scene, character: D6Character) -> D6Character:
    """A roll's reply offers the next owed roll, so that one needs no reminder."""
    found = _owed_period(scene, character)
    if scene.timed or not found or not character.rest:
        return character
    return replace(character, rest=replace(character.rest, announced=found.due))


def _owed_period(scene: D6Scene, character: D6Character) -> Period | None:
    found = None if character.dying or character.recovery else period(character, scene.settings)
    return found if found and found.due <= scene.clock else None


def owed(scene: D6Scene, character: D6Character) -> Offer | None:
    if found := _owed_period(scene, character):
        make = roll(character.id, PLAIN, found.due)
        return Offer(label=f"Roll for {character.name}", action=make.dump(), about=(character.id,))
    return None


def _rolls_itself(scene: D6Scene, character: D6Character, found: Period) -> bool:
    """Ruling: `auto` leaves a roll to the player if it could kill, or if it can't help."""
    if scene.settings.rest_rolls is not RestRolls.AUTO:
        return False
    risk = chances(character, healing_check(character, found.pace, scene.settings))
    return bool(risk.better or risk.worse) and not risk.dies and not _held_by_injury(character)


def _held_by_injury(character: D6Character) -> bool:
    return character.wound is Wound.WOUNDED and character.needs_surgery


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


def with_pace(character: D6Character, pace: Pace, clock: int) -> D6Character:
    # A pace that was held for no time leaves no trace, and without a wound there is no past to remember.
    past = tuple(change for change in character.paces if change.at < clock and character.rest)
    unchanged = pace is (past[-1].pace if past else Pace.NORMAL)
    return replace(character, paces=past if unchanged else (*past, PaceChange(clock, pace)))


def set_pace(scene: D6Scene, character: D6Character, pace: Pace) -> None:
    if pace is not character.pace:
        if len(character.paces) >= MAX_SPANS:
            raise Refusal(f"{character.name}'s pace has changed too often in one period. Use /rest restart.")
        character = scene.put(with_pace(character, pace, scene.clock))
    found = period(character, scene.settings)
    spoiled = found and found.pace is not pace and pace is not Pace.ACTIVE and found.pace is not Pace.EASY
    cost = "takes -1D" if found and found.pace is Pace.ACTIVE else "can't earn +1D"
    notes = [f"This period has active time in it, so it {cost}. /rest restart begins a clean one."]
    scene.tell(Kind.NOTE, f"{character.name} {PACE_WORDS[pace]}", character, notes=notes if spoiled else [])


@action(KEY, INSTEAD)
def restart(scene: D6Scene, who: Who) -> None:
    before = scene.own(who)
    running_period(scene, before)
    notes = ["The healing roll that was owed has lapsed."] * owes_roll(before, scene.settings, scene.clock)
    if before.pace is Pace.ACTIVE:
        notes.append("The pace is still active, which costs this period -1D too. /rest pace changes it.")
    after = scene.put(wounds.fresh_period(before, scene.clock, scene.clock))
    scene.tell(Kind.NOTE, f"{after.name} starts a new rest period", after, notes=notes)
