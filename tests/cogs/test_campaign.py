import discord
import pytest


def thread_in(desk, parent):
    desk.env.backend.create_thread(parent.id, "scene", desk.people["gm"].id)
    return parent.threads[-1]


async def test_creating_needs_manage_channels_and_a_free_channel(desk):
    await desk.refuses("ana", "campaign create", "Manage Channels", name="Mine", rules="d6")
    await desk.refuses("ana", "party", "no campaign")
    await desk.gm("campaign create", name="Outer Rim", rules="d6", gm=desk.people["ana"])
    await desk.refuses("gm", "campaign create", "already has a campaign", name="Again", rules="d6")
    await desk.refuses("gm", "time advance", "Only a GM", by="1 day")
    assert "day 2, 08:00" in (await desk.ana("time advance", by="1 day")).public


async def test_every_command_is_offered_in_servers_alone(desk):
    [sync] = desk.requests("PUT", "/applications/*/commands")
    assert {(*command["contexts"], *command["integration_types"]) for command in sync.json} == {(0, 0)}


async def test_threads_follow_their_parent_and_campaigns_keep_apart(rim):
    table = rim.channel
    rim.move_to()
    await rim.gm("campaign create", name="Outer Rim", rules="d6")
    await rim.gm("time advance", by="1 week")
    rim.move_to(thread_in(rim, table))
    assert "Day 1, 08:00" in (await rim.ana("time show")).public
    assert "Strength 3D" in (await rim.ana("sheet show")).public


async def test_a_campaign_made_in_a_forum_post_covers_the_forum_and_reminds_in_that_post(desk):
    forum = desk.server.guild.create_forum_channel("games")
    first, second = thread_in(desk, forum), thread_in(desk, forum)
    desk.move_to(first)
    await desk.gm("campaign create", name="By post", rules="d6")
    desk.move_to(second)
    await desk.ana("sheet d6", name="Thannik", strength="3D")
    await desk.gm("wound", level="wounded", character="Thannik")
    await desk.gm("time advance", by="3 days")
    assert desk.reminders() == []
    desk.move_to(first)
    assert len(desk.reminders()) == 1


async def test_binding_adds_a_channel_moves_reminders_and_can_be_undone(rim):
    table, elsewhere = rim.channel, rim.move_to()
    await rim.refuses("ana", "campaign bind", "aren't the GM")
    await rim.gm("campaign bind", reminders=True)
    await rim.refuses("gm", "campaign bind", "Reminders go to this channel", remove=True)
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="3 days")
    assert len(rim.reminders()) == 1
    rim.move_to(table)
    for _ in range(3):
        await rim.gm("undo")
    await rim.refuses("gm", "campaign bind", "only channel", remove=True)
    rim.move_to(elsewhere)
    await rim.refuses("ana", "party", "no campaign")


async def test_undo_never_sends_reminders_to_a_channel_that_another_campaign_has_taken(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    old, new = rim.channel, rim.move_to()
    await rim.gm("campaign bind", reminders=True)
    rim.move_to(old)
    await rim.gm("campaign bind", remove=True)
    await rim.gm("campaign create", name="Next tenants", rules="d6")
    rim.move_to(new)
    for _ in range(2):
        await rim.gm("undo")
    await rim.gm("time advance", by="3 days")
    assert len(rim.reminders()) == 1
    rim.move_to(old)
    assert rim.reminders() == [] and "Next tenants" in (await rim.cy("campaign show")).public


async def test_binding_asks_which_of_several_campaigns_and_never_takes_anothers_channel(rim):
    rim.move_to()
    await rim.gm("campaign create", name="Outer Rim", rules="rangers")
    await rim.refuses("gm", "campaign bind", "already has a campaign", campaign="#1")
    rim.move_to()
    await rim.refuses("gm", "campaign bind", "Say which", campaign="outer rim")
    offered = await rim.people["gm"].autocomplete(rim.channel, "campaign bind", "campaign", "out")
    for sent in ("value", "name"):
        await rim.gm("campaign bind", campaign=offered[1][sent])
        assert "Star Rangers" in (await rim.cy("campaign show")).public
        rim.move_to()


@pytest.mark.parametrize("archived", [False, True])
async def test_a_channel_cannot_be_unbound_while_reminders_go_to_its_thread(rim, archived):
    table, thread = rim.channel, rim.move_to(rim.thread())
    await rim.gm("campaign bind", reminders=True)
    rim.archive(thread, archived)
    elsewhere = rim.move_to()
    await rim.gm("campaign bind")
    rim.move_to(table)
    await rim.refuses("gm", "campaign bind", "a thread of it", remove=True)
    rim.move_to(elsewhere)
    await rim.gm("campaign bind", remove=True)


async def test_people_are_shown_by_their_latest_names_even_if_they_have_never_acted(rim):
    await rim.gm("campaign gm", user=rim.people["cy"])
    await rim.gm(
        "sheet d6", name="Kessa", strength="2D", owner=rim.server.guild.add_member(rim.env.create_user("*New"))
    )
    rim.env.backend.edit_member(rim.server.guild.id, rim.people["ana"].id, {"nick": "Ana"})
    await rim.ana("rest pace", pace="easy")
    await rim.restart()
    assert "GM: GM, Player 3" in (await rim.ben("campaign show")).public
    assert r"Played by \*New" in (await rim.ben("sheet show", character="Kessa")).public
    assert "Played by Ana" in (await rim.ben("sheet show", character="Thannik")).public


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (":100: :+1: :smile:", r"\:100: \:+1: \:smile:"),
        ("R2:100:", r"R2\:100:"),
        ("discord.gg/abc", r"discord\.gg/abc"),
        ("Discord.com/invite/abc", r"Discord\.com/invite/abc"),
        ("Dr. Vex 08:00:30", "Dr. Vex 08:00:30"),
    ],
)
async def test_an_emoji_code_or_an_invite_in_a_name_stays_text(rim, typed, shown):
    assert shown in (await rim.cy("sheet d6", name=typed, strength="2D")).public


