"""The sandbox's narrator, who gives one step at a time and waits until it has been taken."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import discord

from bot.parties import PARTIES
from bot.simulation import Server, words_of
from bot.stories import GM, STORIES, Step, Story
from cogs.ui.format.messages import buttons_of
from cogs.ui.format.text import plain
from cogs.ui.sending.host import Interaction
from rules.engine.scene import Scene
from rules.games import stage

HOW = "Click a command to put it in the box, or type `/`. **Viewing as** switches person."
HELP = "`/help` always has the next step."
CONFIRM = Step("That needs a word first.", GM, "Confirm")


@dataclass(frozen=True)
class Deed:
    interaction: int
    who: str
    what: str
    """A command's name with its slash, or a button's label."""


class Narrator:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.step: Step | None = None
        self._voice = server.guild.add_member(server.env.create_user("Narrator"))
        self._deeds: list[Deed] = []
        self._story: Story | None = None
        self._steps: Iterator[Step] = iter(())
        self._scene: Scene[Any]
        server.bot.add_listener(self._witness, "on_interaction")

    async def say(self, *lines: str) -> None:
        await self._voice.send(self.server.channel, "\n".join(lines))

    async def welcome(self, game: str) -> None:
        """A campaign that is there already comes before any story."""
        server = self.server
        if record := await server.record():
            await server.slash(server.gm, "party")
            await self.say(f"**Welcome back to {plain(record.campaign.head.name)}.** {HOW}", HELP)
        elif game not in STORIES:
            await self.say(f"**Welcome to Medbay.** This channel is yours. {HOW}", HELP)
        else:
            await self.set_the_scene(game)
            await self.tell(f"**Welcome to Medbay.** {HOW}", "")

    async def set_the_scene(self, game: str) -> None:
        server, self._story = self.server, STORIES[game]
        await PARTIES[game](server)
        for message in server.channel.history(viewer=server.gm):
            server.env.backend.delete_message(server.channel.id, message.id)
        await server.slash(server.players[0], "party")
        server.bot.dice.seed(self._story.seed)
        self._steps = self._story.steps(lambda: self._scene)

    async def tell(self, *opening: str, step: Step | None = None) -> None:
        """Give the next step, or the ending."""
        assert self._story
        self._deeds.clear()
        self.step = step = step or await self._next()
        if step:
            does = f"send `{step.does}`" if step.is_command else f"press **{step.does}**"
            await self.say(*opening, step.says, f"👉 As **{step.who}**, {does}")
        else:
            more = [f"- {what}: `{command}`" for what, command in self._story.more]
            await self.say("**That is the story.** The table is yours. As **GM**, try:", *more, "", HELP)

    async def follow(self) -> None:
        """Go on if the step has been taken."""
        deeds, self._deeds = self._deeds, []
        for deed in deeds:
            replies = self._replies(deed)
            if self._takes_the_step(deed, refused=any(words_of(reply).startswith("⛔") for reply in replies)):
                asks = any(button.label == CONFIRM.does for reply in replies for button in buttons_of(reply))
                await self.tell(step=CONFIRM if asks else None)
                return

    async def _witness(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.application_command and interaction.command:
            what = f"/{interaction.command.qualified_name}"
        elif interaction.type is discord.InteractionType.component and interaction.message and interaction.data:
            labels = {button.custom_id: button.label for button in buttons_of(interaction.message)}
            what = labels.get(str(interaction.data.get("custom_id"))) or ""
        else:
            return
        self._deeds.append(Deed(interaction.id, interaction.user.name, what))

    def _replies(self, deed: Deed) -> list[discord.Message]:
        seen = self.server.channel.history(viewer=self.server.people[deed.who])
        return [one for one in seen if one.interaction_metadata and one.interaction_metadata.id == deed.interaction]

    def _takes_the_step(self, deed: Deed, refused: bool) -> bool:
        if not self.step:
            return False
        if self.step.is_command:
            return deed.what == f"/{self.server.read(self.step.does).command}" and not refused
        # A button that refuses the right person has lapsed, and waiting for it would end the story.
        answers = ("Confirm", "Cancel") if self.step is CONFIRM else self.step.does
        return deed.what.startswith(answers) and (deed.who == self.step.who or not refused)

    async def _next(self) -> Step | None:
        if not (record := await self.server.record()):
            return None
        self._scene = stage(record.campaign, self.server.bot.dice)
        return next((step for step in self._steps if step.is_command or self._is_on_screen(step)), None)

    def _is_on_screen(self, step: Step) -> bool:
        try:
            self.server.button(self.server.people[step.who], step.does)
        except LookupError:
            return False
        return True
