"""The party board."""

from typing import Any

from cogs.ui import standing
from cogs.ui.buttons import one_page, pages
from cogs.ui.messages import BLUE, Message, card
from cogs.ui.standing import MARKS, SECRET
from cogs.ui.text import clip, plain, strong
from data.table import Table
from rules.engine.game import Need
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character

ROOM_FOR_DETAILS = 180  # With the rest of each of ten characters, this keeps a page under 6,000.


def _field(scene: Scene[Any], character: Character, ahead: list[Upcoming]) -> tuple[str, str]:
    status = scene.game.status(scene, character)
    upcoming = [item for item in ahead if item.about[0] == character.id and not item.secret]
    details = clip(plain(" · ".join(status.details)), ROOM_FOR_DETAILS)
    lines = [
        " · ".join(filter(None, [strong(status.state), details])),
        *standing.progress_lines(status),
        *(standing.agenda_line(scene, item) for item in upcoming[:1]),
    ]
    return f"{MARKS[status.severity][0]} {plain(character.name)}", "\n".join(lines)


@pages
async def party(table: Table, actor: Actor, which: str, page: int) -> Message:
    scene = table.scene(actor)
    secret = which == SECRET
    everyone = [character for character in scene.visible() if character.hidden == secret]
    shown, controls, footer = one_page(party, which, page, sorted(everyone, key=lambda c: c.dead))
    body = standing.clock_lines(scene) if shown else [f"Nobody yet. Start with {scene.game.commands[Need.NEW_SHEET]}."]
    ahead = await standing.ahead(scene, list(shown))
    fields = [_field(scene, character, ahead) for character in shown]
    embed = card("🔒 Hidden characters" if secret else "The party", body, scene.head, BLUE, footer, fields)
    return Message(embed, controls=controls, private=secret)