async def test_a_file_is_never_in_the_first_response(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    export, chart = await rim.gm("campaign export"), await rim.ana("prognosis")
    assert export.private and not export.public and await export.file()
    assert chart.public and not chart.private and await chart.file()
    assert [request.json["type"] for request in rim.requests("POST", "/interactions/*")[-2:]] == [5, 5]  # Deferred.


async def test_manage_server_can_always_name_a_gm_and_the_last_gm_stays(rim):
    guild = rim.server.guild
    role = guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    rim.people["admin"] = guild.add_member(rim.env.create_user("Admin"), roles=[role])
    await rim.refuses("ana", "campaign gm", "Only a GM", user=rim.people["ana"])
    await rim.refuses("admin", "campaign gm", "needs a GM", user=rim.people["gm"], remove=True)
    await rim.admin("campaign gm", user=rim.people["ana"])
    await rim.ana("campaign gm", user=rim.people["gm"], remove=True)
    await rim.refuses("gm", "campaign export", "Only a GM")


async def test_a_sheet_goes_only_to_a_person_in_the_server(rim):
    robot = rim.server.guild.add_member(rim.env.create_user("Robot", bot=True))
    await rim.refuses("ana", "sheet give", "is a bot", owner=robot)
    await rim.refuses("ana", "sheet give", "isn't in this server", owner=rim.env.create_user("Stranger"))


async def test_deleting_waits_for_confirm_and_leaves_no_row(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="3 days")
    await rim.gm("campaign delete")
    assert (await rim.press("ana", "Confirm")).refused
    assert "is deleted" in (await rim.press("gm", "Confirm")).public
    assert (await rim.press("ana", "Roll")).refused
    for (table,) in await rim.store.reader.rows(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    ):
        assert table == "rebuild_wanted" or await rim.store.reader.rows(f"SELECT * FROM {table}") == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"difficulties": "5 10 15"}, "six rising numbers"),
        ({"difficulties": "5 10 15 20 25 25"}, "six rising numbers"),
        ({"difficulties": "easy"}, "six rising numbers"),
        ({"week_days": 0}, "at least 1"),
        ({"natural_saves": True}, "has no setting"),
    ],
)
async def test_a_wrong_setting_is_refused(rim, options, cause):
    await rim.refuses("gm", "campaign settings", cause, **options)


async def test_settings_show_in_the_campaign_and_its_rules(rim):
    await rim.gm("campaign settings", difficulties="4/8/12/16/20/30", week_days=5, wild_die="subtract")
    assert "4 8 12 16 20 30" in (await rim.cy("campaign show")).public
    assert "Moderate (12)" in (await rim.cy("rules", topic="stabilize")).public
    assert "10 days" in (await rim.cy("rules", topic="natural")).public
    assert "drops it" in (await rim.cy("rules", topic="dice")).public


async def test_rules_and_roll_need_no_campaign(desk):
    assert "Fortitude" in (await desk.cy("rules", topic="dying (star rangers)")).public
    assert "4D+2: \\[" in (await desk.cy("roll", dice="4D+2")).public
    await desk.refuses("cy", "roll", "too many dice", dice="100D", modifier="1D")


@pytest.mark.parametrize(
    ("command", "options", "instead"),
    [
        ("medpac", {"patient": "Vex"}, "/firstaid"),
        ("wound", {"level": "wounded"}, "/hp"),
        ("bacta start", {"patient": "Vex"}, "/hospital admit"),
        ("medicine list", {}, "/gear list"),
        ("sheet d6", {"name": "Han", "strength": "3D"}, "/sheet rangers"),
    ],
)
async def test_the_other_games_command_points_to_the_right_one(frontier, command, options, instead):
    table, _ = frontier.channel, frontier.move_to()
    await frontier.gm("campaign create", name="Next door", rules="d6")  # So that the server lists the command.
    frontier.move_to(table)
    await frontier.refuses("gm", command, instead, **options)
