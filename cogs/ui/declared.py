"""Options made from the rules' own declarations, so that a new figure or setting needs no change to a command.

discord.py reads a command's options from its signature, so these decorators change the signature.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any

from discord import app_commands
from discord.app_commands import Transform

from cogs.ui.options import Anyone, DiceCode, Difficulty, Pick, Suggest
from rules.engine.game import Game
from rules.games import GAMES
from rules.values.checks import Throw
from rules.values.copies import replace
from rules.values.specs import BOOK, Spec


def _option(name: str, kind: Any, required: bool = False) -> Parameter:
    return Parameter(
        name, Parameter.POSITIONAL_OR_KEYWORD, default=Parameter.empty if required else None, annotation=kind
    )


def with_throw(command: Any) -> Any:
    """Replace a command's last parameter, `throw`, with the options `modifier`, `total` and `difficulty`."""

    @wraps(command)
    async def callback(*args: Any, modifier: Any, total: Any, difficulty: Any, **options: Any) -> None:
        await command(*args, **options, throw=Throw(modifier, total, difficulty))

    *own, _ = signature(command).parameters.values()
    added = [_option("modifier", DiceCode), _option("total", int), _option("difficulty", Difficulty)]
    callback.__signature__ = Signature([*own, *added])  # type: ignore[attr-defined]
    return callback


def _type(one: Spec, creating: bool) -> Any:
    if issubclass(one.kind, StrEnum):
        return Transform[one.kind, Pick(one.kind)]
    if one.character:
        return Anyone
    if one.house_rule_of:
        return Transform[str, Suggest(lambda scene: [BOOK, one.example])]
    # Discord drops the + from a whole number. So where +2 would mean a change, and 2 a new value, it comes as text.
    keeps_its_kind = one.kind is bool or (one.kind is int and not one.parse and (creating or one.bonus))
    return one.kind if keeps_its_kind else str


def with_options(declared: Iterable[Spec], after: str, creating: bool = False) -> Callable[[Any], Any]:
    """Replace a command's `**` parameter with an option for each spec. Only `creating` a sheet requires any."""

    def decorate(command: Any) -> Any:
        ordered = sorted(declared, key=lambda one: not (creating and one.required))
        added = [_option(one.key, _type(one, creating), creating and one.required) for one in ordered]
        *own, _ = signature(command).parameters.values()
        cut = [parameter.name for parameter in own].index(after) + 1
        command.__signature__ = Signature([*own[:cut], *added, *own[cut:]])
        return app_commands.describe(**{one.key: one.description for one in ordered})(command)

    return decorate


def with_each_games_options(
    declared: Callable[[Game[Any, Any]], Iterable[Spec]], after: str = "interaction"
) -> Callable[[Any], Any]:
    """`with_options` for a command that all games share. A server lists only the options of the games that it plays."""
    options, games = {}, defaultdict(list)
    for game in GAMES.values():
        for one in declared(game):
            options[one.key] = one
            games[one.key].append(game.key)
    for name, keys in games.items():
        if len(keys) < len(GAMES):
            titles = ", ".join(GAMES[key].short_title for key in keys)
            options[name] = replace(options[name], description=f"{titles}: {options[name].description}")

    def decorate(command: Any) -> Any:
        command.games_by_option = games
        return with_options(options.values(), after)(command)

    return decorate


def only_if(has: Callable[[Game[Any, Any], str], bool], *options: str) -> Callable[[Any], Any]:
    """For options that are written out by hand. A server lists one only if it plays a game that `has` it."""

    def decorate(command: Any) -> Any:
        games = {name: [key for key, game in GAMES.items() if has(game, name)] for name in options}
        command.games_by_option = getattr(command, "games_by_option", {}) | games
        return command

    return decorate


def games_with_option(callback: Any, name: str) -> set[str]:
    return set(getattr(callback, "games_by_option", {}).get(name, GAMES))
