"""One character's card."""

from cogs.ui import standing
from cogs.ui.messages import Message, card, controls_for
from cogs.ui.standing import MARKS
from cogs.ui.text import clip, plain, strong
from data.table import Table
from rules import play
from rules.common import sheets
from rules.engine.state import Actor, Character


async def sheet(table: Table, actor: Actor, character: Character) -> list[Message]:
    scene = table.scene(actor)
    status, agenda = scene.game.status(scene, character), await standing.ahead(scene, [character])
    mark, colour = MARKS[status.severity]
    active = scene.active(character.owner)
    body = [
        f"{mark} {strong(status.state)}",
        *([clip(plain(" · ".join(status.details)), 2500)] if status.details else []),
        *standing.progress_lines(status),
        *(standing.agenda_line(scene, item) for item in agenda if not item.secret),
        "",
        plain(sheets.summary(scene, character)),
        f"Played by <@{character.owner}>" + (", as their active character" if active is character else ""),
    ]
    buttons = await table.offer([offer] if (offer := play.owed(scene, character)) else [])
    embed = card(character.name, body, scene.head, colour, "hidden" if character.hidden else "")
    messages = [Message(embed, controls=controls_for(buttons), private=character.hidden)]
    secrets = list(map(plain, status.private)) if scene.acts_for(character) else []
    secrets += [standing.agenda_line(scene, item) for item in agenda if item.secret and scene.is_gm]
    return messages + ([Message(card(f"🔒 {character.name}", secrets), private=True)] if secrets else [])
