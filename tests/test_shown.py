"""Every command that the README, the guide, the sandbox and /help show is run, in the order that they show it."""

from pathlib import Path

import pytest

from bot.narrator import Narrator
from bot.simulation import words_of
from bot.stories import STORIES
from cogs import tree
from rules.games import GAMES
from tests.support.shown import all_of_help, commands_in, run

ROOT = Path(__file__).parents[1]
SEATS = {"GM": "gm", "Kessa": "ana", "Doc": "ben"}
COMMANDS = {f"/{command.qualified_name}": command for command in tree.every_command()}

both_games = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def script(page, game):
    """Who sends what. A table's column for another game is left out, and with no column Who it's the GM."""
    others, heads = {other.title for other in GAMES.values() if other is not game}, None
    for line in (ROOT / page).read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        heads = (heads or cells) if cells else None
        row = dict(zip(heads, cells, strict=True)) if cells else {"": line}
        shown = commands_in(" ".join(cell for head, cell in row.items() if head not in others))
        yield from ((SEATS[row.get("Who", "GM").partition(",")[0]], command) for command in shown)


def is_only_named(line):
    """It's a group, or a command without the options that it needs."""
    command = COMMANDS.get(line)
    return any(one.required for one in command.parameters) if command else ":" not in line


async def send(desk, who, line):
    if "Confirm" in (answer := await run(desk, who, line)).buttons and line not in ("/forget", "/due"):
        assert not (await desk.press("gm", "Confirm")).refused
    return answer


async def play_the_guide(desk, game):
    for who, line in script("docs/guide.md", game):
        if not is_only_named(line):
            await send(desk, who, line)


def exists(line):
    return any(f"{name} ".startswith(f"{line} ") for name in COMMANDS)


@both_games
async def test_the_guide_plays_from_top_to_bottom(desk, game):
    await play_the_guide(desk, game)
    lines = [line for _, line in script("docs/guide.md", game)]
    assert len(lines) > 15 and all(map(exists, filter(is_only_named, lines)))


@both_games
@pytest.mark.parametrize("who", ["gm", "ana"])
async def test_every_command_in_help_runs_for_the_person_who_is_shown_it(desk, game, who):
    await play_the_guide(desk, game)
    await desk.gm("sheet edit", character="Spy", hidden=False)
    await desk.gm("sheet use", character="Spy")
    for line in await all_of_help(desk, who):
        assert exists(line)
        if not is_only_named(line):
            await send(desk, who, line)


async def test_the_readmes_first_commands_run_in_an_empty_channel_and_its_others_in_the_sandbox(desk):
    lines = [line for _, line in script("README.md", GAMES["d6"])]
    assert lines[-1] == "/help" and "Start a campaign" in (await desk.gm("help")).buttons
    desk.move_to()
    await Narrator(desk.server).welcome("d6")
    assert len(lines) > 3
    for line in lines[:-1]:
        await run(desk, "ana", line)


@pytest.mark.parametrize("story", [*STORIES, "empty"])
async def test_every_command_that_the_narrator_shows_runs(desk, story):
    narrator = Narrator(desk.server)
    await narrator.welcome(story)
    while narrator.cue:
        await narrator.act()
        await narrator.follow()
    last_words = commands_in(words_of(desk.channel.history()[-1]))
    assert "/help" in last_words
    for line in last_words:
        await send(desk, "gm", line)
