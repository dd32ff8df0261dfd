"""Where the party is. Every treatment, default and button follows it."""

from typing import Any

from rules.common import stock
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.scene import Scene
from rules.engine.state import Character, Place, PlaceKind
from rules.values import names, specs
from rules.values.copies import replace
from rules.values.limits import checked
from rules.values.refusal import Refusal

WHERE = {PlaceKind.FIELD: "in the field", PlaceKind.SICKBAY: "in a sickbay", PlaceKind.HOSPITAL: "in a hospital"}


def of(scene: Scene[Any], character: Character) -> Place | None:
    """The hidden could be anywhere, and take up none of the party's tanks."""
    return None if character.hidden else scene.head.place


def summary(scene: Scene[Any]) -> str:
    """The place and the stock, on one line."""
    place = scene.head.place
    return " · ".join(filter(None, [WHERE[place.kind].capitalize() if place else "", stock.describe(scene)]))


@action("place")
def go(
    scene: Scene[Any], kind: PlaceKind | None = None, tanks: str | int | None = None, fees: bool | None = None
) -> None:
    old, places = scene.head.place, scene.game.places
    given: dict[str, Any] = {key: value for key, value in (("tanks", tanks), ("fees", fees)) if value is not None}
    if kind or given:
        scene.require_gm("move the party", "Leave out the options to see where it is.")
        if foreign := [key for key in given if key not in places.options]:
            raise Refusal(f"A {scene.game.title} place has no {names.listed(foreign)}. Give only its kind.")
        if not (start := old if old and kind in (None, old.kind) else kind and places.usual[kind]):
            raise Refusal(f"Say what kind of place it is too: {names.listed(PlaceKind)}.")
        if tanks is not None:
            given["tanks"] = specs.count("tanks", tanks, start.tanks)
        scene.head = replace(scene.head, place=checked(replace(start, **given)))

    place = scene.head.place
    text = f"The party is {WHERE[place.kind]}" if place else "No place is named"
    scene.tell(Kind.NOTE, text)
    opening = scene.events.told[-1]
    if place != old:
        scene.consent.require("Change the party's place?", places.arrive(scene, old)[:10], [])
    scene.events.amend(opening, places.describe(scene))
