"""Between fights: undo, the place, the stock and time."""

from cogs.ui.cards import boards, forms, next_step
from cogs.ui.cards.forms import Answers, Field, form
from cogs.ui.format import console
from cogs.ui.format.messages import MAX_CHOICES, Control
from cogs.ui.sending.buttons import handle, on_press, picked, with_handle
from cogs.ui.sending.reply import Reply, explain
from data.history import undo
from rules.common import clock, places, stock
from rules.engine.state import PlaceKind
from rules.values.refusal import NotAllowed, Refusal

THE_PARTY = "everyone"


@on_press(console.UNDO.custom_id)
async def _undo(reply: Reply) -> None:
    notice = await boards.play(reply, undo.undo())
    if not any(button.asks for button in notice.buttons):
        reply.messages[0].controls.insert(0, console.REDO)


@on_press(console.REDO.custom_id)
async def _redo(reply: Reply) -> None:
    await boards.play(reply, undo.redo())


async def _place_fields(reply: Reply) -> list[Field]:
    scene = await reply.peek()
    forms.require_allowed(scene, places.go(PlaceKind.FIELD))
    kinds = {kind.value: words.capitalize() for kind, words in places.WHERE.items()}
    if any(character.away for character in scene.party()):
        kinds[places.WITH_THE_PARTY] = "Back with the party"
    movers = {THE_PARTY: "The party"} | {handle(one): one.name for one in scene.party()[: MAX_CHOICES - 1]}
    place = scene.head.place
    return [
        forms.radio("kind", "Where", kinds, place.kind if place else None),
        forms.menu("who", "Who", movers, THE_PARTY),
    ]


@form(console.PLACE, _place_fields)
async def _place(reply: Reply, answers: Answers) -> None:
    async with reply.at_table() as table:
        scene = table.scene(reply.actor)
        kind, who = str(answers["kind"]), None
        if answers["who"] != [THE_PARTY]:
            who = forms.one_chosen_in(answers, scene)
            if scene.head.place and kind == scene.head.place.kind:
                kind = places.WITH_THE_PARTY
        await boards.play_at(table, reply, places.asked_for(kind, who))


@on_press(f"{console.FETCH}:([0-9a-f]+)")
async def _fetch(reply: Reply, who: str) -> None:
    async with reply.at_table() as table:
        await boards.play_at(table, reply, places.rejoin(with_handle(who, table.scene(reply.actor).party()).id))


async def _stock_fields(reply: Reply) -> list[Field]:
    scene = await reply.peek()
    fields = []
    for key, purpose in scene.game.places.stock.items():
        if key in scene.head.stock:
            label, hint = f"{key}: {scene.head.stock[key]:,}", "A number sets it, and +2 or -1 changes it"
        else:
            label, hint = f"{key}: not counted", purpose
        fields.append(forms.text(key, label, hint, required=False))
    if medicines := stock.medicines(scene)[:MAX_CHOICES]:
        doses = stock.doses(scene)
        choices = {one.name: f"{one.name}: {doses.get(one.name, 'not counted')}" for one in medicines}
        fields.append(forms.menu("medicine", "medicine", choices, medicines[0].name))
        fields.append(forms.text("doses", "doses of it", "Leave it empty to keep the count", required=False))
    return fields


@form(console.STOCK, _stock_fields)
async def _stock(reply: Reply, answers: Answers) -> None:
    counts = forms.figures_in(answers, answers.keys())
    medicine, doses = counts.pop("medicine", None), counts.pop("doses", None)
    await boards.play(reply, stock.set_stock(counts, medicine if doses else None, doses))


async def _time_fields(reply: Reply) -> list[Field]:
    forms.require_allowed(await reply.peek(), clock.advance(""))
    return [
        forms.text("game", "Game time", "Such as 5 days, 1D hours, until 06:00 or until day 20"),
        forms.text("real", "To keep the clock running", "The real time that this takes, such as 1 day", required=False),
    ]


@form(Control("Let time pass", "form:time"), _time_fields)
async def _other_time(reply: Reply, answers: Answers) -> None:
    game = answers.get("game", "")
    action = clock.run(game, answers["real"]) if "real" in answers else clock.advance(game, careful=True)
    await boards.play(reply, action)


@on_press(console.TIME)
async def _time(reply: Reply) -> None:
    match picked(reply.interaction):
        case console.OTHER_TIME:
            await _other_time.open(reply)
        case console.STOP_CLOCK:
            await boards.play(reply, clock.pause())
        case jump:
            await _jump(reply, jump)


async def _jump(reply: Reply, by: str) -> None:
    """Let time pass. If something has to be done first, reply with the reason and the buttons that do it."""
    async with reply.at_table() as table:
        try:
            await boards.play_at(table, reply, clock.advance(by, careful=True))
        except NotAllowed:
            raise
        except Refusal as refusal:
            reply.messages = [explain(refusal), await next_step.message(table, reply.actor)]
