"""Each game owns what is its own, and each figure and number is written once."""

import re
from pathlib import Path

import pytest

from cogs import tree
from data.sheets import READERS
from rules.common import looking_up, manual, sheet_import, sheets
from rules.engine.game import Need
from rules.engine.state import Pace
from rules.games import GAMES
from rules.values.dice import Dice
from rules.values.gametime import HOUR, MINUTE
from rules.values.specs import Offered
from tests.support.play import Play
from tests.support.sheet_files import drafts_of

ROOT = Path(__file__).parents[1]
MAY_NAME_EVERY_GAME = {"rules/games.py", "data/formats/reshaping.py"}
COMMANDS = {command.qualified_name: command for command in tree.every_command()}
EVERY_FIGURE = [(game, figure) for game in GAMES.values() for figure in game.figures.values()]
EXAMPLES = {Dice: "4D+1", int: "7", bool: "yes"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_nothing_outside_a_games_folders_names_it_or_its_commands(game):
    own = [f"/{name}" for name, command in COMMANDS.items() if command.module.startswith(f"cogs.{game.key}.")]
    # A lone "d6" is also a die, so the key counts only where it's quoted or is a command.
    words = [game.title, f'"{game.key}"', f"/sheet {game.key}", *own]
    pattern = re.compile("|".join(rf"(?<!\w){re.escape(word)}(?!\w)" for word in words))
    files = [path.relative_to(ROOT) for package in ("cogs", "data", "rules") for path in (ROOT / package).rglob("*.py")]
    outside = [path for path in files if game.key not in path.parts and path.as_posix() not in MAY_NAME_EVERY_GAME]
    found = {str(path): pattern.findall((ROOT / path).read_text(encoding="utf-8")) for path in outside}
    assert len(own) > 5 and {path: names for path, names in found.items() if names} == {}


def test_every_game_has_a_sheet_reader_in_a_folder_of_its_own():
    assert {key: read.__module__ for key, read in READERS.items()} == {key: f"data.sheets.{key}" for key in GAMES}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_need_has_a_command_in_every_game(game):
    assert set(game.commands) == set(Need)
    assert all(any(hint.startswith(f"/{name}") for name in COMMANDS) for hint in game.commands.values())


@pytest.mark.parametrize(("game", "figure"), EVERY_FIGURE, ids=[figure.key for _, figure in EVERY_FIGURE])
def test_a_figure_reaches_the_commands_the_sheet_and_a_csv(game, figure):
    for command, offered in (
        (f"sheet {game.key}", [Offered.ALWAYS, Offered.AT_CREATION]),
        ("sheet edit", [Offered.ALWAYS]),
    ):
        assert (COMMANDS[command].get_parameter(figure.key) is not None) == (figure.offered in offered)
    needed = {key: {Dice: "2D", int: 10}[one.kind] for key, one in game.figures.items() if one.required}
    example = EXAMPLES[figure.kind]
    for spelling in (figure.key, figure.label.upper(), *figure.spellings):
        columns = (
            {"Name": "B"} | {key: value for key, value in needed.items() if key != figure.key} | {spelling: example}
        )
        table = Play(game.key)
        table.add("A", **needed)
        table.do(sheets.set_figure("A", spelling, example))
        table.do(sheet_import.bring_in(drafts_of(f"{','.join(columns)}\n{','.join(map(str, columns.values()))}", game)))
        for sheet in (table["A"], table["B"]):
            assert getattr(sheet, figure.key) == figure.read(example)
            assert figure.label in sheets.summary(table.scene(), sheet)


def topics_of(game):
    return game.topics(game.settings()) + manual.topics()


@pytest.mark.parametrize(
    ("key", "number", "value", "words"),
    [
        ("rangers", "hit_points.BASE_SAVE_DC", 17, "DC 17 + HP"),
        ("rangers", "sheet.ROUND_SECONDS", 17, "17 seconds"),
        ("rangers", "routine.WAKING", 7 * HOUR, "07:00"),
        ("rangers", "first_aid.PROPER_ROUNDS", 17, "17 rounds"),
        ("d6", "sheet.ROUND_SECONDS", 17, "17-second"),
        ("d6", "core.wounds.STUN_COUNTS_FOR", 17 * MINUTE, "17 minutes"),
        ("d6", "rest.natural_healing.PACE_DICE", {Pace.EASY: Dice(7), Pace.ACTIVE: Dice(-1)}, "+7D"),
        ("d6", "treatments.recovery.FAILURE_WORSENS_BY", 17, "17 levels"),
    ],
)
def test_the_manual_takes_its_numbers_from_the_rules(monkeypatch, key, number, value, words):
    assert words not in str(topics_of(GAMES[key]))
    monkeypatch.setattr(f"rules.{key}.{number}", value)
    assert words in str(topics_of(GAMES[key]))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_table_of_the_manual_fits_31_columns(game):
    for topic in topics_of(game):
        assert sum(max(map(len, column)) + 2 for column in zip(*topic.table, strict=True)) - 2 <= 31, topic.name


@pytest.mark.parametrize(
    ("key", "typed", "topic"),
    [
        ("d6", "First Aid", "medpacs"),
        ("d6", "rest", "natural healing"),
        ("d6", "save", "dying"),
        ("d6", "stuns", "damage"),
        ("d6", "wild die", "dice"),
        ("d6", "gear", "medicines"),
        ("d6", "/bacta", "bacta"),
        ("d6", "bacta tank", "bacta"),
        ("d6", "death save", "dying"),
        ("d6", "hospital", "places"),
        ("d6", "take it easy", "natural healing"),
        ("d6", "Stabilise", "stabilizing"),
        ("d6", "wake up", "waking"),
        ("d6", "wound penalty", "dice"),
        ("d6", "soak", "damage"),
        ("d6", "stamina", "poison"),
        ("d6", "how does surgery work?", "surgery"),
        ("rangers", "odds", "advice"),
        ("rangers", "firstaid", "first aid"),
        ("rangers", "rest", "natural healing"),
        ("rangers", "save", "dying"),
        ("rangers", "gear", "first aid"),
        ("rangers", "hosp", "hospitals"),
    ],
)
def test_the_rules_answer_to_the_words_that_players_type(key, typed, topic):
    assert looking_up.look_up(typed, topics_of(GAMES[key])).name == topic
