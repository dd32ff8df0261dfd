"""Named injuries and diseases, which the GM puts on a sheet."""

from collections.abc import Iterable

from rules.d6.sheet import MAX_EFFECTS, Ailment, D6Character, D6Scene
from rules.engine.actions import action
from rules.engine.events import Kind
from rules.engine.game import Need
from rules.engine.state import Who
from rules.values import dice, names, specs
from rules.values.checks import Roll
from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.limits import checked
from rules.values.refusal import Refusal


def without(patient: D6Character, ailment: Ailment, clock: int) -> D6Character:
    """The patient without this ailment. Ruling: a dose that is only for that ailment stops working too."""
    doses = tuple(
        replace(dose, end=min(dose.end, clock))
        if names.key(dose.medicine.only_for or "") == names.key(ailment.name)
        else dose
        for dose in patient.doses
    )
    return replace(patient, ailments=tuple(a for a in patient.ailments if a is not ailment), doses=doses)


def known(scene: D6Scene) -> list[Ailment]:
    """The ailments on the sheets that the actor can see. A campaign of another game has none."""
    return [ailment for c in scene.visible() if isinstance(c, D6Character) for ailment in c.ailments]


def needing_surgery(patient: D6Character) -> str:
    injuries = names.listed(ailment.name for ailment in patient.ailments if ailment.needs_surgery)
    return f"{injuries} needs /surgery, and nothing else heals {patient.name} past wounded."


def describe(ailment: Ailment) -> str:
    marks = [ailment.penalty.negated().signed()] if ailment.penalty else []
    if ailment.needs_surgery:
        marks.append("needs surgery")
    if ailment.illness:
        marks.append(f"{ailment.illness.severity} illness")
    return f"{ailment.name} ({', '.join(marks)})" if marks else ailment.name


def named(name: str, penalty: str | None, needs_surgery: bool) -> Ailment:
    """Make an ailment from a command's options. Its penalty may be typed as 1D+1 or as -1D+1."""
    lost = None if penalty is None else dice.code(dice.parse(penalty))
    if lost and specs.has_sign(penalty):
        if (lost.count or lost.pips) > 0:
            raise Refusal(f"A penalty takes dice away, and {lost.signed()} would add them. Write it like {lost}.")
        lost = Dice(abs(lost.count), abs(lost.pips))
    return checked(Ailment(names.clean(name), lost, needs_surgery))


def afflict(scene: D6Scene, who: Who, ailment: Ailment, rolls: Iterable[Roll] = ()) -> None:
    """Put an ailment on a sheet, in place of any with the same name."""
    scene.require_gm("add an ailment")
    character = scene.find(who)
    character.require_alive()
    if character.droid and (ailment.illness or ailment.needs_surgery):
        raise Refusal(
            f"{character.name} is a droid, which neither sickens nor has surgery. A penalty alone would work."
        )
    others = [other for other in character.ailments if names.key(other.name) != names.key(ailment.name)]
    if len(others) >= MAX_EFFECTS:
        raise Refusal(f"A sheet holds at most {MAX_EFFECTS} ailments. Make room with /ailment remove.")
    scene.put(replace(character, ailments=(*others, ailment)))
    scene.tell(Kind.HARM, f"{character.name} has {describe(ailment)}", character, rolls=rolls)


@action("d6.ailment.add", Need.AFFLICT)
def add(scene: D6Scene, name: str, who: Who, penalty: str | None, needs_surgery: bool) -> None:
    afflict(scene, who, named(name, penalty, needs_surgery))


@action("d6.ailment.remove", Need.AFFLICT)
def remove(scene: D6Scene, name: str, who: Who) -> None:
    scene.require_gm("remove an ailment")
    character = scene.find(who)
    ailment = names.find(name, character.ailments, "ailment", f"{character.name} has none.")
    scene.put(without(character, ailment, scene.clock))
    scene.tell(Kind.HEALING, f"{character.name} is rid of {ailment.name}", character)
