"""The GM's own medicines, poisons and gear."""

from typing import Any, TypeVar

from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import Entry
from rules.values import names
from rules.values.limits import MAX_CATALOGUE, checked
from rules.values.refusal import Refusal

E = TypeVar("E", bound=Entry)


def entries(scene: Scene[Any], kind: type[E]) -> list[E]:
    return [entry for entry in scene.catalogue if isinstance(entry, kind)]


def find(scene: Scene[Any], kind: type[E], name: str) -> E:
    noun = kind.__name__.lower()
    return names.find(name, entries(scene, kind), noun, f"A GM adds one with /{noun} define.")


def define(scene: Scene[Any], entry: Entry, description: str, *, secret: bool = False) -> None:
    """Add an entry, or replace the one of that kind and name."""
    noun = type(entry).__name__.lower()
    scene.require_gm(f"use /{noun} define")
    old = names.exact(checked(entry).name, entries(scene, type(entry)))
    if old:
        scene.catalogue = tuple(entry if item is old else item for item in scene.catalogue)
    elif len(scene.catalogue) < MAX_CATALOGUE:
        scene.catalogue += (entry,)
    else:
        raise Refusal(f"A campaign holds at most {MAX_CATALOGUE} definitions. Make room with /{noun} remove.")
    text = f"{entry.name} is {'redefined' if old else 'defined'}"
    scene.tell(Kind.NOTE, text, notes=[description], secret=secret)


def remove(scene: Scene[Any], kind: type[Entry], name: str, *, secret: bool = False) -> None:
    scene.require_gm(f"use /{kind.__name__.lower()} remove")
    entry = find(scene, kind, name)
    scene.catalogue = tuple(item for item in scene.catalogue if item is not entry)
    scene.tell(Kind.NOTE, f"{entry.name} is removed", notes=["What is under way goes on."], secret=secret)
