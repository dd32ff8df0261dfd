"""A fight: foes, checks, hits and rounds."""

from cogs.ui.cards import boards, forms, hits
from cogs.ui.cards.forms import Answers, Field, form
from cogs.ui.format import console
from cogs.ui.format.messages import MAX_CHOICES, Menu, Message, card
from cogs.ui.sending.buttons import handle, on_press, picked, with_handle
from cogs.ui.sending.reply import Reply
from rules.common import clock, damage, foes, rolls
from rules.values import dice
from rules.values.checks import PLAIN
from rules.values.refusal import OutOfDate
from rules.values.specs import specs

KEEP = "foes:keep"


async def _hit_fields(reply: Reply) -> list[Field]:
    scene = await reply.peek()
    targets = sorted(hits.targets(scene), key=lambda one: (not one.foe, one.hidden, foes.is_out(scene, one)))
    return [
        forms.who(scene, targets, targets[0] if len(targets) == 1 else None, most=MAX_CHOICES),
        forms.text("amount", "Damage", f"Dice such as {scene.game.help.hit}, or a number"),
        *map(forms.figure, specs(scene.game.weapon).values()),
    ]


@form(console.HIT, _hit_fields)
async def _hit(reply: Reply, answers: Answers) -> None:
    scene = await reply.peek()
    weapon = forms.figures_in(answers, specs(scene.game.weapon))
    await hits.strike(reply, damage.take(forms.chosen_in(answers, scene), answers.get("amount", ""), weapon, PLAIN))


async def _check_fields(reply: Reply) -> list[Field]:
    scene = await reply.peek()
    own = [character for character in scene.playable() if not character.dead]
    return [
        forms.who(scene, own, scene.active(scene.user)),
        forms.text("dice", "Skill", "Its whole dice code. Medbay takes off any penalty"),
    ]


@form(console.CHECK, _check_fields)
async def _check(reply: Reply, answers: Answers) -> None:
    who = forms.one_chosen_in(answers, await reply.peek())
    await boards.play(reply, rolls.check(who, dice.parse(answers.get("dice", "")), PLAIN))


async def _foe_fields(reply: Reply) -> list[Field]:
    scene = await reply.peek()
    forms.require_allowed(scene, foes.add("", 1, {}))
    counts = {str(count): str(count) for count in range(1, MAX_CHOICES + 1)}
    return [
        forms.text("name", "Name", "Such as Trooper. Their figures stay private"),
        forms.menu("count", "How many", counts, "1"),
        *map(forms.figure, forms.foe_figures(scene.game)),
    ]


@form(console.ADD_FOES, _foe_fields)
async def _add_foes(reply: Reply, answers: Answers) -> None:
    figures = forms.figures_in(answers, (await reply.peek()).game.foe_figures)
    await boards.play(reply, foes.add(answers.get("name", ""), int(answers["count"][0]), figures))


@on_press(console.FOES.custom_id)
async def _foes(reply: Reply) -> None:
    scene = await reply.peek()
    if not (field := foes.on_the_field(scene)):
        await _add_foes.open(reply)
        return
    forms.require_allowed(scene, foes.clear())
    living = [(foe.name, handle(foe)) for foe in field if not foe.dead]
    menu = Menu("Keep one as a prisoner…", KEEP, tuple(living)) if living else None
    controls = [console.ADD_FOES, console.END_FIGHT]
    reply.add(Message(card("Foes", boards.foe_lines(scene)), controls=controls, menu=menu, private=True))


@on_press(KEEP)
async def _keep(reply: Reply) -> None:
    foe = with_handle(picked(reply.interaction), (await reply.peek()).visible())
    await boards.play(reply, foes.keep(foe.id))


@on_press(console.END_FIGHT.custom_id)
async def _end_the_fight(reply: Reply) -> None:
    await boards.play(reply, foes.clear())


@on_press(f"{console.ROUND.custom_id}(:[0-9]+)?")
async def _round(reply: Reply, which: str | None) -> None:
    """End a round. The board's button always works, but one under a result works only in the round that it names."""
    async with reply.at_table() as table:
        if which and console.this_round(table.scene(reply.actor)).custom_id != console.ROUND.custom_id + which:
            raise OutOfDate("that round has ended.")
        await boards.play_at(table, reply, clock.end_rounds(1))
