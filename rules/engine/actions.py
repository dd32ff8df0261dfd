"""An action is a rule with its inputs, as a value: it can wait behind a button, or be played again."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec

from pydantic import TypeAdapter, ValidationError

from rules.engine.events import Addressed
from rules.values.checks import Throw
from rules.values.refusal import OutOfDate, Refusal

if TYPE_CHECKING:
    from rules.engine.scene import Scene

Who = str | int | None
"""A character: a name as typed, an id, or None for the caller's active one."""

Steps = Iterator[None]
"""A rule that can take long yields now and then, so that its caller can serve other tables."""

P = ParamSpec("P")

RULES: dict[str, Rule[...]] = {}


class Rule(Generic[P]):
    """A function that changes a scene. Calling the rule gives the action, not yet played."""

    def __init__(self, function: Callable[..., Steps | None], game: str | None, instead: str) -> None:
        self.function, self.game, self.instead = function, game, instead
        self.name = f"{function.__module__.removeprefix('rules.')}.{function.__name__}"
        signature = inspect.signature(function, eval_str=True)
        self.inputs = signature.replace(parameters=list(signature.parameters.values())[1:])
        self.types = tuple(parameter.annotation for parameter in self.inputs.parameters.values())
        RULES[self.name] = self

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Action:
        bound = self.inputs.bind(*args, **kwargs)
        bound.apply_defaults()
        return Action(self, bound.args)

    @cached_property
    def adapter(self) -> TypeAdapter[tuple[Any, ...]]:
        return TypeAdapter(tuple[self.types])  # type: ignore[name-defined]

    def play(self, scene: Scene[Any], action: Action) -> Steps | None:
        return self.function(scene, *action.inputs)


def action(
    game: str | None = None, instead: str = ""
) -> Callable[[Callable[Concatenate[Scene[Any], P], Steps | None]], Rule[P]]:
    """Declare a rule. One that belongs to a `game` names the command to use `instead` in the other."""
    return lambda function: Rule(function, game, instead)


def require_game(scene: Scene[Any], game: str | None, instead: str) -> None:
    if game not in (None, scene.game.key):
        raise Refusal(f"This campaign plays {scene.game.title}, which has no such command. Use {instead}.")


@dataclass(frozen=True, slots=True)
class Action:
    rule: Rule[...]
    inputs: tuple[Any, ...]

    def play(self, scene: Scene[Any]) -> Steps | None:
        require_game(scene, self.rule.game, self.rule.instead)
        inputs = tuple(scene.permit(value) if isinstance(value, Throw) else value for value in self.inputs)
        return self.rule.play(scene, Action(self.rule, inputs))

    def pinned(self, scene: Scene[Any]) -> Action:
        """With ids for names, so that it means the same characters later."""
        pairs = zip(self.rule.types, self.inputs, strict=True)
        return Action(self.rule, tuple(scene.find(value).id if kind is Who else value for kind, value in pairs))

    def dump(self) -> str:
        return json.dumps([self.rule.name, self.rule.adapter.dump_python(self.inputs, mode="json")])

    @staticmethod
    def load(text: str) -> Action:
        name, inputs = json.loads(text)
        try:
            return Action(RULES[name], RULES[name].adapter.validate_python(inputs))
        except (KeyError, ValidationError):
            raise OutOfDate from None  # The rule has changed since the button was made.


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer(Addressed):
    """An action for a button. It is played as whoever presses it, under its command's permissions."""

    label: str
    action: str
    stamp: str | None = None
    """If given, the offer lapses when this no longer matches the characters that it's about."""
    timed: bool = False
