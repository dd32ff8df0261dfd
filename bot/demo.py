"""`medbay demo`: the sandbox's stories, played through the real bot and printed."""

import re
import textwrap

from bot.narrator import Narrator
from bot.simulation import Server, simulated, words_of
from cogs.ui.format.messages import buttons_of
from rules.games import GAMES

WIDTH = 100


def _print_news(server: Server, printed: set[int]) -> None:
    for message in server.channel.history():
        if message.id in printed or not message.author.bot or message.flags.ephemeral:
            continue
        printed.add(message.id)
        words = re.sub(r"\\(.)|\*\*|^-# ", r"\1", words_of(message), flags=re.MULTILINE)
        for user in message.mentions:
            words = words.replace(user.mention, f"@{user.name}")
        buttons = " ".join(f"[{button.label}]" for button in buttons_of(message))
        if not message.interaction_metadata:
            print("Medbay posts a reminder:")
        for line in filter(None, [*words.splitlines(), buttons]):
            print(textwrap.fill(line, WIDTH, initial_indent="  | ", subsequent_indent="  |   "))


async def _play(server: Server, game: str) -> None:
    narrator, printed = Narrator(server), set[int]()
    await narrator.welcome(game)
    _print_news(server, printed)
    while cue := narrator.cue:
        print(f"\n{textwrap.fill(cue.says, WIDTH)}")
        print(f"{cue.who} presses [{cue.label}]", *cue.answers.values())
        await narrator.act()
        _print_news(server, printed)
        await narrator.follow()


async def play() -> None:
    for key, game in GAMES.items():
        print(f"\n== {game.title} ==")
        async with simulated() as server:
            await _play(server, key)
