"""What simcord doesn't model: time on the wire, rate limits, nonces, the gateway, and a real kill."""

import json

from bot.config import Misconfigured
from tests.wire.server import DEFERRED, EPHEMERAL, GM, IDENTIFY, RESUME, VIEW_CHANNEL, WINDOW, Refused


def labels(posts):
    """The labels of the posts' buttons, apart from the one for the whole party."""
    found = [button["label"] for post in posts for row in post["components"] for button in row["components"]]
    return [label for label in found if label != "Make all rolls"]


async def test_the_invites_permissions_are_enough_for_a_ping_a_button_a_private_reply_and_the_board(hurt):
    discord = hurt.discord
    assert "is pinned" in (await hurt.slash("party", pin=True))["content"]
    await hurt.slash("time advance", by="3 days")
    board, reminder = await hurt.until(lambda: len(discord.posts) == 2 and discord.posts)
    assert board["pinned"] and reminder["content"] == f"<@{GM}>"
    assert reminder["allowed_mentions"] == {"users": [int(GM)], "parse": []}
    assert "healthy" in str(await hurt.press(reminder))
    await hurt.until(lambda: "healthy" in str(board))
    check = await hurt.slash("campaign check")
    assert check["flags"] & EPHEMERAL and "can post, pin and edit" in str(check)
    await hurt.until(lambda: "This is a test" in str(discord.posts[-1]))


async def test_an_upload_slower_than_the_window_is_still_answered(hurt):
    hurt.discord.upload_seconds = WINDOW + 0.2
    asked = await hurt.type("campaign export")
    [export] = await hurt.until(lambda: asked.messages)
    assert asked.response == DEFERRED and json.loads(export["upload"])["characters"][0]["name"] == "Thannik"
    assert export["flags"] & EPHEMERAL and "follow_up" not in hurt.discord.calls


async def test_a_rate_limited_board_delays_no_ping_and_a_rate_limited_ping_comes_once(hurt):
    discord = hurt.discord
    await hurt.slash("party", pin=True)
    discord.faults["edit"] = [Refused(429, 30046, retry_after=3600)]
    await hurt.slash("time advance", by="1 day")
    await hurt.until(lambda: "Retrying in 3600" in hurt.log)
    discord.faults["post"] = [Refused(429, retry_after=0.2)]
    await hurt.slash("time advance", by="2 days")
    await hurt.until(lambda: len(discord.posts) == 2)
    assert labels(discord.posts[1:]) == ["Roll for Thannik"] and discord.calls.count("edit") == 1


async def test_a_kill_just_after_a_reminder_is_posted_repeats_nothing_and_loses_nothing(hurt):
    discord, [program] = hurt.discord, hurt.programs
    await hurt.slash("time advance", by="71 hours")
    await hurt.slash("sheet d6", name="Kessa", strength="2D")
    await hurt.slash("wound", level="wounded", character="Kessa")
    discord.on_post = program.kill
    await hurt.type("time run", game="1 day", real="1 s")
    await hurt.exit_status(program)
    discord.on_post = lambda: None
    assert labels(discord.posts) == ["Roll for Thannik"]

    await hurt.start()
    await hurt.until(lambda: "Roll for Kessa" in labels(discord.posts))
    assert labels(discord.posts) == ["Roll for Thannik", "Roll for Kessa"] and discord.calls.count("post") == 3
    await hurt.press(discord.posts[0])
    export = json.loads((await hurt.slash("campaign export"))["upload"])
    assert [sheet["condition"] for sheet in export["characters"]] == ["healthy", "wounded"]


async def test_a_command_sent_while_the_gateway_is_down_is_played_once_after_the_resume(hurt):
    await hurt.discord.drop(4000)
    await hurt.slash("time advance", by="1 day")
    assert "Day 2, 08:00" in str(await hurt.slash("time show")) and hurt.discord.greetings == [IDENTIFY, RESUME]


async def test_a_token_that_is_reset_during_play_ends_the_program_with_that_cause(hurt):
    await hurt.discord.drop(4004)
    assert await hurt.exit_status(hurt.programs[0]) == Misconfigured.status and "Reset Token" in hurt.log


async def test_one_blocked_link_in_a_backlog_takes_no_other_reminder_with_it(hurt):
    discord, names = hurt.discord, ["Kessa", "evil.example", "Brakka", "Juno"]
    discord.permissions ^= VIEW_CHANNEL
    for name in names:
        await hurt.slash("time advance", by="1 day")
        await hurt.slash("sheet d6", name=name, strength="2D")
        await hurt.slash("wound", level="wounded", character=name)
    for _ in range(3):
        await hurt.slash("time advance", by="1 day")
    discord.blocked_link = names.pop(1)
    discord.permissions ^= VIEW_CHANNEL
    await hurt.slash("campaign check")
    await hurt.until(lambda: "This is a test" in str(discord.posts))
    assert labels(discord.posts) == [f"Roll for {name}" for name in ["Thannik", *names]]
