"""Bringing in sheets that were read from a file."""

from dataclasses import replace
from typing import Any

from rules.common.sheets import add, change, summary
from rules.engine.actions import action
from rules.engine.drafts import NOT_READ, Draft
from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import C
from rules.values import names
from rules.values.limits import checked
from rules.values.refusal import Refusal, quoted
from rules.values.steps import Steps

MAX_NOTES, NOTE_LENGTH = 30, 2000


@action("sheet.import")
def bring_in(scene: Scene[Any], drafts: list[Draft]) -> Steps:
    """Add imported sheets. One that is here already takes the figures that were read, and keeps the rest."""
    seen: set[str] = set()
    new = []
    for draft in drafts:
        yield
        try:
            name = names.clean(draft.name)
            if names.key(name) in seen:
                raise Refusal(f"{name} appears twice in the file. Keep one of them.")
            if known := names.exact(name, scene.visible()):
                _update(scene, scene.own(known.id), draft)
            else:
                new.append(_add(scene, draft, alone=len(drafts) == 1))
        except Refusal as refusal:
            place = f"Sheet {len(seen) + 1} of {len(drafts)}: " if len(drafts) > 1 else ""
            unread = "".join(f" {note[:500]}" for note in draft.notes if note.startswith(NOT_READ))
            raise Refusal(f"{place}{refusal} Nothing was imported.{unread}") from None
        seen.add(names.key(name))
    if new and len(drafts) > 1 and scene.actor:
        text = f"{scene.actor.name} owns the new sheets, and hands each to its player with /sheet give"
        scene.tell(Kind.NOTE, text, secret=all(character.hidden for character in new))


def _add(scene: Scene[C], draft: Draft, alone: bool) -> C:
    character = add(scene, draft)
    read = [key for key in scene.game.figures if key in draft.figures]
    others = [key for key in scene.game.figures if key not in draft.figures]
    notes = [f"Read: {summary(scene, character, read)}"]
    if alone and others:
        notes.append(f"Left at the default: {summary(scene, character, others)}")
    for key, left in draft.left:
        figure = scene.game.figures[key]
        assert figure.remainder
        if not 0 <= left <= getattr(character, key):
            notes.append(f"Not read: {left} left of {figure.label}. A new sheet has from 0 to all of it.")
        elif left != getattr(character, key):
            lessened: dict[str, Any] = {figure.remainder.field: left}
            hurt = checked(replace(character, **lessened))
            character = scene.put(scene.game.edited(scene, character, hurt))
            notes.append(f"Starts with {left} of {summary(scene, character, [key])}.")
    if draft.player:
        notes.append(f"The file's player is {quoted(draft.player)}: /sheet give hands it over.")
    scene.tell(Kind.NOTE, f"{character.name} joins the campaign", character, notes=[*notes, *_remarks(draft)])
    return character


def _update(scene: Scene[C], before: C, draft: Draft) -> None:
    after = change(scene, before, draft.figures, None, draft.hidden)
    same = [key for key in scene.game.figures if key in draft.figures and getattr(before, key) == getattr(after, key)]
    notes = [*scene.game.differences(before, after), f"As before: {summary(scene, after, same)}" if same else ""]
    if before.hidden != after.hidden:
        notes.append("Now hidden from players." if after.hidden else "Now visible to players.")
    for key, left in draft.left:
        figure = scene.game.figures[key]
        if figure.remainder and left != getattr(after, figure.remainder.field):
            notes.append(f"Not read: {left} left of {figure.label}, since an import keeps wounds.")
    verdict = "'s sheet already says so" if before == after else " is updated, and keeps any wounds"
    scene.tell(Kind.NOTE, f"{after.name}{verdict}", after, notes=[*notes, *_remarks(draft)])


def _remarks(draft: Draft) -> list[str]:
    """The last say what wasn't read, so those are the ones to keep."""
    notes = [note[:NOTE_LENGTH] for note in draft.notes[-MAX_NOTES:]]
    more = len(draft.notes) - len(notes)
    return [*notes, f"That took {more} more judgements. Check the sheet."] if more else notes
