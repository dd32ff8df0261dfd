"""Every command, from every cog in this package, and where each is listed. A new cog needs no line anywhere else."""

import pkgutil
from collections.abc import Iterator, Set
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from cogs import sheets
from cogs.ui.declared import games_with_option
from rules.games import GAMES

Command = app_commands.Command[Any, ..., Any]
Tree = app_commands.CommandTree[Any]
Payload = dict[str, Any]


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


def _payload(tree: Tree, command: Command | app_commands.Group, games: Set[str]) -> Payload | None:
    """The command as Discord takes it, cut down to what these games use. None if they use none of it."""
    payload = command.to_dict(tree)
    if isinstance(command, app_commands.Group):
        members = [found for member in command.commands if (found := _payload(tree, member, games))]
        return payload | {"options": members} if members else None
    # A command is one game's if it's in that game's folder, or named after it as `/sheet GAME` is.
    users = GAMES.keys() & {*command.callback.__module__.split("."), command.name} or GAMES.keys()
    if not users & games:
        return None
    options = [option for option in payload["options"] if games_with_option(command.callback, option["name"]) & games]
    return payload | {"options": options}


def _is_global(tree: Tree, command: Command | app_commands.Group) -> bool:
    """Discord shows a server's command beside a global one of the same name, so each is wholly one or the other.

    /campaign has to be there before a server has any game.
    """
    first, *others = (_payload(tree, command, {game}) for game in GAMES)
    return command.name == "campaign" or all(other == first for other in others)


def _chat_commands(tree: Tree) -> list[Command | app_commands.Group]:
    return tree.get_commands(type=discord.AppCommandType.chat_input)


def listed_everywhere(tree: Tree) -> list[Payload]:
    return [command.to_dict(tree) for command in _chat_commands(tree) if _is_global(tree, command)]


def listed_for(tree: Tree, games: Set[str]) -> list[Payload]:
    """A server's own commands. The tree holds every one in full, so a command is answered wherever it comes from."""
    found = (_payload(tree, command, games) for command in _chat_commands(tree) if not _is_global(tree, command))
    return [payload for payload in found if payload]
