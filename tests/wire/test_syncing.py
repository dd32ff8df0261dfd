"""A server lists the commands of the games that it plays."""

from cogs import tree
from tests.wire.server import GUILD, TABLE, Refused


async def lists(wire, name):
    """Wait until the server lists this command. Return all that it lists, with their options."""
    await wire.until(lambda: name in dict(wire.discord.offered()))
    offered = wire.discord.offered()
    assert len(dict(offered)) == len(offered), "A command is listed twice"
    return dict(offered)


async def test_each_game_brings_its_commands_and_options_and_nothing_is_listed_twice(wire):
    await wire.start()
    assert not {"sheet d6", "medpac", "firstaid"} & (await lists(wire, "campaign create")).keys()

    await wire.slash("campaign create", name="Outer Rim", rules="d6")
    offered = await lists(wire, "medpac")
    assert {"sheet d6", "rest roll", "rest pace", "party"} <= offered.keys()
    assert not {"firstaid", "sheet rangers", "rest conditions"} & offered.keys()
    assert "strength" in offered["sheet edit"] and "max_hp" not in offered["sheet edit"] + offered["foes add"]
    assert "medpacs" in offered["stock"] and "supplies" not in offered["stock"]

    wire.discord.channel = TABLE | {"id": "7"}
    await wire.slash("campaign create", name="Frontier", rules="rangers")
    whole = {one.qualified_name: [option.display_name for option in one.parameters] for one in tree.every_command()}
    assert await lists(wire, "firstaid") == whole

    await wire.press(await wire.slash("campaign delete"))
    await wire.until(lambda: dict(wire.discord.offered()) == offered)


async def test_an_imported_campaign_brings_its_games_commands(rim):
    export = await (await rim.gm("campaign export")).file()
    await rim.gm("campaign delete")
    await rim.press("gm", "Confirm")
    await rim.env.advance_time(10)
    assert "medpac" not in rim.people["ana"].available_commands(rim.channel)
    await rim.gm("campaign import", file=("campaign.json", export))
    assert "medpac" in rim.people["ana"].available_commands(rim.channel)


async def test_nothing_is_synced_without_a_change(hurt):
    await lists(hurt, "medpac")
    hurt.discord.channel = TABLE | {"id": "7"}
    await hurt.slash("campaign create", name="Next door", rules="d6")
    await hurt.restart()
    await hurt.until(lambda: "fetch_server" in hurt.discord.calls)
    await hurt.slash("campaign check")
    await hurt.until(lambda: hurt.discord.calls.count("fetch_server") == 2 and hurt.discord.posts)
    assert (hurt.discord.calls.count("sync"), hurt.discord.calls.count("sync_server")) == (1, 1)


async def test_a_server_from_a_release_with_only_global_commands_gets_its_own_at_the_start(hurt):
    discord, offered = hurt.discord, await lists(hurt, "medpac")
    discord.commands = {None: [*discord.commands[None], *discord.commands[GUILD]], GUILD: []}
    await hurt.restart()
    await hurt.until(lambda: discord.commands[GUILD])
    assert await lists(hurt, "medpac") == offered


async def test_a_server_that_invites_medbay_back_gets_its_commands_again(hurt):
    offered = await lists(hurt, "medpac")
    hurt.discord.remove_bot()
    await hurt.discord.emit("GUILD_DELETE", {"id": GUILD})
    await hurt.until(lambda: "removed from server" in hurt.log)
    await hurt.discord.invite_bot()
    assert await lists(hurt, "medpac") == offered


async def test_a_failed_sync_is_announced_once_shown_by_the_check_and_tried_again(wire):
    discord = wire.discord
    discord.faults["sync_server"] = [Refused(400, 30034)] * 100
    await wire.start()
    await wire.slash("campaign create", name="Outer Rim", rules="d6")
    await wire.until(lambda: discord.posts and discord.calls.count("sync_server") > 1)
    assert len(discord.posts) == 1 and "commands may be missing" in str(discord.posts)
    assert "error 30034" in str(await wire.slash("campaign check"))
    discord.faults.clear()
    await lists(wire, "medpac")
    await wire.until(lambda: f"commands (server {GUILD})" in wire.log)
    assert "may be missing" not in str(await wire.slash("campaign check"))


async def test_an_outage_that_only_stops_medbay_from_looking_is_not_announced(hurt):
    await lists(hurt, "medpac")
    hurt.discord.faults["fetch_server"] = [Refused(503)]
    await hurt.restart()
    await hurt.until(lambda: hurt.discord.calls.count("fetch_server") == 2)
    assert hurt.discord.posts == []
