"""The party board."""

import hashlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from cogs.ui.cards import parts
from cogs.ui.cards.parts import MARKS, PUBLIC, SECRET
from cogs.ui.format.messages import BLUE, Control, Message, card
from cogs.ui.format.text import clip, plain, real_time, strong
from cogs.ui.sending.buttons import one_page, pages
from data.table import Table
from rules.common import foes, places
from rules.engine.game import Need
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.values.gametime import YEAR, moment
from rules.values.names import counted

ROOM_FOR_DETAILS = 180  # With the rest of each of ten characters, this keeps a page under 6,000.
ROOM_FOR_A_GROUP = 120
GROUPS_SHOWN = 6


def _field(scene: Scene[Any], character: Character, ahead: list[Upcoming], lasting: bool) -> tuple[str, str]:
    status = scene.game.status(scene, character)
    upcoming = [item for item in ahead if item.about[0] == character.id and not item.secret]
    details = clip(plain(" · ".join(status.details)), ROOM_FOR_DETAILS)
    lines = [
        " · ".join(filter(None, [strong(status.state), details])),
        *([plain(status.progress[0])] if lasting and status.progress else parts.progress_lines(status)),
        *(parts.agenda_line(scene, item, lasting) for item in upcoming[:1]),
    ]
    return f"{MARKS[status.severity][0]} {plain(character.name)}", "\n".join(lines)


def _foe_lines(scene: Scene[Any]) -> list[str]:
    """One line for each group, which gives the numbers of those who stand alike."""
    lines = []
    for group, members in foes.groups(scene).items():
        states: dict[str, list[str]] = defaultdict(list)
        for foe in sorted(members, key=lambda foe: foes.is_out(scene, foe)):
            state = "out" if foes.is_out(scene, foe) else scene.game.status(scene, foe).state
            states[state].append(foe.name.removeprefix(group).strip())
        counts = " · ".join(f"{state} ({', '.join(which)})" if any(which) else state for state, which in states.items())
        lines.append(clip(f"⚔️ {strong(group)}: {plain(counts)}", ROOM_FOR_A_GROUP))
    more = [f"and {counted(len(lines) - GROUPS_SHOWN, 'more group')}"] if len(lines) > GROUPS_SHOWN else []
    return lines[:GROUPS_SHOWN] + more


def _page(scene: Scene[Any], which: str, page: int) -> tuple[Sequence[Character], list[Control], str]:
    everyone = [
        character for character in scene.visible() if (character.hidden if which == SECRET else character.in_party)
    ]
    return one_page(party, which, page, sorted(everyone, key=lambda c: c.dead))


async def _board(scene: Scene[Any], which: str, page: int, lasting: bool = False) -> Message:
    """A `lasting` board has no bar, countdown or time of day that a running clock would leave behind."""
    secret, head = which == SECRET, scene.head
    shown, controls, footer = _page(scene, which, page)
    body = parts.clock_lines(scene) if shown else [f"Nobody yet. Start with {scene.game.commands[Need.NEW_SHEET]}."]
    if lasting and head.running:
        body.append(f"It was {moment(head.running.start)} {real_time(head.running.started)}.")
        footer = " · ".join(filter(None, [head.name, footer]))
    if not secret:
        body += [*filter(None, [plain(places.summary(scene))]), *_foe_lines(scene)]
    ahead = await parts.ahead(scene, list(shown))
    fields = [_field(scene, character, ahead, lasting) for character in shown]
    embed = card(
        "🔒 Hidden characters" if secret else "The party", body, None if lasting else head, BLUE, footer, fields
    )
    return Message(embed, controls=controls, private=secret)


@pages
async def party(table: Table, actor: Actor, which: str, page: int) -> Message:
    return await _board(table.scene(actor) if which == SECRET else parts.in_public(table), which, page)


async def pinned(table: Table) -> Message:
    scene = parts.in_public(table)
    return await _board(scene, PUBLIC, 0, lasting=parts.is_ticking(scene))


def lapses(table: Table) -> float | None:
    """The Unix time at which something on the pinned board next wears off, as a stun does, with no event to say so."""
    scene = parts.in_public(table)
    running, shown = scene.head.running, _page(scene, PUBLIC, 0)[0]
    if not (running and parts.is_ticking(scene)):
        return None

    def says(clock: int) -> list[object]:
        scene.clock = clock
        return [(status.state, status.details) for status in (scene.game.status(scene, one) for one in shown)]

    ahead = range(scene.clock, scene.clock + YEAR)
    at_present = says(ahead[0])
    if says(ahead[-1]) == at_present:
        return None
    return running.real_time(ahead[bisect_left(ahead, True, key=lambda clock: says(clock) != at_present)])


def fingerprint(board: Message) -> str:
    """Boards that look the same have the same one, so an edit that would show nothing new is never made."""
    assert board.embed
    looks = board.embed.to_dict(), [control.custom_id for control in board.controls]
    return hashlib.sha256(repr(looks).encode()).hexdigest()[:32]
