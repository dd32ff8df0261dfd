"""The form that corrects an imported sheet, or finishes one that lacked a name or a figure."""

from typing import Any

from discord import TextStyle, ui

from cogs.sheet_import import import_drafts, play_and_offer_to_correct
from cogs.ui.cards import corrections, forms
from cogs.ui.cards.corrections import CHOOSE, CORRECT, MAX_TYPED_NAME, REOPEN
from cogs.ui.format.messages import MAX_CHOICES, Control, Menu, Message
from cogs.ui.sending.buttons import handle, on_press, one_page, pages, picked
from cogs.ui.sending.reply import Reply, explain
from data.sheets import form
from data.table import Table
from rules.common import sheet_import
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.values.copies import replace
from rules.values.refusal import Refusal

CHOSEN, SUBMIT = "correct:chosen", "correct:form"
MAX_FIGURES_TEXT = 1000


@on_press(CHOOSE)
async def _ask_which(reply: Reply) -> None:
    async with reply.at_table() as table:
        reply.add(await to_correct(table, reply.actor, "", 0))


@pages
async def to_correct(table: Table, actor: Actor, which: str, page: int) -> Message:
    """A menu of the presser's sheets, newest first. It has them all, as a custom id can't list those just imported."""
    sheets = [sheet for sheet in table.scene(actor).playable() if not (sheet.foe or sheet.staff)]
    if not sheets:
        raise Refusal("You have no sheet to correct. A sheet's player or a GM can.")
    sheets.sort(key=lambda sheet: -sheet.id)
    shown, controls, _ = one_page(to_correct, which, page, sheets, MAX_CHOICES)
    menu = Menu("Choose a sheet…", CHOSEN, tuple((sheet.name, handle(sheet)) for sheet in shown))
    return Message(content="Which sheet was misread?", controls=controls, menu=menu, private=True)


@on_press(CHOSEN)
async def _open_the_chosen(reply: Reply) -> None:
    await _open(reply, picked(reply.interaction))


@on_press(f"{CORRECT}:([0-9a-f]+)")
async def _open(reply: Reply, who: str) -> None:
    scene = await reply.peek()
    sheet = _sheet(scene, who)
    reply.form = _form(who, form.of_sheet(sheet, scene.game), sheet.name)


@on_press(f"{REOPEN}:([0-9a-f]*)")
async def _reopen(reply: Reply, who: str) -> None:
    reply.form = _form(who, *corrections.typed_text(reply.interaction))


def _sheet(scene: Scene[Any], who: str) -> Character:
    for sheet in scene.visible():
        if handle(sheet) == who:
            owned: Character = scene.own(sheet.id)
            return owned
    raise Refusal("No sheet has that name now. It has been renamed or deleted, or is waiting for a GM to confirm it.")


def _form(who: str, figures: str, name: str) -> ui.Modal:
    """The form that corrects a sheet. `who` is the sheet's handle, or is empty if it isn't in the campaign yet."""
    hint = "Leave one blank if they don't have it"
    fields = [
        forms.text("name", "Name", default=name, limit=MAX_TYPED_NAME),
        forms.text("figures", "Figures", hint, default=figures, limit=MAX_FIGURES_TEXT, style=TextStyle.paragraph),
    ]
    return forms.modal("Correct the sheet", f"{SUBMIT}:{who}", fields)


@on_press(f"{SUBMIT}:([0-9a-f]*)")
async def _submit(reply: Reply, who: str) -> None:
    answers = forms.answers_in(reply.interaction)
    figures, name = answers.get("figures", ""), answers.get("name", "")
    scene = await reply.peek()
    try:
        draft = form.read(name, figures, scene.game)
        if who:
            correction = sheet_import.correct(_sheet(scene, who).id, draft)
            await play_and_offer_to_correct(reply, correction, "the form “Correct”")
        else:
            # If the name is a known character's, a blank leaves their figure alone, as in any import.
            given = {key: value for key, value in draft.figures.items() if value is not None}
            await import_drafts(reply, [replace(draft, figures=given)])
    except Refusal as refusal:
        reply.add(corrections.with_typed_text(explain(refusal), figures, name, Control("Correct", f"{REOPEN}:{who}")))
