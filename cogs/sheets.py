"""Character sheets."""

import re

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.ui import boards, host
from cogs.ui.host import Interaction
from cogs.ui.options import Anyone, DiceCode, Own, Pick, contents, described, given
from cogs.ui.reply import Reply, play
from data import sheets as sheet_files
from data import text
from data.sheets.labels import key_for
from rules.common import sheets
from rules.d6 import droids
from rules.d6.droids import Model
from rules.d6.sheet import KEY as D6
from rules.rangers.sheet import KEY as RANGERS


async def _import(reply: Reply, source: str, name: str | None) -> None:
    async with reply.at_table() as table:
        drafts = sheet_files.read(source, table.scene(reply.actor).game, name)
        reply.tell(await table.play(sheets.bring_in(drafts), reply.actor, "/sheet import"), table.campaign)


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


class Sheets(commands.Cog):
    sheet = app_commands.Group(name="sheet", description="Character sheets")

    @sheet.command()
    @described(name="The character's name")
    async def d6(
        self,
        interaction: Interaction,
        name: str,
        strength: DiceCode,
        technical: DiceCode | None = None,
        knowledge: DiceCode | None = None,
        first_aid: DiceCode | None = None,
        medicine: DiceCode | None = None,
        alien_species: DiceCode | None = None,
        stamina: DiceCode | None = None,
        armor: DiceCode | None = None,
        medpacs: int | None = None,
        character_points: int | None = None,
        owner: discord.Member | None = None,
        hidden: bool = False,
    ) -> None:
        """Make a Star Wars D6 character."""
        figures = given(
            strength=strength,
            technical=technical,
            knowledge=knowledge,
            first_aid=first_aid,
            medicine=medicine,
            alien_species=alien_species,
            stamina=stamina,
            armor=armor,
            medpacs=medpacs,
            character_points=character_points,
        )
        await play(interaction, sheets.create(D6, name, figures, host.person(owner) if owner else None, hidden))

    @sheet.command()
    @described(name="The character's name")
    async def rangers(
        self,
        interaction: Interaction,
        name: str,
        level: int,
        constitution: int,
        max_hp: int,
        fortitude: int | None = None,
        healing: int | None = None,
        supplies: int | None = None,
        owner: discord.Member | None = None,
        hidden: bool = False,
    ) -> None:
        """Make a Star Rangers character."""
        figures = given(
            level=level,
            constitution=constitution,
            max_hp=max_hp,
            fortitude=fortitude,
            healing=healing,
            supplies=supplies,
        )
        await play(interaction, sheets.create(RANGERS, name, figures, host.person(owner) if owner else None, hidden))

    @sheet.command()
    @described(model="Which droid", name="The model's name, if left out")
    async def droid(
        self,
        interaction: Interaction,
        model: Transform[Model, Pick(Model)],
        name: str | None = None,
        hidden: bool = False,
    ) -> None:
        """GM, D6: add a medical droid."""
        await play(interaction, droids.add(model, name, hidden))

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

    @sheet.command()
    @described()
    async def show(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """Show a character's state and figures."""
        async with Reply(interaction) as reply, reply.at_table() as table:
            reply.messages += await boards.sheet(table, reply.actor, table.scene(reply.actor).find(character))

    @sheet.command()
    @described(
        name="A new name",
        technical="Such as 3D",
        knowledge="Such as 3D",
        medpacs="How many they carry",
        fortitude="The whole save bonus",
        healing="The whole skill bonus",
        supplies="Sets of medical supplies",
        clear="Figures to put back to their defaults, such as: armor, medpacs",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: Own | None = None,
        name: str | None = None,
        strength: DiceCode | None = None,
        technical: DiceCode | None = None,
        knowledge: DiceCode | None = None,
        first_aid: DiceCode | None = None,
        medicine: DiceCode | None = None,
        alien_species: DiceCode | None = None,
        stamina: DiceCode | None = None,
        armor: DiceCode | None = None,
        medpacs: int | None = None,
        character_points: int | None = None,
        level: int | None = None,
        constitution: int | None = None,
        max_hp: int | None = None,
        fortitude: int | None = None,
        healing: int | None = None,
        supplies: int | None = None,
        hidden: bool | None = None,
        clear: str = "",
    ) -> None:
        """Change any figure but wounds and HP."""
        cleared = [key_for(label) or label.strip()[:40] for label in re.split("[,;]", clear) if label.strip()]
        figures = dict.fromkeys(cleared) | given(
            strength=strength,
            technical=technical,
            knowledge=knowledge,
            first_aid=first_aid,
            medicine=medicine,
            alien_species=alien_species,
            stamina=stamina,
            armor=armor,
            medpacs=medpacs,
            character_points=character_points,
            level=level,
            constitution=constitution,
            max_hp=max_hp,
            fortitude=fortitude,
            healing=healing,
            supplies=supplies,
        )
        await play(interaction, sheets.edit(character, figures, name, hidden))

    @sheet.command()
    @described(character="The one that your commands will mean")
    async def use(self, interaction: Interaction, character: Own) -> None:
        """Choose your active character."""
        await play(interaction, sheets.use(character))

    @sheet.command()
    @described(owner="Their new player")
    async def give(self, interaction: Interaction, owner: discord.Member, character: Own | None = None) -> None:
        """Hand a character to another player."""
        await play(interaction, sheets.give(character, host.person(owner), owner.display_name))

    @sheet.command()
    @described()
    async def delete(self, interaction: Interaction, character: Own | None = None) -> None:
        """Delete a character."""
        await play(interaction, sheets.delete(character))
