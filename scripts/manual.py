"""Writes the pages under docs/ that come from the code. Run it with `.venv/bin/python -m scripts.manual`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cogs import tree
from rules.common import manual
from rules.engine.game import Game
from rules.engine.reports import Topic
from rules.games import GAMES
from rules.values.specs import show, specs

DOCS = Path(__file__).parents[1] / "docs"
GENERATED = "<!-- Written by scripts/manual.py. Change the code, and run that. -->"


def _table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|" + "---|" * len(rows[0]), *body])


def _page(title: str, blocks: Iterable[str]) -> str:
    return "\n\n".join([GENERATED, f"# {title}", *blocks]) + "\n"


def _rules(title: str, topics: Iterable[Topic], closing: Iterable[str] = ()) -> str:
    blocks = [
        "A **ruling** is Medbay's decision where the books are silent, and a **departure** is where it does otherwise "
        "than they say. The rest is the books'. `/rules` shows these topics with your settings."
    ]
    for topic in topics:
        blocks += [
            f"## {topic.name[0].upper()}{topic.name[1:]}" + (f" ({topic.pages})" if topic.pages else ""),
            *topic.paragraphs,
        ]
        blocks += [_table(topic.table)] if topic.table else []
        labelled = [f"- **Ruling:** {ruling}" for ruling in topic.rulings]
        labelled += [f"- **Departure:** {departure}" for departure in topic.departures]
        blocks += ["\n".join(labelled)] if labelled else []
    return _page(title, [*blocks, *closing])


def _declared(game: Game[Any, Any]) -> list[str]:
    blocks = []
    for noun, holder, command in (
        ("Figure", game.sheet, "/sheet set"),
        ("Setting", game.settings, "/campaign settings"),
    ):
        rows = [
            (f"`{key}`", "required" if one.required else show(one.default), one.description)
            for key, one in specs(holder).items()
        ]
        blocks += [f"## {noun}s", f"`{command}` changes them.", _table([(noun, "Default", "Means"), *rows])]
    return blocks


def _commands() -> str:
    rows = []
    for command in tree.every_command():
        options = [o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters]
        rows.append((f"`/{' '.join([command.qualified_name, *options])}`", command.description))
    opening = "Options in brackets can be left out. Discord describes each option as you type."
    return _page("Commands", [opening, _table([("Command", "Does"), *rows])])


def pages() -> dict[str, str]:
    games = {
        f"rules-{key}.md": _rules(f"{game.title}: rules and rulings", game.topics(game.settings()), _declared(game))
        for key, game in GAMES.items()
    }
    return games | {
        "rules-table.md": _rules("Both games: rules and rulings", manual.topics()),
        "commands.md": _commands(),
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
