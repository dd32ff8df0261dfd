"""Forms, which Discord calls modals. None is kept in memory, so one that was opened before a restart still works."""

import json
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import discord
from discord import ui

from cogs.ui.format.messages import MAX_CHOICES, Control
from cogs.ui.format.text import clip
from cogs.ui.sending.buttons import handle, on_press, with_handle
from cogs.ui.sending.host import Interaction
from cogs.ui.sending.reply import Reply, explain
from rules.advice import rehearsal
from rules.engine.actions import Action
from rules.engine.game import Game
from rules.engine.scene import Scene
from rules.engine.state import Character, Several
from rules.values.refusal import NotAllowed, OutOfDate, Refusal
from rules.values.specs import Spec

MAX_FIELDS, ID_LIMIT, TEXT_LIMIT = 5, 100, 200

Field = ui.Label[Any]
Answers = Mapping[str, Any]
"""A submitted form's answers by field key: text, a tick, or a list of menu values. Empty fields are left out."""

Draw = Callable[[Reply], Awaitable[list[Field]]]
Submit = Callable[[Reply, Answers], Awaitable[None]]


@dataclass(frozen=True)
class Form:
    opener: Control
    draw: Draw
    submit: Submit

    async def open(self, reply: Reply, typed: Sequence[str] = ()) -> None:
        """Reply with the form. `typed` fills its text boxes, in order."""
        fields = (await self.draw(reply))[:MAX_FIELDS]
        boxes = [field.component for field in fields if isinstance(field.component, ui.TextInput)]
        for box, words in zip(boxes, typed, strict=False):
            box.default = words or None
        reply.form = modal(self.opener.label, self.opener.custom_id, fields)

    async def answer(self, reply: Reply, typed: str | None) -> None:
        """Open the form for a press of its button, or take its submission. The two share a custom id."""
        if reply.interaction.type is not discord.InteractionType.modal_submit:
            await self.open(reply, json.loads(typed or "[]"))
            return
        reply.command = f"the form “{self.opener.label}”"
        try:
            await self.submit(reply, answers_in(reply.interaction))
        except OutOfDate:
            raise
        except Refusal as refusal:
            message = explain(refusal)
            message.controls = [self._reopener(_submitted(reply.interaction))]
            reply.add(message)

    def _reopener(self, fields: list[Any]) -> Control:
        """The button that opens a refused form again. Its id holds what was typed, if there is room."""
        typed = [field.get("value") for field in fields if field["type"] == discord.ComponentType.text_input.value]
        custom_id = f"{self.opener.custom_id}:{json.dumps(typed, separators=(',', ':'))}"
        return Control("Correct it", custom_id if len(custom_id) <= ID_LIMIT else self.opener.custom_id)


def modal(title: str, custom_id: str, fields: Iterable[Field]) -> ui.Modal:
    made = ui.Modal(title=title, custom_id=custom_id)
    for field in fields:
        made.add_item(field)
    made.stop()  # Its submission is found by its id, so discord.py needn't keep it.
    return made


def answers_in(interaction: Interaction) -> Answers:
    return {field["custom_id"]: value for field in _submitted(interaction) if (value := _answer_in(field))}


def _submitted(interaction: Interaction) -> list[Any]:
    data: Any = interaction.data
    return [row["component"] for row in data["components"]]


def _answer_in(field: Any) -> Any:
    """A field's answer. Text is stripped unless it has several lines, where a leading tab may be an empty cell."""
    value = field.get("value") or field.get("values")
    return value.strip() if isinstance(value, str) and "\n" not in value else value


def form(opener: Control, draw: Draw) -> Callable[[Submit], Form]:
    """Declare a form. The button `opener` opens it, `draw` makes its fields, and the decorated function submits it."""

    def declare(submit: Submit) -> Form:
        made = Form(opener, draw, submit)
        on_press(f"{opener.custom_id}(?::(.*))?")(made.answer)
        return made

    return declare


