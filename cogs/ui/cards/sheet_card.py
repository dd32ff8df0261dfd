"""The card of /sheet show, and the buttons that other cards show for a character."""

from typing import Any

from discord import ButtonStyle

from cogs.ui.cards import parts
from cogs.ui.cards.parts import MARKS
from cogs.ui.format import console
from cogs.ui.format.messages import LABEL_LIMIT, Control, Message, card, controls_for
from cogs.ui.format.text import clip, plain, strong
from cogs.ui.sending.buttons import handle
from data.table import Table
from rules import play
from rules.advice import rehearsal
from rules.common import sheets
from rules.common.agenda import ahead
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character

PATIENTS_SHOWN = 3
DOWNLOAD = "sheet:download"


def is_hurt(scene: Scene[Any], character: Character) -> bool:
    """Whether a character needs treatment. Foes never do, and the dead do only if they can be repaired."""
    if character.foe or character.dead_for_good:
        return False
    return scene.game.status(scene, character.without_secrets()).severity is not Severity.WELL


def patients(scene: Scene[Any]) -> list[Character]:
    """The party's hurt characters, the worst first."""
    hurt = [character.without_secrets() for character in scene.party() if is_hurt(scene, character)]
    return sorted(hurt, key=lambda character: -scene.game.status(scene, character).severity)


def options_button(character: Character) -> Control:
    """The button that shows a patient's options, which are worked out when it's pressed."""
    return Control(label=clip(f"Options for {character.name}", LABEL_LIMIT), custom_id=f"card:{handle(character)}")


def sheet_button(character: Character) -> Control:
    return Control("Sheet", f"{console.SHEET}:{handle(character)}")


async def stop_buttons(table: Table, actor: Actor, patient: Character) -> list[Control]:
    """The buttons with which this person can end a treatment that is under way."""
    scene = table.scene(actor)
    offers = rehearsal.accepted(scene, list(scene.game.stops(scene, scene.find(patient.id))))
    return [control._replace(style=ButtonStyle.secondary) for control in controls_for(await table.offer(offers))]


def to_fetch(scene: Scene[Any]) -> list[Character]:
    """The party members who are in a place of their own, such as a hospital, and have nothing left to heal."""
    return [one for one in scene.party() if one.away and not one.dead and not is_hurt(scene, one)]


def fetch_button(character: Character) -> Control:
    return Control(f"Fetch {character.name}", f"{console.FETCH}:{handle(character)}")


def _in_need(scene: Scene[Any], character: Character) -> list[Character]:
    """This character if they are hurt, and then any others that they could help."""
    can_help = character.in_party and character.conscious and scene.acts_for(character)
    others = [patient for patient in patients(scene) if patient.id != character.id] if can_help else []
    own = [character] if is_hurt(scene, character) else []
    return own + others[:PATIENTS_SHOWN]


async def sheet(table: Table, actor: Actor, character: Character) -> list[Message]:
    """A character's card, and then a private one with any secrets about them that this actor may know."""
    scene = table.scene(actor)
    # The card is public unless its character is hidden, so it's drawn from what the channel may know.
    known = scene if character.hidden else parts.in_public(table)
    shown = known.characters[character.id]
    status = known.game.status(known, shown)
    mark, colour = MARKS[status.severity]
    active = ", as their active character" if known.active(shown.owner) is shown else ""
    body = [
        f"{mark} {strong(status.state)}",
        *([clip(plain(" · ".join(status.details)), 2500)] if status.details else []),
        *parts.progress_lines(status),
        *(parts.agenda_line(known, item) for item in ahead(known, [shown]) if not item.secret),
        "",
        plain(sheets.summary(known, shown)),
        f"Played by {parts.person(table, scene.player_of(shown))}{active}",
    ]
    controls = controls_for(await table.offer(rehearsal.accepted(scene, play.offers_for(scene, character))))
    controls += map(options_button, _in_need(scene, character))
    controls += await stop_buttons(table, actor, character)
    if scene.acts_for(character):
        controls.append(Control("Change", f"{console.CHANGE}:{handle(character)}"))
        if not (character.foe or character.in_peril):
            controls.append(Control("Download", f"{DOWNLOAD}:{handle(character)}"))
    embed = card(character.name, body, scene.head, colour, "hidden" if character.hidden else "")
    messages = [Message(embed, controls=controls, private=character.hidden)]
    secrets = list(map(plain, scene.game.status(scene, character).private)) if scene.acts_for(character) else []
    if scene.is_gm:
        if character.foe:
            secrets.append(plain(sheets.figures_of(scene, character)))
        secrets += [parts.agenda_line(scene, item) for item in ahead(scene, [character]) if item.secret]
    if secrets:
        messages.append(Message(card(f"🔒 {character.name}", secrets), private=True))
    return messages
