"""Changing hit points, with all that follows from it. Every mechanic goes through here."""

from collections.abc import Iterable
from typing import Any

from rules.common import dying
from rules.engine.actions import action
from rules.engine.events import Gain, Kind
from rules.engine.game import Need
from rules.engine.state import Who
from rules.rangers import routine
from rules.rangers.sheet import Ranger, RangersScene
from rules.values import specs
from rules.values.checks import Roll
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.limits import MAX_NUMBER
from rules.values.refusal import Refusal

BASE_SAVE_DC, SAVES_TO_STABILIZE = 10, 3


def state(character: Ranger) -> str:
    if character.foe:
        return _state_of_foe(character)
    points = f"{character.hp}/{character.max_hp} HP"
    if character.conscious:
        return points
    if character.hp < 0 and not (character.dying or character.dead):
        return f"{points}, unconscious, stable"
    return f"{points}, {character.condition}"


def _state_of_foe(foe: Ranger) -> str:
    """A foe's hit points are private, so this gives only the damage taken."""
    if foe.dead:
        return "dead"
    words = f"{foe.max_hp - foe.hp} damage taken" if foe.hp < foe.max_hp else "unhurt"
    return words if foe.conscious else f"{words}, out of the fight"


def reconciled(character: Ranger, clock: int) -> Ranger:
    """Bring the timers and treatments into line with the hit points."""
    dead = character.dead
    hurt = character.hp < character.max_hp and not dead
    recovering = hurt and not character.foe
    dying_state = character.dying_state if recovering and character.hp < 0 else None
    resting_since = clock if character.resting_since is None else character.resting_since
    return replace(
        character,
        former_limit=character.former_limit if dead != (character.hp < character.limit_by_settings) else None,
        dying_state=dying_state,
        untreated=min(character.untreated, character.max_hp - character.hp) if hurt else 0,
        giving_aid=character.giving_aid if character.conscious and not character.foe else None,
        resting_since=resting_since if character.resting else None,
        routine_at=(character.routine_at or routine.after(clock)) if recovering and not dying_state else None,
        care=character.care if recovering else None,
        hospital=None if dead or character.foe else character.hospital,
    )


def hurt(scene: RangersScene, character: Ranger, amount: int) -> Ranger:
    """The character after damage. It allows first aid again, and resets their count of successful saves."""
    if not amount:
        return character
    state = replace(character.dying_state, successes=0) if character.dying_state else dying.begin(scene)
    untreated = amount + (0 if character.aid_checks else character.untreated)
    hp = max(character.hp - amount, -MAX_NUMBER)
    return reconciled(replace(character, hp=hp, dying_state=state, untreated=untreated, aid_checks=0), scene.clock)


def healed(character: Ranger, amount: int, clock: int) -> Ranger:
    return reconciled(replace(character, hp=min(character.hp + amount, character.max_hp)), clock)


def stable(character: Ranger, clock: int) -> Ranger:
    return reconciled(replace(character, dying_state=None), clock)


def gain(scene: RangersScene, before: Ranger, amount: int, source: str, rolls: Iterable[Roll] = ()) -> None:
    """Apply routine healing as time passes. The owner is pinged only on waking up and on full recovery."""
    after = scene.put(healed(before, amount, scene.clock))
    summed = Gain(before.hp, after.hp, ((source, after.hp - before.hp),))
    text = f"{after.name} heals" if amount else f"{after.name}'s care brings no healing"
    scene.tell(Kind.HEALING, text, after, gain=summed, rolls=rolls)
    if after.conscious and not before.conscious:
        scene.tell(Kind.HEALING, f"{after.name} wakes up", after, ping=True)
    if after.hp == after.max_hp and not after.hospital:  # In hospital, the discharge announces it.
        medic = [c for c in scene.party() if before.care and c.id == before.care.medic]
        text = f"{after.name} is fully recovered" + (", and daily care ends" if before.care else "")
        scene.tell(Kind.HEALING, text, after, *medic, ping=True)


def report(
    scene: RangersScene, kind: Kind, text: str, after: Ranger, *others: Ranger, notes: Iterable[str] = (), **more: Any
) -> None:
    """Store a changed sheet, and tell an event that shows its hit points before and after. `more` goes to `tell`."""
    before = scene.characters[after.id]
    notes = [*notes, how_near_death(after)]
    if before.giving_aid and not after.giving_aid:
        notes.append("The first aid that they were giving lapses.")
    if before.care and not after.care:
        notes.append("Their daily care ends.")
    scene.tell(kind, text, scene.put(after), *others, change=(state(before), state(after)), notes=notes, **more)


def with_sides(dice: Dice) -> Dice:
    """The dice with their sides stated, so that they are shown as 2d6 and not as 2D."""
    return replace(dice, sides=dice.faces) if dice.count else dice


def save_dc(hp: int) -> int:
    return BASE_SAVE_DC - hp


def how_near_death(character: Ranger) -> str:
    """A dying character's DC, run of successes and distance from death."""
    if not character.dying_state:
        return ""
    return (
        f"Save DC {save_dc(character.hp)} · {character.dying_state.successes} of "
        f"{SAVES_TO_STABILIZE} successes in a row · "
        f"{character.hp - character.lowest_hp + 1} HP from death."
    )


@action("rangers.hp", Need.SET_HEALTH)
def set_hp(scene: RangersScene, who: Who, typed: str | int, is_stable: bool) -> None:
    scene.require_gm("set hit points", "To take a hit, use /damage.")
    before = scene.find(who)
    value = specs.whole_number("value", typed)
    if value > 0 and specs.has_sign(typed):
        raise Refusal(f"+{value} could be a change or the new total. /heal adds HP, and value:{value} sets them.")
    if value > before.max_hp:
        raise Refusal(f"{before.name}'s maximum is {before.max_hp} HP. /sheet edit raises max_hp.")
    if value < -MAX_NUMBER:
        raise Refusal(f"value must be at least {-MAX_NUMBER}.")
    after = replace(before, former_limit=None) if before.dead and value > before.hp else before
    # Ruling: HP taken away are new damage.
    after = hurt(scene, after, before.hp - value) if value < before.hp else replace(after, hp=value)
    dying_state = None if is_stable else after.dying_state or dying.begin(scene)
    after = reconciled(replace(after, dying_state=dying_state), scene.clock)
    same = state(before) == state(after)
    text = f"{after.name} is already at {state(after)}" if same else f"{after.name}'s HP are set"
    report(scene, Kind.OVERRIDE, text, after)


def edited(scene: RangersScene, before: Ranger | None, after: Ranger) -> Ranger:
    if before and before.dead != after.dead:
        raise Refusal(f"That would decide whether {after.name} lives, at {after.hp} HP. A GM uses /hp first.")
    after = replace(after, death_below=scene.settings.death_below)
    if before and before.foe and not after.foe:
        after = replace(after, dying_state=dying.begin(scene))  # `reconciled` drops it unless they are below 0 HP.
    return reconciled(replace(after, hp=min(after.hp, after.max_hp) if before else after.max_hp), scene.clock)
