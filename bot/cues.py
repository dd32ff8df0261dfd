"""What the narrator says. Each line is worked out from the campaign as it stands, so none outlives an undo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.stories import Story
from cogs.ui.format import console
from cogs.ui.format.text import plain
from rules import play
from rules.common import jumps
from rules.common.rest import helpful_rolls, owed_rolls
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import Character, PlaceKind
from rules.values import names
from rules.values.gametime import DAY
from rules.values.refusal import Refusal

GM = "GM"
DO_IT, UNTIL_HEALED = "Do it", "Until healed"


@dataclass(frozen=True)
class Cue:
    """One thing for someone to press."""

    says: str
    label: str
    """How the label of its button or menu item starts."""
    who: str = GM
    answers: Mapping[str, str] = field(default_factory=dict)
    """What to put in the form that it opens."""
    on_the_board: bool = True
    """False if its button is on a reply."""


@dataclass(frozen=True)
class Progress:
    """What the narrator knows that the campaign doesn't."""

    began: int
    """The game clock at the start of the story."""
    pressed: Sequence[str]
    """The labels of the presses so far, in order. A command or a refused press has an empty one."""
    offered: Sequence[str]
    """The labels on Medbay's latest reply, as the GM sees it."""
    people: Mapping[int, str]
    """Everyone's name, by their id."""

    def offers(self, label: str) -> bool:
        return any(one.startswith(label) for one in self.offered)


def next_cue(story: Story, scene: Scene[Any], progress: Progress) -> Cue | None:
    """What to press now. None ends the story: everyone who lives is well, or nothing more can be done for them."""
    if progress.offers("Confirm"):
        return Cue("Medbay asks before it goes on.", "Confirm", on_the_board=False)
    if in_peril := scene.in_peril():
        danger = f"{_are(in_peril)} in danger of dying."
        return _the_plan(progress, f"{danger} Who can help?") or Cue(danger, console.ROUND.label)
    if cue := _opening(story, scene, progress) or _owed_roll(story, scene, progress):
        return cue
    if not (hurt := _hurt(scene)):
        return None
    plan, rest = _the_plan(progress, f"{_are(hurt)} hurt. {_what_they_have(scene)}What now?"), _rest(story, scene)
    is_grave = any(scene.game.status(scene, one).severity >= Severity.GRAVE for one in hurt)
    if is_grave or progress.offers(DO_IT) or scene.clock < progress.began + DAY:
        return plan or rest
    return rest or plan  # By now the story has shown the plan, and can show the clock.


def outcome(scene: Scene[Any]) -> str:
    """How the party stands when the story ends."""
    dead, hurt = [one for one in scene.party() if one.dead], _hurt(scene)
    if not (dead or hurt):
        return "Everyone is well, and no roll is owed."
    well = [one for one in scene.party() if one not in dead and one not in hurt]
    groups = {"well": well, "still hurt, and time alone won't mend that": hurt, "dead": dead}
    return " ".join(f"{_are(group)} {state}." for state, group in groups.items() if group)


def _are(characters: Sequence[Character]) -> str:
    """The start of a sentence, such as "Doc is" or "Doc and Kessa are"."""
    verb = "is" if len(characters) == 1 else "are"
    return f"{plain(names.listed((one.name for one in characters), 4))} {verb}"


def _hurt(scene: Scene[Any]) -> list[Character]:
    return [one for one in scene.party() if not one.dead and scene.game.status(scene, one).severity > Severity.WELL]


def _what_they_have(scene: Scene[Any]) -> str:
    left = scene.head.stock.get("medpacs")
    return "" if left is None else f"The party has {names.counted(left, 'medpac')}. "


def _opening(story: Story, scene: Scene[Any], progress: Progress) -> Cue | None:
    """The blow that starts the story, unless it has fallen or the table has moved on without it."""
    hero = names.exact(story.hero, scene.party())
    if not hero or hero.dead or console.HIT.label in progress.pressed or scene.clock > progress.began:
        return None
    state = f", and {_are(hurt)} hurt" if (hurt := _hurt(scene)) else ""
    answers = {"who": hero.name, "amount": story.damage}
    return Cue(f"{story.opening}{state}. {story.blow}", console.HIT.label, answers=answers)


def _owed_roll(story: Story, scene: Scene[Any], progress: Progress) -> Cue | None:
    """The hero's player makes the hero's roll, and then the GM makes the others."""
    owed = [one for one in scene.party() if helpful_rolls(scene, one)]
    if not owed:
        return None
    patient = names.exact(story.hero, owed) or owed[0]
    says, rolls, offers = (
        f"{_are(owed)} owed a healing roll.",
        owed_rolls(scene, patient),
        play.offers_for(scene, patient),
    )
    assert rolls
    own = next(offer for offer in offers if offer.action == rolls.first.dump())
    if patient.name == story.hero and patient.owner in progress.people:
        return Cue(f"{says} Players make their own.", own.label, progress.people[patient.owner], on_the_board=False)
    for_everyone = next((offer for offer in offers if not offer.about), own)
    return Cue(f"{says} A GM can roll for anyone.", for_everyone.label, on_the_board=False)


def _the_plan(progress: Progress, question: str) -> Cue | None:
    """The plan's next step, or else Triage. None if Triage has just been pressed, and had no step."""
    just_asked = console.TRIAGE.label in progress.pressed[-1:]
    if progress.offers(DO_IT):
        says = "That is Medbay's plan for the whole party." if just_asked else "The plan has a next step."
        return Cue(says, DO_IT, on_the_board=False)
    return None if just_asked else Cue(question, console.TRIAGE.label)


def _rest(story: Story, scene: Scene[Any]) -> Cue | None:
    """Let time pass, if time alone can help."""
    try:
        jumps.read(scene, UNTIL_HEALED)
    except Refusal:
        return None
    says, place = f"{_are(_hurt(scene))} still hurt.", scene.head.place
    if place and place.kind is PlaceKind.FIELD:
        says += f" {story.shelter}"
    return Cue(says, UNTIL_HEALED)
