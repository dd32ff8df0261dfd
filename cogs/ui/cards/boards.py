"""The party board: how everyone stands, and the buttons to play by."""

import hashlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from discord import ui

from cogs.ui.cards import parts, sheet_card
from cogs.ui.cards.parts import MARKS, PUBLIC, SECRET
from cogs.ui.format import console
from cogs.ui.format.messages import BLUE, Control, Menu, Message
from cogs.ui.format.text import clip, plain, real_time, small, strong
from cogs.ui.sending.buttons import OWN_COPIES, one_page, pages
from cogs.ui.sending.reply import Reply
from data.delivery.notices import Notice
from data.table import Table
from rules.advice.words import estimates
from rules.common import foes, places, stock
from rules.common.agenda import ahead
from rules.common.rest import OwedRolls
from rules.engine.actions import Action
from rules.engine.reports import Upcoming
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.values.gametime import DAY, YEAR, moment, span
from rules.values.names import counted

ON_A_PAGE = 7
"""Discord allows a message 40 components. Each character takes three, and the rest of the board takes 18."""
TEXT_LIMIT, ROOM_FOR_MARKS, ROOM_FOR_A_GROUP, GROUPS_SHOWN = 4000, 48, 120, 6
OWN = "own"
"""A third version of the board, beside PUBLIC and SECRET: a private copy of the public one."""


def _row(scene: Scene[Any], character: Character, ahead: list[Upcoming]) -> str:
    """A line of how a character stands, and one of what comes next. Their sheet has the rest."""
    status = scene.game.status(scene, character)
    words = f"{MARKS[status.severity][0]} {plain(character.name)}: {strong(status.state)}"
    if status.marks:
        words += f" · {plain(_marks_that_fit(status.marks))}"
    if upcoming := [item for item in ahead if item.about[0] == character.id and not item.secret]:
        pressing = next((item for item in upcoming if item.urgent or item.owed), upcoming[0])
        words += f"\n{small(_what_is_next(scene, pressing))}"
    return words


def _marks_that_fit(marks: Sequence[str]) -> str:
    shown = [clip(marks[0], ROOM_FOR_MARKS)]
    for mark in marks[1:]:
        if len(" · ".join([*shown, mark])) > ROOM_FOR_MARKS:
            return " · ".join([*shown, f"{len(marks) - len(shown)} more"])
        shown.append(mark)
    return " · ".join(shown)


def _button_beside(character: Character) -> Control:
    if character.dead_for_good:
        return sheet_card.sheet_button(character)
    return sheet_card.options_button(character)._replace(label="Options")


def _what_is_next(scene: Scene[Any], item: Upcoming) -> str:
    words, running = item.estimate or item.text, scene.head.running
    what = plain(clip(words[0].upper() + words[1:], ROOM_FOR_MARKS))
    if isinstance(item, OwedRolls):
        return "⏰ Healing roll owed" if item.count == 1 else "⏰ Healing rolls owed"
    if running and parts.is_ticking(scene):
        return f"{what}{', likely' if item.estimate else ''} {real_time(running.real_time(item.at))}"
    if item.at <= scene.clock:
        return f"{what} now"
    left = item.at - scene.clock
    return f"{what} in {estimates.time(left / DAY) if item.estimate else span(left, 2)}"


def _in_runs(numbers: list[str]) -> str:
    """Foes' numbers, with four or more in a row as a range: "1–25, 27"."""
    runs: list[list[str]] = []
    for number in numbers:
        if runs and runs[-1][-1].isdecimal() and number == str(int(runs[-1][-1]) + 1):
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 3 else ", ".join(run) for run in runs)


def foe_lines(scene: Scene[Any]) -> list[str]:
    """One line for each group, such as "Trooper: healthy (1, 3) · out (2)"."""
    lines = []
    for group, members in foes.groups(scene).items():
        states: dict[str, list[str]] = defaultdict(list)
        for foe in sorted(members, key=lambda foe: foes.is_out(scene, foe)):
            state = "out" if foes.is_out(scene, foe) else scene.game.status(scene, foe).state
            states[state].append(foe.name.removeprefix(group).strip())
        counts = " · ".join(f"{state} ({_in_runs(which)})" if any(which) else state for state, which in states.items())
        lines.append(clip(f"⚔️ {strong(group)}: {plain(counts)}", ROOM_FOR_A_GROUP))
    if len(lines) > GROUPS_SHOWN:
        return [*lines[:GROUPS_SHOWN], f"and {counted(len(lines) - GROUPS_SHOWN, 'more group')}"]
    return lines


def _page(scene: Scene[Any], which: str, page: int) -> tuple[Sequence[Character], list[Control], str]:
    everyone = [one for one in scene.visible() if (one.hidden if which == SECRET else one.in_party)]
    everyone.sort(key=lambda one: one.dead)
    return one_page(own_board if which == OWN else party, which, page, everyone, ON_A_PAGE)


def _heading(scene: Scene[Any], secret: bool, page: str, timeless: bool) -> str:
    head = scene.head
    title = [strong("🔒 Hidden characters" if secret else head.name), "" if timeless else moment(head.clock), page]
    lines = [" · ".join(filter(None, title)), *parts.clock_lines(scene)]
    if timeless and head.running:
        lines.append(f"It was {moment(head.running.start)} {real_time(head.running.started)}.")
    if not secret:
        lines += [plain(places.summary(scene)), plain(stock.describe_doses(scene)), *foe_lines(scene)]
    return "\n".join(filter(None, lines))


