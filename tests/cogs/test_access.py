"""Channels that Medbay is shut out of."""

import discord
import pytest

from bot.simulation import words_of
from cogs.ui.sending.access import INVITE


async def test_the_simulated_bot_holds_the_invites_permissions_and_no_more(desk):
    backend = desk.env.backend
    held = backend.compute_permissions(desk.server.guild.id, backend.bot_user.id, desk.channel.id)
    assert discord.Permissions(held) == INVITE and INVITE.pin_messages and not INVITE.manage_messages


@pytest.mark.parametrize(
    ("denied", "name"),
    [("view_channel", "View Channel"), ("send_messages", "Send Messages"), ("embed_links", "Embed Links")],
)
async def test_create_import_and_bind_name_the_missing_permission_at_once(rim, denied, name):
    export = await (await rim.gm("campaign export")).file()
    for command, options in {
        "campaign bind": {},
        "campaign create": {"name": "Private", "rules": "d6"},
        "campaign import": {"file": ("campaign.json", export)},
    }.items():
        rim.move_to()
        rim.deny(denied)
        assert f"lacks {name}." in (await rim.gm(command, **options)).private and await rim.campaign()


async def test_a_thread_needs_its_own_permission_and_not_the_channels(desk):
    table = desk.channel
    desk.deny("send_messages")
    thread = desk.move_to(desk.thread())
    assert not (await desk.gm("campaign create", name="By post", rules="d6")).private
    desk.move_to(table)
    desk.deny("send_messages_in_threads")
    desk.move_to(thread)
    assert "lacks Send Messages in Threads." in (await desk.gm("campaign bind")).private


async def test_in_a_private_thread_the_remedy_is_a_mention(desk):
    thread = desk.move_to(desk.thread(private=True))
    desk.env.backend.add_thread_member(thread.id, desk.people["gm"].id)
    warning = (await desk.gm("campaign create", name="Private", rules="d6")).private
    assert "@mention Medbay" in warning and "lacks" not in warning
    desk.env.backend.add_thread_member(thread.id, desk.env.backend.bot_user.id)
    assert "can post, pin and edit" in (await desk.gm("campaign check")).private and len(desk.reminders()) == 1


async def test_a_check_reports_on_each_channel_and_pings_its_caller_by_the_real_path(rim):
    table, bound = rim.channel, {}
    for denied in ("pin_messages", "embed_links", "manage_roles"):
        bound[denied] = rim.move_to().id
        await rim.gm("campaign bind")
        rim.deny(denied)
    rim.env.backend.delete_channel(bound["manage_roles"])
    rim.move_to(table)
    before = await rim.export()
    report = (await rim.ana("campaign check")).private
    assert f"<#{table.id}>\n✅" in report
    assert f"<#{bound['pin_messages']}>\n⚠️ Medbay can post and edit, but lacks Pin Messages" in report
    assert f"<#{bound['embed_links']}>\n⚠️ Medbay can't post, pin or edit: Medbay lacks Embed Links" in report
    assert f"<#{bound['manage_roles']}>\n⚠️ Medbay can't post, pin or edit: the channel has been deleted" in report
    [test] = rim.reminders()
    assert rim.pinged(test) == {"ana"} and "This is a test" in words_of(test) and await rim.export() == before


@pytest.mark.faulty
async def test_a_check_after_mending_a_channel_brings_what_was_waiting_at_once(rim):
    rim.deny("view_channel")
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="3 days")
    assert "lacks View Channel" in (await rim.gm("campaign check")).private and rim.reminders() == []
    rim.deny()
    await rim.gm("campaign check")
    assert [rim.pinged(post) for post in rim.reminders()] == [{"ana", "gm"}]