def require_allowed(scene: Scene[Any], action: Action) -> None:
    """Refuse before the form is filled in, if the rule would refuse this person whatever they typed."""
    if isinstance(refusal := rehearsal.refusal_of(scene, action), NotAllowed):
        raise refusal


def _field(label: str, component: ui.Item[Any], hint: str = "") -> Field:
    return ui.Label(
        text=clip(label[0].upper() + label[1:], 45), description=clip(hint, 100) or None, component=component
    )


def text(
    key: str,
    label: str,
    hint: str = "",
    required: bool = True,
    default: str = "",
    limit: int | None = TEXT_LIMIT,
    style: discord.TextStyle = discord.TextStyle.short,
) -> Field:
    box = ui.TextInput[Any](
        custom_id=key, required=required, default=default[:limit] or None, max_length=limit, style=style
    )
    return _field(label, box, hint)


def upload(key: str, label: str, hint: str) -> Field:
    return _field(label, ui.FileUpload(custom_id=key, required=False), hint)


def uploaded(interaction: Interaction) -> discord.Attachment | None:
    data: Any = interaction.data
    for attachment in data.get("resolved", {}).get("attachments", {}).values():
        return discord.Attachment(data=attachment, state=interaction._state)
    return None


def radio(key: str, label: str, choices: Mapping[str, str], chosen: str | None = None) -> Field:
    """A group of radio buttons. `choices` has the label for each value."""
    options = [
        discord.RadioGroupOption(label=words, value=value, default=value == chosen) for value, words in choices.items()
    ]
    return _field(label, ui.RadioGroup(custom_id=key, options=options))


def menu(
    key: str, label: str, choices: Mapping[str, str], chosen: str | None = None, most: int = 1, required: bool = True
) -> Field:
    options = [
        discord.SelectOption(label=clip(words, 100), value=value, default=value == chosen)
        for value, words in choices.items()
    ]
    select = ui.Select[Any](custom_id=key, options=options, max_values=min(most, len(options)), required=required)
    return _field(label, select)


def figure(declared: Spec) -> Field:
    """The field for a value that the rules declare."""
    if declared.kind is bool:
        return _field(declared.label, ui.Checkbox(custom_id=declared.key), declared.description)
    if issubclass(declared.kind, StrEnum):
        choices = {str(value): str(value) for value in declared.kind}
        return menu(declared.key, declared.label, choices, declared.default, required=declared.default is not None)
    return text(declared.key, declared.label, declared.description, declared.required)


def foe_figures(game: Game[Any, Any]) -> list[Spec]:
    """The figures that a GM gives for a foe. The game fills in the others."""
    return [game.figures[key] for key, filled in game.foe_figures.items() if filled is None]


def figures_in(answers: Answers, keys: Iterable[str]) -> dict[str, Any]:
    """The answers to these fields, with a menu's one choice taken out of its list."""
    given = {key: answers[key] for key in keys if key in answers}
    return {key: value[0] if isinstance(value, list) else value for key, value in given.items()}


def who(scene: Scene[Any], among: Sequence[Character], chosen: Character | None, most: int = 1) -> Field:
    """A menu of characters, or a box for their names if no menu could hold them."""
    if not among:
        raise Refusal("There is nobody for that yet. /help has Make a character.")
    if len(among) > MAX_CHOICES:
        return text("who", "Who", "Their name" if most == 1 else "Names with commas between them, or a group's name")
    choices = {handle(one): f"{one.name} · {scene.game.status(scene, one).state}" for one in among}
    return menu("who", "Who", choices, handle(chosen), most)


def chosen_in(answers: Answers, scene: Scene[Any]) -> Several:
    """The characters who were chosen, or typed, in the field `who`."""
    if isinstance(named := answers.get("who", ""), str):
        return named
    return tuple(with_handle(one, scene.visible()).id for one in named)


def one_chosen_in(answers: Answers, scene: Scene[Any]) -> str | int | None:
    chosen = chosen_in(answers, scene)
    return chosen[0] if isinstance(chosen, tuple) else chosen