def _players_buttons(scene: Scene[Any], player: int) -> list[Control]:
    own = [one for one in scene.party() if scene.player_of(one) == player and not one.dead]
    if not own:
        return [console.NEW_SHEET, console.TRIAGE, console.STOCK]
    check = [console.CHECK] if any(one.conscious for one in own) else []
    return [console.HIT, *check, console.TRIAGE, console.STOCK]


def _button_rows(scene: Scene[Any], paging: list[Control], player: int | None) -> list[Sequence[Control | Menu]]:
    if not scene.characters:
        return [[console.NEW_SHEET, console.IMPORT]]
    if player is not None:
        return [_players_buttons(scene, player), paging]
    actions = [console.HIT, console.CHECK, console.FOES, console.TRIAGE]
    if foes.fight_is_on(scene):
        actions.insert(1, console.ROUND)
    elif waiting := sheet_card.to_fetch(scene):
        actions.append(sheet_card.fetch_button(waiting[0]))
    between_fights = [console.OTHER_TIME._replace(label="Other…"), console.PLACE, console.STOCK, console.UNDO]
    return [actions, [console.time_menu(scene)], between_fights, paging]


def _board(scene: Scene[Any], which: str, page: int, timeless: bool = False, player: int | None = None) -> Message:
    """Draw a board, with only one `player`'s buttons if it's theirs.

    A `timeless` one has no time of day, which a running clock would make stale.
    """
    secret = which == SECRET
    shown, paging, page_number = _page(scene, which, page)
    heading, coming = _heading(scene, secret, page_number, timeless), ahead(scene, list(shown))
    rows = [_row(scene, character, coming) for character in shown]
    board = ui.Container[Any](ui.TextDisplay(clip(heading, TEXT_LIMIT - sum(map(len, rows)))), accent_colour=BLUE)
    for character, words in zip(shown, rows, strict=True):
        board.add_item(ui.Section(words, accessory=_button_beside(character).item()))
    for row in filter(None, [paging] if secret else _button_rows(scene, paging, player)):
        board.add_item(ui.ActionRow(*(control.item() for control in row)))
    layout = ui.LayoutView(timeout=None).add_item(board)
    layout.stop()
    return Message(layout=layout, private=which != PUBLIC)


@pages
async def party(table: Table, actor: Actor, which: str, page: int) -> Message:
    return _board(table.scene(actor) if which == SECRET else parts.in_public(table), which, page)


@pages
async def own_board(table: Table, actor: Actor, which: str, page: int) -> Message:
    """A private copy of the public board, with only the buttons that its reader can use."""
    return _board(parts.in_public(table), OWN, page, player=None if table.scene(actor).is_gm else actor.id)


OWN_COPIES[party] = own_board


def pinned(table: Table) -> Message:
    scene = parts.in_public(table)
    return _board(scene, PUBLIC, 0, timeless=parts.is_ticking(scene))


def next_silent_change(table: Table) -> float | None:
    """The Unix time at which the pinned board will next go stale without any event, as when a stun wears off."""
    scene = parts.in_public(table)
    running, shown = scene.head.running, _page(scene, PUBLIC, 0)[0]
    if not (running and parts.is_ticking(scene)):
        return None

    def statuses_at(clock: int) -> list[object]:
        scene.clock = clock
        return [(status.state, status.marks) for status in (scene.game.status(scene, one) for one in shown)]

    # Bisect the coming year for the first second at which anyone's status differs.
    ahead = range(scene.clock, scene.clock + YEAR)
    at_present = statuses_at(ahead[0])
    if statuses_at(ahead[-1]) == at_present:
        return None
    return running.real_time(ahead[bisect_left(ahead, True, key=lambda clock: statuses_at(clock) != at_present)])


def fingerprint(board: Message) -> str:
    """A hash of how a board looks. The pinned board is edited only when this changes."""
    assert board.layout
    looks = [item.to_component_dict() for item in board.layout.children]
    return hashlib.sha256(repr(looks).encode()).hexdigest()[:32]


async def show(reply: Reply, private: bool = False) -> None:
    async with reply.at_table() as table:
        draw = own_board if private else party
        reply.add(await draw(table, reply.actor, PUBLIC, 0))
        if any(character.hidden for character in table.scene(reply.actor).visible()):
            reply.add(await party(table, reply.actor, SECRET, 0))


async def play(reply: Reply, action: Action) -> Notice:
    async with reply.at_table() as table:
        return await play_at(table, reply, action)


async def play_at(table: Table, reply: Reply, action: Action) -> Notice:
    """Play an action, and redraw the board whose button was pressed, if any."""
    notice = await reply.play_at(table, action)
    pressed = reply.interaction.message
    if not (pressed and pressed.flags.components_v2):
        return notice
    if (pressed.channel.id, pressed.id) != table.record.board:
        draw = own_board if pressed.flags.ephemeral else party
        reply.edit = (await draw(table, reply.actor, PUBLIC, 0)).as_edit()
    elif reply.is_from_a_menu:  # The pinned board redraws itself, but its menu has to be cleared at once.
        reply.edit = pinned(table).as_edit()
    return notice
