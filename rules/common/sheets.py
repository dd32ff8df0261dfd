"""Making, changing and handing over sheets, for either game."""

from dataclasses import MISSING, dataclass, fields, replace
from typing import Any

from rules.engine.actions import Who, action, require_game
from rules.engine.events import Kind
from rules.engine.game import Figures
from rules.engine.scene import Scene
from rules.engine.state import C
from rules.values import dice, names
from rules.values.dice import Dice
from rules.values.limits import MAX_CHARACTERS, checked
from rules.values.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Draft:
    """A sheet as it was read from a file or a pasted block."""

    name: str
    figures: Figures
    owner: int | None = None
    hidden: bool | None = None
    notes: tuple[str, ...] = ()


@action()
def create(
    scene: Scene[Any], game: str, name: str, figures: Figures, owner: int | None = None, hidden: bool = False
) -> None:
    require_game(scene, game, f"/sheet {scene.game.key}")
    character = add(scene, Draft(name, figures, owner, hidden))
    scene.tell(Kind.NOTE, f"{character.name} joins the campaign", character, notes=[summary(scene, character)])


def add(scene: Scene[C], draft: Draft) -> C:
    if draft.hidden or draft.owner not in (None, scene.user):
        scene.require_gm("make a hidden sheet, or one for someone else", "Leave out owner and hidden.")
    if len(scene.characters) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters. Make room with /sheet delete.")
    figures = _fitting(scene, {key: value for key, value in draft.figures.items() if value is not None})
    if missing := [scene.game.figures[key] for key in scene.game.required if key not in figures]:
        raise Refusal(f"{names.clean(draft.name)} has no {names.listed(missing)}, which a sheet needs.")
    character = scene.game.sheet(
        id=scene.head.next_id,
        name=_free_name(scene, draft.name),
        owner=draft.owner or scene.user,
        hidden=bool(draft.hidden),
        chosen=_next_choice(scene),
        **figures,
    )
    scene.head = replace(scene.head, next_id=character.id + 1)
    return scene.put(scene.game.edited(scene, None, checked(character)))


@action()
def edit(scene: Scene[Any], who: Who, figures: Figures, name: str | None = None, hidden: bool | None = None) -> None:
    before = scene.own(who)
    if not figures and name is None and hidden is None:
        raise Refusal("Nothing to change. Give at least one figure, or a new name.")
    after = _change(scene, before, figures, name, hidden)
    notes = [
        f"{label}: {scene.game.figure(before, key)} → {scene.game.figure(after, key)}"
        for key, label in scene.game.figures.items()
        if getattr(before, key) != getattr(after, key)
    ]
    if before.hidden != after.hidden:
        notes.append("Now hidden from players." if after.hidden else "Now visible to players.")
    if before.name != after.name and not before.hidden:
        notes.append(f"Name: {before.name} → {after.name}")
    verdict = "already says so" if before == after else "is changed"
    scene.tell(Kind.NOTE, f"{after.name}'s sheet {verdict}", after, notes=notes)


def _change(scene: Scene[C], before: C, figures: Figures, name: str | None, hidden: bool | None) -> C:
    changes = _fitting(scene, figures)
    defaults = {item.name: item.default for item in fields(before)}
    for key in [key for key, value in changes.items() if value is None]:
        if defaults[key] is MISSING:
            raise Refusal(f"{scene.game.figures[key]} can't be cleared. Give it a new value.")
        changes[key] = defaults[key]
    if name is not None:
        changes["name"] = _free_name(scene, name, before)
    if hidden not in (None, before.hidden):
        scene.require_gm("hide a character")
        changes["hidden"] = hidden
    return scene.put(scene.game.edited(scene, before, checked(replace(before, **changes))))


@action()
def bring_in(scene: Scene[Any], drafts: list[Draft]) -> None:
    """Add imported sheets. One that is here already takes the figures that were read, and keeps the rest."""
    seen: set[str] = set()
    for draft in drafts:
        name = names.clean(draft.name)
        if names.key(name) in seen:
            raise Refusal(f"{name} appears twice in the file. Keep one of them.")
        seen.add(names.key(name))
        known = names.exact(name, scene.visible())
        try:
            if known:
                character = _change(scene, scene.own(known.id), draft.figures, None, draft.hidden)
            else:
                character = add(scene, draft)
        except Refusal as refusal:
            place = f"Sheet {len(seen)} of {len(drafts)}: " if len(drafts) > 1 else ""
            raise Refusal(f"{place}{refusal} Nothing was imported.") from None
        read = [key for key in scene.game.figures if key in draft.figures]
        others = [key for key in scene.game.figures if key not in draft.figures]
        notes = [
            f"Read: {summary(scene, character, read)}",
            others and f"{'Kept' if known else 'Left at the default'}: {summary(scene, character, others)}",
            *draft.notes,
        ]
        verb = "is updated, and keeps any wounds" if known else "joins the campaign"
        scene.tell(Kind.NOTE, f"{character.name} {verb}", character, notes=[str(n) for n in notes if n])


@action()
def use(scene: Scene[Any], who: Who) -> None:
    character = scene.own(who)
    if character.owner != scene.user:
        raise Refusal(f"{character.name} is a player's. Name them in each command, or take them: /sheet give.")
    if scene.active(scene.user) is not character:
        scene.put(replace(character, chosen=_next_choice(scene)))
    scene.tell(Kind.NOTE, f"{character.name} is now the active character", character)


@action()
def give(scene: Scene[Any], who: Who, owner: int, owner_name: str) -> None:
    character = scene.own(who)
    if character.owner != owner:
        # A gift never displaces the character that its new owner is playing.
        scene.put(replace(character, owner=owner, chosen=0))
    scene.tell(Kind.NOTE, f"{character.name} now belongs to {owner_name}", character)


@action()
def delete(scene: Scene[Any], who: Who) -> None:
    character = scene.own(who)
    del scene.characters[character.id]
    notes = ["A GM can bring them back with /undo."]
    scene.tell(Kind.NOTE, f"{character.name}'s sheet is deleted", character, notes=notes)
    if scene.game.removed:
        scene.game.removed(scene, character)


def summary(scene: Scene[C], character: C, keys: list[str] | None = None) -> str:
    """The figures on one line: those in `keys`, or else all that were given."""
    labels = scene.game.figures
    keys = [key for key in labels if getattr(character, key) is not None] if keys is None else keys
    return " · ".join(f"{labels[key]} {scene.game.figure(character, key)}" for key in keys)


def _fitting(scene: Scene[Any], figures: Figures) -> dict[str, Any]:
    if foreign := [key for key in figures if key not in scene.game.figures]:
        raise Refusal(
            f"A {scene.game.title} sheet has no {names.listed(foreign)}. "
            f"It has {names.listed(scene.game.figures, most=20)}."
        )
    return {key: dice.code(value) if isinstance(value, Dice) else value for key, value in figures.items()}


def _free_name(scene: Scene[C], typed: str, keeper: C | None = None) -> str:
    name = names.clean(typed)
    holder = names.exact(name, scene.characters.values())
    if holder is None or holder is keeper:
        return name
    if holder.hidden and not scene.is_gm:
        raise Refusal("That name can't be used here. Choose another.")
    raise Refusal(f"There is already a character called {holder.name}. Choose another name, or /sheet edit.")


def _next_choice(scene: Scene[Any]) -> int:
    return 1 + max((int(character.chosen) for character in scene.characters.values()), default=0)
