"""What one person should do next, from how their campaign stands. Every command shown works as it is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from cogs.ui.cards import sheet_card
from cogs.ui.format.text import plain
from rules import play
from rules.advice import rehearsal
from rules.common import foes
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import Character
from rules.games import GAMES
from rules.values import names
from rules.values.gametime import when

SHOWN = 3


@dataclass(frozen=True)
class Step:
    state: str
    """How things stand, as plain text."""
    advice: Sequence[str]
    offers: Sequence[Offer] = ()
    patients: Sequence[Character] = ()


def typed(command: str) -> str:
    """Nothing can be escaped inside a code span, so a name that would end one goes without."""
    return plain(command) if "`" in command else f"`{command}`"


def without_a_campaign(may_create: bool) -> Step:
    state = "This channel has no campaign"
    if not may_create:
        return Step(state, ["Ask someone with Manage Channels to start one, or go to your game's channel."])
    starts = [f"{game.title}: `/campaign create name:Our story rules:{game.key}`" for game in GAMES.values()]
    return Step(state, ["Start one, and then ask for help again.", *starts])


def at(scene: Scene[Any], confirms: int) -> Step:
    """`confirms` is how many questions wait for this person's answer."""
    cast = [character for character in scene.party() if scene.acts_for(character) and not character.dead]
    if confirms:
        return Step(f"You have {names.counted(confirms, 'question')} to answer", ["`/due` has **Confirm**."])
    if not cast:
        return _make_a_character(scene)
    return _rescue(scene, cast) or _fight(scene, cast) or _owed(scene, cast) or _mend(scene) or _well(scene, cast)


def _are(characters: Sequence[Character]) -> str:
    return f"{names.listed((c.name for c in characters), SHOWN + 1)} {'is' if len(characters) == 1 else 'are'}"


def _hit(scene: Scene[Any], target: Character) -> str:
    named = "" if scene.active(scene.user) is target else f" character:{target.name}"
    return typed(f"/damage amount:{scene.game.help.hit}{named}")


def _offers(scene: Scene[Any], cast: list[Character]) -> list[Offer]:
    return rehearsal.accepted(scene, play.each_once([offer for one in cast for offer in play.offers_for(scene, one)]))


def _make_a_character(scene: Scene[Any]) -> Step:
    examples = chain(["Ash"], (f"Ash {number}" for number in count(2)))
    name = next(name for name in examples if not names.exact(name, scene.visible()))
    sheet = f"`/sheet {scene.game.key} name:{name} {scene.game.help.sheet}`"
    advice = [f"{'Each player makes one' if scene.is_gm else 'Make one'}, like this: {sheet}"]
    advice.append("`/sheet import` reads the sheets that you already have.")
    return Step("The party needs characters" if scene.is_gm else "You need a character", advice)


def _rescue(scene: Scene[Any], cast: list[Character]) -> Step | None:
    if not (in_peril := scene.in_peril()):
        return None
    advice = ["Each round counts. **Options** has what you can do for them, with the odds."]
    advice += ["`/round` ends the round, and rolls for those who haven't."] * scene.is_gm
    offers = _offers(scene, [character for character in cast if character.in_peril])
    return Step(f"{_are(in_peril)} in danger of dying", advice, offers[:SHOWN], in_peril[:SHOWN])


def _fight(scene: Scene[Any], cast: list[Character]) -> Step | None:
    field = foes.on_the_field(scene)
    if standing := [foe for foe in field if not foes.is_out(scene, foe)]:
        advice = [f"Hit a foe: {_hit(scene, standing[0])}", f"Take a hit: {_hit(scene, cast[0])}"]
        return Step("A fight is on", advice + ["`/round` ends a round, and `/foes clear` the fight."] * scene.is_gm)
    return Step("Every foe is down", ["`/foes clear` ends the fight."]) if field and scene.is_gm else None


def _owed(scene: Scene[Any], cast: list[Character]) -> Step | None:
    if not (offers := _offers(scene, cast)):
        return None
    return Step("Something is owed", ["Press its button. `/due` lists all that is owed and coming."], offers[:SHOWN])


def _mend(scene: Scene[Any]) -> Step | None:
    if not (hurt := sheet_card.patients(scene)):
        return None
    if pressing := [item for patient in hurt for item in scene.game.timers(scene, patient) if item.urgent]:
        soonest = min(pressing, key=lambda item: item.at)
        patient = scene.characters[soonest.about[0]]
        advice = [plain(f"{soonest.text.capitalize()} on {when(soonest.at, scene.clock)}.")]
        advice.append("Let no time pass yet. **Options** has what you can do for them, with the odds.")
        return Step(f"{patient.name} needs treating now", advice, patients=[patient])
    own_first = sorted(hurt, key=lambda character: not scene.acts_for(character))
    advice = ["`/triage` plans for the whole party. **Options** has what you can do for one, with the odds."]
    if scene.is_gm:
        advice.append("Then let time pass: `/time advance by:3 days`. Medbay pings whoever has to act.")
    else:
        advice.append("Rest works as the GM lets time pass, and Medbay pings you when it needs you.")
    return Step(f"{_are(hurt)} hurt", advice, patients=own_first[:SHOWN])


def _well(scene: Scene[Any], cast: list[Character]) -> Step:
    advice = [f"When {'someone is' if scene.is_gm else 'you are'} hit: {_hit(scene, cast[0])}"]
    advice += [f"To start a fight: `/foes add name:Raider count:3 {scene.game.help.foes}`"] * scene.is_gm
    return Step("Nobody needs treatment", advice)
