"""Sheets from a file or a pasted text."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui import host
from cogs.ui.host import Interaction
from cogs.ui.options import contents, described
from cogs.ui.reply import Reply
from data import sheets as sheet_files
from rules.common import sheet_import
from rules.values import text


async def _import(reply: Reply, source: str, name: str | None) -> None:
    async with reply.at_table() as table:
        drafts = sheet_files.read(source, table.scene(reply.actor).game, name)
        reply.tell(await table.play(sheet_import.bring_in(drafts), reply.actor, "/sheet import"), table.campaign)


class ImportForm(discord.ui.Modal):
    def __init__(self, name: str | None) -> None:
        super().__init__(title="Import a sheet", timeout=3600)
        self.name = name
        self.block = discord.ui.TextInput[ImportForm](
            custom_id="block", style=discord.TextStyle.paragraph, max_length=4000
        )
        self.add_item(discord.ui.Label(text="A stat block, or rows from a spreadsheet", component=self.block))

    async def on_submit(self, interaction: Interaction) -> None:  # type: ignore[override]
        async with Reply(interaction) as reply:
            await _import(reply, self.block.value, self.name)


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
            await interaction.response.send_modal(ImportForm(name))
            return
        async with Reply(interaction) as reply:
            await host.require_campaign(interaction)
            await _import(reply, text.decode(await contents(file, sheet_files.MAX_BYTES)), name)
