"""The GM's own medicines, poisons and gear."""

from typing import Any, TypeVar

from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import Definition
from rules.values import names
from rules.values.limits import MAX_CATALOGUE, checked
from rules.values.refusal import Refusal

D = TypeVar("D", bound=Definition)


def defined(scene: Scene[Any], kind: type[D]) -> list[D]:
    return [definition for definition in scene.catalogue if isinstance(definition, kind)]


def find(scene: Scene[Any], kind: type[D], name: str) -> D:
    noun = kind.__name__.lower()
    return names.find(name, defined(scene, kind), noun, f"A GM adds one with /{noun} define.")


def define(scene: Scene[Any], definition: Definition, *notes: str, secret: bool = False) -> None:
    """Add a definition, or replace the one of that kind and name."""
    noun = type(definition).__name__.lower()
    scene.require_gm(f"use /{noun} define")
    old = names.exact(checked(definition).name, defined(scene, type(definition)))
    if old:
        scene.catalogue = tuple(definition if item is old else item for item in scene.catalogue)
    elif len(scene.catalogue) < MAX_CATALOGUE:
        scene.catalogue += (definition,)
    else:
        raise Refusal(f"A campaign holds at most {MAX_CATALOGUE} definitions. Make room with /{noun} remove.")
    text = f"{definition.name} is {'redefined' if old else 'defined'}"
    scene.tell(Kind.NOTE, text, notes=notes, secret=secret)


def remove(scene: Scene[Any], kind: type[D], name: str, *, secret: bool = False) -> D:
    scene.require_gm(f"use /{kind.__name__.lower()} remove")
    definition = find(scene, kind, name)
    scene.catalogue = tuple(item for item in scene.catalogue if item is not definition)
    scene.tell(Kind.NOTE, f"{definition.name} is removed", notes=["What is under way goes on."], secret=secret)
    return definition
