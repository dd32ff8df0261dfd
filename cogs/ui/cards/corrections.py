"""The buttons that lead to correcting an import.

Text that isn't on a sheet yet is kept in a code block on the button's own message, so it outlasts a restart.
"""

from collections.abc import Sequence
from typing import Any

import discord

from cogs.ui.format.messages import Control, Message
from cogs.ui.format.text import clip, plain
from cogs.ui.sending.buttons import handle
from cogs.ui.sending.host import Interaction
from data.sheets import form
from rules.engine.drafts import Draft
from rules.engine.game import Game
from rules.engine.state import Character
from rules.values import names

CORRECT, CHOOSE, REOPEN = "correct:open", "correct:choose", "correct:reopen"
MAX_TYPED_NAME = 100
FENCE = "```"
BACKTICK_STAND_IN = "\u02cb"  # A real backtick could close the code block, and turn the rest into markup.


def button(imported: Sequence[Character]) -> Control:
    return Control("Correct", f"{CORRECT}:{handle(imported[0])}" if len(imported) == 1 else CHOOSE)


def unfinished(draft: Draft, lacks: list[str], game: Game[Any, Any]) -> Message:
    """The message for a sheet that can't be imported until someone supplies what it lacks."""
    name = names.tidy(draft.name)[:MAX_TYPED_NAME]
    said = [
        f"{name or 'This sheet'} isn't imported yet: it needs {names.listed(lacks)}.",
        *draft.warnings,
        *draft.notes,
    ]
    message = Message(content=clip("✏️ " + "\n".join(map(plain, said)), 2000), private=True)
    return with_typed_text(message, form.of_draft(draft, game), name, Control("Correct", f"{REOPEN}:"))


def with_typed_text(message: Message, text: str, name: str, reopener: Control) -> Message:
    """Add to a message the text and name that were typed, and the button that reopens their form."""
    shown = f"{FENCE}\n{text.replace('`', BACKTICK_STAND_IN)}\n{FENCE}"
    message.embed, message.controls = discord.Embed(description=shown).set_footer(text=name or None), [reopener]
    return message


def typed_text(interaction: Interaction) -> tuple[str, str]:
    """The text and the name on the message whose button was pressed."""
    assert interaction.message
    [shown] = interaction.message.embeds
    text = (shown.description or "").removeprefix(f"{FENCE}\n").removesuffix(f"\n{FENCE}")
    return text.replace(BACKTICK_STAND_IN, "`"), shown.footer.text or ""
