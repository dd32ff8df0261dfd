"""The stories that the sandbox and the demo tell.

People wander off and the dice fall as they may, so a story looks at the campaign before each step, and says
nothing that a roll could make untrue.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rules import play
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.values import names

GM, HERO = "GM", "Player 1"

Look = Callable[[], Scene[Any]]
"""The campaign as it stands now."""


@dataclass(frozen=True)
class Step:
    says: str
    who: str
    does: str
    """A command, or how a button's label starts."""

    @property
    def is_command(self) -> bool:
        return self.does.startswith("/")


@dataclass(frozen=True)
class Story:
    seed: int
    """Dice that keep it short for someone who follows it."""
    steps: Callable[[Look], Iterator[Step]]
    more: tuple[tuple[str, str], ...]
    """What a GM can try afterwards, and its command."""


def _out_of_danger(look: Look) -> Iterator[Step]:
    while look().in_peril():
        yield Step("Someone is still dying, so time goes round by round.", GM, "/round")
        if look().in_peril():
            yield Step("A new round gives each medic a new attempt.", GM, "/triage")
            yield Step("Try again.", GM, "Do it")


def _until_well(look: Look, name: str) -> Iterator[Step]:
    while True:
        yield from _out_of_danger(look)
        scene = look()
        hero = names.exact(name, scene.party())
        if not hero or scene.game.status(scene, hero).severity in (Severity.WELL, Severity.DEAD):
            return
        if not (offers := play.offers_for(scene, hero)):
            yield Step(f"{name} isn't well yet.", GM, "/time advance by:1 week")
            continue
        yield Step("The reminder pings the player, with the odds. A late roll loses nothing.", HERO, offers[0].label)
        if play.offers_for(look(), look().characters.get(hero.id, hero)):
            yield Step("Whatever is still owed has a button here.", HERO, "/due")


def _outer_rim(look: Look) -> Iterator[Step]:
    yield Step(
        "The ambush is over, weeks from any hospital. Kessa is down, Brakka is bleeding, and there are two medpacs. "
        "Then a fallen trooper gets off one last shot.",
        GM,
        "/damage amount:5D character:Thannik",
    )
    yield Step("Patrols will be here in three days. Who gets the medpacs?", GM, "/triage within:3 days")
    yield Step("The plan's first step has a button.", GM, "Do it")
    yield from _out_of_danger(look)
    yield Step("The plan has more, but they choose to hide in a cave and rest.", GM, "/time advance by:2 weeks")
    yield Step("Wait, the patrols! Take it all back, reminders too.", GM, "/undo")
    yield Step("They have three days.", GM, "/time advance by:3 days")
    yield from _until_well(look, "Thannik")


def _frontier(look: Look) -> Iterator[Step]:
    yield Step(
        "The raiders are gone, weeks from any hospital. Everyone is hurt, and there are three sets of supplies. "
        "Then Vex finds the mine that they left.",
        GM,
        "/damage amount:11 character:Vex",
    )
    yield Step("Who does what? Medbay works out the best plan for the whole party.", GM, "/triage")
    yield Step("The plan's first step has a button.", GM, "Do it")
    yield from _out_of_danger(look)
    yield Step("The plan has more, but they choose to make camp and wait.", GM, "/time advance by:2 weeks")
    yield Step("Wait: their ship would come back sooner. Take it all back, reminders too.", GM, "/undo")
    yield Step("It takes two days.", GM, "/time advance by:2 days")
    yield Step("The ship sets them down at a hospital.", GM, "/place kind:hospital")
    yield Step("A player's sheet has a button for each thing that they can do.", HERO, "/sheet show")
    yield Step("Vex has had enough of tents.", HERO, "Hospital")
    yield from _until_well(look, "Vex")


STORIES = {
    "d6": Story(
        6,
        _outer_rim,
        (
            ("Every option's odds", "/treat character:Kessa"),
            ("The whole recovery, as a chart", "/prognosis character:Kessa"),
            ("Bacta and surgery, at a price", "/place kind:hospital"),
            ("A secret poison", "/poison give name:Kouhun venom character:Doc"),
            ("Another fight", "/foes add name:Trooper count:4 strength:2D"),
        ),
    ),
    "rangers": Story(
        5,
        _frontier,
        (
            ("Another hit", "/damage amount:3d6 character:Doc"),
            ("Every option's odds", "/treat character:Doc"),
            ("The whole recovery, as a chart", "/prognosis character:Doc"),
            ("Another fight", "/foes add name:Raider count:4 max_hp:12"),
        ),
    ),
}
