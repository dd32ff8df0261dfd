"""Whatever a reply says to do next has a button that works."""

import re

from rules.engine.events import Kind
from tests.support.pressing.screen import named_in

STANDING = {"Undo", "Redo"}
"""Buttons that are offered without looking to see whether there is anything for them to do."""


def a_command_that_is_named_is_listed(step):
    if step.client and step.after.campaign:
        listed = {name.split()[0] for name in step.client.commands()}
        for card in step.replies:
            for name in re.findall(r"(?:^|[ `])/([a-z]+)", card.text):
                yield name in listed, f"The server doesn't list /{name}."


def a_button_that_is_named_is_there(step):
    """A card names a button in bold, at the start of a sentence that says what it does."""
    for card in step.written:
        labels = [control.label for control in card.controls]
        for name in re.findall(r"(?:^|\. |[Pp]ress )\*\*(\w[\w ]*)\*\* [a-z]", card.markup, re.MULTILINE):
            if name not in step.after.sheets:
                yield any(label.startswith(name) for label in labels), f"There is no [{name}]."


def a_starred_row_has_a_button(step):
    for card in step.written:
        for row in card.lines:
            if row.startswith("⭐") and not card.private and not re.search("under way|⭐ Wait for", row):
                first_words = [button.label.split()[0].rstrip(":,…") for button in card.buttons]
                yield any(word in row for word in first_words), f"No button is for “{row}”."


def a_roll_that_falls_due_has_a_button(step):
    labels = " ".join(button.label for card in step.written for button in card.buttons)
    party = {sheet["id"]: sheet["name"] for sheet in step.after.party}
    last_events = {event.about[0]: event for event in step.events if event.about}
    for who, event in last_events.items():
        if event.kind is Kind.DUE and who in party:
            yield party[who][:20] in labels, f"No button is for {party[who]}."


def _is_new(button, step):
    """An answered question and a running clock both change what a button can do, and leave the export as it was."""
    origin = button.card.origin
    if origin.after != step.before or not origin.client:
        return False
    return origin.number == step.number - 1 or not (step.before.is_running or button.is_answer)


def a_new_button_works_for_its_reader_or_for_the_gm(step):
    button = step.pressed
    if not button or button.value or button.label in STANDING:
        return
    origin = button.card.origin
    is_theirs = button.card.private or (button.label == "Do it" and origin.client is step.client)
    if _is_new(button, step) and (is_theirs or step.before.is_gm(step.client)):
        yield not (step.refusal or step.says_out_of_date), f"Nothing has happened since [{button.label}] was offered."


def a_value_that_is_suggested_is_accepted(step):
    for field in step.filled.changed if step.filled else ():
        typed = step.filled.answers[field.key]
        if typed in step.filled.form.suggestions(field):
            cause = step.refusal.text.replace("_", " ").lower().partition(". ")[0] if step.refusal else ""
            is_blamed = field.label.lower() in cause and named_in(cause, [typed.lower()])
            yield not is_blamed, f"{typed} was suggested for {field.label}."
