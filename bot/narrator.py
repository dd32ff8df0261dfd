"""The sandbox's narrator. After each press it looks at the campaign and the screen, and says what to press next."""

from typing import Any

import discord

from bot.parties import PARTIES
from bot.simulation import Server, pressables, words_of
from bot.stories import DO_IT, PLAYER, STORIES, Cue, Story
from cogs.ui.format import console
from cogs.ui.format.messages import Control
from cogs.ui.format.text import plain
from cogs.ui.sending.host import Interaction
from rules import play
from rules.advice import rehearsal
from rules.engine.reports import Severity
from rules.engine.scene import Scene
from rules.engine.state import Actor, Character
from rules.games import stage
from rules.values import names

HOW = "**Viewing as** switches person."
HELP = "`/help` always has the next step."
IN_VIEW = 3
"""How many of Medbay's newest messages someone can be expected to see without scrolling."""

CONFIRM = Cue("That needs a word first.", "Confirm", on_the_board=False)
RESCUE = Cue("Someone is dying. Who can help?", "Triage")
END_ROUND = Cue("Someone is still dying, and a new round gives each medic a new attempt.", "Round")
FORMS = {control.custom_id: control.label for control in vars(console).values() if isinstance(control, Control)}


class Narrator:
    _story: Story
    """Set by `welcome`, if it starts a story."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.cue: Cue | None = None
        self.way: list[str] = []
        """What to press to follow the cue, in order. It can start with a command."""
        self._voice = server.guild.add_member(server.env.create_user("Narrator"))
        self._script: list[Cue] = []
        self._interactions: list[Interaction] = []
        self._last_pressed = ""
        server.bot.add_listener(self._on_interaction, "on_interaction")

    async def say(self, *lines: str) -> None:
        await self._voice.send(self.server.channel, "\n".join(lines))

    async def welcome(self, game: str) -> None:
        """Open the channel's campaign if it has one, or else start the game's story."""
        server = self.server
        if record := await server.record():
            await server.slash(server.gm, "party")
            await self.say(f"**Welcome back to {plain(record.campaign.head.name)}.** {HOW} {HELP}")
        elif game not in STORIES:
            await self.say(f"**Welcome to Medbay.** This channel is yours. {HOW} Click `/help` and send it.")
        else:
            await server.play(PARTIES[game])
            for message in server.channel.history(viewer=server.gm):
                server.env.backend.delete_message(server.channel.id, message.id)
            await server.slash(server.players[0], "party")
            self._story, self._script = STORIES[game], list(STORIES[game].script)
            server.bot.dice.seed(self._story.seed)
            self._interactions.clear()
            await self._tell("**Welcome to Medbay.**")

    async def follow(self) -> None:
        """Move the story on by whatever people have done since the last call."""
        interactions, self._interactions = self._interactions, []
        if not self.cue or not interactions:
            return
        for interaction in interactions:
            if (label := _label(interaction)) and self._was_answered(interaction):
                self._last_pressed = label
                if label.startswith(self.cue.label):
                    self.way = []  # So that the cue is said again, if it is also the next one.
                    if self._script and self.cue is self._script[0]:
                        del self._script[0]
        await self._tell()

    async def _on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            self._interactions.append(interaction)

    def _was_answered(self, interaction: Interaction) -> bool:
        """Whether Medbay replied with a message that isn't a refusal. Opening a form sends none."""
        seen = self.server.channel.history(viewer=self.server.people[interaction.user.name])
        replies = [one for one in seen if one.interaction_metadata and one.interaction_metadata.id == interaction.id]
        return bool(replies) and not any(words_of(reply).startswith("⛔") for reply in replies)

    async def _tell(self, *opening: str) -> None:
        """Post the next cue, unless it has just been given. If the story is over, post its ending."""
        record = await self.server.record()
        scene = stage(record.campaign, self.server.bot.dice) if record else None
        hero = names.exact(self._story.hero, scene.party()) if scene else None
        if not (scene and hero):
            await self._end("The table is yours.")
        elif cue := self._next_cue(scene, hero):
            way = self._way_to(cue)
            if cue != self.cue or way[0] not in self.way:
                await self.say(" ".join([*opening, cue.says]), f"👉 As **{cue.who}**, {_directions(cue, way)}")
            self.cue, self.way = cue, way
        else:
            await self._end(f"{hero.name}: {scene.game.status(scene, hero).state}.")

    async def _end(self, outcome: str) -> None:
        self.cue = None
        more = [f"- {what}: `{command}`" for what, command in self._story.more]
        await self.say(f"**That is the story.** {outcome} As **GM**, try:", *more, "", HELP)

    def _next_cue(self, scene: Scene[Any], hero: Character) -> Cue | None:
        """Choose the next cue: a Confirm, a rescue, the script, and then waiting for the hero. None ends the story."""
        if hero.dead:
            return None
        if self._is_in_view(CONFIRM, newest=1):
            return CONFIRM
        if scene.in_peril():
            if self._last_pressed.startswith(DO_IT.label):
                return END_ROUND
            if self._last_pressed == RESCUE.label:
                return DO_IT if self._is_in_view(DO_IT, newest=1) else END_ROUND
            return RESCUE
        while self._script and not (self._script[0].on_the_board or self._is_in_view(self._script[0], newest=1)):
            del self._script[0]
        if self._script:
            return self._script[0]
        if scene.game.status(scene, hero).severity is Severity.WELL:
            return None
        as_player = stage(scene.campaign, scene.dice, Actor(self.server.people[PLAYER].id))
        for offer in rehearsal.accepted(as_player, play.offers_for(scene, hero)):
            says = f"{hero.name}'s player has something to press. A late roll loses nothing."
            return Cue(says, offer.label, PLAYER, on_the_board=False)
        return Cue(f"{hero.name} isn't well yet.", "1 week")

    def _labels_in_view(self, who: str, newest: int) -> list[str]:
        seen = [one for one in self.server.channel.history(viewer=self.server.people[who]) if one.author.bot]
        return [pressable.label for message in seen[-newest:] for pressable in pressables(message)]

    def _is_in_view(self, cue: Cue, newest: int = IN_VIEW) -> bool:
        return any(label.startswith(cue.label) for label in self._labels_in_view(cue.who, newest))

    def _way_to(self, cue: Cue) -> list[str]:
        if self._is_in_view(cue):
            return [cue.label]
        if not cue.on_the_board:
            return ["/due", cue.label]
        if console.BOARD.label in self._labels_in_view(cue.who, IN_VIEW):
            return [console.BOARD.label, cue.label]
        return ["/party", cue.label]

    async def act(self) -> None:
        """Follow the cue, as a person would."""
        assert self.cue
        person, (*first, last) = self.server.people[self.cue.who], self.way
        for label in first:
            await (self.server.type if label.startswith("/") else self.server.press)(person, label)
        await self.server.press(person, last, **self.cue.answers)


def _label(interaction: Interaction) -> str:
    """The label of the button, menu item or form that was used. A command has none."""
    data: Any = interaction.data
    if interaction.type is discord.InteractionType.modal_submit:
        return FORMS.get(data["custom_id"], "")
    pressed = data.get("custom_id"), data.get("values", [None])[0]
    on_the_message = pressables(interaction.message) if interaction.message else []
    return next((one.label for one in on_the_message if (one.custom_id, one.value) == pressed), "")


def _directions(cue: Cue, way: list[str]) -> str:
    def one(label: str) -> str:
        if label in console.JUMPS:
            return f"choose **{label}** under Let time pass"
        return f"send `{label}`" if label.startswith("/") else f"press **{label}**"

    words = ", then ".join(map(one, way))
    if cue.answers:
        words += f", with {names.listed(f'**{answer}**' for answer in cue.answers.values())}"
    return words
