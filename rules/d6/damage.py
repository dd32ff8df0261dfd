"""Damage against Strength: stuns, wounds and being knocked out (REUP pp. 100–101)."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.d6 import character_points, wounds
from rules.d6.sheet import MAX_TALLY, D6Character, D6Scene, Wound
from rules.d6.skills import POINTS_TO_RESIST, STUN_PENALTY, skill
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect
from rules.values import dice
from rules.values.checks import Check, Modifier, Roll, Throw
from rules.values.dice import Dice
from rules.values.gametime import MINUTE
from rules.values.specs import spec


class Hit(StrEnum):
    NONE = "no effect"
    STUNNED = "stunned"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    MORTALLY_WOUNDED = "mortally wounded"
    KILLED = "killed"


CHART = {0: Hit.STUNNED, 4: Hit.WOUNDED, 9: Hit.INCAPACITATED, 13: Hit.MORTALLY_WOUNDED, 16: Hit.KILLED}
"""The least margin for each hit."""

STACKING_HITS = (Hit.WOUNDED, Hit.INCAPACITATED, Hit.MORTALLY_WOUNDED)
STACKING = {
    Wound.HEALTHY: (Wound.WOUNDED, Wound.INCAPACITATED, Wound.MORTALLY_WOUNDED),
    Wound.WOUNDED: (Wound.WOUNDED_TWICE, Wound.INCAPACITATED, Wound.MORTALLY_WOUNDED),
    Wound.WOUNDED_TWICE: (Wound.INCAPACITATED, Wound.INCAPACITATED, Wound.MORTALLY_WOUNDED),
    Wound.INCAPACITATED: (Wound.MORTALLY_WOUNDED, Wound.MORTALLY_WOUNDED, Wound.MORTALLY_WOUNDED),
    Wound.MORTALLY_WOUNDED: (Wound.MORTALLY_WOUNDED, Wound.DEAD, Wound.DEAD),
}
STUNNED_OUT_FOR, INCAPACITATED_OUT_FOR = Dice(2), Dice(10)


def read_chart(margin: int) -> Hit:
    return next((hit for least, hit in reversed(CHART.items()) if margin >= least), Hit.NONE)


def resistance(scene: D6Scene, character: D6Character, key: str = "strength") -> Check:
    name, pool = skill(character, key)
    wild = scene.settings.wild_die
    return Check(f"{character.name}'s {name}", pool, wild=wild, roller=character.id, points=POINTS_TO_RESIST)


@dataclass(frozen=True, slots=True)
class Weapon:
    stun: bool = spec("The weapon is set on stun", False)


def damage(scene: D6Scene, character: D6Character, amount: Dice, weapon: Weapon, throw: Throw) -> None:
    blow = scene.roll(
        Check("Stun damage" if weapon.stun else "Damage", dice.code(amount), wild=scene.settings.wild_die)
    )
    check = resistance(scene, character)
    if character.armor:
        check = check.adding(Modifier(character.armor, "armor"))
    resisted = scene.roll(check.given(throw), throw.total)
    character_points.settle(scene, suffer(character.id, resisted, blow, f"{character.name} is hit", weapon.stun))


@action("d6.damage.outcome")
def suffer(scene: D6Scene, who: int, made: Roll, blow: Roll, text: str, stun: bool = False) -> None:
    before, resisted = scene.characters[who], made
    margin = blow.total - resisted.total
    hit = read_chart(margin)
    after, out_for, notes = before, None, []
    if hit is Hit.STUNNED:
        stuns = (*wounds.counting_stuns(before, scene.clock), scene.clock)[-MAX_TALLY:]
        after = replace(before, stuns=stuns)
        out_for = STUNNED_OUT_FOR if len(stuns) >= before.strength.count else None
        notes.append(
            f"{STUN_PENALTY} until the next round ends. Stun {len(stuns)}; {before.strength.count} knock them out."
        )
    elif hit is not Hit.NONE and stun:
        out_for = STUNNED_OUT_FOR
        notes.append("A weapon on stun knocks out instead of wounding.")
    elif hit is not Hit.NONE:
        level = Wound.DEAD if hit is Hit.KILLED else STACKING[before.wound][STACKING_HITS.index(hit)]
        after = wounds.at_level(before, level, scene.clock)
        if level is Wound.MORTALLY_WOUNDED:
            after = wounds.start_dying(scene, after)
            notes.append("/stabilize, a medpac, bacta or surgery can stop the dying.")
        out_for = INCAPACITATED_OUT_FOR if level is Wound.INCAPACITATED else None

    rolls, verdict = [blow, resisted], "knocked out" if stun and out_for else hit
    if out_for and after.wound is not Wound.MORTALLY_WOUNDED:
        after, minutes = knock_out(scene, after, out_for)
        rolls.append(minutes)
    scene.tell(
        wounds.event_kind(before, after, Kind.NOTE if hit is Hit.NONE else Kind.HARM),
        f"{text}. {blow.total} damage - {resisted.total} resisted = {margin}: {verdict}",
        scene.put(after),
        rolls=rolls,
        change=(wounds.state(before), wounds.state(after)),
        notes=notes + wounds.losses(scene, before, after),
        ping=True,
    )


def knock_out(scene: D6Scene, character: D6Character, minutes: Dice) -> tuple[D6Character, Roll]:
    """Ruling: someone who is already out wakes at the later of the two times."""
    made = scene.roll(Check("Minutes unconscious", minutes))
    if character.knocked_out and character.wakes_at is None:
        return character, made
    wakes_at = max(scene.clock + made.total * MINUTE, character.wakes_at or 0)
    return replace(character, knocked_out=True, wakes_at=wakes_at), made


def _wake(scene: D6Scene, character: D6Character) -> None:
    scene.tell(Kind.HEALING, f"{character.name} wakes up", scene.put(wounds.awake(character)))


WAKES = Effect(lambda _, character: character.wakes_at, _wake)
