"""Changing a wound level, with all that follows from it. Every mechanic goes through here."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from rules.common import dying
from rules.d6.core.periods import owes_roll
from rules.d6.sheet import MAX_SPANS, D6Character, D6Scene, On, Pause, Rest, Wound
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.reports import Chances
from rules.engine.state import Who
from rules.values import specs
from rules.values.checks import Roll
from rules.values.copies import replace
from rules.values.gametime import MINUTE
from rules.values.limits import MAX_DICE
from rules.values.refusal import Refusal

STUN_COUNTS_FOR = 30 * MINUTE
ON_REACHING = {Wound.HEALTHY: On.NEW_LEVEL | On.HEALTHY, Wound.DEAD: On.NEW_LEVEL | On.DEATH}
DROID_DAMAGE = {
    Wound.WOUNDED: "lightly damaged",
    Wound.WOUNDED_TWICE: "lightly damaged twice",
    Wound.INCAPACITATED: "heavily damaged",
    Wound.MORTALLY_WOUNDED: "severely damaged",
    Wound.DEAD: "nearly obliterated",
}


def counting_stuns(character: D6Character, clock: int) -> tuple[int, ...]:
    """The stuns that are recent enough to count toward a knockout."""
    return tuple(time for time in character.stuns if clock < time + STUN_COUNTS_FOR)


def awake(character: D6Character) -> D6Character:
    return replace(character, knocked_out=False, wakes_at=None)


def fresh_period(character: D6Character, since: int, clock: int) -> D6Character:
    """Start a rest period at `since`, and drop the pauses, hits and paces from before it that no roll can need."""
    rest = None
    if character.rests:
        old = character.rest or Rest(since)
        pauses = tuple(pause for pause in old.pauses if pause.end > since)
        shot_at = tuple(time for time in old.shot_at if time > since)
        strained_at = tuple(time for time in old.strained_at if time > since)
        former = tuple(periods for periods in old.former if periods.until > since)
        rest = Rest(since, pauses=pauses, shot_at=shot_at, strained_at=strained_at, former=former)
    earlier = [change for change in character.paces if change.at <= since]
    # Keep two earlier paces, because someone helpless ignores the last if it's active, and follows the one before.
    paces = (*earlier[-2:], *character.paces[len(earlier) :])
    return paused_if_busy(replace(character, rest=rest, paces=paces), clock)


def paused_if_busy(character: D6Character, clock: int) -> D6Character:
    """Pause or resume the rest period. Ruling: it's paused while dying, in a tank or recovering from surgery."""
    rest, busy = character.rest, character.dying or character.recovery is not None
    if rest is None or busy == (rest.paused_at is not None):
        return character
    if rest.paused_at is None:
        return replace(character, rest=replace(rest, paused_at=clock))
    pauses = (*rest.pauses, Pause(rest.paused_at, clock)) if clock > rest.paused_at else rest.pauses
    return replace(character, rest=replace(rest, paused_at=None, pauses=pauses[-MAX_SPANS:]))


def at_level(character: D6Character, wound: Wound, clock: int, since: int | None = None) -> D6Character:
    """The character with this wound. A change of level starts a new rest period, at `since` or else now."""
    if wound is character.wound:
        return paused_if_busy(character, clock)
    changed = replace(character.upon(ON_REACHING.get(wound, On.NEW_LEVEL)), wound=wound)
    if wound.rank > character.wound.rank:
        changed = changed.upon(On.HURT)
    if wound.rank >= Wound.MORTALLY_WOUNDED.rank:
        changed = awake(changed)  # The wound itself now keeps them unconscious, so drop the timer.
    return fresh_period(changed, clock if since is None else since, clock)


def start_dying(scene: D6Scene, character: D6Character) -> D6Character:
    """Ruling: someone who is dying already keeps their count of rounds, and foes and droids never start dying."""
    if character.foe or character.droid:
        return character
    return paused_if_busy(replace(character, dying_state=character.dying_state or dying.begin(scene)), scene.clock)


def stable(character: D6Character, clock: int) -> D6Character:
    return paused_if_busy(replace(character, dying_state=None), clock)


def require_flesh(patient: D6Character) -> None:
    if patient.droid:
        raise Refusal(f"{patient.name} is a droid, which only /repair can mend.")


def state(character: D6Character) -> str:
    wound = character.wound
    is_out = character.foe and not character.dead and (character.knocked_out or wound.disables)
    if character.droid and wound is not Wound.HEALTHY:
        return DROID_DAMAGE[wound] + (", out of the fight" if is_out else "")
    if is_out:
        return f"{'unconscious' if wound is Wound.HEALTHY else wound}, out of the fight"
    if wound is Wound.MORTALLY_WOUNDED:
        return f"mortally wounded, {'dying' if character.dying else 'stable'}"
    if character.knocked_out:
        return "unconscious" if wound is Wound.HEALTHY else f"{wound}, unconscious"
    return character.condition


