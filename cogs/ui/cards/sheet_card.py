"""One character's card, with a button for each thing that can be done now."""

from typing import Any

from cogs.ui.cards import parts
from cogs.ui.cards.parts import MARKS
from cogs.ui.format.messages import LABEL_LIMIT, Control, Message, card, controls_for
from cogs.ui.format.text import clip, plain, small, strong
from cogs.ui.sending.buttons import handle, holder, lasting
from cogs.ui.sending.reply import Reply
from data.table import Table, finish
from rules import play
from rules.advice import rehearsal
from rules.advice.options import Option
from rules.common import sheets
from rules.engine.actions import Action
from rules.engine.offers import Offer
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.games import ADVISERS
from rules.values.copies import replace
from rules.values.odds import percent

TREATMENTS_SHOWN, PATIENTS_SHOWN = 5, 3


def is_hurt(scene: Scene[Any], character: Character) -> bool:
    """Something can be done for them."""
    if character.foe or (character.dead and character.heals):
        return False
    return scene.game.status(scene, character.without_secrets()).severity is not Severity.WELL


def patients(scene: Scene[Any]) -> list[Character]:
    """The party's hurt, the worst first."""
    hurt = [character.without_secrets() for character in scene.party() if is_hurt(scene, character)]
    return sorted(hurt, key=lambda character: -scene.game.status(scene, character).severity)


def opener(character: Character) -> Control:
    """Gives whoever presses it the card as it is by then, with the treatments that they can give."""
    return Control(label=clip(f"Options for {character.name}", LABEL_LIMIT), custom_id=f"card:{handle(character)}")


@lasting("card:([0-9a-f]+)")
async def _open(reply: Reply, who: str) -> None:
    async with reply.at_table() as table:
        character = holder(who, table.scene(reply.actor).visible())
        reply.messages += await sheet(table, reply.actor, character, private=True)


async def _treatments(scene: Scene[Any], patient: Character) -> list[Option]:
    """Those worth trying, the best first. They are weighed without any secret, since the card is public."""
    if not is_hurt(scene, patient):
        return []
    known = rehearsal.in_the_open(scene, patient)
    advice = await finish(ADVISERS[scene.game.key].options(known, known.characters[patient.id]))
    return [option for option in advice.options if option.worthwhile and not option.under_way]


def _labelled(option: Option, offer: Offer) -> Offer:
    """Nobody should press a button without knowing its chances, or its price."""
    assert option.chances
    odds = [percent(option.chances.better)] if option.medic else []
    dies = option.chances.dies if option.dies_with_help is None else option.dies_with_help
    risk = [f"{percent(dies)} dies"] if dies else []
    terms = ", ".join(filter(None, [*odds, *risk, option.price]))
    return replace(offer, label=f"{offer.label}: {terms}" if terms else offer.label)


def _by_others(treatments: list[Option], private: bool) -> list[str]:
    """What takes someone else's medic."""
    theirs = [option.better or option for option in treatments if option.better or not option.offer]
    offered = [
        f"{option.title} works {percent(option.chances.better)}" for option in theirs if option.medic and option.chances
    ]
    how = "That is for their player." if private else "Their player presses Options."
    return [small(plain(f"{'. '.join(offered[:2])}. {how}"))] if offered else []


def _in_need(scene: Scene[Any], character: Character) -> list[Character]:
    """This character if they are hurt, and then any others that they could help."""
    can_help = character.in_party and character.conscious and scene.acts_for(character)
    others = [patient for patient in patients(scene) if patient.id != character.id] if can_help else []
    return [character] * is_hurt(scene, character) + others[:PATIENTS_SHOWN]


async def sheet(table: Table, actor: Actor, character: Character, private: bool = False) -> list[Message]:
    """A `private` one is what Options opens."""
    scene = table.scene(actor)
    # The card is public unless its character is hidden, so it's drawn from what the channel may know.
    known = scene if character.hidden else parts.in_public(table)
    shown = known.characters[character.id]
    status = known.game.status(known, shown)
    mark, colour = MARKS[status.severity]
    active = ", as their active character" if known.active(shown.owner) is shown else ""
    treatments = await _treatments(scene, character)
    body = [
        f"{mark} {strong(status.state)}",
        *([clip(plain(" · ".join(status.details)), 2500)] if status.details else []),
        *parts.progress_lines(status),
        *(parts.agenda_line(known, item) for item in await parts.ahead(known, [shown]) if not item.secret),
        "",
        plain(sheets.summary(known, shown)),
        f"Played by {await parts.person(table, shown.owner)}{active}",
        *_by_others(treatments, private),
    ]
    open_now = [_labelled(option, option.offer) for option in treatments if option.offer][:TREATMENTS_SHOWN]
    rules = {Action.load(offer.action).rule for offer in open_now}
    owed = [
        o
        for o in rehearsal.accepted(scene, play.offers_for(scene, character))
        if Action.load(o.action).rule not in rules
    ]
    controls = controls_for(await table.offer(owed + open_now))
    controls += (opener(other) for other in _in_need(scene, character) if not (private and other.id == character.id))
    embed = card(character.name, body, scene.head, colour, "hidden" if character.hidden else "")
    messages = [Message(embed, controls=controls, private=private or character.hidden)]
    secrets = list(map(plain, scene.game.status(scene, character).private)) if scene.acts_for(character) else []
    if scene.is_gm:
        secrets += [plain(sheets.figures_of(scene, character))] if character.foe else []
        secrets += [parts.agenda_line(scene, item) for item in await parts.ahead(scene, [character]) if item.secret]
    return messages + ([Message(card(f"🔒 {character.name}", secrets), private=True)] if secrets else [])
