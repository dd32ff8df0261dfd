"""Poison: mixed or defined, given in secret, and resisted at onset."""

import re
from dataclasses import replace

from rules.common import catalogue
from rules.d6 import character_points, damage, skills
from rules.d6.sheet import MAX_EFFECTS, D6Character, D6Scene, Delivery, Poison, Poisoning, Resist
from rules.d6.skills import Level
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Effect, Need
from rules.engine.scene import require_alive
from rules.engine.state import Who
from rules.values import dice, names
from rules.values.checks import PLAIN, Check, Throw
from rules.values.dice import Dice
from rules.values.gametime import MINUTE, span, when
from rules.values.limits import MAX_DURATION
from rules.values.refusal import Refusal

SPECIES, FIRST_AID, MEDICINE = Level.EASY, Level.MODERATE, Level.VERY_EASY


def mixed(name: str) -> Poison:
    """The one poison that the book describes."""
    return Poison(name=name, damage=Dice(1, 10), onset=Dice(1), onset_unit=MINUTE)


def describe(poison: Poison) -> str:
    if poison.onset.count:
        onset = f"{poison.onset} {span(poison.onset_unit).removeprefix('1 ')}s"
        onset = onset if span(poison.onset_unit).startswith("1 ") else f"{poison.onset} × {span(poison.onset_unit)}"
    else:
        onset = span(poison.onset.pips * poison.onset_unit)
    return f"{poison.damage} damage after {onset} · {poison.delivery} · resisted with {poison.resist}"


def require_allowed(scene: D6Scene) -> None:
    if not scene.settings.poison:
        raise Refusal("Poison is off in this campaign. A GM turns it on with /campaign settings poison:True.")


def _onset(scene: D6Scene, text: str) -> tuple[Dice, int]:
    """Read `10 minutes`, `1D6 minutes` or `instant`."""
    typed = text.strip().lower()[:100]
    if typed in ("0", "instant", "immediate", "immediately", "now"):
        return Dice(0, 1), 0
    rolled = re.fullmatch(r"(\d*d6?(?: ?[+-] ?\d+)?) ([a-z]+)", typed)
    if rolled and (unit := scene.calendar.unit(rolled[2])):
        onset = dice.code(dice.parse(rolled[1]))
        if (6 * onset.count + onset.pips) * unit > MAX_DURATION:
            raise Refusal("That onset can be too long. The limit is 10 years.")
        return onset, unit
    return Dice(0, 1), scene.calendar.parse(text, zero=True)


@action("d6.poison.define", Need.AFFLICT)
def define(scene: D6Scene, name: str, harm: Dice, onset: str, delivery: Delivery, resist: Resist) -> None:
    scene.require_gm("use /poison define", "You can mix the book's poison with /poison mix.")
    require_allowed(scene)
    count, unit = _onset(scene, onset)
    poison = Poison(
        name=names.clean(name), damage=dice.code(harm), onset=count, onset_unit=unit, delivery=delivery, resist=resist
    )
    catalogue.define(scene, poison, describe(poison), secret=True)


@action("d6.poison.remove", Need.AFFLICT)
def remove(scene: D6Scene, name: str) -> None:
    catalogue.remove(scene, Poison, name, secret=True)


@action("d6.poison.mix", Need.AFFLICT)
def mix(scene: D6Scene, name: str, who: Who, species_throw: Throw = PLAIN, throw: Throw = PLAIN) -> None:
    require_allowed(scene)
    mixer, name = scene.own(who), names.clean(name)
    skills.require_fit(mixer)
    if len(mixer.vials) >= MAX_EFFECTS:
        raise Refusal(f"{mixer.name} already holds {MAX_EFFECTS} doses, which is the limit.")
    key, level = ("medicine", MEDICINE) if mixer.medicine else ("first_aid", FIRST_AID)
    species = skills.skill_check(scene, mixer, "alien_species", skills.difficulty(scene.settings, SPECIES))
    mixing = skills.skill_check(scene, mixer, key, skills.difficulty(scene.settings, level))
    rolls = [scene.roll(species, species_throw.total), scene.roll(mixing.given(throw), throw.total)]
    works = all(made.succeeded for made in rolls)
    if works:
        scene.put(replace(mixer, vials=(*mixer.vials, name)))
    scene.tell(
        Kind.ROLL if works else Kind.FAILURE,
        f"{mixer.name} mixes {name}: {'one dose' if works else 'it is ineffective'}",
        mixer,
        rolls=rolls,
        notes=[describe(mixed(name)), "The GM gives it with /poison give."] if works else [],
        secret=True,
        witness=mixer.owner,
    )


def doses_held(scene: D6Scene) -> list[tuple[D6Character, str]]:
    """The mixed doses that the actor may know of, and who holds each."""
    return [(holder, name) for holder in scene.playable() for name in holder.vials]


def known(scene: D6Scene) -> list[Poison]:
    """The poisons that the actor may know of. The GM's own stand in front of a mixed one of the same name."""
    defined = catalogue.defined(scene, Poison) if scene.is_gm else []
    poisons = [mixed(name) for _, name in doses_held(scene)] + defined
    return list({names.key(poison.name): poison for poison in poisons}.values())


@action("d6.poison.give", Need.AFFLICT)
def give(scene: D6Scene, name: str, who: Who, throw: Throw = PLAIN) -> None:
    scene.require_gm("give a poison", "Tell your GM who gets it, and how.")
    require_allowed(scene)
    poison = names.find(name, known(scene), "poison", "Make one with /poison mix or /poison define.")
    victim = scene.find(who)
    require_alive(victim)
    if len(victim.poisonings) >= MAX_EFFECTS:
        raise Refusal(f"{victim.name} already has {MAX_EFFECTS} doses waiting, which is the limit.")
    if poison not in scene.catalogue:
        holder = next(holder for holder, vial in doses_held(scene) if vial == poison.name)
        index = holder.vials.index(poison.name)
        scene.put(replace(holder, vials=holder.vials[:index] + holder.vials[index + 1 :]))
        victim = scene.characters[victim.id]
    onset = scene.roll(Check("Onset", poison.onset))
    waiting = Poisoning(poison, scene.clock + max(onset.total, 0) * poison.onset_unit, throw.modifier, throw.total)
    scene.tell(
        Kind.HARM,
        f"{victim.name} is given {poison.name}",
        scene.put(replace(victim, poisonings=(*victim.poisonings, waiting))),
        rolls=[onset] if poison.onset.count else [],
        notes=[describe(poison), f"It stays secret until it strikes, on {when(waiting.strikes, scene.clock)}."],
        secret=True,
    )


def _strike(scene: D6Scene, victim: D6Character) -> None:
    first = min(victim.poisonings, key=lambda waiting: waiting.strikes)
    index = victim.poisonings.index(first)
    victim = scene.put(replace(victim, poisonings=victim.poisonings[:index] + victim.poisonings[index + 1 :]))
    blow = scene.roll(Check("Poison", first.poison.damage))
    check = damage.resistance(scene, victim, first.poison.resist).given(Throw(first.modifier))
    text = f"The poison {first.poison.name} strikes {victim.name}"
    character_points.settle(scene, damage.suffer(victim.id, scene.roll(check, first.total), blow, text))


def _onset_time(scene: D6Scene, character: D6Character) -> int | None:
    return min((waiting.strikes for waiting in character.poisonings), default=None)


STRIKES = Effect(_onset_time, _strike)
