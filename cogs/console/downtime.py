"""Between fights: the plan, the place, the stock and time."""

from cogs.ui.cards import boards, forms
from cogs.ui.cards.forms import Answers, Field, form
from cogs.ui.format import console
from cogs.ui.format.messages import Control
from cogs.ui.sending.buttons import lasting, picked
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply
from data.history import undo
from rules.common import clock, places, stock
from rules.engine.state import PlaceKind


@lasting(console.UNDO.custom_id)
async def _undo(reply: Reply) -> None:
    async with reply.at_table() as table:
        notice = await boards.play_at(table, reply, undo.undo())
    if not any(button.asks for button in notice.buttons):
        reply.messages[0].controls.insert(0, console.REDO)


@lasting(console.REDO.custom_id)
async def _redo(reply: Reply) -> None:
    await boards.play(reply, undo.redo())


async def _place_fields(interaction: Interaction) -> list[Field]:
    scene = await forms.scene_of(interaction)
    forms.require_allowed(scene, places.go(PlaceKind.FIELD))
    kinds = {kind.value: words.capitalize() for kind, words in places.WHERE.items()}
    place = scene.head.place
    return [forms.one_of("kind", "Where the party is", kinds, place.kind if place else None)]


@form(console.PLACE, _place_fields)
async def _place(reply: Reply, answers: Answers) -> None:
    await boards.play(reply, places.go(PlaceKind(answers["kind"])))


async def _stock_fields(interaction: Interaction) -> list[Field]:
    scene = await forms.scene_of(interaction)
    fields = []
    for key, purpose in scene.game.places.stock.items():
        if key in scene.head.stock:
            label, hint = f"{key}: {scene.head.stock[key]:,}", "A number sets it, and +2 or -1 changes it"
        else:
            label, hint = f"{key}: not counted", purpose
        fields.append(forms.text(key, label, hint, required=False))
    return fields


@form(console.STOCK, _stock_fields)
async def _stock(reply: Reply, answers: Answers) -> None:
    await boards.play(reply, stock.set_stock(dict(answers)))


async def _time_fields(interaction: Interaction) -> list[Field]:
    forms.require_allowed(await forms.scene_of(interaction), clock.advance(""))
    return [
        forms.text("game", "Game time", "Such as 5 days, 1D hours, until 06:00 or until day 20"),
        forms.text("real", "To keep the clock running", "The real time that this takes, such as 1 day", required=False),
    ]


@form(Control("Let time pass", "form:time"), _time_fields)
async def _other_time(reply: Reply, answers: Answers) -> None:
    game = answers.get("game", "")
    await boards.play(reply, clock.run(game, answers["real"]) if "real" in answers else clock.advance(game))


@lasting(console.TIME)
async def _time(reply: Reply) -> None:
    match picked(reply.interaction):
        case console.OTHER_TIME:
            await _other_time.open(reply)
        case console.STOP_CLOCK:
            await boards.play(reply, clock.pause())
        case jump:
            await boards.play(reply, clock.advance(jump))
