"""Medical droids, which are ordinary sheets that a GM owns."""

from enum import StrEnum

from rules.common import sheets
from rules.d6.sheet import KEY, D6Scene
from rules.engine.actions import action
from rules.engine.game import Need


class Model(StrEnum):
    TWO_ONE_B = "2-1B"
    FX_7 = "FX-7"


COLUMNS = ("strength", "technical", "first_aid", "medicine", "alien_species")
DICE = {Model.TWO_ONE_B: (1, 3, 6, 9, 5), Model.FX_7: (1, 2, 4, 5, 4)}


@action("d6.sheet.droid", Need.NEW_SHEET)
def add(scene: D6Scene, model: Model, name: str | None = None, hidden: bool = False) -> None:
    scene.require_gm("add a medical droid")
    figures = {key: f"{count}D" for key, count in zip(COLUMNS, DICE[model], strict=True)}
    sheets.create(KEY, model.value if name is None else name, figures, None, hidden).play(scene)