def change(before: D6Character, after: D6Character) -> tuple[str, str]:
    """The state before and after, for an event. If the wound is the same, only the part that differs is given."""
    if before.wound is not after.wound or after.foe:
        return state(before), state(after)
    if before.dying != after.dying:
        return ("dying", "stable") if before.dying else ("stable", "dying")
    return ("awake" if before.conscious else "unconscious"), ("awake" if after.conscious else "unconscious")


def chances(better: Fraction, failure: Fraction, on_failure: Wound | None) -> Chances:
    """An attempt's chances, if a failure leaves the wound `on_failure`. None means that a failure is harmless."""
    if on_failure is None:
        return Chances(better)
    return Chances(better, dies=failure) if on_failure is Wound.DEAD else Chances(better, worse=failure)


def losses(scene: D6Scene, before: D6Character, after: D6Character) -> list[str]:
    """Notes on what a hit or a treatment has cut short."""
    notes = []
    restarted = not (before.rest and after.rest and before.rest.since == after.rest.since)
    if restarted and owes_roll(before, scene.settings, scene.clock):
        notes.append("The healing roll that was owed has lapsed.")
    if before.recovery and not after.recovery:
        notes.append(f"The {'time in bacta' if before.in_tank else 'recovery from surgery'} ends with no benefit.")
    if before.pain_held and not (after.pain_held or after.dead):
        notes.append("Control pain ends.")
    return notes


def event_kind(before: D6Character, after: D6Character, otherwise: Kind = Kind.FAILURE) -> Kind:
    if after.dead and not before.dead:
        return Kind.DEATH
    if after.wound is before.wound:
        return otherwise
    return Kind.HARM if after.wound.rank > before.wound.rank else Kind.HEALING


def put_and_tell(
    scene: D6Scene, kind: Kind, text: str, after: D6Character, *others: D6Character, **details: Any
) -> None:
    """Store a changed sheet, and tell an event that shows its state before and after. `details` go to `tell`."""
    before = scene.characters[after.id]
    scene.tell(kind, text, scene.put(after), *others, change=change(before, after), **details)


def report(
    scene: D6Scene,
    text: str,
    after: D6Character,
    medic: D6Character,
    rolls: Iterable[Roll],
    worked: bool,
    notes: Iterable[str] = (),
    also_named: int | None = None,
) -> None:
    """Store the patient's sheet after a treatment, and tell what changed. `also_named` is anyone else in the notes."""
    before = scene.characters[after.id]
    others = [scene.characters[also_named]] if also_named in scene.characters else []
    kind = event_kind(before, after, Kind.HEALING if worked else Kind.FAILURE)
    put_and_tell(scene, kind, text, after, medic, *others, rolls=rolls, notes=[*losses(scene, before, after), *notes])


@action("d6.wound", Need.SET_HEALTH)
def set_wound(
    scene: D6Scene, who: Who, level: Wound, is_dying: bool, conscious: bool | None, stuns: str | int | None
) -> None:
    scene.require_gm("set a wound", "To take a hit, use /damage.")
    before = scene.find(who)
    if is_dying and level is not Wound.MORTALLY_WOUNDED:
        raise Refusal("Only the mortally wounded can be dying. Change the level, or leave out dying.")
    if is_dying and (before.droid or before.foe):
        raise Refusal(f"{before.name} is a {'droid' if before.droid else 'foe'}, and is never dying. Leave out dying.")
    past_waking = level.rank >= Wound.MORTALLY_WOUNDED.rank
    if conscious and past_waking:
        raise Refusal(f"The {level} can't be conscious. Change the level, or leave out conscious.")
    if stuns is not None:
        stuns = specs.count("stuns", stuns, len(counting_stuns(before, scene.clock)))
        if stuns > MAX_DICE:
            raise Refusal(f"stuns must be from 0 to {MAX_DICE}.")

    after = at_level(before, level, scene.clock).upon(On.GM_SETS_WOUND)
    after = start_dying(scene, after) if is_dying else stable(after, scene.clock)
    after = replace(after, knocked_out=True) if conscious is False and not past_waking else awake(after)
    if stuns is not None or level is Wound.HEALTHY:
        after = replace(after, stuns=(scene.clock,) * (stuns or 0))
    notes = losses(scene, before, after)
    if stuns:
        notes.append(f"Stuns: {stuns}.")
    if before.poisons:
        notes.append("The poison stops.")
    text = f"{after.name} is {state(after)}" if state(before) == state(after) else f"{after.name}'s state is set"
    put_and_tell(scene, Kind.OVERRIDE, text, after, notes=notes)
