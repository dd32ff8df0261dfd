"""Declaring a slash command and its options.

discord.py reads a command's options from its function's signature, so these decorators change the signature.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, get_args

from discord import app_commands
from discord.app_commands import Transform

from cogs.ui.options import DESCRIPTIONS, Anyone, DiceCode, Difficulty, Pick, Suggest
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from rules.engine.game import Game
from rules.games import GAMES
from rules.values.checks import Throw
from rules.values.copies import replace
from rules.values.specs import BOOK, Spec

Command = app_commands.Command[Any, ..., Any]

GROUPS: dict[str, str] = {}
"""The description of each group of commands, by its name."""


def group(name: str, description: str) -> None:
    """Declare a group of commands, such as /sheet. Any module can add commands to it."""
    GROUPS[name] = description


def command(full_name: str, /, **descriptions: str) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a slash command, such as "undo" or "sheet show", from a function that takes a Reply and the options.

    The function's docstring is the command's description in Discord, and `descriptions` are those of its options.
    A parameter named `throw` becomes three options: `modifier`, `total` and `difficulty`.
    """

    def declare(function: Callable[..., Awaitable[None]]) -> Command:
        parameters = dict(signature(function).parameters)
        takes_throw = "throw" in parameters
        if takes_throw:
            del parameters["throw"]
            for key, kind in (("modifier", DiceCode), ("total", int), ("difficulty", Difficulty)):
                parameters[key] = _option(key, kind)

        @wraps(function)
        async def callback(interaction: Interaction, **options: Any) -> None:
            if takes_throw:
                options["throw"] = Throw(options.pop("modifier"), options.pop("total"), options.pop("difficulty"))
            async with Reply(interaction) as reply:
                await function(reply, **options)

        callback.__signature__ = Signature(list(map(_with_choices, parameters.values())))  # type: ignore[attr-defined]
        usual = {key: DESCRIPTIONS[key] for key in parameters if key in DESCRIPTIONS}
        described = app_commands.describe(**usual | descriptions)(callback)
        group_name, _, name = full_name.rpartition(" ")
        return app_commands.command(name=name, extras={"group": group_name})(described)

    return declare


def _option(name: str, kind: Any, required: bool = False) -> Parameter:
    default = Parameter.empty if required else None
    return Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=default, annotation=kind)


def _with_choices(option: Parameter) -> Parameter:
    """If an option's type is a StrEnum, or an optional one, offer the enum's values as its choices."""
    for kind in (option.annotation, *get_args(option.annotation)):
        if isinstance(kind, type) and issubclass(kind, StrEnum):
            return option.replace(annotation=Pick(kind))
    return option


def _option_type(spec: Spec, creating: bool) -> Any:
    if spec.character:
        return Anyone
    if spec.house_rule_of:
        return Transform[str, Suggest(lambda scene: [BOOK, spec.example])]
    if spec.kind is bool or issubclass(spec.kind, StrEnum):
        return spec.kind
    # Discord drops the + from an integer. So where +2 means a change and 2 a new value, the option has to be text.
    if spec.kind is int and not spec.parse and (creating or spec.bonus):
        return int
    return str


def with_options(specs: Collection[Spec], after: str, creating: bool = False) -> Callable[[Any], Any]:
    """Replace a command's `**` parameter with an option for each figure or setting that the rules declare.

    The options follow the parameter named `after`. None is required, unless the command is `creating` a sheet.
    """

    def decorate(function: Any) -> Any:
        added = [_option(spec.key, _option_type(spec, creating), creating and spec.required) for spec in specs]
        added.sort(key=lambda option: option.default is None)  # Discord wants the required ones first.
        *own, _ = signature(function).parameters.values()
        cut = [parameter.name for parameter in own].index(after) + 1
        function.__signature__ = Signature([*own[:cut], *added, *own[cut:]])
        return app_commands.describe(**{spec.key: spec.description for spec in specs})(function)

    return decorate


def with_each_games_options(
    specs_of: Callable[[Game[Any, Any]], Iterable[Spec]], after: str = "reply"
) -> Callable[[Any], Any]:
    """`with_options` for a command that all games share. A server lists only the options of the games that it plays."""
    options, games = {}, defaultdict(list)
    for game in GAMES.values():
        for spec in specs_of(game):
            options[spec.key] = spec
            games[spec.key].append(game.key)
    for name, keys in games.items():
        if len(keys) < len(GAMES):
            titles = ", ".join(GAMES[key].short_title for key in keys)
            options[name] = replace(options[name], description=f"{titles}: {options[name].description}")

    def decorate(function: Any) -> Any:
        function.games_by_option = games
        return with_options(options.values(), after)(function)

    return decorate


def only_if(has: Callable[[Game[Any, Any], str], bool], *options: str) -> Callable[[Any], Any]:
    """List each of these options only in the servers that play a game for which `has(game, option)` is true."""

    def decorate(function: Any) -> Any:
        games = {name: [key for key, game in GAMES.items() if has(game, name)] for name in options}
        function.games_by_option = getattr(function, "games_by_option", {}) | games
        return function

    return decorate


def games_with_option(command: Command, name: str) -> set[str]:
    return set(getattr(command.callback, "games_by_option", {}).get(name, GAMES))
