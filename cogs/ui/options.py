"""Options that many commands share: their types, their suggestions and their descriptions.

No option sets a minimum or maximum in Discord. The rules check the limits, and refuse in their own words.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from cogs.ui.format.messages import MAX_CHOICES
from cogs.ui.sending import host
from cogs.ui.sending.host import Interaction
from data.storage.connection import StoreError
from rules.engine.scene import Scene
from rules.values import dice, names, specs
from rules.values.dice import Dice
from rules.values.refusal import Refusal

DESCRIPTIONS = {
    "character": "Your active character, if left out",
    "patient": "Who is treated",
    "medic": "Who treats them. Your active character, if left out",
    "modifier": "Added to the roll, such as +2 or -1, or dice in a game that adds them",
    "total": "The final result of dice thrown at the table",
    "difficulty": "GM: the number to reach",
    "owner": "GM: the player whose character this is",
    "hidden": "GM: keep this character from the players",
}
"""The description of each of these options, unless its command gives another."""


def choices(typed: str, among: Iterable[str]) -> list[Choice[Any]]:
    return [Choice(name=name, value=name) for name in names.containing(typed, set(among))[:MAX_CHOICES]]


class Suggest(app_commands.Transformer[host.Host]):
    """A text option that autocompletes. `source` lists the names to suggest, from the typist's view of the campaign."""

    def __init__(self, source: Callable[[Scene[Any]], Iterable[names.Named | str]]) -> None:
        self.source = source

    async def transform(self, interaction: Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any) -> list[Choice[Any]]:
        try:
            scene = await host.scene_here(interaction)
        except StoreError:
            return []  # The command itself will say why.
        items = self.source(scene) if scene else ()
        return self.complete(str(value), [item if isinstance(item, str) else item.name for item in items])

    def complete(self, typed: str, among: list[str]) -> list[Choice[Any]]:
        return choices(typed, among)


class SuggestList(Suggest):
    """Names with commas between them. The last one autocompletes."""

    def complete(self, typed: str, among: list[str]) -> list[Choice[Any]]:
        *done, last = (part.strip() for part in typed.split(","))
        others = [name for name in among if names.key(name) not in map(names.key, done)]
        lists = [", ".join([*done, choice.name]) for choice in choices(last, others)]
        return [Choice(name=words, value=words) for words in lists if len(words) <= 100]


class Pick(app_commands.Transformer[host.Host]):
    """One of an enum's values. discord.py would offer the members' names, such as WOUNDED_TWICE."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self.kind = kind

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=member.value, value=member.value) for member in self.kind]

    async def transform(self, interaction: Interaction, value: str) -> StrEnum:
        return self.kind(value)


class ReadDice(app_commands.Transformer[host.Host]):
    async def transform(self, interaction: Interaction, value: str) -> Dice:
        return dice.parse(value)


class ReadDifficulty(app_commands.Transformer[host.Host]):
    """Read a difficulty from text, so that +5 can be refused. An integer option would turn that into 5."""

    async def transform(self, interaction: Interaction, value: str) -> int:
        if specs.has_sign(value):
            raise Refusal(
                "difficulty is the number to reach, with no sign. To make a roll harder or easier, use modifier."
            )
        return specs.whole_number("difficulty", value)


Difficulty = Transform[int, ReadDifficulty]
Anyone = Transform[str, Suggest(Scene.visible)]
Own = Transform[str, Suggest(Scene.playable)]
Medic = Transform[str, Suggest(lambda scene: [c for c in scene.visible() if scene.can_call_on(c) and not c.foe])]
Several = Transform[str, SuggestList(Scene.visible)]
DiceCode = Transform[Dice, ReadDice]


def given(**options: Any) -> dict[str, Any]:
    """The options that weren't left out."""
    return {name: value for name, value in options.items() if value is not None}


async def contents(file: discord.Attachment, limit: int) -> bytes:
    """Download an attachment, unless it's larger than `limit` bytes."""
    if file.size > limit:
        raise Refusal(f"That file is {file.size / 1e6:.1f} MB. The limit here is {limit / 1e6:g} MB.")
    try:
        return await file.read()
    except host.DISCORD_ERRORS:
        raise Refusal("Discord didn't hand over that file. Attach it again.") from None
