"""Every command, from every cog in this package. A new cog needs no line anywhere else."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from discord import app_commands
from discord.ext import commands

import cogs
from cogs import sheets

Command = app_commands.Command[Any, ..., Any]


def _cogs() -> Iterator[commands.Cog]:
    """The shared ones first, and then each game's."""
    found = [module.name for module in pkgutil.walk_packages(cogs.__path__, "cogs.") if ".ui" not in module.name]
    for name in sorted(found, key=lambda name: name.count(".")):
        for cog in vars(import_module(name)).values():
            if (
                isinstance(cog, type)
                and issubclass(cog, commands.Cog)
                and cog.__module__ == name
                and cog.__cog_app_commands__
            ):
                yield cog()


def top_level() -> list[Command | app_commands.Group]:
    """Groups of one name are one, so that any cog can add to /sheet or /rest."""
    found: dict[str, Command | app_commands.Group] = {}
    for command in (sheets.creating(), *(command for cog in _cogs() for command in cog.get_app_commands())):
        if (first := found.setdefault(command.name, command)) is not command:
            assert isinstance(first, app_commands.Group) and isinstance(command, app_commands.Group)
            for member in command.commands:
                first.add_command(member)
    return list(found.values())


def every_command() -> Iterator[Command]:
    for top in top_level():
        members = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
        yield from (member for member in members if isinstance(member, app_commands.Command))
