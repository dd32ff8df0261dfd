"""Options made from the rules' own declarations, so that a new figure or setting needs no change to a command."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Transform

from cogs.ui.options import Anyone, Pick, Suggest
from rules.engine.game import Game
from rules.games import GAMES
from rules.values.copies import replace
from rules.values.specs import BOOK, Spec, specs

T = TypeVar("T")


@dataclass(frozen=True)
class GameOption(Spec):
    """An option of a shared command. A server lists it only if it plays one of these games."""

    games: frozenset[str] = frozenset()


def of_every_game(holder: Callable[[Game[Any, Any]], type]) -> list[GameOption]:
    """For a command that all games share: an option for each field that any game's `holder` declares."""
    return merged(lambda game: specs(holder(game)))


def merged(declared: Callable[[Game[Any, Any]], Mapping[str, Spec]]) -> list[GameOption]:
    """The description of one that only some games have says which."""
    tables = {key: declared(game) for key, game in GAMES.items()}
    options = []
    for key, one in {key: one for table in tables.values() for key, one in table.items()}.items():
        games = [game for game, table in tables.items() if key in table]
        if len(games) < len(GAMES):
            titles = ", ".join(GAMES[game].short_title for game in games)
            one = replace(one, description=f"{titles}: {one.description}")
        options.append(GameOption(**vars(one), games=frozenset(games)))
    return options


def only_if(has: Callable[[Game[Any, Any], str], bool], *options: str) -> Callable[[T], T]:
    """For options that are written out by hand, and that some game has no use for."""

    def decorate(command: Any) -> Any:
        games = {name: {key for key, game in GAMES.items() if has(game, name)} for name in options}
        command.games_by_option = getattr(command, "games_by_option", {}) | games
        return command

    return decorate


def games_with_option(callback: Any, name: str) -> Set[str]:
    games: Set[str] = getattr(callback, "games_by_option", {}).get(name, GAMES.keys())
    return games


def _type(one: Spec, creating: bool) -> Any:
    if issubclass(one.kind, StrEnum):
        return Transform[one.kind, Pick(one.kind)]
    if one.character:
        return Anyone
    if one.house_rule_of:
        return Transform[str, Suggest(lambda scene: [BOOK, one.example])]
    # Discord drops the + from a whole number, so one that a sign would change comes as text.
    keeps_its_kind = one.kind is bool or (one.kind is int and not one.parse and (creating or one.bonus))
    return one.kind if keeps_its_kind else str


def with_options(declared: Iterable[Spec], after: str = "interaction", required: bool = False) -> Callable[[Any], Any]:
    """Put an option for each in place of a command's `**` parameter. They are all optional, unless `required`."""

    def decorate(command: Any) -> Any:
        ordered = sorted(declared, key=lambda one: not (required and one.required))
        own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
        cut = [parameter.name for parameter in own].index(after) + 1
        added = [
            inspect.Parameter(
                one.key,
                inspect.Parameter.POSITIONAL_OR_KEYWORD,
                default=inspect.Parameter.empty if required and one.required else None,
                annotation=_type(one, creating=required),
            )
            for one in ordered
        ]
        command.__signature__ = inspect.Signature([*own[:cut], *added, *own[cut:]])
        command.games_by_option = {one.key: one.games for one in ordered if isinstance(one, GameOption)}
        return app_commands.describe(**{one.key: one.description for one in ordered})(command)

    return decorate
