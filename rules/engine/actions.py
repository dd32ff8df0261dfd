"""An action is a rule together with its inputs. It's a value, so it can be stored behind a button or rehearsed."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec

from pydantic import ValidationError

from rules.engine.game import Need
from rules.engine.offers import Offer
from rules.engine.scene import Scene
from rules.engine.state import Character, Several, Who
from rules.engine.targets import find_several
from rules.values.checks import Throw
from rules.values.limits import MAX_CHARACTERS, adapter
from rules.values.refusal import OutOfDate, Refusal

P = ParamSpec("P")

Stamp = Callable[[Scene[Any], Any], object]
"""Given a button's subject, the state that the button depends on. The button stops working when that changes."""

RULES: dict[str, Rule[...]] = {}


@dataclass(eq=False)
class Rule(Generic[P]):
    """A function that changes a scene. Calling the rule gives the action, not yet played."""

    function: Callable[..., None]
    name: str
    need: Need | None
    stamp: Stamp | None
    in_fight: bool
    long: bool

    def __post_init__(self) -> None:
        _scene, *inputs = inspect.signature(self.function, eval_str=True).parameters.values()
        self.types = {one.name: one.annotation for one in inputs}
        self._defaults = {one.name: one.default for one in inputs if one.default is not one.empty}
        assert self.name not in RULES, f"two rules are called {self.name}"
        RULES[self.name] = self

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Action:
        inputs = self._defaults | dict(zip(self.types, args, strict=False)) | kwargs
        if inputs.keys() != self.types.keys() or len(args) > len(self.types):
            raise TypeError(f"{self.name} takes {', '.join(self.types)}")
        return Action(self, inputs)


def action(
    name: str, need: Need | None = None, *, stamp: Stamp | None = None, in_fight: bool = False, long: bool = False
) -> Callable[[Callable[Concatenate[Scene[Any], P], None]], Rule[P]]:
    """Declare a rule. Buttons store its `name` and the names of its inputs, so tests/rules/actions.txt pins them.

    Give a `need` if the rule belongs to one game, and start its name with that game's key. Set `in_fight` if it's used
    in the middle of a fight, so that its reply leaves out what comes next in the recovery. Set `long` if it can take
    long, so that it's played in a thread while other tables are served.
    """
    return lambda function: Rule(function, name, need, stamp, in_fight, long)


def require_game(scene: Scene[Any], game: str, need: Need) -> None:
    if game != scene.game.key:
        instead = scene.game.commands[need]
        raise Refusal(f"This campaign plays {scene.game.title}, which has no such command. Use {instead}.")


@dataclass(frozen=True)
class Action:
    rule: Rule[...]
    inputs: Mapping[str, Any]

    def play(self, scene: Scene[Any]) -> None:
        rule = self.rule
        if rule.need:
            require_game(scene, rule.name.partition(".")[0], rule.need)
        inputs = {key: scene.permit(value) if isinstance(value, Throw) else value for key, value in self.inputs.items()}
        rule.function(scene, **inputs)

    def pinned(self, scene: Scene[Any]) -> Action:
        """The same action with characters' ids in place of their names, so that a later rename can't redirect it."""

        def pin(kind: Any, value: Any) -> Any:
            if kind is Several:
                return tuple(character.id for character in find_several(scene, value, MAX_CHARACTERS))
            return scene.find(value).id if kind is Who else value

        return Action(self.rule, {key: pin(self.rule.types[key], value) for key, value in self.inputs.items()})

    def stamp(self, scene: Scene[Any], subject: Character | None) -> str:
        return str(self.rule.stamp(scene, subject)) if self.rule.stamp and subject else ""

    def offer(self, scene: Scene[Any], label: str, subject: Character, *others: Character, **more: Any) -> Offer:
        """A button for this action. `others` are any characters besides its subject whom it names."""
        more.setdefault("about", tuple(dict.fromkeys(character.id for character in (subject, *others))))
        return Offer(label=label, action=self.dump(), stamp=self.stamp(scene, subject), timed=scene.timed, **more)

    def dump(self) -> str:
        types = self.rule.types
        inputs = {key: adapter(types[key]).dump_python(value, mode="json") for key, value in self.inputs.items()}
        return json.dumps({"rule": self.rule.name, "inputs": inputs})

    @staticmethod
    def load(text: str) -> Action:
        stored = json.loads(text)
        try:
            rule = RULES[stored["rule"]]
            return rule(**{k: adapter(rule.types[k]).validate_python(v) for k, v in stored["inputs"].items()})
        except (KeyError, TypeError, ValidationError):
            raise OutOfDate("Medbay has been upgraded since it was made.") from None


def stands(scene: Scene[Any], offer: Offer) -> bool:
    """Whether an offer is still good: its time isn't up, and what it depends on hasn't changed."""
    if offer.lapses and scene.head.elapsed.is_past(offer.lapses):
        return False
    if not offer.stamp:
        return True
    return offer.stamp == Action.load(offer.action).stamp(scene, scene.characters.get(offer.about[0]))


@action("in_turn")
def _in_turn(scene: Scene[Any], stored: tuple[str, ...]) -> None:
    for one in stored:
        Action.load(one).play(scene)


def in_one_press(actions: tuple[Action, ...]) -> Action:
    """One action that plays these in turn, such as a dose and the treatment that it helps."""
    return actions[0] if len(actions) == 1 else _in_turn(tuple(one.dump() for one in actions))
