"""Finding every command in this package, and deciding which are listed in all servers and which only in some."""

import pkgutil
from collections.abc import Iterator, Set
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Group

import cogs
from cogs import sheets
from cogs.ui.declared import GROUPS, Command, games_with_option
from rules.games import GAMES

Tree = app_commands.CommandTree[Any]
Payload = dict[str, Any]


def _declared_commands() -> Iterator[Command]:
    """The commands in this package's modules: the shared ones first, and then each game's."""
    yield from map(sheets.creation_command, GAMES.values())
    modules = [module.name for module in pkgutil.walk_packages(cogs.__path__, "cogs.") if ".ui" not in module.name]
    for module in sorted(modules, key=lambda name: name.count(".")):
        for found in vars(import_module(module)).values():
            if isinstance(found, app_commands.Command) and found.module == module:
                yield found


def top_level() -> list[Command | Group]:
    """What the bot's tree holds: the groups, each with its commands, and the commands that are in no group."""
    found: dict[str, Any] = {}
    for command in list(_declared_commands()):  # Every module is imported first, because any may declare a group.
        if group := command.extras.get("group"):
            found.setdefault(group, Group(name=group, description=GROUPS[group])).add_command(command)
        else:
            found[command.name] = command
    return list(found.values())


def every_command() -> Iterator[Command]:
    for top in top_level():
        members = top.commands if isinstance(top, Group) else [top]
        yield from (member for member in members if isinstance(member, app_commands.Command))


def _cut_down(command: Command | Group, payload: Payload, games: Set[str]) -> Payload | None:
    """A command's payload, with only what these games use. None if they use none of it."""
    if isinstance(command, Group):
        pairs = zip(command.commands, payload["options"], strict=True)
        members = [kept for member, whole in pairs if (kept := _cut_down(member, whole, games))]
        return payload | {"options": members} if members else None
    # A command belongs to a game if it's in that game's folder, or is named after it as `/sheet GAME` is.
    belongs_to = GAMES.keys() & {*command.callback.__module__.split("."), command.name}
    if belongs_to and not belongs_to & games:
        return None
    options = [option for option in payload["options"] if games_with_option(command, option["name"]) & games]
    return payload | {"options": options}


def _is_global(command: Command | Group, payload: Payload) -> bool:
    """Whether to list a command in every server: if every game uses all of it, or it's /campaign, which starts a game.

    A command can't be partly global, because Discord would list a server's version beside the global one.
    """
    return command.name == "campaign" or all(_cut_down(command, payload, {game}) == payload for game in GAMES)


def _payloads(tree: Tree) -> list[tuple[Command | Group, Payload]]:
    """Each top-level command, with its payload: the JSON that describes it to Discord."""
    return [(command, command.to_dict(tree)) for command in tree.get_commands(type=discord.AppCommandType.chat_input)]


def listed_everywhere(tree: Tree) -> list[Payload]:
    return [payload for command, payload in _payloads(tree) if _is_global(command, payload)]


def listed_for(tree: Tree, games: Set[str]) -> list[Payload]:
    """The commands to list in a server that plays these games. The bot still answers any command from any server."""
    own = (
        _cut_down(command, payload, games) for command, payload in _payloads(tree) if not _is_global(command, payload)
    )
    return [payload for payload in own if payload]
