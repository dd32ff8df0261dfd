"""Bringing in sheets that were read from a file."""

from typing import Any

from rules.common.sheets import add, change, summary
from rules.engine.actions import action
from rules.engine.drafts import Draft
from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.values import names
from rules.values.refusal import Refusal


@action("sheet.import")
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
                character = change(scene, scene.own(known.id), draft.figures, None, draft.hidden)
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
