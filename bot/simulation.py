"""The real bot in a simulated Discord server, for the sandbox, the demo, the tests and the benchmarks."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from discord import app_commands
from simcord.results import to_discord_message

from bot import typed
from bot.client import Medbay, create_bot
from cogs.ui.format.messages import buttons_of, components_of, menus_of
from cogs.ui.sending.access import INVITE
from data.storage.campaigns import Record

GUILD = 1 << 22
"""The simulated server's id, which is older than any real server's."""


def words_of(message: discord.Message) -> str:
    """All the text of a message, with its markup."""
    parts: list[str | None] = [message.content]
    for embed in message.embeds:
        fields = [words for field in embed.fields for words in (field.name, field.value)]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    parts += [item.content for item in components_of(message) if isinstance(item, discord.TextDisplay)]
    return "\n".join(filter(None, parts))


@dataclass(frozen=True)
class Pressable:
    """A button, or with a `value` an item of a menu."""

    message: discord.Message
    label: str
    custom_id: str
    value: str | None = None

    async def press(self, person: simcord.MemberActor) -> simcord.InteractionResult:
        if self.value is None:
            return await person.click(self.message, custom_id=self.custom_id)
        return await person.select(self.message, [self.value], custom_id=self.custom_id)


def pressables(message: discord.Message) -> list[Pressable]:
    found = [Pressable(message, button.label, button.custom_id) for button in buttons_of(message)]
    for menu in menus_of(message):
        found += [Pressable(message, option.label, menu.custom_id, option.value) for option in menu.options]
    return found


async def fill_in(
    person: simcord.MemberActor, opened: simcord.InteractionResult, answers: dict[str, Any]
) -> simcord.InteractionResult:
    """Submit a form. A choice is given by how its label starts, and what isn't given stays as the form has it."""
    assert opened.modal
    values = dict(answers)
    for field in (row["component"] for row in opened.modal["components"]):
        key, options = field["custom_id"], field.get("options")
        if not options:
            if field.get("value"):
                values.setdefault(key, field["value"])
            continue
        chosen = [option["value"] for option in options if option.get("default")]
        if key in answers:
            labels = answers[key] if isinstance(answers[key], list) else [answers[key]]
            chosen = [next(o["value"] for o in options if o["label"].startswith(label)) for label in labels]
        if chosen:
            values[key] = chosen[0] if field["type"] == discord.ComponentType.radio_group.value else chosen
    return await person.submit_modal(opened, values)


def _limit_to_invite_permissions(backend: Any) -> None:
    """Give the bot only the permissions that its invite link asks for.

    simcord grants nearly all of them, and requires Manage Messages for pinning where Discord requires Pin Messages.
    """
    compute, require = backend.compute_permissions, backend.require_permissions

    def compute_permissions(guild: int, user: int, channel: int | None = None) -> int:
        granted: int = compute(guild, user, channel)
        return granted & INVITE.value if user == backend.bot_user.id else granted

    def require_permissions(guild: int | None, user: int, channel: int | None, *names: str) -> None:
        require(guild, user, channel, *(name.replace("manage_messages", "pin_messages") for name in names))

    backend.compute_permissions, backend.require_permissions = compute_permissions, require_permissions


@dataclass
class Server:
    """One channel, a GM and three players."""

    env: simcord.Env
    bot: Medbay

    def __post_init__(self) -> None:
        self.env.backend.bot_user.name = "Medbay"
        _limit_to_invite_permissions(self.env.backend)
        self.guild = self.env.create_guild("Game night", id=GUILD)
        self.channel = self.guild.create_text_channel("table")
        staff = self.guild.create_role("staff", permissions=discord.Permissions(manage_channels=True))
        self.gm = self.guild.add_member(self.env.create_user("GM"), roles=[staff])
        self.players = [self.guild.add_member(self.env.create_user(f"Player {n}")) for n in (1, 2, 3)]
        self.people = {person.name: person for person in (self.gm, *self.players)}

    async def slash(self, person: simcord.MemberActor, command: str, /, **options: Any) -> simcord.InteractionResult:
        return await person.slash(self.channel, command, **options)

    async def record(self) -> Record | None:
        """The channel's campaign, as it was last committed."""
        campaign_id = await self.bot.store.campaign_in(self.channel.id)
        return await self.bot.store.peek(campaign_id) if campaign_id else None

    def read(self, line: str) -> typed.Line:
        commands = [one for one in self.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
        return typed.read(line, commands, self.people)

    async def type(self, person: simcord.MemberActor, line: str) -> simcord.InteractionResult:
        read = self.read(line)
        return await self.slash(person, read.command, **read.options)

    def seen_by(self, person: simcord.MemberActor) -> Iterator[discord.Message]:
        """The channel's messages, newest first. simcord's own history builds them all, which is slow in a long game."""
        for _, message in sorted(self.env.backend.messages.get(self.channel.id, {}).items(), reverse=True):
            if message.visible_to(person.id):
                yield to_discord_message(self.env, message)

    async def play(self, script: str) -> None:
        """Type each line of a script. A line is a person's name and their command, as in `GM: /party`."""
        for line in script.strip().splitlines():
            who, _, command = line.partition(": ")
            await self.type(self.people[who], command)

    def find(self, person: simcord.MemberActor, label: str) -> Pressable:
        """The newest button or menu item that this person can see whose label starts with `label`."""
        for message in self.seen_by(person):
            for pressable in pressables(message):
                if pressable.label.startswith(label):
                    return pressable
        raise LookupError(f"There is no {label} button")

    async def press(self, person: simcord.MemberActor, label: str, /, **answers: Any) -> simcord.InteractionResult:
        """Press what `find` finds. With `answers`, also fill in the form that it opens."""
        result = await self.find(person, label).press(person)
        return await fill_in(person, result, answers) if answers and result.modal else result


@asynccontextmanager
async def simulated(
    seed: int | None = None, database: Path | None = None, now: datetime | None = None
) -> AsyncIterator[Server]:
    """Start the bot in a simulated server. Without a `database`, it gets one that is thrown away afterwards."""
    with TemporaryDirectory(prefix="medbay-") as folder:
        bot = create_bot(database or Path(folder) / "medbay.db", seed)
        # simcord.run must end in the task that began it, and a test's fixture ends in another.
        env = simcord.Env(bot, shard_count=1, settle_timeout=30)
        # The server is made before the bot starts, so that it has the same ids each time, as a kept database needs.
        server = Server(env, bot)
        if now:
            env.backend.advance_clock(max((now - env.now()).total_seconds(), 0))
        try:
            await env.start()
            yield server
            env.raise_errors()
        finally:
            await env.shutdown()
            await env.bot.close()
