"""Foes: characters who are there to be fought. They never hold the clock, rest, ping, treat or count as the party."""

import re
from typing import Any

from rules.common import sheets
from rules.engine.actions import action
from rules.engine.drafts import Draft
from rules.engine.events import Kind
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import C, Foe, Who
from rules.values import names, specs
from rules.values.copies import replace
from rules.values.refusal import Refusal
from rules.values.specs import Typed

MAX_IN_A_GROUP = 50


def on_the_field(scene: Scene[C]) -> list[C]:
    return [character for character in scene.characters.values() if character.foe]


def groups(scene: Scene[C]) -> dict[str, list[C]]:
    found: dict[str, list[C]] = {}
    for character in scene.characters.values():
        if character.foe:
            found.setdefault(character.foe.group, []).append(character)
    return found


def is_out(scene: Scene[C], foe: C) -> bool:
    return not foe.conscious or scene.game.status(scene, foe).severity >= Severity.GRAVE


def fight_is_on(scene: Scene[C]) -> bool:
    return bool(scene.in_peril()) or not all(is_out(scene, foe) for foe in on_the_field(scene))


@action("foes.add", in_fight=True)
def add(scene: Scene[Any], name: str, count: int, figures: Typed, like: str | None = None) -> None:
    scene.require_gm("add foes")
    typed, present = names.clean(name), groups(scene)
    group = next((known for known in present if names.key(known) == names.key(typed)), typed)
    comrades = present.get(group, [])
    if not 1 <= count <= MAX_IN_A_GROUP - len(comrades):
        raise Refusal(f"A group has 1 to {MAX_IN_A_GROUP} foes, and that would make {len(comrades) + count}.")
    if foreign := [key for key in figures if key not in scene.game.foe_figures]:
        raise Refusal(f"A {scene.game.title} foe has no {names.listed(foreign)}. Give {_required_figures(scene)}.")
    namesake = names.exact(group, scene.characters.values())
    model = None if figures else namesake or next(iter(comrades), None)
    if like is not None:
        model = scene.find(like)
    if model and model.hidden and count == 1 and model is namesake:
        _bring_in(scene, model, figures)
        return

    draft = _figures(scene, model) | specs.with_changes(scene.game.sheet, figures, model)
    if any(one.required and key not in draft for key, one in scene.game.figures.items()):
        raise Refusal(f"Those foes have no figures. Give {_required_figures(scene)}, or copy a sheet with like.")
    new_names = _numbered(scene, group, count) if count > 1 or comrades or namesake else [group]
    made = [_set_side(scene, sheets.add(scene, Draft(each, draft)), Foe(group)) for each in new_names]
    who = made[0].name if count == 1 else f"{made[0].name} {'and' if count == 2 else 'to'} {made[-1].name}"
    scene.tell(Kind.NOTE, f"{who} {'joins' if count == 1 else 'join'} the fight", *made)
    scene.tell(Kind.NOTE, f"{group}: {sheets.figures_of(scene, made[0])}", made[0], secret=True)


def _required_figures(scene: Scene[Any]) -> str:
    """The figures that /foes add has to be given, as a list in words."""
    return names.listed(
        key for key, filled in scene.game.foe_figures.items() if filled is None and scene.game.figures[key].required
    )


def _figures(scene: Scene[C], model: C | None) -> dict[str, Any]:
    if model is None:
        return {key: filled for key, filled in scene.game.foe_figures.items() if filled is not None}
    return {key: str(value) for key in scene.game.figures if (value := getattr(model, key)) is not None}


def _numbered(scene: Scene[C], group: str, count: int) -> list[str]:
    """Names for new foes, numbered on from the highest in their group."""
    pattern = re.compile(rf"{re.escape(names.key(group))} ([0-9]{{1,6}})")
    taken = [int(match[1]) for c in scene.visible() if (match := pattern.fullmatch(names.key(c.name)))]
    return [f"{group} {max(taken, default=0) + number}" for number in range(1, count + 1)]


def _set_side(scene: Scene[C], character: C, foe: Foe | None, hidden: bool = False) -> C:
    return scene.put(scene.game.edited(scene, character, replace(character, foe=foe, hidden=hidden)))


def _bring_in(scene: Scene[C], character: C, figures: Typed) -> None:
    """Reveal a hidden character as a foe."""
    character.require_alive()
    scene.game.removed(scene, character)
    changes = specs.with_changes(scene.game.sheet, figures, character)
    revealed = sheets.change(scene, replace(scene.characters[character.id], place=None), changes, None, hidden=False)
    foe = _set_side(scene, replace(revealed, owner=scene.user), Foe(character.name, was_hidden=True))
    scene.tell(Kind.NOTE, f"{foe.name} joins the fight", foe)


@action("foes.keep")
def keep(scene: Scene[Any], who: Who) -> None:
    scene.require_gm("keep a foe")
    before = scene.find(who)
    if not before.foe:
        scene.tell(Kind.NOTE, f"{before.name} isn't a foe, and stays", before)
        return
    after = scene.put(replace(_set_side(scene, before, None), prisoner=True))
    notes = [scene.game.peril(scene, after) if after.in_peril else ""]
    scene.tell(Kind.NOTE, f"{after.name} stays as an NPC: {scene.game.status(scene, after).state}", after, notes=notes)


@action("foes.clear", in_fight=True)
def clear(scene: Scene[Any]) -> None:
    scene.require_gm("clear the foes")
    foes = on_the_field(scene)
    text = f"The fight is over: {names.counted(len(foes), 'foe')} cleared" if foes else "There are no foes"
    scene.tell(Kind.NOTE, text)
    for foe in foes:
        if foe.foe.was_hidden:
            after = _set_side(scene, foe, None, hidden=True)
            notes = [scene.game.peril(scene, after), "The clock won't wait for them."] if after.in_peril else []
            scene.tell(Kind.NOTE, f"{foe.name} is hidden again, wounds and all", after, notes=notes)
        else:
            del scene.characters[foe.id]
