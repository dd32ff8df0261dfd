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
    # The card is public unless its character is hidden, so it's drawn from what the channel may know.
    known = scene if character.hidden else standing.in_public(table)
    shown = known.characters[character.id]
    status = known.game.status(known, shown)
    mark, colour = MARKS[status.severity]
    active = ", as their active character" if known.active(shown.owner) is shown else ""
    body = [
        f"{mark} {strong(status.state)}",
        *([clip(plain(" · ".join(status.details)), 2500)] if status.details else []),
        *standing.progress_lines(status),
        *(standing.agenda_line(known, item) for item in await standing.ahead(known, [shown]) if not item.secret),
        "",
        plain(sheets.summary(known, shown)),
        f"Played by {await standing.person(table, shown.owner)}{active}",
    ]
    buttons = await table.offer(play.offers_for(scene, character))
    embed = card(character.name, body, scene.head, colour, "hidden" if character.hidden else "")
    messages = [Message(embed, controls=controls_for(buttons), private=character.hidden)]
    secrets = list(map(plain, scene.game.status(scene, character).private)) if scene.acts_for(character) else []
    if scene.is_gm:
        secrets += [plain(sheets.figures_of(scene, character))] if character.foe else []
        secrets += [
            standing.agenda_line(scene, item) for item in await standing.ahead(scene, [character]) if item.secret
        ]
    return messages + ([Message(card(f"🔒 {character.name}", secrets), private=True)] if secrets else [])
