"""Discord failing, slow or closed."""

import asyncio

import aiohttp
import discord
import pytest

from bot.simulation import words_of
from cogs.ui.format.messages import buttons_of
from data.delivery import outbox

faulty = pytest.mark.faulty
POSTS = ("POST", "/channels/*/messages")


@pytest.fixture
async def hurt(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    return rim


def attempts(desk):
    return [r.json["nonce"] for r in desk.env.http_requests if r.path == f"/channels/{desk.channel.id}/messages"]


@faulty
async def test_a_reminder_outlasts_an_outage_and_a_restart_with_one_nonce(hurt):
    hurt.env.inject_error(*POSTS, status=503, times=2)
    await hurt.gm("time advance", by="3 days")
    await hurt.restart()
    await hurt.env.advance_time(59)
    assert len(attempts(hurt)) == 2
    await hurt.env.advance_time(120)
    assert len(hurt.reminders()) == 1 and len(attempts(hurt)) == 3 and len(set(attempts(hurt))) == 1
    assert not (await hurt.gm("time show")).private


@faulty
async def test_a_forbidden_channel_is_backed_off_and_the_gm_is_told(hurt):
    closed = {hurt.server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    table, _ = hurt.channel, hurt.move_to(hurt.server.guild.create_text_channel("closed", overwrites=closed))
    await hurt.gm("campaign bind", reminders=True)
    await hurt.gm("time advance", by="3 days")
    await hurt.env.advance_time(1300)
    assert len(attempts(hurt)) == 7  # At once, and after 20, 40, 80, 160, 320 and 640 seconds.
    due = await hurt.ana("due")
    assert "1 reminder couldn't be posted" in due.public and due.buttons == ["Roll for Thannik"] and not due.private
    assert "no permission" in (await hurt.gm("time show")).private
    hurt.move_to(table)
    await hurt.gm("campaign bind", reminders=True)
    [late] = hurt.reminders()
    assert "It fell due <t:" in words_of(late)


@faulty
async def test_a_campaign_outlives_its_only_channel(hurt):
    await hurt.gm("time run", game="3 days", real="10 s")
    hurt.env.backend.delete_channel(hurt.channel.id)
    await hurt.env.advance_time(20)
    hurt.move_to()
    assert "channel has been deleted" in (await hurt.gm("campaign bind")).private
    await hurt.gm("campaign bind", reminders=True)
    assert len(hurt.reminders()) == 1


@pytest.fixture
async def in_thread(hurt):
    table, thread = hurt.channel, hurt.move_to(hurt.thread())
    await hurt.gm("campaign bind", reminders=True)
    hurt.archive(thread)
    await hurt.env.settle()
    assert hurt.server.bot.get_channel(thread.id) is None
    hurt.move_to(table)
    return hurt


async def test_an_archived_thread_gets_its_reminder(in_thread):
    await in_thread.gm("time advance", by="3 days")
    in_thread.move_to(in_thread.channel.threads[0])
    assert len(in_thread.reminders()) == 1


@faulty
async def test_a_locked_thread_is_named_as_the_cause(in_thread):
    in_thread.env.inject_error(*POSTS, status=403, code=160005, times=None)
    await in_thread.gm("time advance", by="3 days")
    assert "thread is locked" in (await in_thread.gm("due")).private


async def test_the_character_of_an_owner_who_left_goes_on(hurt):
    hurt.server.guild.remove_member(hurt.people["ana"])
    await hurt.gm("time advance", by="3 days")
    assert len(hurt.reminders()) == 1
    await hurt.gm("sheet give", character="Thannik", owner=hurt.people["cy"])
    assert not (await hurt.press("cy", "Roll")).refused


@faulty
@pytest.mark.parametrize(("status", "code"), [(400, 240000), (400, 50035), (403, 200000)])
async def test_a_reminder_refused_for_its_content_is_set_aside_and_later_ones_go_on(hurt, status, code):
    await hurt.gm("time advance", by="1 day")
    await hurt.gm("wound", level="wounded", character="Doc")
    hurt.env.inject_error(*POSTS, status=status, code=code)
    await hurt.gm("time advance", by="2 days")
    assert "set aside" in (await hurt.gm("time advance", by="1 day")).private
    await hurt.env.advance_time(100)
    assert [hurt.pinged(post) for post in hurt.reminders()] == [{"ben"}] and len(attempts(hurt)) == 2
    assert "Roll for Thannik" in (await hurt.ana("due")).buttons


@faulty
async def test_a_backlog_comes_as_one_digest(rim):
    rows = "".join(f"Trooper {number},2D\n" for number in range(12))
    await rim.ana("sheet import", file=("squad.csv", f"name,str\n{rows}".encode()))
    rim.deny("send_messages")
    for number in range(12):
        await rim.gm("wound", level="wounded", character=f"Trooper {number}")
        await rim.gm("time advance", by="1 day")
    await rim.gm("time advance", by="2 days")
    rim.deny()
    await rim.env.advance_time(3610)
    [digest] = rim.reminders()
    assert rim.pinged(digest) == {"ana"} and "comes late" in words_of(digest)
    rolls = [f"Roll for Trooper {number}" for number in range(12)]
    assert [button.label for button in buttons_of(digest)] == ["Make all rolls", *rolls]


@faulty
async def test_a_reply_refused_for_its_content_is_owned_up_to_and_the_rest_is_sent(hurt):
    await hurt.gm("sheet d6", name="Inquisitor", strength="4D", hidden=True)
    hurt.env.inject_error("POST", "/interactions/*/callback", status=400, code=240000)
    answer = await hurt.type("gm", "party")
    assert "couldn't be sent" in answer.private and "Inquisitor" in answer.private


@faulty
async def test_an_upload_that_fails_leaves_no_placeholder(hurt):
    hurt.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert "couldn't be sent" in (await hurt.type("gm", "campaign export")).private


@faulty
async def test_a_slow_channel_delays_no_other_and_a_reset_connection_loses_nothing(hurt, monkeypatch):
    slow, http = hurt.channel, hurt.server.bot.http
    request = http.request

    async def hang_and_drop(route, **options):
        if route.channel_id == slow.id:
            await asyncio.sleep(100)
            monkeypatch.undo()
            raise aiohttp.ServerDisconnectedError
        return await request(route, **options)

    monkeypatch.setattr(http, "request", hang_and_drop)
    await hurt.gm("time advance", by="3 days")
    hurt.move_to()
    await hurt.gm("campaign create", name="Next door", rules="d6")
    await hurt.gm("sheet d6", name="Neighbour", strength="2D")
    await hurt.gm("wound", level="wounded")
    await hurt.gm("time run", game="3 days", real="10 s")
    await hurt.env.advance_time(20)
    assert len(hurt.reminders()) == 1
    hurt.move_to(slow)
    assert "owed since" in (await hurt.ana("due")).public and hurt.reminders() == []
    await hurt.env.advance_time(120)
    assert len(hurt.reminders()) == 1


@faulty
async def test_the_background_task_goes_on_after_any_error(hurt, monkeypatch):
    await hurt.gm("time run", game="3 days", real="10 s")
    for broken in ("with_work", "next_reminder"):
        with monkeypatch.context() as patch:
            patch.setattr(outbox, broken, lambda *_: 1 / 0)
            await hurt.env.advance_time(20)
    assert hurt.reminders() == []
    await hurt.env.advance_time(10)
    assert len(hurt.reminders()) == 1


@faulty
async def test_a_reply_that_fails_after_its_commit_is_in_the_history_and_is_not_rolled_twice(hurt):
    hurt.env.inject_error("POST", "/interactions/*/callback", status=503, times=1)
    assert (await hurt.type("gm", "time advance", by="3 days")).messages == []
    assert len(hurt.reminders()) == 1
    hurt.env.inject_error("POST", "/interactions/*/callback", status=503, times=2)
    assert (await hurt.press("ana", "Roll")).messages == []
    assert "out of date" in (await hurt.press("ana", "Roll")).private
    assert (await hurt.ana("history")).private.count("healing roll for day 4") == 1
