"""Sheets from a file or a pasted text.

Nothing about a form is kept in memory. A submission carries its own fields, and a refusal shows the text that its
button reopens, so both outlast a restart.
"""

import io
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui.format import lines
from cogs.ui.format.messages import DESCRIPTION_LIMIT, Control, Message
from cogs.ui.options import contents, described
from cogs.ui.sending import host
from cogs.ui.sending.buttons import Lasting
from cogs.ui.sending.host import Host, Interaction
from cogs.ui.sending.reply import Reply, explain
from data import sheets as sheet_files
from data.table import finish
from rules import play
from rules.advice.rehearsal import Scratch
from rules.common import sheet_import
from rules.engine.events import Event, Kind
from rules.values import text
from rules.values.refusal import Refusal

FORM, REOPEN = "import:form", "import:reopen"
MAX_PASTE, MAX_TYPED_NAME = 4000, 100
FENCE = "```"
BACKTICK_STAND_IN = "\u02cb"  # A real one could close the code block that keeps a paste from being markup.


async def _open_form(interaction: Interaction, block: str, name: str) -> None:
    form = discord.ui.Modal(title="Import sheets", custom_id=FORM)
    paste = discord.ui.TextInput[Any](
        custom_id="block", style=discord.TextStyle.paragraph, max_length=MAX_PASTE, default=block or None
    )
    called = discord.ui.TextInput[Any](
        custom_id="name", required=False, max_length=MAX_TYPED_NAME, default=name[:MAX_TYPED_NAME] or None
    )
    form.add_item(discord.ui.Label(text="Stat blocks, or rows from a spreadsheet", component=paste))
    form.add_item(discord.ui.Label(text="Name", description="For one block that has none", component=called))
    form.stop()  # `_submit` takes the submission, so discord.py needn't keep the form.
    await interaction.response.send_modal(form)


def listen(client: Host) -> None:
    """Take the submissions of every form, whenever it was opened."""
    client.add_listener(_submit, "on_interaction")


class ReopenButton(Lasting, template=REOPEN):
    async def callback(self, interaction: Any) -> None:
        [shown] = interaction.message.embeds
        block = shown.description.removeprefix(f"{FENCE}\n").removesuffix(f"\n{FENCE}")
        await _open_form(interaction, block.replace(BACKTICK_STAND_IN, "`"), shown.footer.text or "")


async def _submit(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    if data.get("custom_id") != FORM:
        return
    fields = {row["component"]["custom_id"]: row["component"].get("value") for row in data["components"]}
    block, name = fields["block"], (fields.get("name") or "").strip()
    async with Reply(interaction) as reply:
        try:
            await import_text(reply, block, name or None)
        except Refusal as refusal:
            message = explain(refusal)
            shown = f"{FENCE}\n{block.replace('`', BACKTICK_STAND_IN)}\n{FENCE}"
            message.embed = discord.Embed(description=shown).set_footer(text=name or None)
            message.controls = [Control(label="Correct it", custom_id=REOPEN)]
            reply.add(message)


async def import_text(reply: Reply, source: str, name: str | None = None) -> None:
    """Import the sheets in a text, and add the answer to the reply. `name` names, or renames, a single sheet."""
    async with reply.at_table() as table:
        rules = table.campaign.head.rules
    drafts = await reply.in_worker(sheet_files.read, source, rules, name)
    action, heading = sheet_import.bring_in(drafts), "What was read, and what wasn't, in full:"
    async with reply.at_table() as table:
        notice = await table.play(action, reply.actor, "/sheet import")
        reply.tell(notice, table.campaign)
        if any(event.kind is Kind.QUESTION for event in notice.events):
            # The answer to Confirm carries no file, so it comes now, from a rehearsal.
            scratch = Scratch(table.scene(reply.actor))
            await finish(play.perform(scratch, action))
            events = tuple(event for event in scratch.events.told if event.shown_to(reply.actor.id, scratch.campaign))
            heading = "Nothing is imported until a GM confirms. This is what will be read, and what won't, in full:"
        else:
            events = notice.seen_by(reply.actor.id, table.campaign)[0].events
    if report := _report(events):
        reply.add(Message(content=heading, file=discord.File(io.BytesIO(report.encode()), "import.txt"), private=True))


def _report(events: tuple[Event, ...]) -> str | None:
    """All of a reply that is too long to show its notes."""
    blocks, length = [], 0
    for event in events:
        blocks.append("\n  ".join(lines.in_full(event, lines.TEXT)))
        length += sum(len(line) + 2 for line in lines.in_full(event, lines.MARKDOWN))
    return "\n\n".join(blocks) + "\n" if length > DESCRIPTION_LIMIT else None


class SheetImport(commands.Cog):
    sheet = app_commands.Group(name="sheet", description="Character sheets")

    @sheet.command(name="import")
    @described(
        file="A stat block, a party's CSV or a Foundry actor. A form opens if left out",
        name="For a block that has no name",
    )
    async def bring_in(
        self, interaction: Interaction, file: discord.Attachment | None = None, name: str | None = None
    ) -> None:
        """Read sheets from a file or a pasted stat block."""
        if file is None:
            await host.require_campaign(interaction)
            await _open_form(interaction, "", name or "")
            return
        async with Reply(interaction) as reply:
            await host.require_campaign(interaction)
            await import_text(reply, text.decode(await contents(file, sheet_files.MAX_BYTES)), name)
