"""The game clock."""

from cogs.ui.cards import due
from cogs.ui.cards.parts import PUBLIC
from cogs.ui.declared import command, group
from cogs.ui.format.messages import Message, card
from cogs.ui.format.text import plain
from cogs.ui.sending.reply import Reply
from rules.common import clock
from rules.values.gametime import moment

group("time", "The game clock")


@command("time show")
async def show(reply: Reply) -> None:
    """Show the game time, and what comes next."""
    async with reply.at_table() as table:
        scene = table.scene(reply.actor)
        body = [f"The clock is {clock.rate(scene)}."]
        if held := clock.held(scene):
            body.append(plain(held))
        body += [due.due_line(scene, item) for item in (await due.upcoming(table, reply.actor))[PUBLIC][:3]]
        reply.add(Message(card(f"🕗 {moment(scene.clock).capitalize()}", body, footer=scene.head.name)))


@command("time advance", by="Such as 3 days, 1h30, 1D days, until 06:00, until day 20, until healed, or next")
async def advance(reply: Reply, by: str) -> None:
    """GM: let time pass, and settle all that falls due."""
    reply.public = True
    await reply.play(clock.advance(by))


@command("time run", game="This much game time passes…", real="…in this much real time")
async def run(reply: Reply, game: str, real: str) -> None:
    """GM: tie game time to real time."""
    await reply.play(clock.run(game, real))


@command("time pause")
async def pause(reply: Reply) -> None:
    """GM: stop a running clock."""
    await reply.play(clock.pause())


@command("round", count="1 if left out")
async def end_rounds(reply: Reply, count: int = 1) -> None:
    """GM: end rounds, rolling for each dying character who hasn't."""
    reply.public = True
    await reply.play(clock.end_rounds(count))
