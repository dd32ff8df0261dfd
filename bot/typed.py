"""Reading a command that is written out on one line, as the manual shows them and people paste them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType, app_commands

from cogs.ui.declared import Command
from rules.values import names

OPTION = re.compile(r"\s([a-z_]+):", re.IGNORECASE)


class Unreadable(Exception):
    """The message says what is wrong with the line."""


@dataclass(frozen=True)
class Line:
    command: str
    options: dict[str, Any]


def read(line: str, commands: Iterable[Command], people: dict[str, Any]) -> Line:
    """Parse a line such as `/wound level:wounded`. `people` maps each name that a user option takes to its value."""
    known = {command.qualified_name: command for command in commands}
    words = line.strip().removeprefix("/").split()
    name = next((name for size in (2, 1) if (name := " ".join(words[:size]).lower()) in known), None)
    if name is None:
        group = [f"/{name}" for name in known if words and name.startswith(f"{words[0].lower()} ")]
        raise Unreadable(f"Choose among {names.listed(group, 12)}." if group else "Medbay has no such command.")

    parameters = {parameter.display_name: parameter for parameter in known[name].parameters}
    stray, *pairs = OPTION.split(" ".join(["", *words[len(name.split()) :]]))
    given = {key.lower(): text.strip() for key, text in zip(pairs[::2], pairs[1::2], strict=True)}
    if stray or given.keys() - parameters.keys():
        offered = f"takes {names.listed(parameters, 25)}, each written as name:value"
        raise Unreadable(f"/{name} {offered if parameters else 'takes no options'}.")
    if len(given) < len(pairs) // 2:
        raise Unreadable("Give each option once.")
    if missing := [key for key, parameter in parameters.items() if parameter.required and not given.get(key)]:
        raise Unreadable(f"/{name} needs {names.listed(missing)}, written as name:value.")
    return Line(name, {key: _value(parameters[key], text, people) for key, text in given.items() if text})


def _value(parameter: app_commands.Parameter, text: str, people: dict[str, Any]) -> Any:
    among: dict[str, Any] = {str(choice.value): choice.value for choice in parameter.choices}
    if parameter.type is AppCommandOptionType.boolean:
        among = {"True": True, "False": False}
    elif parameter.type is AppCommandOptionType.user:
        among, text = people, text.removeprefix("@")
    elif parameter.type is AppCommandOptionType.attachment:
        raise Unreadable("To attach a file, choose the command from the list that / opens.")
    if among:
        for word, value in among.items():
            if word.lower() == text.lower():
                return value
        raise Unreadable(f"{parameter.display_name} is one of {names.listed(among, 25)}.")
    if parameter.type is AppCommandOptionType.integer:
        if not re.fullmatch(r"[-+]?[0-9]{1,15}", text):
            raise Unreadable(f"{parameter.display_name} is a whole number.")
        return int(text)
    return text
